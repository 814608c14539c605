package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// use is a value with references, which can be judged only once the whole project is read.
type use struct {
	in    place
	where hcl.Range
	value *model.Value
}

// usedAs returns v, and remembers the source text that it falls back to.
func (r *reader) usedAs(in place, where hcl.Range, v *model.Value) *model.Value {
	if v.Is(model.Reference, model.Template) || v.Is(model.Call) && v.Text == model.Secret {
		r.uses = append(r.uses, use{in, where, v})
	}
	return v
}

// checkUses keeps as source text the references that rest on conversions which only Terraform makes.
func (r *reader) checkUses() {
	scope := model.NewScope(r.project, r.schemas)
	for _, u := range r.uses {
		r.settleInteger(scope, u)
		settleDigits(scope, u)
	}
	for _, u := range r.uses {
		if !holds(scope, u.in, u.value) {
			*u.value = *r.source(u.where)
		}
	}
}

// settleInteger makes a `number` variable an integer where an input needs one.
func (r *reader) settleInteger(scope *model.Scope, u use) {
	v, slot := scope.Expand(u.value), u.in.slot
	if slot.Element != nil {
		slot = slot.Element
	}
	if !v.Is(model.Reference) || slot.Kind != model.IntegerType {
		return
	}
	if item := scope.ItemOf(v.Target); item.InVariable() {
		variable, whole := r.project.VariableAt(item), true
		variable.Default.Walk(func(inner *model.Value) { whole = whole && (!inner.Is(model.Number) || inner.IsInteger()) })
		if whole {
			variable.Type = strings.Replace(variable.Type, string(model.NumberType), string(model.IntegerType), 1)
		}
	}
}

// settleDigits spells the numbers of a local that is read as text as Terraform does, where 1.0 gives "1".
func settleDigits(scope *model.Scope, u use) {
	for _, target := range u.value.References() {
		slot := u.in.slot.Innermost()
		if !u.value.Is(model.Template) && slot.Kind != model.StringType && slot.Kind != model.ObjectType {
			continue
		}
		scope.ExpandAll(model.NewReference(target)).Walk(func(v *model.Value) {
			if v.Number() != nil {
				v.Text = hclfile.Convert(model.StringType, v).Text
			}
		})
	}
}

// holds reports whether v means in a project what it means in Terraform. A plain mistake does, and the validator reports it.
func holds(scope *model.Scope, in place, v *model.Value) bool {
	switch v = scope.Expand(v); {
	case v.Is(model.Reference):
		return holdsReference(scope, in.slot, v.Target)
	case v.Is(model.Template):
		text := in.with(&model.Type{Kind: model.StringType, Plain: in.slot.Plain})
		return in.Member(in.slot, v) != nil && !slices.ContainsFunc(v.Items, func(part *model.Value) bool { return !holds(scope, text, part) })
	case v.Is(model.Call) && v.Text == model.Secret:
		return scope.IsText(scope.Expand(v.Items[0])) && holds(scope, forText, v.Items[0])
	case in.slot.IsUntyped(), v.Is(model.Null, model.Source):
		return true
	}
	t := in.Member(in.slot, v)
	if t == nil {
		return v.IsScalar() && in.slot.Kind == model.StringType
	}
	for i := range v.Len() {
		slot := t.ElementAt(i)
		if t.Kind == model.ObjectType {
			key := v.Entries[i].Key
			property := in.Definitions[t.Token].Property(key)
			if mapped, _ := in.mapping.Field(t.Token, key); property == nil || mapped.At.String() != key || mapping.HoldsOne(mapped, property.Type) {
				return false
			}
			slot = property.Type
		}
		if slot != nil && !holds(scope, in.with(slot), v.Nth(i)) {
			return false
		}
	}
	return true
}

func holdsReference(scope *model.Scope, slot *model.Type, reference model.Path) bool {
	target, astray := scope.Resolve(reference)
	if astray != nil {
		return astray.Step == 1 && scope.ItemOf(reference).InResource()
	}
	if _, value := scope.Project.Item(target.Item); target.Item.InLocal() {
		return (*value).Is(model.Source)
	}
	if target.Fit(slot) != nil {
		return !slot.Plain || !target.Deferred()
	}
	isUntyped := target.Item.InVariable() && scope.Project.VariableAt(target.Item).TakesAnything()
	return !isUntyped && (target.Type.Element != nil && slot.IsPrimitive() || target.Type.IsPrimitive() && slot.Element != nil)
}
