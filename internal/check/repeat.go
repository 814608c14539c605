package check

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/link"
	"formwork/internal/model"
)

// repetition is one instance of a resource or of a dynamic block.
type repetition struct {
	*frame
	// index is its count.index or its key. It is unknown for one that stands for all.
	index cty.Value
}

func (r repetition) standsForAll() bool { return !r.index.IsKnown() }

// counted returns the instances that `count` asks for, and what is wrong with it.
func (p *pass) counted(over result, f *frame) (all []repetition, problem string) {
	instance := func(index cty.Value, key string) repetition {
		current := known(cty.ObjectVal(map[string]cty.Value{"index": index}))
		current.Gap = gapOf(index, over)
		return repetition{f.inner("count", current, key, index.IsKnown()), index}
	}
	bare, _ := over.Value.Unmark()
	switch number, err := convert.Convert(bare, cty.Number); {
	case err != nil:
		problem = "Must be a whole number, not " + describeType(bare.Type()) + "."
	case !number.IsKnown():
	case number.IsNull():
		problem = "Must be a whole number, not null."
	case !number.AsBigFloat().IsInt() || number.AsBigFloat().Sign() < 0:
		problem = "Must be a whole number, and not below zero."
	case p.mode == withValues && number.LessThanOrEqualTo(cty.NumberIntVal(int64(p.mostInstances()))).True():
		count, _ := number.AsBigFloat().Int64()
		all = []repetition{}
		for i := range count {
			all = append(all, instance(cty.NumberIntVal(i), "["+strconv.FormatInt(i, 10)+"]"))
		}
		return all, ""
	}
	return []repetition{instance(cty.UnknownVal(cty.Number), "")}, problem
}

// mostInstances spares the making of those that the budget can no longer pay for.
func (p *pass) mostInstances() int {
	if p.budget.Exhausted() {
		return 1
	}
	return maxInstances
}

// gapOf says why an instance's key is not known.
func gapOf(index cty.Value, over result) expr.Gap {
	switch {
	case index.IsKnown():
		return ""
	case over.Gap == "":
		return expr.TooCostly
	}
	return over.Gap
}

// unfitForEach says why a resource cannot have an instance for each item of a value, or returns "".
func unfitForEach(v cty.Value) string {
	bare, marks := v.Unmark()
	t := bare.Type()
	switch {
	case marks.Has(funcs.Sensitive):
		return "This holds a secret, and the instances' keys would show it. Repeat over something that is not secret."
	case bare.IsNull():
		return "Must be a map or a set of texts, not null."
	case t.IsListType() || t.IsTupleType():
		return "Must be a map or a set of texts, not a list. Put toset(…) around it."
	case t.IsPrimitiveType():
		return "Must be a map or a set of texts, not " + describeType(t) + "."
	case t.IsSetType() && t.ElementType() != cty.String && t.ElementType() != cty.DynamicPseudoType && (!bare.IsKnown() || bare.LengthInt() > 0):
		return "Must be a map or a set of texts, and this set holds " + describeType(t.ElementType()) + "."
	case t.IsSetType() && bare.IsKnown() && bare.HasElement(cty.NullVal(t.ElementType())).RawEquals(cty.True):
		return "This set holds null, which cannot be an instance's key."
	}
	return ""
}

// unfitForBlocks is unfitForEach for a block, which takes lists too.
func unfitForBlocks(v cty.Value) string {
	if bare, _ := v.Unmark(); bare.IsNull() {
		return "Must be a list, a set or a map, not null."
	} else if bare.Type().IsPrimitiveType() {
		return "Must be a list, a set or a map, not " + describeType(bare.Type()) + "."
	}
	return ""
}

