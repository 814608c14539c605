package terraform

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// givenValues reads the variables files. A value whose variable is no item of the project is kept.
func (r *reader) givenValues() {
	for _, given := range r.files.Values {
		d := r.declared[model.VariableAddress+"."+given.Name]
		if d != nil && d.item != nil {
			v := r.givenValue(d, given)
			r.project.VariableAt(d.item).Value = v
			r.places.Value(v, r.files.Position(given.NameRange))
			continue
		}
		path := r.keep(nil, model.KeptValues+"."+given.Name, given.SrcRange)
		if d == nil {
			r.diagnostics = append(r.diagnostics, model.Warningf(path, "No variable is called %q, so this value has no effect.", given.Name))
		}
	}
}

// givenValue reads a value from a variables file.
// One that does not fit the variable's type in the project, although Terraform takes it, stays source text.
func (r *reader) givenValue(d *declaration, given *hclsyntax.Attribute) *model.Value {
	v := r.files.Constant(d.variable.Type, given.Expr)
	if variableType(d.variable) == model.OtherType {
		return v
	}
	hasNull := v.Contains(func(inner *model.Value) bool { return inner != v && inner.Is(model.Null) })
	isUnfit := !isTyped(d.variable) && !v.Is(model.Null) && typeOfLiteral(v) != variableType(d.variable)
	if hasNull || isUnfit || v.Is(model.Source) {
		return r.source(given.Expr.Range())
	}
	return v
}
