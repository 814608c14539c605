package program

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/model"
)

type lowerer struct {
	scope    *model.Scope
	language string
	// The variables and the resources lowered so far, by the text of their paths.
	variables map[string]*Variable
	resources map[string]*Resource
	sawSecret bool
	// conversions counts the values that were turned into text to fit their slots.
	conversions int
	// missed holds the items whose source text, in another language, has been reported where it is read.
	missed      map[string]bool
	diagnostics []model.Diagnostic
}

// Lower settles a project for a target. The target matters only to source text, which survives in
// its own language alone; the diagnostics say where it did not.
func Lower(scope *model.Scope, target string) (*Program, []model.Diagnostic) {
	l := &lowerer{scope: scope, language: target, variables: map[string]*Variable{}, resources: map[string]*Resource{}, missed: map[string]bool{}}
	project := scope.Project
	program := &Program{
		Name:        project.Slug(),
		Description: project.Description,
		Kept:        l.kept(model.Path{}.Key(model.KeptKey), project.Kept),
		ItemAt:      scope.At,
	}
	for i := range project.Variables {
		program.Variables = append(program.Variables, l.variable(i))
	}
	order, _ := scope.Order()
	leftOut := l.leaveOutTerraform(order)
	for _, item := range order {
		if item[0].Key == model.ResourcesKey && leftOut[item.String()] == nil && !project.Resources[item[1].Index].IsDeployment() {
			program.Resources = append(program.Resources, l.resource(item))
		}
	}
	for i, local := range project.Locals {
		item, isOwnSource := model.ItemPath(model.LocalsKey, i), local.Value.Is(model.Source) && local.Value.Language == target
		if isOwnSource || l.declaresLocals() && local.Value.IsSet() && !local.Value.Is(model.Source) && leftOut[item.String()] == nil {
			program.Locals = append(program.Locals, l.output(item, local))
		}
	}
	for i, output := range project.Outputs {
		if item := model.ItemPath(model.OutputsKey, i); output.Value.IsSet() && leftOut[item.String()] == nil {
			program.Outputs = append(program.Outputs, l.output(item, output))
		}
	}
	l.reportUnreadLocals()
	program.Emptied = len(leftOut) > 0 && len(program.Resources) == 0 && len(program.Outputs) == 0
	program.Packages = packagesOf(program.Resources)
	return program, l.diagnostics
}

func (l *lowerer) variable(i int) *Variable {
	declared := &l.scope.Project.Variables[i]
	variable := &Variable{
		Path:        model.ItemPath(model.VariablesKey, i),
		Name:        declared.Name,
		Description: declared.Description,
		Type:        declared.ValueType(),
		Secret:      declared.Secret,
	}
	variable.Kept = l.kept(variable.Path.Key(model.KeptKey), declared.Kept)
	if variable.Type.IsUntyped() {
		variable.Type = stringType
	}
	if declared.Default.IsScalar() || declared.Default.Is(model.List) && len(declared.Default.References()) == 0 {
		variable.Default = l.value(untypedSchema, variable.Type, declared.Default, model.ValuePath(variable.Path))
	}
	l.variables[variable.Path.String()] = variable
	return variable
}

func (l *lowerer) resource(item model.Path) *Resource {
	declared := &l.scope.Project.Resources[item[1].Index]
	schema := l.scope.Schemas.ByType[declared.Type]
	if schema == nil {
		schema = guessSchema(declared.Type)
	}
	if model.IsPulumiOwn(declared.Type) && l.language != model.YAMLSource {
		l.diagnostics = append(l.diagnostics, model.Errorf(item.Key(model.TypeKey), "Formwork can write %s only as YAML. Translate it by hand.", declared.Type))
	}
	inputsType := &model.Type{Kind: model.ObjectType, Token: schema.Token}
	node := Node{Path: model.ValuePath(item), Slot: inputsType, Type: inputsType}
	inputs := cmp.Or(declared.Inputs, model.NewMap())
	if declared.IsExisting() && schema.Options().Property(model.ExistingID) != nil {
		inputs = model.NewMap()
	}
	resource := &Resource{
		Path:        item,
		Name:        declared.Name,
		LogicalName: declared.StateName(),
		Comment:     declared.Comment,
		Schema:      schema,
		Inputs:      l.object(schema, &schema.Definition, inputs, node),
		Options:     l.options(item, declared, schema),
		Kept:        l.kept(item.Key(model.KeptKey), declared.Kept),
	}
	if module := schema.TerraformModule; module != nil {
		resource.Source, resource.Version = cmp.Or(declared.Source, module.Source), declared.Version
	}
	if schema.Terraform != nil && declared.IsExisting() {
		resource.DataSource = l.scope.Schemas.ByType[model.DataPrefix+schema.Terraform.Type]
	}
	l.resources[item.String()] = resource
	return resource
}

func (l *lowerer) output(item model.Path, declared model.NamedValue) *Output {
	l.sawSecret = false
	value := l.value(untypedSchema, model.Any, declared.Value, model.ValuePath(item))
	return &Output{Path: item, Name: declared.Name, Value: value, Secret: l.sawSecret, Kept: l.kept(item.Key(model.KeptKey), declared.Kept)}
}

// deploysNothing lists the HCL that describes, checks or sets up Terraform itself.
var deploysNothing = []string{"check", "description", "moved", "nullable", "precondition", "terraform", "type", "validation"}

func (l *lowerer) kept(path model.Path, entries []model.Entry) []model.Entry {
	var kept []model.Entry
	for _, entry := range entries {
		if entry.Value.Language == l.language {
			kept = append(kept, entry)
			continue
		}
		lost := model.Errorf(path.Key(entry.Key),
			"%q is left out of this code, because Formwork can only write it back as %s. Add it by hand.", entry.Key, entry.Value.Language)
		if word, _, _ := strings.Cut(entry.Key, "."); entry.Value.Language == model.HCLSource && slices.Contains(deploysNothing, word) {
			lost = model.Warningf(lost.Path, "%q is left out of this code, because it has a meaning only in Terraform.", entry.Key)
		}
		l.diagnostics = append(l.diagnostics, lost)
	}
	return kept
}

func packagesOf(resources []*Resource) []model.Package {
	var packages []model.Package
	for _, resource := range resources {
		if resource.Schema.TerraformModule == nil && resource.Schema.TerraformKind == "" {
			packages = append(packages, resource.Schema.Package)
		}
	}
	// A guessed package has no version, so the known one of that name sorts first and stays.
	slices.SortFunc(packages, func(a, b model.Package) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Version, a.Version))
	})
	return slices.CompactFunc(packages, func(a, b model.Package) bool { return a.Name == b.Name })
}

var notInToken = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9-]+`)

// guessSchema stands in for an unknown type, so that the resource's inputs are still printed.
func guessSchema(typeName string) *model.Schema {
	if name, isModule := strings.CutPrefix(typeName, model.ModulePrefix); isModule {
		return model.NewModuleSchema(name, model.DefaultModuleSource(name))
	}
	parts := strings.Split(typeName, ":")
	for i, part := range parts {
		part, _, _ = strings.Cut(part, "/")
		parts[i] = cmp.Or(notInToken.ReplaceAllString(part, ""), "unknown")
	}
	module := "index"
	if len(parts) > 2 {
		module = parts[1]
	}
	schema := &model.Schema{Type: typeName, Package: model.Package{Name: parts[0]}, Lookup: model.NamesFunction(typeName)}
	schema.Token = parts[0] + ":" + module + ":" + strings.ReplaceAll(parts[len(parts)-1], "-", "")
	if module != "index" {
		schema.Module = module
	}
	return schema
}
