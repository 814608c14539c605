package unroll

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// move is a value's path where it is written, and in the new project.
type move struct{ from, to model.Path }

func (m move) key(name string) move { return move{m.from.Key(name), m.to.Key(name)} }

func (m move) index(from, to int) move { return move{m.from.Index(from), m.to.Index(to)} }

// moved records where a value of the root module was written. One in a called module has only its call for an origin.
func (m *module) moved(at move, isWhole bool) {
	if m.call == nil {
		m.origins[at.to.String()] = origin{at.from, isWhole}
	}
}

// rewrite returns a value with no expression in it. What YAML can spell stays as it was written.
// It returns nil for what sets nothing, and for what is left out, which it reports.
func (m *module) rewrite(v *model.Value, s slot, names *binding, at move) *model.Value {
	if m.isPlainValue(v) {
		return v
	}
	f := &frame{module: m, at: &assumptions{module: m, path: at.from}, names: names}
	m.written = append(m.written, f.at)
	if v.Is(model.List, model.Map) {
		s.of = cmp.Or(s.schema.Member(s.of, v), s.of)
	}
	switch {
	case v.IsRepeatedBlock() && s.of.Kind == model.ObjectType:
		return f.onlyBlock(v, s, at)
	case v.Is(model.Map):
		return m.entries(v, s, names, at)
	case v.Is(model.List):
		return m.items(v, s, names, at)
	case v.Is(model.Call) && v.Text == model.ToJSON && v.Items[0].Is(model.List, model.Map) && !m.spellsOtherwise(v):
		// A document keeps the order of its keys.
		return jsonOf(m.rewrite(v.Items[0], s.with(model.Any), names, at.index(0, 0)))
	}
	m.moved(at, true)
	computed := m.paidFor(orRefusal(f.entered(v)))
	spelling, refusal := f.spell(computed, s)
	if refusal == nil && f.wouldShowSecret(spelling, s) {
		refusal = leafOf(refuse(wouldShowSecret))
	}
	if refusal != nil {
		f.leaveOut(at.from, refusal)
		return nil
	}
	return spelling
}

// wouldShowSecret reports whether writing a value out would put into the code a secret that was not there, from a variable or a file.
func (f *frame) wouldShowSecret(spelling *model.Value, s slot) bool {
	fixedAnything, fixedFile := f.at.hasFixed()
	if fixedFile {
		return s.isSecret || secrets.IsSecretName(s.name)
	}
	return fixedAnything && s.isSecret && spelling.Is(model.String)
}

// leaveOut reports a value that is left out. What was fixed for it no longer counts.
func (f *frame) leaveOut(path model.Path, refusal *leaf) {
	f.at.fixed, f.at.uses = nil, nil
	f.report(model.LeftOutf(path, "This is left out of this code, because %s.", refusal.reason()))
}

func (m *module) entries(v *model.Value, s slot, names *binding, at move) *model.Value {
	result, isObject := model.NewMap(), s.of.Kind == model.ObjectType
	for i, entry := range v.Entries {
		inner, innerAt := s.with(s.of.Element), at.index(i, result.Len())
		if isObject && model.IsBlockSetting(entry.Key) {
			continue
		}
		if isObject {
			inner, _ = s.property(entry.Key)
			innerAt = at.key(entry.Key)
		} else {
			inner.name = entry.Key
			m.moved(innerAt, false)
		}
		written := entry.Value
		entry.Value = m.rewrite(written, inner, names, innerAt)
		// An expression that gives null sets nothing, except in untyped data.
		setsNothing := entry.Value == nil || entry.Value.Is(model.Null) && !s.of.IsUntyped()
		if entry.Value == written || !setsNothing {
			result.Entries = append(result.Entries, entry)
		}
	}
	return result
}

func (m *module) items(v *model.Value, s slot, names *binding, at move) *model.Value {
	list := model.NewList()
	for i, item := range v.Items {
		inner := s.with(s.of.ElementAt(i))
		frames := []*frame{{names: names}}
		if item.IsRepeatedBlock() && inner.of.Kind == model.ObjectType {
			frames = m.blocksOf(item, inner, names, at.from.Index(i))
		}
		for _, each := range frames {
			innerAt := at.index(i, list.Len())
			m.moved(innerAt, false)
			if item.IsRepeatedBlock() && inner.of.Kind == model.ObjectType {
				list.Items = append(list.Items, m.entries(item, inner, each.names, innerAt))
			} else if spelling := m.rewrite(item, inner, names, innerAt); spelling != nil {
				list.Items = append(list.Items, spelling)
			}
		}
	}
	// A dynamic block with no instance sets nothing.
	if list.Len() == 0 && v.Len() > 0 {
		return nil
	}
	return list
}

// blocksOf returns a frame for each block that a dynamic block of the project gives.
func (m *module) blocksOf(v *model.Value, s slot, names *binding, path model.Path) []*frame {
	f := &frame{module: m, at: &assumptions{module: m, path: path.Key(model.BlockForEach)}, names: names}
	frames, refusal := f.repeatedOver(orRefusal(f.entered(v.Field(model.BlockForEach))), v.Iterator(s.name))
	if len(frames) > 1 && !m.affordsCopies(v, len(frames)) {
		frames, refusal = nil, leafOf(refuse(expr.TooCostly))
	}
	if m.written = append(m.written, f.at); refusal != nil {
		f.leaveOut(f.at.path, refusal)
	} else if m.call == nil {
		f.at.summary = "Pulumi YAML has no loops, so these blocks are written out."
	}
	return frames
}

