package tfmodule

import (
	"errors"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// maxTypeName bounds the names of nested objects, each of which repeats those around it.
const maxTypeName = 1000

var primitives = map[string]model.TypeKind{
	"string": model.StringType, "number": model.NumberType, "bool": model.BooleanType, "any": model.AnyType,
}

// typePlace is where a constraint stands. An object there is called by the name.
type typePlace struct {
	schema *model.Schema
	name   string
	at     model.Path
}

// variableType reads a constraint itself, because hcl's typeexpr evaluates the defaults in it without any bound.
func variableType(schema *model.Schema, name string, e expression) (*model.Type, error) {
	place := typePlace{schema, name, model.Path{}.Key(name)}
	if _, native := e.Expression.(hclsyntax.Expression); native {
		return place.whole(e)
	}
	// JSON holds the constraint in a string.
	spelled := constant(e)
	if !spelled.Is(model.String) {
		return nil, hclfile.ErrorAt(e.Range(), `In JSON a type is a string, such as "list(string)".`)
	}
	t, err := place.parse([]byte(spelled.Text))
	if inString, ok := errors.AsType[*model.SyntaxError](err); ok {
		return nil, hclfile.ErrorAt(e.Range(), "%s", inString.Message)
	}
	return t, err
}

func (p typePlace) parse(source []byte) (*model.Type, error) {
	parsed, err := hclfile.ParseExpression(source)
	if err != nil {
		return nil, err
	}
	return p.whole(expression{parsed, source})
}

// whole also takes the bare `list` and `map`, which Terraform allows only as a variable's whole type.
func (p typePlace) whole(e expression) (*model.Type, error) {
	if keyword := hcl.ExprAsKeyword(e.Expression); keyword == "list" || keyword == "map" {
		return &model.Type{Kind: model.TypeKind(keyword), Element: model.Any}, nil
	}
	return p.read(e)
}

func (p typePlace) read(e expression) (*model.Type, error) {
	if kind, known := primitives[hcl.ExprAsKeyword(e.Expression)]; known {
		return &model.Type{Kind: kind}, nil
	}
	if _, quoted := e.Expression.(*hclsyntax.TemplateExpr); quoted {
		return nil, hclfile.ErrorAt(e.Range(), "A type has had no quotes since Terraform 0.12. Write it as string, list(string) or map(string).")
	}
	if call, ok := e.Expression.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 1 {
		switch argument := e.inner(call.Args[0]); call.Name {
		case "list", "set":
			return p.collection(&model.Type{Kind: model.ListType, Set: call.Name == "set"}, argument)
		case "map":
			return p.collection(&model.Type{Kind: model.MapType}, argument)
		case "tuple":
			return p.tuple(argument)
		case "object":
			return p.object(argument)
		case "optional":
			return nil, hclfile.ErrorAt(e.Range(), "Only an object's attribute can be optional.")
		}
	}
	return nil, hclfile.ErrorAt(e.Range(), "This is not a type. Use string, number, bool, any, list(…), set(…), map(…), tuple([…]) or object({…}).")
}

func (p typePlace) collection(t *model.Type, element expression) (_ *model.Type, err error) {
	t.Element, err = typePlace{p.schema, p.name, p.at.Index(model.EveryIndex)}.read(element)
	return t, err
}

func (p typePlace) tuple(e expression) (*model.Type, error) {
	items, ok := e.Expression.(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil, hclfile.ErrorAt(e.Range(), "A tuple lists its types in brackets, as in tuple([string, number]).")
	}
	t := &model.Type{Kind: model.ListType, Element: model.Any}
	for i, item := range items.Exprs {
		position, err := typePlace{p.schema, p.name + "." + strconv.Itoa(i), p.at.Index(i)}.read(e.inner(item))
		if err != nil {
			return nil, err
		}
		t.Positions = append(t.Positions, position)
	}
	if len(t.Positions) == 0 { // which would otherwise read as any list
		p.schema.Rules = append(p.schema.Rules, model.Rule{At: p.at, Length: &model.Bounds{Max: model.NewInteger(0)}})
	}
	return t, nil
}

func (p typePlace) object(e expression) (*model.Type, error) {
	attributes, ok := e.Expression.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil, hclfile.ErrorAt(e.Range(), "An object lists its attributes in braces, as in object({ name = string }).")
	}
	if len(p.name) > maxTypeName {
		return nil, hclfile.ErrorAt(e.Range(), "The names that lead to this object have more than %d characters.", maxTypeName)
	}
	// Terraform lets the last of two attributes with one name stand.
	last := map[string]int{}
	for i, item := range attributes.Items {
		last[hcl.ExprAsKeyword(item.KeyExpr)] = i
	}
	definition := &model.Definition{Token: p.schema.Token + ":" + p.name}
	for i, item := range attributes.Items {
		name := hcl.ExprAsKeyword(item.KeyExpr)
		if name == "" {
			return nil, hclfile.ErrorAt(item.KeyExpr.Range(), "An attribute's name is a bare word, with no quotes.")
		}
		if last[name] != i {
			continue
		}
		property, err := typePlace{p.schema, p.name + "." + name, p.at.Key(name)}.attribute(e.inner(item.ValueExpr))
		if err != nil {
			return nil, err
		}
		definition.Properties = append(definition.Properties, property)
	}
	sortProperties(definition.Properties)
	p.schema.Definitions[definition.Token] = definition
	return &model.Type{Kind: model.ObjectType, Token: definition.Token}, nil
}

func (p typePlace) attribute(e expression) (_ *model.Property, err error) {
	property := &model.Property{Name: p.at.Last().Key, Nullable: true}
	call, ok := e.Expression.(*hclsyntax.FunctionCallExpr)
	if !ok || call.Name != "optional" {
		property.Required = true
		property.Type, err = p.read(e)
		return property, err
	}
	if len(call.Args) != 1 && len(call.Args) != 2 {
		return nil, hclfile.ErrorAt(e.Range(), "optional takes a type, and may take a default after it.")
	}
	if property.Type, err = p.read(e.inner(call.Args[0])); err == nil && len(call.Args) == 2 {
		property.Default = defaultOf(p.schema, property.Type, e.inner(call.Args[1]))
	}
	return property, err
}
