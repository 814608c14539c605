package hcl

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

const lifecycle = "lifecycle"

// finish ends a resource's block with its options and what was kept beside them.
func (t *translator) finish(resource *program.Resource, declaration *block) {
	options := resource.Options
	var dependencies tuple
	for _, other := range options.DependsOn {
		if isMapped(other) && !isSettings(other) {
			dependencies = append(dependencies, &member{value: code(t.names.address(other))})
		} else {
			t.report(model.Warningf(options.Path.Key(model.DependsOn), "This code has no resource %q to wait for, so that is left out.", other.Name))
		}
	}
	if dependencies != nil {
		declaration.add(&member{path: options.Path.Key(model.DependsOn), name: "depends_on", value: dependencies, closing: true})
	}
	settings := t.lifecycle(resource)
	for _, entry := range resource.Kept {
		kept := t.kept(resource.Path, entry)
		if strings.HasPrefix(entry.Key, lifecycle+".") {
			t.merge(settings, kept)
			continue
		}
		kept.opening = slices.Contains([]string{"alias", "count", "for_each", "provider", "providers"}, entry.Key)
		kept.closing = !kept.opening && slices.Contains(metaArguments, kept.name) || formOf(kept.value) == nestedBlock
		t.merge(declaration, kept)
	}
	if len(settings.members) > 0 {
		declaration.add(&member{value: settings, closing: true})
	}
}

func (t *translator) lifecycle(resource *program.Resource) *block {
	options, settings := resource.Options, newBlock(lifecycle)
	if truth := options.CreateBeforeDestroy; truth != nil {
		settings.add(&member{path: truth.Path, name: "create_before_destroy", value: code(strconv.FormatBool(truth.Value))})
	}
	if truth := options.Protect; truth != nil {
		settings.add(&member{path: truth.Path, name: "prevent_destroy", value: code(strconv.FormatBool(truth.Value))})
	}
	var ignored tuple
	for _, input := range options.IgnoreChanges {
		if input.Text == model.AllInputs {
			settings.add(&member{path: input.Path, name: "ignore_changes", value: code("all")})
			return settings
		}
		if argument := t.ignored(resource, input); argument != "" {
			ignored = append(ignored, &member{path: input.Path, value: argument})
		}
	}
	if ignored != nil {
		settings.add(&member{path: options.Path.Key(model.IgnoreChanges), name: "ignore_changes", value: ignored})
	}
	return settings
}

// ignored spells the path of an input as `ignore_changes` takes it, or returns nothing.
func (t *translator) ignored(resource *program.Resource, input *program.String) code {
	path, err := model.ParsePath(input.Text)
	if err != nil || len(path) == 0 || path[0].IsIndex {
		return "" // the validator reports it
	}
	schema, spelled := resource.Schema, ""
	definition, holder, field := &schema.Definition, model.Any, model.TerraformField{}
	for _, step := range path {
		isSet := field.Collection == model.TerraformSet || field.Collection == model.TerraformSetOfOne
		if isSet || step.Index == model.EveryIndex {
			t.report(model.Warningf(input.Path, "Terraform cannot name this part of %s, so this code ignores changes to all of that.", spelled[1:]))
			break
		}
		if isListOfOne(field, holder) {
			spelled += "[0]"
		}
		if definition == nil || step.IsIndex {
			spelled += t.plainSteps(input.Path, []model.Access{{Step: step}})
			field, holder = model.TerraformField{}, elementOf(holder)
		} else {
			exists := false
			if field, exists = schema.Terraform.Field(definition.Token, step.Key); !exists || spelled == "" && !isIdentifier(field.At[0].Key) {
				t.report(model.Errorf(input.Path, "This is left out of this code, because Formwork knows no field %q in %s.", step.Key, describe(schema)))
				return ""
			}
			spelled, holder = spelled+accessors(field.At), model.Any
			if property := definition.Property(step.Key); property != nil {
				holder = property.Type
			}
		}
		if definition = nil; holder.Kind == model.ObjectType {
			definition = schema.Definitions[holder.Token]
		}
	}
	return code(spelled[1:])
}

func elementOf(t *model.Type) *model.Type {
	if t.Element == nil {
		return model.Any
	}
	return t.Element
}

// imports returns a block for each resource that is taken over:
//
//	import {
//	  to = aws_vpc.main
//	  id = "vpc-1"
//	}
func (t *translator) imports() []*member {
	var members []*member
	for _, resource := range t.program.Resources {
		if id := resource.Options.ImportID; id != nil && isMapped(resource) {
			declaration := newBlock("import")
			declaration.set("to", code(t.names.address(resource)))
			declaration.set("id", t.value(place{mapping: sameNames, constant: true}, id))
			members = append(members, &member{path: id.Path, value: declaration})
		}
	}
	return members
}
