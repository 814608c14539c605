package hcl

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

const lifecycle = "lifecycle"

// finish ends a resource's block with its options and what was kept beside them.
func (t *translator) finish(resource *program.Resource, declaration *block) {
	t.reportPulumiOptions(resource)
	options := resource.Options
	if isSettings(resource) {
		options.DependsOn = nil
	}
	if options.Repeat != nil {
		declaration.add(t.repeatArgument(options.Repeat))
	}
	t.timeouts(resource, declaration)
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

// reportPulumiOptions names the options that Terraform has no way to say.
func (t *translator) reportPulumiOptions(resource *program.Resource) {
	options := resource.Options
	if retain := options.RetainOnDelete; retain != nil && retain.Value {
		t.report(model.Errorf(retain.Path, "Terraform has no such option, so this code deletes the resource when its block goes. Turn on Protect, and use a `removed` block when the time comes."))
	}
	if options.PluginVersion != nil {
		t.report(model.Warningf(options.PluginVersion.Path, "This is left out of this code, because it is the version of a Pulumi plugin."))
	}
	if isSettings(resource) && (options.Protect != nil || len(options.DependsOn)+len(options.IgnoreChanges)+len(options.Aliases) > 0) {
		t.report(model.Warningf(options.Path, "Terraform keeps no state for a provider, so this code leaves out the options that are about that."))
	}
}

// timeouts { delete = "45m" }
func (t *translator) timeouts(resource *program.Resource, declaration *block) {
	written := newBlock(model.Timeouts)
	for _, timeout := range resource.Options.Timeouts {
		if known := resource.Schema.Terraform.Timeouts; known == nil || !slices.Contains(known.Keys, timeout.Operation) {
			t.report(model.Warningf(timeout.Path, "This is left out of this code, because %s has no %s timeout.", describe(resource.Schema), timeout.Operation))
			continue
		}
		written.add(&member{path: timeout.Path, name: timeout.Operation, value: literal(timeout.Text)})
	}
	isInput := slices.ContainsFunc(resource.Inputs.Fields, func(field program.Field) bool { return field.Property.Name == model.Timeouts })
	switch path := resource.Options.Path.Key(model.Timeouts); {
	case len(written.members) == 0:
	case isInput || keeps(resource.Kept, model.Timeouts):
		t.report(model.Errorf(path, "This is left out of this code, because Terraform has one place for timeouts, which the inputs fill. Remove one of them."))
	case resource.Schema.Terraform.Timeouts.Argument:
		declaration.add(&member{path: path, name: model.Timeouts, value: &written.object})
	default:
		declaration.add(&member{path: path, value: written})
	}
}

func (t *translator) lifecycle(resource *program.Resource) *block {
	options, settings := resource.Options, newBlock(lifecycle)
	if isSettings(resource) {
		return settings
	}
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
		if mapping.IsSet(field) || step.Index == model.EveryIndex {
			t.report(model.Warningf(input.Path, "Terraform cannot name this part of %s, so this code ignores changes to all of that.", spelled[1:]))
			break
		}
		if mapping.HoldsOne(field, holder) {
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
		if id, isImported := resource.Options.ImportID.(*program.String); isImported && isMapped(resource) {
			declaration := newBlock("import")
			declaration.set("to", code(t.names.address(resource)))
			written := &program.String{Node: id.Node, Text: resource.Schema.Terraform.ImportID(id.Text)}
			declaration.set("id", t.value(valueContext{mapping: sameNames, constant: true}, written))
			members = append(members, &member{path: id.Path, value: declaration})
		}
	}
	return members
}

// moves returns a block for each earlier name of a resource. They form a chain, since Terraform refuses two moves to one address:
//
//	moved {
//	  from = aws_vpc.old
//	  to   = aws_vpc.main
//	}
func (t *translator) moves() []*member {
	var members []*member
	for _, resource := range t.program.Resources {
		if !isMapped(resource) || isSettings(resource) {
			continue
		}
		prefix := addressPrefix(resource)
		var aliases []*program.String
		for _, name := range resource.Options.Aliases {
			if alias := name.(*program.String); t.names.take(prefix, toIdentifier(alias.Text)) {
				aliases = append(aliases, alias)
			} else {
				t.report(model.Errorf(alias.Path, "This is left out of this code, because %s.%s is in use.", prefix, toIdentifier(alias.Text)))
			}
		}
		for i, alias := range aliases {
			declaration, to := newBlock("moved"), t.names.address(resource)
			if i+1 < len(aliases) {
				to = prefix + "." + toIdentifier(aliases[i+1].Text)
			}
			declaration.set("from", code(prefix+"."+toIdentifier(alias.Text)))
			declaration.set("to", code(to))
			members = append(members, &member{path: alias.Path, value: declaration})
		}
	}
	return members
}
