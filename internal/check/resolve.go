package check

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// resolver replaces each expression inside a value with what it comes to, and reports those that fail.
type resolver struct {
	*pass
	// traces records where each replaced or moved part of the result is written. The key is the text of its path in the result.
	traces map[string]trace
}

type trace struct {
	written model.Path
	// isComputed means that this part, with all inside it, comes from one expression.
	isComputed bool
	fact
}

// inspectValue evaluates the expressions in v only for their problems and their facts.
func (p *pass) inspectValue(v *model.Value, s slot, written model.Path, f *frame) {
	(&resolver{pass: p}).resolve(v, s, written, nil, f)
}

func (r *resolver) note(resolved model.Path, t trace, f *frame) {
	if r.traces != nil {
		t.frame = f
		r.traces[resolved.String()] = t
	}
}

// hasExpression reports whether anything inside v has to be worked out.
func hasExpression(v *model.Value) bool {
	if v == nil || v.IsScalar() {
		return false
	}
	return v.IsOpaque() || v.IsRepeatedBlock() || slices.ContainsFunc(v.Items, hasExpression) ||
		slices.ContainsFunc(v.Entries, func(entry model.Entry) bool { return hasExpression(entry.Value) })
}

// resolve returns v with its expressions replaced, or v itself when it has none.
// written is the path of v in the project, and resolved is its path in the result.
func (r *resolver) resolve(v *model.Value, s slot, written, resolved model.Path, f *frame) *model.Value {
	if !hasExpression(v) {
		return v
	}
	if v.IsOpaque() {
		return r.expression(v, s, written, resolved, f)
	} else if v.Is(model.Call) {
		return v // an asset or an archive
	}
	if member := s.schema.Member(s.of, v); member != nil {
		s.of = member
	}
	switch {
	case v.Is(model.List):
		return r.items(v, s, written, resolved, f)
	case s.of.Kind == model.ObjectType && v.IsRepeatedBlock():
		return r.onlyBlock(v, s, written, resolved, f)
	}
	return r.entries(v, s, written, resolved, f)
}

func (r *resolver) entries(v *model.Value, s slot, written, resolved model.Path, f *frame) *model.Value {
	result := model.NewMap()
	for i, entry := range v.Entries {
		inner, step := s.with(s.of.Element), model.Path{}.Index(i)
		if s.of.Kind == model.ObjectType {
			if model.IsBlockSetting(entry.Key) {
				continue
			}
			inner, step = s.property(entry.Key), model.Path{}.Key(entry.Key)
		}
		if hasExpression(entry.Value) {
			entry.Value = r.resolve(entry.Value, inner, written.Join(step), resolved.Join(step), f)
		}
		result.Entries = append(result.Entries, entry)
	}
	return result
}

func (r *resolver) items(v *model.Value, s slot, written, resolved model.Path, f *frame) *model.Value {
	list := model.NewList()
	for i, item := range v.Items {
		inner := s.with(s.of.ElementAt(i))
		if inner.of.Kind == model.ObjectType && item.IsRepeatedBlock() {
			for _, each := range r.blocksOf(item, inner, written.Index(i), f) {
				list.Items = append(list.Items, r.block(item, inner, written.Index(i), resolved.Index(list.Len()), each))
			}
			continue
		}
		if list.Len() != i {
			r.note(resolved.Index(list.Len()), trace{written: written.Index(i)}, f)
		}
		list.Items = append(list.Items, r.resolve(item, inner, written.Index(i), resolved.Index(list.Len()), f))
	}
	return list
}

// blocksOf returns the instances of a repeated block.
func (r *resolver) blocksOf(v *model.Value, s slot, written model.Path, f *frame) []repetition {
	at, collection := written.Key(model.BlockForEach), v.Field(model.BlockForEach)
	r.inspectValue(collection, anywhere, at, f)
	over := r.value(collection, f).usable()
	if problem := unfitForBlocks(over.Value); problem != "" {
		f.find(model.Errorf(at, "%s", problem), over)
	}
	all := r.forEach(v.Iterator(s.name), over, f)
	if !r.budget.Spend(instanceSteps * len(all) * v.Len()) {
		return r.forEach(v.Iterator(s.name), unknown(cty.DynamicPseudoType, expr.TooCostly), f)
	}
	return all
}

// block resolves one instance of a dynamic block. An instance that stands for an unknown number of them keeps a for_each, as a mark.
func (r *resolver) block(v *model.Value, s slot, written, resolved model.Path, each repetition) *model.Value {
	r.note(resolved, trace{written: written, fact: fact{result: each.names[v.Iterator(s.name)]}}, each.frame)
	object := r.entries(v, s, written, resolved, each.frame)
	if each.standsForAll() {
		object.Entries = append(object.Entries, model.Entry{Key: model.BlockForEach, Value: Unknown})
	}
	return object
}

