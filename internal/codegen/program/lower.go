package program

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"formwork/internal/codegen/translate"
	"formwork/internal/hclfile"
	"formwork/internal/history"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// Module is a project that is to be lowered: the root, or one that it calls.
type Module struct {
	// Scope has the target's types and names. Original has the same items before mapping, which is what expressions refer to.
	Scope, Original *model.Scope
	// Code holds the source text that the checks have parsed. It may be nil.
	Code *hclfile.Cache
	// Files is the root module's folder, or nil. Folder leads from there to this one, and is empty outside the person's own tree.
	Files  fs.FS
	Folder string
	// Source tells a module outside that tree from the others.
	Source string
	// Called returns the module that a resource calls, or else nil and the reason.
	Called func(item model.Path) (*Module, Absence)
	// Restate is set for a called module. It adds the mapping's diagnostics to those given, and starts each with the module's file and line.
	Restate func([]model.Diagnostic) []model.Diagnostic
}

// Absence is why a module's call cannot become a component.
type Absence uint8

const (
	// NoCode means that Formwork has at most the module's variables and outputs.
	NoCode Absence = iota + 1
	// Withheld is for a catalog's module whose code has a secret written in it.
	Withheld
)

// lowerer lowers one module.
type lowerer struct {
	*lowering
	module *Module
	scope  *model.Scope
	pins   *pins.Pins
	// translator and history are nil unless the target is a programming language.
	translator *translate.Translator
	history    *history.History
	// component is nil in the root module.
	component *Component
	// The variables and the resources lowered so far, by the text of their paths.
	variables map[string]*Variable
	resources map[string]*Resource
	// objects are the variables that hold all of some resource's inputs.
	objects []*Variable
	// conversions counts the values that were turned into text to fit their slots.
	conversions int
	// missed holds the items that are source text in another language, and that have been reported where they are read.
	missed map[string]bool
	// failedLocals holds an error for each local that has no translation. It is reported only if something reads that local.
	failedLocals []model.Diagnostic
	// documents counts the JSON documents around the value that is being lowered.
	documents int
	// blocksAreSet is true while lowering a field whose blocks Terraform keeps in a set, so that their order does not matter.
	blocksAreSet bool
	exports      []translate.Export
	reads        []Read
	diagnostics  []model.Diagnostic
}

// Lower settles a project for a target. The diagnostics say what that target cannot have.
func Lower(root *Module, target string) (*Program, []model.Diagnostic) {
	demands := translate.NewDemands()
	demands.CallsAtOnce = mapping.IsAllTerraform(root.Original)
	for {
		demands.BeginPass()
		all := &lowering{language: target, demands: demands, lowered: map[string]*loweredModule{}}
		l := all.lowerer(root, nil)
		program := l.program()
		if demands.IsStale {
			continue
		}
		program.Components, program.Reads = all.components, l.reads
		program.Packages = packagesOf(all.resourcesWith(program))
		l.keepApartFromProviders(program)
		return program, l.diagnostics
	}
}

func (all *lowering) lowerer(module *Module, component *Component) *lowerer {
	l := &lowerer{
		lowering: all, module: module, scope: module.Scope, component: component, pins: pins.Of(module.Scope.Project),
		variables: map[string]*Variable{}, resources: map[string]*Resource{}, missed: map[string]bool{},
	}
	if mapping.Computes(all.language) {
		name := ""
		if component != nil {
			name = module.identity()
		}
		l.translator = translate.New(module.Original, module.Code, name, module.Files, module.Folder, all.demands)
		l.history = history.Of(module.Original)
	}
	return l
}

func (l *lowerer) program() *Program {
	project := l.scope.Project
	var kept []model.Entry
	l.objects, kept = l.takeWholeInputs(project.Kept)
	settings, kept := l.keptSettings(kept)
	program := &Program{
		Name:        project.Slug(),
		Description: project.Description,
		Pins:        l.pins,
		Kept:        l.kept(model.Path{}.Key(model.KeptKey), l.withoutHistory(l.withoutDeclaredPackages(kept))),
		Settings:    settings,
		Variables:   slices.Clone(l.objects),
		ItemWithID:  l.scope.WithID,
	}
	for i := range project.Variables {
		if variable := l.variable(i); variable.BuiltIn != "" {
			program.BuiltIns = append(program.BuiltIns, variable)
		} else {
			program.Variables = append(program.Variables, variable)
		}
	}
	l.bindVariables(program)
	order := l.order()
	leftOut := l.leaveOutTerraform(order)
	l.statements(program, slices.DeleteFunc(order, func(item model.Path) bool {
		return item.InResource() && (leftOut[item.String()] != nil || l.scope.ResourceAt(item).IsSetup())
	}))
	l.locals(program, leftOut)
	l.outputs(program, leftOut)
	program.Backend = l.backend()
	l.reportUnreadLocals()
	l.settleOptional(program)
	l.noteFiles(program)
	l.finishTerms(program)
	program.Emptied = len(leftOut) > 0 && len(program.Resources) == 0 && len(program.Outputs) == 0
	program.Packages = packagesOf(program.Resources)
	return program
}

