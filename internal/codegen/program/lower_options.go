package program

import (
	"slices"
	"time"

	"formwork/internal/history"
	"formwork/internal/model"
)

// options leaves out those that the validator refuses.
func (l *lowerer) options(item model.Path, declared *model.Resource, schema *model.Schema) Options {
	result := Options{Path: model.OptionsPath(item), IsDefault: l.isWrittenAsDefault(item)}
	offered := schema.Options()
	given := func(name string) *model.Value {
		if offered.Property(name) == nil || declared.IsExisting() && !model.AppliesToExisting(name) {
			return nil
		}
		return declared.Options.Field(name)
	}
	lowered := func(name string) Expr {
		if given(name).Is(model.Unset, model.Null) {
			return nil
		}
		return l.value(untypedSchema, offered.Property(name).Type, given(name), result.Path.Key(name))
	}
	result.DependsOn = l.dependencies(given(model.DependsOn), result.Path.Key(model.DependsOn))
	result.Repeat = l.resourceRepeat(declared, result.Path)
	result.ExistingID = lowered(model.ExistingID)
	result.Protect, _ = lowered(model.Protect).(*Bool)
	result.CreateBeforeDestroy, _ = lowered(model.CreateBeforeDestroy).(*Bool)
	if id, isText := lowered(model.ImportID).(*String); isText && declared.RepeatedBy() != "" {
		l.diagnostics = append(l.diagnostics, history.SharedID(item))
	} else if isText {
		result.ImportID = id
	}
	result.IgnoreChanges = texts(lowered(model.IgnoreChanges))
	for _, alias := range texts(lowered(model.Aliases)) {
		result.Aliases = append(result.Aliases, alias)
	}
	result.RetainOnDelete, _ = lowered(model.RetainOnDelete).(*Bool)
	result.PluginVersion, _ = lowered(model.PluginVersion).(*String)
	result.Timeouts = l.timeouts(given(model.Timeouts), result.Path.Key(model.Timeouts))
	result.Alias, _ = lowered(model.ProviderAlias).(*String)
	result.Edition, _ = lowered(model.ProviderEdition).(*String)
	result.Provider, result.InComponent = l.provider(declared), l.component != nil
	if given(model.Parent).IsSet() {
		l.parent(declared, &result)
	}
	return result
}

func texts(e Expr) (all []*String) {
	if list, isList := e.(*List); isList {
		for _, item := range list.Items {
			if text, isText := item.(*String); isText {
				all = append(all, text)
			}
		}
	}
	return all
}

// withoutReadTimeout lists the targets whose runtimes know only the other three timeouts.
var withoutReadTimeout = []string{model.YAMLSource, "csharp"}

func (l *lowerer) timeouts(given *model.Value, path model.Path) (all []Timeout) {
	for _, key := range model.TimeoutKeys {
		switch v := l.scope.Expand(given.Field(key)); {
		case v.IsSet() && key == model.ReadTimeout && slices.Contains(withoutReadTimeout, l.language):
			l.diagnostics = append(l.diagnostics, model.Warningf(path.Key(key), "This is left out of this code, because Pulumi has no timeout for reading in this language."))
		case (v.IsOpaque() || v.IsSet() && given.IsRepeatedBlock()) && l.translator == nil:
			l.diagnostics = append(l.diagnostics, model.LeftOutf(path.Key(key), "This is left out of this code, because Formwork writes only timeouts that are fixed."))
		case v.IsOpaque() || v.IsSet() && given.IsRepeatedBlock():
			if computed := l.translator.Timeout(given, key); l.translated(path.Key(key)) {
				all = append(all, Timeout{Path: path.Key(key), Operation: key, Computed: computed})
			}
		case v.IsScalar() && model.IsTimeout(v.Text):
			length, _ := time.ParseDuration(v.Text)
			all = append(all, Timeout{Path: path.Key(key), Operation: key, Text: v.Text, Length: length})
		}
	}
	return all
}

// parent sets the option, or in HCL the protection that the parent would pass on.
func (l *lowerer) parent(declared *model.Resource, options *Options) {
	item, path := l.scope.Chosen(declared, model.Parent), options.Path.Key(model.Parent)
	parent := l.resources[item.String()]
	if parent == nil || !model.CanBeParent(l.scope.ResourceAt(item)) {
		return
	}
	if l.language != model.HCLSource {
		options.Parent, parent.Used = parent, true
		return
	}
	l.diagnostics = append(l.diagnostics, model.Warningf(path, "Terraform has no parents, so this code keeps only what this one passes on: its provider, its protection and the order of creation."))
	if !slices.Contains(options.DependsOn, parent) && !l.scope.ResourceAt(item).IsProvider() {
		options.DependsOn = append(options.DependsOn, parent)
	}
	for _, ancestor := range l.scope.Ancestors(declared) {
		if options.Protect == nil && !declared.IsExisting() && ancestor.Options.Field(model.Protect).Is(model.Bool) {
			options.Protect = &Bool{Node: Node{Path: path}, Value: ancestor.IsOn(model.Protect)}
		}
	}
}

func (l *lowerer) dependencies(list *model.Value, path model.Path) []*Resource {
	var resources []*Resource
	for i, reference := range list.References() {
		resources = l.withDependency(resources, l.resources[l.scope.ItemOf(reference).String()], path.Index(i))
	}
	return resources
}

func (l *lowerer) withDependency(resources []*Resource, resource *Resource, path model.Path) []*Resource {
	switch {
	case resource == nil || slices.Contains(resources, resource):
	case l.language != model.HCLSource && resource.Schema.Lookup:
		l.diagnostics = append(l.diagnostics, model.Warningf(path, "Pulumi cannot wait for a lookup such as %s, so this is left out.", resource.Name))
	default:
		resource.Used, resources = true, append(resources, resource)
	}
	return resources
}
