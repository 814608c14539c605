package program

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// lowering is one pass over a project and the modules that it calls.
type lowering struct {
	language string
	demands  *translate.Demands
	// lowered holds the called modules by their identities.
	lowered        map[string]*loweredModule
	components     []*Component
	componentNames []string
}

type loweredModule struct {
	*Component
	exports []translate.Export
}

// identity is the same for all calls of one module.
func (m *Module) identity() string { return cmp.Or(m.Folder, m.Source) }

func (all *lowering) resourcesWith(root *Program) []*Resource {
	resources := slices.Clone(root.Resources)
	for _, component := range all.components {
		resources = append(resources, component.Body.Resources...)
	}
	return resources
}

// called returns the module that a resource calls, if the target can make a component of it.
func (l *lowerer) called(item model.Path) (*Module, Absence) {
	if l.translator == nil {
		return nil, NoCode // unrolling has written out each call whose code is at hand
	}
	return l.module.Called(item)
}

// componentOf lowers a module at its first call, and reports there what is wrong inside it.
func (l *lowerer) componentOf(item model.Path, module *Module) *loweredModule {
	if known, isKnown := l.lowered[module.identity()]; isKnown {
		return known
	}
	l.lowered[module.identity()] = nil // a module that calls itself finds this
	name := l.componentName(item, module)
	component := &Component{
		Binding: &term.Binding{Name: name}, Name: &term.Binding{Name: "name", Type: term.Text},
		Token: "components:index:" + naming.Pascal(name),
	}
	component.Binding.Type = &term.Type{Kind: term.ComponentKind, Component: component.Binding}
	inner := l.lowerer(module, component)
	component.Body = inner.program()
	for _, d := range module.Restate(inner.diagnostics) {
		d.Path, d.Within = item.Key(model.TypeKey), nil
		l.diagnostics = append(l.diagnostics, d)
	}
	for _, read := range inner.reads {
		read.Path = item.Key(model.TypeKey)
		l.reads = append(l.reads, read)
	}
	l.lowered[module.identity()], l.components = &loweredModule{component, inner.exports}, append(l.components, component)
	return l.lowered[module.identity()]
}

// componentName is the module's folder's, or its name in the catalog. No other component has it.
func (l *lowerer) componentName(item model.Path, module *Module) string {
	stem := path.Base(module.Folder)
	if strings.Trim(stem, ".") == "" {
		stem = strings.TrimPrefix(l.scope.ResourceAt(item).Type, model.ModulePrefix)
	}
	stem = cmp.Or(naming.Snake(model.ASCIILabel(strings.TrimPrefix(stem, "terraform-"))), "module")
	name := stem
	// Classes drop the underscores, and some disks take the files AB and Ab for one.
	isTaken := func(other string) bool {
		return strings.ReplaceAll(other, "_", "") == strings.ReplaceAll(name, "_", "")
	}
	for n := 2; slices.ContainsFunc(l.componentNames, isTaken); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	l.componentNames = append(l.componentNames, name)
	return name
}

func (l *lowerer) moduleCall(item model.Path, repetition *translate.Repetition) *Resource {
	declared := l.module.Original.ResourceAt(item)
	module, _ := l.called(item)
	made := l.componentOf(item, module)
	if made == nil {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(item.Key(model.TypeKey), "This module calls itself."))
		return nil
	} else if !l.translator.AffordsArguments(len(made.Body.Variables)) {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(item.Key(model.TypeKey), translate.TooMuchWork))
		return nil
	}
	schema := l.scope.Schemas.For(declared)
	call := &Resource{
		Path: item, Name: declared.Name, LogicalName: declared.StateName(), Comment: declared.Comment, Schema: schema, Component: made.Component,
		Inputs:  &Object{Node: Node{Path: model.ValuePath(item), Slot: model.Any, Type: model.Any}, Definition: &schema.Definition},
		Options: l.options(item, l.scope.ResourceAt(item), schema),
	}
	l.kept(item.Key(model.KeptKey), declared.Kept)
	call.Options.Providers = l.passedProviders(item, made.Component)
	if len(call.Options.DependsOn) > 0 && slices.ContainsFunc(made.Body.Resources, func(r *Resource) bool { return r.Schema.Lookup }) {
		l.diagnostics = append(l.diagnostics, model.Warningf(call.Options.Path.Key(model.DependsOn), "In Pulumi the module's resources wait for these, and its lookups do not."))
	}
	l.translator.Inside(repetition, func() {
		for _, variable := range made.Body.Variables {
			at := model.ValuePath(item).Key(variable.Name)
			if value := l.translator.Argument(declared.Inputs.Field(variable.Name), variable.bound); l.translated(at) && value != nil {
				call.Arguments = append(call.Arguments, Argument{Path: at, Variable: variable, Value: value})
			}
		}
	})
	call.Binding = l.translator.Call(item, made.Binding, made.exports, repetition)
	l.resources[item.String()] = call
	return call
}