// locals lowers those that the target declares by name, and those that are source text in its own language.
func (l *lowerer) locals(program *Program, leftOut map[string]model.Path) {
	for i, local := range l.scope.Project.Locals {
		item := model.ItemPath(model.LocalsKey, i)
		isDeclared := l.declaresLocals() && local.Value.IsSet() && leftOut[item.String()] == nil
		if local.Value.Is(model.Source) {
			isDeclared = local.Value.Language == l.language
		}
		if isDeclared {
			program.Locals = append(program.Locals, l.output(item, local))
		}
	}
}

func (l *lowerer) outputs(program *Program, leftOut map[string]model.Path) {
	for i, output := range l.scope.Project.Outputs {
		if item := model.ItemPath(model.OutputsKey, i); output.Value.IsSet() && leftOut[item.String()] == nil {
			program.Outputs = append(program.Outputs, l.exported(item, output)...)
			program.Statements = append(program.Statements, l.preconditions(item)...)
		}
	}
}

// statements lowers the locals and the resources in their order. A variable's validations come as soon as all that they read is declared.
func (l *lowerer) statements(program *Program, order []model.Path) {
	// Terraform finds its own order, so there a reference may lead ahead, as between modules that feed each other.
	for _, item := range order {
		if l.language == model.HCLSource && item.InResource() {
			l.resources[item.String()] = &Resource{}
		}
	}
	waiting := l.checks(program, program.Variables, order)
	for i, item := range order {
		switch {
		case item.InLocal():
			program.Statements = append(program.Statements, l.let(item)...)
		case l.isConfiguration(item):
			program.Settings = append(program.Settings, l.settings(item)...)
		default:
			if resource := l.declared(program, item); resource != nil {
				program.Resources = append(program.Resources, resource)
				program.Statements = append(program.Statements, l.preconditions(item)...)
				program.Statements = append(program.Statements, resource)
			}
		}
		waiting = l.checks(program, waiting, order[i+1:])
	}
}

func (l *lowerer) resource(item model.Path) *Resource {
	declared := l.scope.Project.ResourceAt(item)
	schema := l.scope.Schemas.For(declared)
	if schema == nil && strings.HasPrefix(declared.Type, model.PulumiProviderPrefix) {
		schema = l.guessProvider(item)
	} else if schema == nil {
		schema = guessSchema(declared.Type)
	}
	if model.IsPulumiOwn(declared.Type) && !declared.IsProvider() && schema.Token != model.StackReference && l.language != model.YAMLSource {
		l.diagnostics = append(l.diagnostics, model.Errorf(item.Key(model.TypeKey), "Formwork can write %s only as YAML. Translate it by hand.", declared.Type))
	}
	inputsType := &model.Type{Kind: model.ObjectType, Token: schema.Token}
	node := Node{Path: model.ValuePath(item), Slot: inputsType, Type: inputsType}
	inputs := cmp.Or(declared.Inputs, model.NewMap())
	if declared.IsExisting() && schema.Options().Property(model.ExistingID) != nil {
		inputs = model.NewMap()
	}
	wholeInputs, kept := l.wholeInputs(declared)
	resource := cmp.Or(l.resources[item.String()], &Resource{})
	*resource = Resource{
		Used:        resource.Used,
		Path:        item,
		Name:        declared.Name,
		LogicalName: declared.StateName(),
		Comment:     declared.Comment,
		Schema:      schema,
		Inputs:      l.object(schema, &schema.Definition, inputs, node),
		Options:     l.options(item, declared, schema),
		Kept:        l.kept(item.Key(model.KeptKey), l.withoutDefaultProvider(kept, schema)),
		WholeInputs: wholeInputs,
	}
	if module := schema.TerraformModule; module != nil {
		resource.Source, resource.Version = cmp.Or(l.scope.SourceOf(declared), module.Source), l.scope.VersionOf(declared)
	}
	if schema.Terraform != nil && declared.IsExisting() {
		resource.DataSource = l.scope.Schemas.ByType[model.DataPrefix+schema.Terraform.Type]
	}
	l.resources[item.String()] = resource
	return resource
}

func packagesOf(resources []*Resource) []model.Package {
	var packages []model.Package
	for _, resource := range resources {
		if resource.Schema.TerraformModule == nil && resource.Schema.TerraformKind == "" && resource.Schema.Token != model.StackReference {
			packages = append(packages, resource.Schema.Package)
		}
	}
	// A guessed package has no version, so the known one of that name sorts first and stays.
	slices.SortFunc(packages, func(a, b model.Package) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Version, a.Version))
	})
	return slices.CompactFunc(packages, func(a, b model.Package) bool { return a.Name == b.Name })
}
