package mapping

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// terraform_data is part of Terraform's language. It hands its input back as its output, and is replaced
// when its triggers change. In Pulumi a null resource does the second, and the value itself the first.
const (
	dataInput    = "input"
	dataOutput   = "output"
	dataTriggers = "triggers_replace"
)

func isTerraformData(schema *model.Schema) bool {
	return isPaired(schema) && schema.Terraform.Provider.Source == model.OwnProvider
}

// HandedBack returns the value that a terraform_data gives as that attribute, or nil for any other resource or attribute.
func HandedBack(schema *model.Schema, resource *model.Resource, attribute string) *model.Value {
	if !isTerraformData(schema) || attribute != dataInput && attribute != dataOutput {
		return nil
	}
	return cmp.Or(resource.Inputs.Field(dataInput), model.NewNull())
}

// maxHandings bounds a chain of such resources, which may also be a circle.
const maxHandings = 32

// handedBack replaces each reference to the output of a terraform_data by that resource's input. It also returns those resources.
func (t *Translation) handedBack(v *model.Value) (_ *model.Value, handers []model.Path) {
	for range maxHandings {
		before := v
		v = v.Replaced(func(part *model.Value) *model.Value {
			input := t.input(part)
			if input != part {
				handers = append(handers, part.Target[:1])
			}
			return input
		})
		if v == before {
			break
		}
	}
	return v, handers
}

// waitFor makes a resource depend on the terraform_data resources that handedBack has removed its references to.
func (t *Translation) waitFor(handers []model.Path, schema *model.Schema, resource *model.Resource, item model.Path) {
	for _, hander := range handers {
		if schema.TerraformKind != model.TerraformResource && (schema.TerraformKind != "" || schema.Lookup) {
			if t.original.ResourceAt(t.original.ItemOf(hander)).Options.Field(model.DependsOn).Len() > 0 {
				t.report(item.Key(model.TypeKey), "In Pulumi this cannot wait for what %s depends on. Give it an output of those resources instead.", hander)
			}
			continue
		}
		awaited := cmp.Or(resource.Options.Field(model.DependsOn), model.NewList())
		resource.Options = resource.Options.With(model.Path{}.Key(model.DependsOn), model.NewList(append(slices.Clip(awaited.Items), model.NewReference(hander))...))
	}
}

func (t *Translation) input(v *model.Value) *model.Value {
	if !v.Is(model.Reference) {
		return v
	}
	target, _ := t.original.Resolve(v.Target)
	if target == nil || !isTerraformData(target.Schema) || v.Target[1].Key != dataOutput && v.Target[1].Key != dataInput {
		return v
	}
	value := t.original.ExpandAll(t.original.ResourceAt(target.Item).Inputs.Field(dataInput))
	rest := v.Target[2:]
	for ; len(rest) > 0 && value.Is(model.Map, model.List); rest = rest[1:] {
		value = value.At(rest[:1])
	}
	switch {
	case value.Is(model.Reference):
		return model.NewReference(value.Target.Join(rest))
	case !value.IsSet() || len(rest) > 0:
		return v
	}
	return value
}

// onlyTriggers returns the inputs as a null resource takes them, whose triggers are a map of text.
func onlyTriggers(inputs *model.Value) *model.Value {
	triggers := inputs.Field(dataTriggers)
	if triggers.Is(model.Unset, model.Null) {
		return nil
	}
	asText := model.NewMap(model.Entry{Key: "replace", Value: model.NewCall(model.ToJSON, triggers)})
	return model.NewMap(model.Entry{Key: dataTriggers, Value: asText})
}
