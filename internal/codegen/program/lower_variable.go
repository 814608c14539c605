package program

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

func (l *lowerer) variable(i int) *Variable {
	declared := &l.scope.Project.Variables[i]
	variable := &Variable{
		Path:        model.ItemPath(model.VariablesKey, i),
		Name:        declared.Name,
		Description: declared.Description,
		Type:        declared.ValueType(),
		Comment:     declared.Comment,
		Secret:      declared.Secret,
		Untyped:     declared.Untyped,
	}
	variable.Kept = l.kept(variable.Path.Key(model.KeptKey), declared.Kept)
	l.variables[variable.Path.String()] = variable
	variable.Validations = l.validations(declared.Validations, variable.Path.Key(model.ValidationsKey))
	if declared.Type == model.OtherType {
		return l.otherVariable(variable, declared)
	} else if variable.Type.IsUntyped() {
		variable.Type = stringType
	}
	if declared.IsBuiltIn() {
		variable.BuiltIn, variable.Secret = declared.Type, false
		return variable
	}
	variable.Optional = declared.Default.Is(model.Null) && l.isPulumi()
	if declared.Default.Is(model.Null) && !l.isPulumi() || declared.Default.IsScalar() || declared.Default.Is(model.List) && len(declared.Default.References()) == 0 {
		variable.Default = l.value(untypedSchema, variable.Type, declared.Default, model.ValuePath(variable.Path))
	}
	variable.Value = l.givenValue(variable, declared.Value)
	return variable
}

// otherVariable finishes a variable whose type is kept as source text, such as an object's.
func (l *lowerer) otherVariable(variable *Variable, declared *model.Variable) *Variable {
	if l.language != model.HCLSource && l.translator == nil {
		variable.Type = stringType
		l.diagnostics = append(l.diagnostics, model.LeftOutf(variable.Path.Key(model.TypeKey), "%q is plain text in this code, because Formwork can write its type only as hcl. Give it its type by hand.", declared.Name))
		return variable
	}
	variable.Optional = declared.Default.Is(model.Null) && l.translator != nil
	if declared.Default.IsSet() && len(declared.Default.References()) == 0 && !variable.Optional {
		variable.Default = l.value(untypedSchema, variable.Type, declared.Default, model.ValuePath(variable.Path))
	}
	variable.Value = l.givenValue(variable, declared.Value)
	return variable
}

func (l *lowerer) givenValue(variable *Variable, v *model.Value) Expr {
	if l.isPulumi() || !v.IsSet() || len(v.References()) > 0 {
		return nil
	}
	return l.value(untypedSchema, variable.Type, v, variable.Path.Key(model.ValueKey))
}

// bindVariables gives a programming language's variables their types and defaults.
func (l *lowerer) bindVariables(p *Program) {
	if l.translator == nil {
		return
	}
	if !slices.ContainsFunc(p.BuiltIns, func(v *Variable) bool { return v.BuiltIn == model.StackName }) {
		workspace := l.translator.Workspace()
		p.BuiltIns = append(p.BuiltIns, &Variable{Name: workspace.Name, Type: stringType, BuiltIn: model.StackName, Binding: workspace})
	}
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		switch {
		case variable.Binding != nil:
		case slices.Contains(l.objects, variable):
			variable.Binding = &term.Binding{Name: variable.Name, Type: term.OfSDK(untypedSchema, variable.Type)}
		default:
			l.bindVariable(variable)
			if presence := variable.bound.Presence; presence != nil {
				p.Variables = append(p.Variables, &Variable{Name: variable.Name, Type: variable.Type, Optional: true, IsPresence: true, Binding: presence,
					Description: "This tells whether the secret is set, and is used for nothing else."})
			}
		}
	}
}

func (l *lowerer) bindVariable(variable *Variable) {
	bound := l.translator.Variable(variable.Path, variable.Type)
	variable.Binding, variable.Fallback, variable.bound = bound.Binding, bound.Fallback, bound
	variable.Optional = bound.Binding.Type.Nullable || variable.Optional
	held := bound.Binding.Type.Now()
	// A simple default keeps its digits as they were typed. If it is wrong, the validator has said so.
	if variable.Default != nil && (l.component == nil || !variable.Secret) && !variable.Type.IsUntyped() && held.Equal(term.OfSDK(untypedSchema, variable.Type)) {
		variable.Fallback = literalTerm(variable.Default, held)
		l.translator.TakeProblem()
	} else if !l.translated(model.ValuePath(variable.Path)) {
		variable.Fallback = nil
	}
}
