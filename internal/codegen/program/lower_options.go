package program

import (
	"slices"

	"formwork/internal/model"
)

// options leaves out those that the validator refuses.
func (l *lowerer) options(item model.Path, declared *model.Resource, schema *model.Schema) Options {
	result := Options{Path: model.OptionsPath(item)}
	offered := schema.Options()
	lowered := func(name string) Expr {
		property, v := offered.Property(name), declared.Options.Field(name)
		if property == nil || v.Is(model.Unset, model.Null) {
			return nil
		}
		return l.value(untypedSchema, property.Type, v, result.Path.Key(name))
	}
	if offered.Property(model.DependsOn) != nil {
		result.DependsOn = l.dependencies(declared.Options.Field(model.DependsOn), result.Path.Key(model.DependsOn))
	}
	if result.ExistingID = lowered(model.ExistingID); result.ExistingID != nil {
		return result
	}
	result.Protect, _ = lowered(model.Protect).(*Bool)
	result.CreateBeforeDestroy, _ = lowered(model.CreateBeforeDestroy).(*Bool)
	result.ImportID, _ = lowered(model.ImportID).(*String)
	if ignored, isList := lowered(model.IgnoreChanges).(*List); isList {
		for _, item := range ignored.Items {
			if input, isText := item.(*String); isText {
				result.IgnoreChanges = append(result.IgnoreChanges, input)
			}
		}
	}
	return result
}

func (l *lowerer) dependencies(list *model.Value, path model.Path) []*Resource {
	var resources []*Resource
	for i, reference := range list.References() {
		switch resource := l.resources[l.scope.Named(reference[0].Key).String()]; {
		case resource == nil || slices.Contains(resources, resource):
		case resource.Schema.Lookup && l.language != model.HCLSource:
			l.diagnostics = append(l.diagnostics, model.Warningf(path.Index(i), "Pulumi cannot wait for a lookup such as %s, so this is left out.", resource.Name))
		default:
			resource.Used = true
			resources = append(resources, resource)
		}
	}
	return resources
}