// forEach returns an instance for each item of a collection, in which name stands for that item.
func (p *pass) forEach(name string, over result, f *frame) (all []repetition) {
	bare, marks := over.Value.Unmark()
	instance := func(key, item cty.Value, label string, isCertain bool) repetition {
		current := over
		current.Value = cty.ObjectVal(map[string]cty.Value{"key": key.WithMarks(marks), "value": item.WithMarks(marks)})
		if !isCertain {
			current.Gap, current.origins = gapOf(cty.DynamicVal, over), nil
			key = cty.DynamicVal
		}
		return repetition{f.inner(name, current, label, isCertain), key}
	}
	if p.mode != withValues || !bare.IsKnown() || bare.IsNull() || !bare.CanIterateElements() || !bare.Length().IsKnown() || bare.LengthInt() > p.mostInstances() {
		key, item := p.itemTypes(bare.Type())
		return []repetition{instance(cty.UnknownVal(key), cty.UnknownVal(item), "", false)}
	}
	all = []repetition{}
	keysAreSecret := over.Sensitive && bare.Type().IsSetType()
	for items := bare.ElementIterator(); items.Next(); {
		key, item := items.Element()
		label := "[" + strconv.Itoa(len(all)) + "]"
		plain, keyMarks := key.Unmark()
		isSecret := keysAreSecret || len(marks)+len(keyMarks) > 0
		if !isSecret && plain.IsKnown() && !plain.IsNull() && plain.Type() == cty.String {
			label = "[" + strconv.Quote(clipped(plain.AsString())) + "]"
		}
		all = append(all, instance(key, item, label, key.IsKnown() || name != "each"))
	}
	return all
}

func hasKnownLength(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && v.CanIterateElements() && v.Length().IsKnown()
}

// itemTypes returns the types of a collection's keys and of its items.
func (p *pass) itemTypes(t cty.Type) (key, item cty.Type) {
	key, item = cty.DynamicPseudoType, cty.DynamicPseudoType
	var members []cty.Type
	switch {
	case p.mode == literally:
	case t.IsSetType():
		return t.ElementType(), t.ElementType()
	case t.IsListType():
		return cty.Number, t.ElementType()
	case t.IsMapType():
		return cty.String, t.ElementType()
	case t.IsTupleType():
		key, members = cty.Number, t.TupleElementTypes()
	case t.IsObjectType():
		key = cty.String
		for _, attribute := range t.AttributeTypes() {
			members = append(members, attribute)
		}
	}
	for _, member := range members {
		if item = member; !member.Equals(members[0]) {
			return key, cty.DynamicPseudoType
		}
	}
	return key, item
}

// repetitions returns the instances of the resource in a frame.
func (p *pass) repetitions(resource *model.Resource, f *frame) []repetition {
	option := resource.RepeatedBy()
	if option == "" {
		return []repetition{{f, cty.Zero}}
	}
	path, written := model.OptionsPath(f.item).Key(option), resource.Options.Field(option)
	p.inspectValue(written, anywhere, path, f)
	all, problem := p.repeated(model.RepeatOptions[option], p.value(written, f).usable(), f)
	if problem != "" {
		over := p.value(written, f)
		f.find(p.offeringWrapped(model.Errorf(path, "%s", problem), option, written, over.Value.Type()), over)
	}
	return all
}

// offeringWrapped adds a fix that wraps the collection in toset() or length(), if that makes it fit.
func (p *pass) offeringWrapped(d model.Diagnostic, option string, written *model.Value, t cty.Type) model.Diagnostic {
	function := "toset"
	if option == model.CountOption && (t.IsCollectionType() || t.IsTupleType() || t.IsObjectType()) {
		function = "length"
	} else if !t.IsListType() && !t.IsTupleType() {
		return d
	}
	return d.WithFix("Use "+function+"(…)", link.Value(p.Scope, model.NewExpression(function+"("+link.Spell(p.Scope, written)+")")))
}

// repeated returns the instances that a resource's `count` or `for_each` asks for, and what is wrong with that.
func (p *pass) repeated(argument string, over result, f *frame) ([]repetition, string) {
	if argument == "count" {
		return p.counted(over, f)
	}
	problem := unfitForEach(over.Value)
	if problem != "" {
		over = unknown(cty.DynamicPseudoType, afterAnError)
	}
	all := p.forEach("each", over, f)
	if len(all) == 1 && all[0].standsForAll() {
		each := all[0].names["each"]
		each.Value = cty.ObjectVal(map[string]cty.Value{"key": cty.UnknownVal(cty.String), "value": each.Value.GetAttr("value")})
		all[0].names["each"] = each
	}
	return all, problem
}
