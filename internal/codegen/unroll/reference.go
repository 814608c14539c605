package unroll

import (
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// name returns what a reference in an expression reads.
func (f *frame) name(reference hcl.Traversal) (cty.Value, error) {
	if v, isBound := f.bound(reference.RootName(), nil); isBound {
		return f.traverse(v, reference[1:])
	} else if f.inTemplate {
		return cty.NilVal, errors.New("the template is given no " + reference.RootName())
	}
	words := []string{reference.RootName()}
	for _, step := range reference[1:] {
		words = append(words, expr.StepName(step))
	}
	// `resource.` may stand before any resource's type.
	skipped := 0
	if words[0] == string(model.TerraformResource) && len(words) > 2 {
		skipped = 1
	}
	address, _ := model.ParseAddress(words[skipped:])
	var v cty.Value
	switch spelled := address.String(); {
	case spelled == "path.module":
		v = f.folder()
	case spelled == "path.root":
		v = cty.StringVal(".")
	case spelled == "terraform.workspace", spelled == "tofu.workspace":
		v = f.workspaceName()
	case f.scope.At(address) == nil:
		return refuse(expr.Gap("it reads " + spelled + ", which Formwork cannot write as Pulumi YAML")), nil
	default:
		v = f.item(f.module, f.scope.At(address))
	}
	if skipped += 2; words[0] == string(model.TerraformData) || words[0] == "ephemeral" {
		skipped++
	}
	return f.traverse(v, reference[skipped:])
}

// reference follows a reference as the project holds it, whose steps have the schema's names.
func (f *frame) reference(target model.Path) (v cty.Value, err error) {
	item := f.scope.ItemOf(target)
	if item == nil {
		return refuse(expr.Gap("nothing is called " + target[0].Key)), nil
	}
	v = f.item(f.module, item)
	for _, step := range target[1:] {
		key := cty.StringVal(step.Key)
		if step.IsIndex {
			key = cty.NumberIntVal(int64(step.Index))
		}
		switch l := leafOf(v); {
		case l != nil && l.instance != nil:
			v, err = f.attribute(l.instance, step.Key)
		case l != nil && l.slot.of != nil && l.slot.of.Kind == model.ObjectType:
			v, err = l.field(step.Key)
		default:
			v, err = f.index(v, key)
		}
		if err != nil {
			return cty.NilVal, err
		}
		// Such a reference ends at the one item, and not at Terraform's list of it.
		if l := leafOf(v); l != nil && l.slot.holdsOne() && l.spelling != nil {
			v = l.onlyItem()
		}
	}
	return v, nil
}

func (f *frame) traverse(v cty.Value, steps hcl.Traversal) (_ cty.Value, err error) {
	for _, step := range steps {
		key := cty.StringVal(expr.StepName(step))
		if index, isIndex := step.(hcl.TraverseIndex); isIndex {
			key = index.Key
		}
		if v, err = f.index(v, key); err != nil {
			return cty.NilVal, err
		}
	}
	return v, nil
}

func indexing(x []hclsyntax.Expression) hclsyntax.Expression {
	return &hclsyntax.IndexExpr{Collection: x[0], Key: x[1]}
}

const computedPositions = "keys or positions that are worked out"

// index returns an item, an entry or an attribute.
func (f *frame) index(v, key cty.Value) (cty.Value, error) {
	l := leafOf(v)
	if position := leafOf(key); position != nil && position.known.Type() == cty.Number && f.isList(v) && (l != nil || !position.known.IsKnown()) {
		return f.selected(v, key)
	}
	if key = f.opened(key, computedPositions); leafOf(key) != nil {
		return key, nil
	}
	switch {
	case key.IsNull() || !key.Type().IsPrimitiveType():
		return cty.NilVal, errors.New("a key must be text or a number")
	case l == nil:
		part, problems := hcl.Index(v, key, nil)
		if problems.HasErrors() {
			return cty.NilVal, errors.New(problems[0].Detail)
		}
		return part, nil
	}
	return f.indexLeaf(l, key)
}

func (f *frame) indexLeaf(l *leaf, key cty.Value) (cty.Value, error) {
	v := l.value()
	switch {
	case l.instance != nil:
		return f.attribute(l.instance, l.instance.nameInSchema(hclfile.Primitive(key).Text))
	case l.spelling == nil:
		part, err := f.worked(l.lacking, indexing, v, key)
		if err != nil {
			f.at.fix(l.restsOn...)
		}
		return part.value(), err
	case l.slot.holdsOne() && key.RawEquals(cty.Zero):
		return l.onlyItem(), nil
	case l.slot.of != nil && l.slot.of.Kind == model.ObjectType && !l.slot.hasTerraformsNames():
		return refuse("it reads a field of a Pulumi type by Terraform's name"), nil
	case l.slot.of != nil && l.slot.of.Kind == model.ObjectType:
		return l.field(hclfile.Primitive(key).Text)
	case l.known.Type() == cty.DynamicPseudoType && l.slot.of == nil && !l.known.IsKnown():
		return f.fixed("way to look inside a value of no type", indexing, v, key)
	case l.spelling.Is(model.Reference):
		return f.inside(l, key)
	case f.isList(v):
		return f.selected(v, key)
	}
	return f.fixed("way to read a key of a function's result", indexing, v, key)
}

// isList reports whether v is a list or a tuple of primitives. YAML's type checker or the mapping would object to fn::select on other items.
func (f *frame) isList(v cty.Value) bool {
	known, _ := f.settled(v)
	t := known.Type()
	return t.IsListType() && t.ElementType().IsPrimitiveType() ||
		t.IsTupleType() && !slices.ContainsFunc(t.TupleElementTypes(), func(item cty.Type) bool { return !item.IsPrimitiveType() })
}

// selected spells the item at a position as fn::select.
func (f *frame) selected(list, position cty.Value) (cty.Value, error) {
	if leafOf(position) == nil {
		var err error
		if position, err = f.asScalar(position, cty.Number, computedPositions); err != nil {
			return cty.NilVal, err
		}
	}
	return failing(f.live(computedPositions, indexing, func(x ...*model.Value) *model.Value { return model.NewCall(model.Select, x[1], x[0]) }, list, position))
}

// inside spells an item or an entry of a reference by adding a step to that.
func (f *frame) inside(l *leaf, key cty.Value) (cty.Value, error) {
	step := model.Step{Key: hclfile.Primitive(key).Text}
	if t := l.known.Type(); t.IsListType() || t.IsTupleType() || t == cty.DynamicPseudoType && key.Type() == cty.Number {
		position, err := countOf(key)
		if err != nil {
			return cty.NilVal, errors.New(step.Key + " is no position in a list")
		}
		step = model.Step{Index: position, IsIndex: true}
	}
	part, err := f.worked("", indexing, l.value(), key)
	if err != nil {
		f.at.fix(l.restsOn...)
		return cty.NilVal, err
	}
	if part.spelling, part.mayFail = model.NewReference(l.spelling.Target.Join(model.Path{step})), true; l.slot.of != nil {
		part.slot = l.slot.with(l.slot.of.Element)
	}
	return part.value(), nil
}

// failing marks a live value as one that can fail while deploying.
func failing(v cty.Value, err error) (cty.Value, error) {
	if err == nil && leafOf(v) != nil {
		marked := *leafOf(v)
		marked.mayFail = true
		return marked.value(), nil
	}
	return v, err
}

// onlyItem returns the item of what Terraform has as a list of one, and the schema as that item alone.
func (l *leaf) onlyItem() cty.Value {
	item := *l
	item.slot, item.mayFail = l.slot.with(l.slot.of), true
	return item.value()
}

// field returns a field of an attribute that is an object.
func (l *leaf) field(name string) (cty.Value, error) {
	s, exists := l.slot.property(name)
	if !exists || l.slot.holdsOne() {
		return cty.NilVal, errors.New("there is no attribute " + name)
	}
	return (&leaf{spelling: model.NewReference(l.spelling.Target.Key(name)), slot: s, known: cty.UnknownVal(s.ctyType()), gap: l.gap, mayFail: l.mayFail}).value(), nil
}

// nameInSchema returns what a Pulumi type calls one of Terraform's attributes.
func (in *instance) nameInSchema(attribute string) string {
	if schema := in.module.schemaOf(in.declared); schema.TerraformKind == "" && schema.TerraformModule == nil && schema.Terraform != nil {
		for _, output := range schema.AllOutputs() {
			if field, exists := schema.Terraform.Output(schema.Token, output.Name); exists && field.At.String() == attribute {
				return output.Name
			}
		}
	}
	return attribute
}