// onlyBlock resolves a repeated block of which the provider takes at most one.
func (r *resolver) onlyBlock(v *model.Value, s slot, written, resolved model.Path, f *frame) *model.Value {
	all, over := r.blocksOf(v, s, written, f), r.value(v.Field(model.BlockForEach), f)
	if len(all) == 0 {
		r.note(resolved, trace{written: written.Key(model.BlockForEach), isComputed: true, fact: fact{result: over}}, f)
		return model.NewNull()
	}
	// Some providers take a set, in which equal blocks are one.
	if len(all) > 1 && s.field.Collection != model.TerraformSetOfOne {
		over.doubt = r.Doubt(f.item)
		f.find(model.Errorf(written.Key(model.BlockForEach), "There may be only one %s block, and this gives %d.", s.name, len(all)), over)
	}
	return r.block(v, s, written, resolved, all[0])
}

// expression returns what v comes to in its slot. Where that is not known at all, a reference stays as it is.
func (r *resolver) expression(v *model.Value, s slot, written, resolved model.Path, f *frame) *model.Value {
	if v.Is(model.Call) {
		for i, argument := range v.Items {
			r.inspectValue(argument, anywhere, written.Index(i), f)
		}
	} else if v.IsHCL() {
		r.inspect(v, s, written, f)
	}
	computed := r.value(v, f)
	if computed.Err != nil && !inDependsOn(written) {
		r.fail(computed, v, written, f)
	}
	isHidden := s.isSecret || computed.Sensitive
	// Each instance holds a copy of its own.
	if computed = computed.usable(); r.traces != nil && !r.affordCopy(computed.Value) {
		computed = unknown(cty.DynamicPseudoType, expr.TooCostly)
	}
	computed = r.fitted(computed, v, s, written, f)
	found := fact{computed, f, isHidden}
	if key := written.String(); len(f.record.facts[key]) < maxInstances {
		f.record.facts[key] = append(f.record.facts[key], found)
	}
	if r.traces == nil {
		return v
	}
	entered := Unknown
	// An expression gives an object's fields Terraform's names. A Pulumi schema has others, so it cannot judge that object.
	if s.isTerraforms() || !s.of.Contains(model.ObjectType) && !s.of.Contains(model.AssetType) && !s.of.Contains(model.ArchiveType) {
		entered = asEntered(computed.Value, s)
	}
	r.note(resolved, trace{written: written, isComputed: true, fact: found}, f)
	if computed.readsNull && entered == Unknown && !isSurelySet(computed.Value) {
		return UnknownOrNull
	} else if entered == Unknown && !v.Is(model.Source) {
		return v
	}
	return entered
}

// affordCopy pays for each part inside a value, and stops when the budget is spent.
func (p *pass) affordCopy(v cty.Value) bool {
	if v, _ = v.Unmark(); !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return true
	}
	return !v.ForEachElement(func(_, part cty.Value) (stop bool) { return !p.budget.Spend(instanceSteps) || !p.affordCopy(part) })
}

func isSurelySet(v cty.Value) bool {
	v, _ = v.Unmark()
	return v.Range().DefinitelyNotNull()
}

func (r *resolver) fail(failed result, v *model.Value, written model.Path, f *frame) {
	d := model.Errorf(written, "%s", describeFailure(failed.Result))
	if strings.Contains(failed.Err.Detail, "there is no file") && slices.ContainsFunc(failed.origins, func(o origin) bool { return o.isResource }) {
		failed.doubt = "It passes only once a deployment has made the file."
	}
	if failed.Err.Subject != nil && v.Is(model.Source) {
		d.Within = rangeOf(*failed.Err.Subject)
	}
	f.find(d, failed)
}

// fitted converts a value as Terraform does on its way to the provider.
func (r *resolver) fitted(computed result, v *model.Value, s slot, written model.Path, f *frame) result {
	to := r.shapes.of(s, true).Type
	if isBlocks := v.IsHCL() && r.Cache.parse(v.Text).body != nil; isBlocks && s.of.Innermost().Kind != model.ObjectType {
		computed.Value = cty.DynamicVal // the reader has said that this is no block
		return computed
	} else if isBlocks || to == cty.DynamicPseudoType {
		return computed
	}
	// A block that the form holds as a reference is copied field by field.
	if s.holdsOne() && computed.Value.Type().IsObjectType() && !v.Is(model.Source) {
		to = to.ElementType()
	}
	var converted expr.Result
	r.budget.Lend(stepsPerValue, func() { converted = r.evaluator.Convert(computed.Value, expr.Constraint{Type: to}) })
	switch converted.Gap {
	case "":
		if computed.Value.IsKnown() {
			computed.Value = converted.Value
		}
		return computed
	case expr.WrongType:
		blamed := computed
		if blamed.doubt == "" {
			blamed.doubt = r.Doubt(f.item)
		}
		f.find(model.Errorf(written, "%s", mismatch(computed.Value, to)), blamed)
	}
	computed.Value, computed.Gap = cty.DynamicVal, converted.Gap
	return computed
}
