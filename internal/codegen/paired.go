package codegen

import (
	"cmp"
	"maps"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// translation is a project in which the Terraform resources that Pulumi bridges have become Pulumi's.
type translation struct {
	original, scope *model.Scope
	// origins holds the path that each translated value had, by the text of its new one.
	origins     map[string]model.Path
	diagnostics []model.Diagnostic
}

func usesPairedTypes(scope *model.Scope) bool {
	return slices.ContainsFunc(scope.Project.Resources, func(r model.Resource) bool { return isPaired(scope.Schemas.ByType[r.Type]) })
}

func isPaired(schema *model.Schema) bool { return schema != nil && schema.Pulumi != nil }

func translateToPulumi(original *model.Scope) *translation {
	project, schemas := *original.Project, original.Schemas
	project.Locals, project.Resources, project.Outputs = slices.Clone(project.Locals), slices.Clone(project.Resources), slices.Clone(project.Outputs)
	schemas.ByType = maps.Clone(schemas.ByType)
	t := &translation{original: original, origins: map[string]model.Path{}}
	var paired []model.Path
	for _, item := range project.Items(model.ResourcesKey, model.OutputsKey) {
		_, value := project.Item(item)
		path := model.ValuePath(item)
		// A local may serve both ecosystems, so each use gets a copy of its own.
		*value = original.ExpandAll(*value)
		if item[0].Key == model.OutputsKey {
			*value = t.references(&model.Schema{}, model.Any, *value, path)
			continue
		}
		typeName := project.Resources[item[1].Index].Type
		schema := cmp.Or(original.Schemas.ByType[typeName], &model.Schema{})
		t.options(schema, &project.Resources[item[1].Index], model.OptionsPath(item))
		if isPaired(schema) {
			*value = t.fields(schema, &schema.Definition, &schema.Pulumi.Definition, *value, path, path)
			schema, paired = schema.Pulumi, append(paired, item)
			schemas.ByType[typeName] = schema
		}
		*value = t.referencesInFields(schema, &schema.Definition, *value, path)
	}
	for i, local := range project.Locals {
		if !local.Value.Is(model.Source) {
			project.Locals[i].Value = nil // nothing uses it now, and it speaks of Terraform's names
		}
	}
	t.scope = model.NewScope(&project, schemas)
	for _, item := range paired {
		t.checkInPulumi(item)
	}
	return t
}

// checkInPulumi reports what only Pulumi's schema refuses, such as a fraction where it has an integer.
func (t *translation) checkInPulumi(item model.Path) {
	isNoError := func(d model.Diagnostic) bool { return d.Severity != model.Error }
	found := slices.DeleteFunc(validate.Item(t.scope, item), isNoError)
	if len(found) == 0 {
		return
	}
	said := slices.Concat(slices.DeleteFunc(validate.Item(t.original, item), isNoError), t.diagnostics)
	twin := t.scope.Schemas.ByType[t.scope.Project.Resources[item[1].Index].Type]
	for _, d := range found {
		path := t.origin(d.Path)
		if !slices.ContainsFunc(said, func(other model.Diagnostic) bool { return path.HasPrefix(other.Path) }) {
			t.report(path, "In %s, where this is %s: %s", inPulumi(twin), t.scope.Project.Place(d.Path), d.Message)
		}
	}
}

func (t *translation) report(path model.Path, format string, args ...any) {
	t.diagnostics = append(t.diagnostics, model.Errorf(path, format, args...))
}

func inPulumi(twin *model.Schema) string { return twin.Type + " " + twin.Package.Version }

// origin returns the place in the original project of one in the translated project.
func (t *translation) origin(path model.Path) model.Path {
	for end := len(path); end > 0; end-- {
		if origin, translated := t.origins[path[:end].String()]; translated {
			return origin.Join(path[end:])
		}
	}
	return path
}

// restore makes the spans and diagnostics of the translated project's code speak of the original.
func (t *translation) restore(result source.Result) source.Result {
	for _, file := range result.Files {
		for i := range file.Spans {
			file.Spans[i].Path = t.origin(file.Spans[i].Path)
		}
	}
	for i := range result.Diagnostics {
		result.Diagnostics[i].Path = t.origin(result.Diagnostics[i].Path)
	}
	result.Diagnostics = slices.Concat(t.diagnostics, result.Diagnostics)
	return result
}

// missingInTerraform reports the arguments that only Terraform requires of a Pulumi resource.
func missingInTerraform(lowered *program.Program) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	for _, resource := range lowered.Resources {
		mapping := resource.Schema.Terraform
		if mapping == nil || mapping.Required == nil || resource.Options.ExistingID != nil {
			continue
		}
		program.Walk(resource.Inputs, func(e program.Expr) {
			object, isObject := e.(*program.Object)
			if !isObject {
				return
			}
			for _, required := range mapping.Required {
				if !required.Parent().Matches(object.Path[len(resource.Inputs.Path):]) {
					continue
				}
				argument := required.Last().Key
				property := mapping.Property(object.Definition, argument)
				if property == nil {
					diagnostics = append(diagnostics, model.Errorf(object.Path,
						"Terraform requires %s here, which %s lacks. Add it to this code by hand, or use the type %s.", argument, inPulumi(resource.Schema), mapping.Type))
				} else if !slices.ContainsFunc(object.Fields, func(field program.Field) bool {
					_, isNull := field.Value.(*program.Null)
					return field.Property == property && !isNull
				}) {
					diagnostics = append(diagnostics, model.Errorf(object.Path.Key(property.Name), "Terraform requires this, although Pulumi does not."))
				}
			}
		})
	}
	return diagnostics
}
