package tfconfig

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Type is a type constraint as forms need it.
// Evaluation reads the same syntax with typeexpr (see expr.Constraint).
// That cannot serve here: cty forgets the order of attributes, normalises the text of defaults, and has no range for each part.
type Type struct {
	// Kind is a list for sets and tuples too.
	Kind           model.TypeKind
	IsSet, IsTuple bool
	// Element is the type of what a list, set or map holds.
	Element *Type
	// Positions are a tuple's, and Attributes an object's.
	Positions  []*Type
	Attributes []Attribute
	Range      hcl.Range
}

// Attribute is part of an object type.
type Attribute struct {
	Name     string
	Type     *Type
	Optional bool
	// Default is as Module.Constant gives it, or nil.
	Default *model.Value
}

var primitives = map[string]model.TypeKind{
	"string": model.StringType, "number": model.NumberType, "bool": model.BooleanType, "any": model.AnyType,
}

// ParseType reads the text of a variable's type.
func ParseType(constraint string) (*Type, error) {
	_, t, err := parseType(constraint)
	return t, err
}

// parseAlone parses one expression. Its ranges point into the Module that comes with it, which holds only that text.
func parseAlone(expression string) (*Module, hclsyntax.Expression, error) {
	text := []byte(expression + "\n")
	parsed, err := hclfile.ParseExpression(text)
	return &Module{sources: map[string]*Source{"": {Text: text, given: text}}}, parsed, err
}

func parseType(constraint string) (*Module, *Type, error) {
	m, parsed, err := parseAlone(constraint)
	if err != nil {
		return nil, nil, err
	}
	t, err := m.wholeType(parsed)
	return m, t, err
}

// wholeType also takes the bare `list` and `map`, which Terraform allows only as a variable's whole type.
func (m *Module) wholeType(e hclsyntax.Expression) (*Type, error) {
	if keyword := hcl.ExprAsKeyword(e); keyword == "list" || keyword == "map" {
		return &Type{Kind: model.TypeKind(keyword), Element: &Type{Kind: model.AnyType}, Range: e.Range()}, nil
	}
	return m.readType(e)
}

func (m *Module) readType(e hclsyntax.Expression) (_ *Type, err error) {
	t := &Type{Kind: primitives[hcl.ExprAsKeyword(e)], Range: e.Range()}
	function, argument := "", hclsyntax.Expression(nil)
	if call, ok := e.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 1 {
		function, argument = call.Name, call.Args[0]
	}
	switch _, isQuoted := e.(*hclsyntax.TemplateExpr); {
	case t.Kind != "":
	case isQuoted:
		err = m.ErrorAt(e.Range(), "A type has had no quotes since Terraform 0.12. Write it as string, list(string) or map(string).")
	case function == "list", function == "set":
		t.Kind, t.IsSet = model.ListType, function == "set"
		t.Element, err = m.readType(argument)
	case function == "map":
		t.Kind = model.MapType
		t.Element, err = m.readType(argument)
	case function == "tuple":
		t.Kind, t.IsTuple = model.ListType, true
		t.Positions, err = m.positions(argument)
	case function == "object":
		t.Kind = model.ObjectType
		t.Attributes, err = m.attributes(argument)
	case function == "optional":
		err = m.ErrorAt(e.Range(), "Only an object's attribute can be optional.")
	default:
		err = m.ErrorAt(e.Range(), "This is not a type. Use string, number, bool, any, list(…), set(…), map(…), tuple([…]) or object({…}).")
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (m *Module) positions(e hclsyntax.Expression) ([]*Type, error) {
	items, ok := e.(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil, m.ErrorAt(e.Range(), "A tuple lists its types in brackets, as in tuple([string, number]).")
	}
	var positions []*Type
	for _, item := range items.Exprs {
		position, err := m.readType(item)
		if err != nil {
			return nil, err
		}
		positions = append(positions, position)
	}
	return positions, nil
}

func (m *Module) attributes(e hclsyntax.Expression) ([]Attribute, error) {
	object, ok := e.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil, m.ErrorAt(e.Range(), "An object lists its attributes in braces, as in object({ name = string }).")
	}
	// Terraform lets the last of two attributes with one name stand.
	last := map[string]int{}
	for i, item := range object.Items {
		last[hcl.ExprAsKeyword(item.KeyExpr)] = i
	}
	var attributes []Attribute
	for i, item := range object.Items {
		name := hcl.ExprAsKeyword(item.KeyExpr)
		if name == "" {
			return nil, m.ErrorAt(item.KeyExpr.Range(), "An attribute's name is a bare word, with no quotes.")
		}
		if last[name] != i {
			continue
		}
		attribute, err := m.attribute(name, item.ValueExpr)
		if err != nil {
			return nil, err
		}
		attributes = append(attributes, attribute)
	}
	return attributes, nil
}

func (m *Module) attribute(name string, e hclsyntax.Expression) (_ Attribute, err error) {
	call, isCall := e.(*hclsyntax.FunctionCallExpr)
	a := Attribute{Name: name, Optional: isCall && call.Name == "optional"}
	if !a.Optional {
		a.Type, err = m.readType(e)
		return a, err
	}
	if len(call.Args) != 1 && len(call.Args) != 2 {
		return a, m.ErrorAt(e.Range(), "optional takes a type, and may take a default after it.")
	}
	if a.Type, err = m.readType(call.Args[0]); err == nil && len(call.Args) == 2 {
		a.Default = m.Constant(a.Type, call.Args[1])
	}
	return a, err
}
