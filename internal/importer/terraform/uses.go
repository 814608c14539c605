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
	in    destination
	where hcl.Range
	value *model.Value
}

// usedAs returns v, and remembers the source text that it falls back to.
func (r *reader) usedAs(in destination, where hcl.Range, v *model.Value) *model.Value {
	if v.Is(model.Reference, model.Template) || v.Is(model.Call) && v.Text == model.Secret {
		r.uses = append(r.uses, use{in, where, v})
	}
	return v
}

// checkUses turns back into source text each reference that needs a conversion which only Terraform makes.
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
		variable := r.project.VariableAt(item)
		isFraction := func(inner *model.Value) bool { return inner.Is(model.Number) && !inner.IsInteger() }
		if !variable.Default.Contains(isFraction) {
			variable.Type = strings.Replace(variable.Type, string(model.NumberType), string(model.IntegerType), 1)
		}
	}
}

// settleDigits respells the numbers in a local that is used as text, so that they give the same text as in Terraform,
// where 1.0 gives "1".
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

// holds reports whether v would mean the same in a project as it does in Terraform.
// A plain mistake counts as the same, since the validator reports it.
func holds(scope *model.Scope, in destination, v *model.Value) bool {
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
	referent, astray := scope.Resolve(reference)
	if astray != nil {
		return astray.Step == 1 && scope.ItemOf(reference).InResource()
	}
	if _, value := scope.Project.Item(referent.Item); referent.Item.InLocal() {
		return (*value).Is(model.Source)
	}
	if referent.Fit(slot) != nil {
		return !slot.Plain || !referent.Deferred()
	}
	isUntyped := referent.Item.InVariable() && scope.Project.VariableAt(referent.Item).TakesAnything()
	return !isUntyped && (referent.Type.Element != nil && slot.IsPrimitive() || referent.Type.IsPrimitive() && slot.Element != nil)
}
