package mapping

import (
	"cmp"
	"maps"
	"slices"

	"formwork/internal/model"
	"formwork/internal/validate"
)

func isPaired(schema *model.Schema) bool { return schema != nil && schema.Pulumi != nil }

// toPulumi turns the Terraform resources that Pulumi bridges into Pulumi's.
func (t *Translation) toPulumi() {
	original := t.original
	project, schemas := *original.Project, original.Schemas
	project.Locals, project.Resources, project.Outputs = slices.Clone(project.Locals), slices.Clone(project.Resources), slices.Clone(project.Outputs)
	schemas.ByType = maps.Clone(schemas.ByType)
	var paired []model.Path
	for _, item := range project.Items(model.ResourcesKey, model.OutputsKey) {
		_, value := project.Item(item)
		path := model.ValuePath(item)
		// A local may serve both ecosystems, so each use gets a copy of its own. A provider's constants become configuration.
		if !t.isAllTerraform || item.InResource() && original.ResourceAt(item).IsProvider() {
			*value = original.ExpandAll(*value)
		}
		var handers []model.Path
		if *value, handers = t.handedBack(*value); !t.isAllTerraform {
			*value = (*value).Replaced(t.fieldByField)
		}
		if item.InOutput() {
			*value = t.references(&model.Schema{}, model.Any, *value, path)
			continue
		}
		resource := project.ResourceAt(item)
		schema := cmp.Or(original.Schemas.ByType[resource.SchemaKey()], &model.Schema{})
		t.waitFor(handers, schema, resource, item)
		t.options(schema, resource, model.OptionsPath(item))
		if resource.IsModule() && t.computes {
			continue // its inputs become a component's arguments
		}
		if isTerraformData(schema) {
			*value = onlyTriggers(*value)
		}
		if isPaired(schema) {
			t.keepOrderOfReplacing(schema, resource)
			t.takeTimeouts(schema, resource, item)
			*value = t.fields(schema, &schema.Definition, &schema.Pulumi.Definition, cmp.Or(*value, model.NewMap()), path, path)
			schema, paired = schema.Pulumi, append(paired, item)
			schemas.ByType[resource.SchemaKey()] = schema
		}
		*value = t.referencesInFields(schema, &schema.Definition, *value, path)
	}
	for i, local := range project.Locals {
		if !local.Value.Is(model.Source) {
			project.Locals[i].Value = nil // nothing uses it now, and it speaks of Terraform's names
		}
	}
	t.retypeVariables(&project)
	t.keepApartInState(&project, schemas)
	t.Scope = model.NewScope(&project, schemas)
	for _, item := range paired {
		t.checkInPulumi(item)
	}
}

// checkInPulumi reports what only Pulumi's schema refuses, such as a fraction where it has an integer.
func (t *Translation) checkInPulumi(item model.Path) {
	isNoError := func(d model.Diagnostic) bool { return d.Severity != model.Error }
	found := slices.DeleteFunc(validate.AsWritten(t.Scope, item), isNoError)
	if len(found) == 0 {
		return
	}
	said := slices.Concat(slices.DeleteFunc(validate.AsWritten(t.original, item), isNoError), t.Diagnostics)
	twin := t.Scope.Schemas.ByType[t.Scope.ResourceAt(item).SchemaKey()]
	for _, d := range found {
		path := t.Origin(d.Path)
		restated := model.Errorf(path, "In %s, where this is %s: %s", Release(twin), t.Scope.Project.Place(d.Path), d.Message)
		switch {
		case t.computes && (model.IsBlockSetting(d.Path.Last().Key) || d.Path.Last().Key == OtherBlock):
		case t.computes && d.Path.HasPrefix(model.OptionsPath(item).Key(model.Timeouts)): // lowering judges those that are expressions
		case slices.ContainsFunc(said, func(other model.Diagnostic) bool { return path.HasPrefix(other.Path) }):
		case t.computes && slices.ContainsFunc(t.files, d.Path.HasPrefix): // a program can wait for a file's path
		default:
			t.Diagnostics = append(t.Diagnostics, restated)
		}
	}
}

// keepApartInState renames a resource whose Pulumi type stands for two of Terraform's, and whose name the other has.
func (t *Translation) keepApartInState(project *model.Project, schemas model.Schemas) {
	types := map[[2]string]string{}
	for i := range project.Resources {
		resource := &project.Resources[i]
		schema := schemas.ByType[resource.SchemaKey()]
		if schema == nil || schema.Lookup || resource.IsProvider() {
			continue
		}
		key := [2]string{schema.Token, resource.StateName()}
		if first, isTaken := types[key]; !isTaken {
			types[key] = resource.Type
		} else if first != resource.Type {
			resource.LogicalName = model.ASCIILabel(resource.Type) + "_" + resource.StateName()
			t.Diagnostics = append(t.Diagnostics, model.Warningf(model.ItemPath(model.ResourcesKey, i).Key(model.NameKey),
				"In Pulumi this has the type of a %s of the same name, so its name in the state is %q.", first, resource.LogicalName))
		}
	}
}
