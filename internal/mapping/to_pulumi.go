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
	project, schemas := *t.original.Project, t.original.Schemas
	project.Locals, project.Resources, project.Outputs = slices.Clone(project.Locals), slices.Clone(project.Resources), slices.Clone(project.Outputs)
	schemas.ByType = maps.Clone(schemas.ByType)
	var paired []model.Path
	for _, item := range project.Items(model.ResourcesKey) {
		resource := project.ResourceAt(item)
		if twin := t.resource(resource, item); twin != nil {
			schemas.ByType[resource.SchemaKey()] = twin
			paired = append(paired, item)
		}
	}
	for i, item := range project.Items(model.OutputsKey) {
		value, _ := t.prepared(project.Outputs[i].Value, item)
		project.Outputs[i].Value = t.references(&model.Schema{}, model.Any, value, model.ValuePath(item))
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

// prepared replaces the references in an item's value that cannot be translated as they are.
// It also returns the terraform_data resources that the value no longer refers to.
func (t *Translation) prepared(v *model.Value, item model.Path) (_ *model.Value, handers []model.Path) {
	// A local may serve both ecosystems, so each use gets a copy of its own. A provider's constants become configuration.
	if !t.isAllTerraform || item.InResource() && t.original.ResourceAt(item).IsProvider() {
		v = t.original.ExpandAll(v)
	}
	v, handers = t.handedBack(v)
	if !t.isAllTerraform {
		v = v.Replaced(t.fieldByField)
	}
	return v, handers
}

// resource translates a copy of a resource in place. It returns the Pulumi type that it has now, or nil if its type stays.
func (t *Translation) resource(resource *model.Resource, item model.Path) (twin *model.Schema) {
	path := model.ValuePath(item)
	schema := cmp.Or(t.original.Schemas.For(resource), &model.Schema{})
	var handers []model.Path
	resource.Inputs, handers = t.prepared(resource.Inputs, item)
	t.waitFor(handers, schema, resource, item)
	t.options(schema, resource, model.OptionsPath(item))
	if resource.IsModule() && t.computes {
		return nil // its inputs become a component's arguments
	}
	if isTerraformData(schema) {
		resource.Inputs = onlyTriggers(resource.Inputs)
	}
	if isPaired(schema) {
		twin = schema.Pulumi
		t.keepOrderOfReplacing(schema, resource)
		t.takeTimeouts(schema, resource, item)
		resource.Inputs = t.fields(schema, &schema.Definition, &twin.Definition, cmp.Or(resource.Inputs, model.NewMap()), path, path)
		schema = twin
	}
	resource.Inputs = t.referencesInFields(schema, &schema.Definition, resource.Inputs, path)
	return twin
}

// checkInPulumi reports what only Pulumi's schema refuses, such as a fraction where it has an integer.
func (t *Translation) checkInPulumi(item model.Path) {
	isNoError := func(d model.Diagnostic) bool { return d.Severity != model.Error }
	found := slices.DeleteFunc(validate.AsWritten(t.Scope, item), isNoError)
	if len(found) == 0 {
		return
	}
	reported := map[string]bool{}
	for _, d := range slices.Concat(slices.DeleteFunc(validate.AsWritten(t.original, item), isNoError), t.Diagnostics) {
		if d.Path.HasPrefix(item) || item.HasPrefix(d.Path) {
			reported[d.Path.String()] = true
		}
	}
	isReported := func(path model.Path) bool {
		for len(path) > 0 && !reported[path.String()] {
			path = path[:len(path)-1]
		}
		return reported[path.String()]
	}
	twin := t.Scope.Schemas.For(t.Scope.ResourceAt(item))
	for _, d := range found {
		path := t.Origin(d.Path)
		switch {
		case t.computes && (model.IsBlockSetting(d.Path.Last().Key) || d.Path.Last().Key == OtherBlock):
		case t.computes && d.Path.HasPrefix(model.OptionsPath(item).Key(model.Timeouts)): // lowering judges those that are expressions
		case isReported(path):
		case t.computes && slices.ContainsFunc(t.files, d.Path.HasPrefix): // a program can wait for a file's path
		default:
			t.Diagnostics = append(t.Diagnostics, model.Errorf(path, "In %s, where this is %s: %s", Release(twin), t.Scope.Project.Place(d.Path), d.Message))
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