// affordsCopies pays for writing a value out so many times.
func (u *unroller) affordsCopies(v *model.Value, copies int) bool {
	steps := valueSteps
	v.Walk(func(inner *model.Value) { steps += valueSteps + len(inner.Text)/bytesPerStep })
	return u.evaluator.Spend(steps * copies)
}

// onlyBlock rewrites a dynamic block of which the provider takes at most one.
func (f *frame) onlyBlock(v *model.Value, s slot, at move) (block *model.Value) {
	for _, each := range f.blocksOf(v, s, f.names, at.from) {
		// In a set, equal blocks are one.
		if next := f.entries(v, s, each.names, at); block == nil {
			block = next
		} else if !s.isSet() || !reflect.DeepEqual(block, next) {
			f.leaveOut(at.from, leafOf(refuse(onlyOne)))
			return nil
		}
	}
	return block
}

const onlyOne expr.Gap = "it gives several blocks where there may be one"

// spell returns a value as the project would hold it in that slot, or else the part of it that YAML cannot spell.
func (f *frame) spell(v cty.Value, s slot) (_ *model.Value, refusal *leaf) {
	switch l := leafOf(v); {
	case !f.evaluator.Spend(valueSteps):
		return nil, leafOf(refuse(expr.TooCostly))
	case l != nil:
		return f.spellLeaf(l, s)
	case v.IsNull():
		return model.NewNull(), nil
	case v.Type().IsPrimitiveType() && s.of.Kind == model.IntegerType:
		return hclfile.Convert(model.NumberType, hclfile.Primitive(v)), nil
	case v.Type().IsPrimitiveType():
		return hclfile.Convert(s.of.Kind, hclfile.Primitive(v)), nil
	case s.of.Contains(model.ObjectType) && !s.hasTerraformsNames():
		return nil, leafOf(refuse("an expression has Terraform's names for the fields of this Pulumi type"))
	case isMapping(v):
		return f.spellEntries(v, s)
	case s.of.Kind == model.ObjectType && v.LengthInt() == 0:
		return model.NewNull(), nil
	case s.of.Kind == model.ObjectType && v.LengthInt() == 1:
		return f.spell(v.AsValueSlice()[0], s.with(s.of))
	case s.of.Kind == model.ObjectType:
		return nil, leafOf(refuse(onlyOne))
	}
	list := model.NewList()
	for i, item := range v.AsValueSlice() {
		spelling, refusal := f.spell(item, s.with(s.of.ElementAt(i)))
		if refusal != nil {
			return nil, refusal
		}
		if !s.isSet() || !slices.ContainsFunc(list.Items, func(other *model.Value) bool { return reflect.DeepEqual(other, spelling) }) {
			list.Items = append(list.Items, spelling)
		}
	}
	return list, nil
}

func (f *frame) spellEntries(v cty.Value, s slot) (_ *model.Value, refusal *leaf) {
	result := model.NewMap()
	for key, part := range v.Elements() {
		inner := s.with(s.of.Element)
		if s.of.Kind == model.ObjectType {
			inner, _ = s.property(key.AsString())
		}
		spelling, refusal := f.spell(part, inner)
		if refusal != nil {
			return nil, refusal
		}
		if !spelling.Is(model.Null) || s.of.IsUntyped() {
			result.Entries = append(result.Entries, model.Entry{Key: key.AsString(), Value: spelling})
		}
	}
	return result, nil
}

func (f *frame) spellLeaf(l *leaf, s slot) (_ *model.Value, refusal *leaf) {
	from, to, lacking := l.known.Type(), s.ctyType(), conversions
	switch {
	case l.items != nil && s.isSet():
		return f.spell(*l.items, s)
	case l.spelling == nil:
	case l.spelling.Is(model.Reference) && l.slot.of == nil && from == cty.DynamicPseudoType && !s.of.IsPrimitive() && !s.of.IsUntyped():
		// Configuration would declare this variable as text.
		return nil, &leaf{known: l.known, lacking: "variables of this type", gap: l.gap}
	case l.known.IsNull() && (!s.isOptional || !from.Equals(to) || !l.spelling.Is(model.Reference)):
		// Only a whole field can stay unset with its variable.
	case l.slot.holdsOne() && s.of.Kind != model.ObjectType:
		lacking = "list of this block"
	case from.IsPrimitiveType() && to == cty.String:
		return f.spelledAsText(l.spelling, l.value()), nil
	case sameItems(from, to):
		return l.spelling, nil
	}
	v := f.opened(l.value(), lacking)
	if refusal = leafOf(v); refusal == nil {
		return f.spell(v, s)
	} else if l.spelling.Is(model.Reference) && !l.slot.holdsOne() {
		return l.spelling, nil // mapping gives a variable the type of its uses, and reports what else does not fit
	}
	return nil, refusal
}

// sameItems reports whether Terraform converts no primitive on the way from one type to the other.
func sameItems(from, to cty.Type) bool {
	switch {
	case from == cty.DynamicPseudoType || to == cty.DynamicPseudoType:
		return true
	case from.IsTupleType() && to.IsCollectionType():
		return !slices.ContainsFunc(from.TupleElementTypes(), func(item cty.Type) bool { return !sameItems(item, to.ElementType()) })
	case from.IsCollectionType() && to.IsCollectionType():
		return sameItems(from.ElementType(), to.ElementType())
	}
	return from.Equals(to)
}
