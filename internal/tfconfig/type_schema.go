package tfconfig

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"formwork/internal/model"
)

// maxTypeName bounds the names of nested objects, each of which repeats those around it.
const maxTypeName = 1000

// TypeIn returns a variable's type as a type of the schema, to which it adds the objects.
func (m *Module) TypeIn(schema *model.Schema, v *Variable) (*model.Type, error) {
	return typeConverter{m, schema, v.Name, model.Path{}.Key(v.Name), v.Sensitive}.typeOf(v.Type)
}

// FormOf returns the type of a project's variable, and a schema that defines the objects in it.
// If the constraint is wrong, the type is Any.
func FormOf(v *model.Variable) (schema *model.Schema, t *model.Type, fault *model.SyntaxError) {
	if v.Type != model.OtherType {
		return &model.Schema{}, v.ValueType(), nil
	}
	schema = model.NewModuleSchema(model.VariableAddress, "")
	m, parsed, err := parseType(cmp.Or(ConstraintOf(v), "any"))
	if err == nil {
		t, err = m.TypeIn(schema, &Variable{Declaration: Declaration{Name: v.Name}, Type: parsed})
	}
	if fault, isWrong := errors.AsType[*model.SyntaxError](err); isWrong {
		return schema, model.Any, fault
	}
	schema.Rules = nil // their paths are those of a call's inputs
	return schema, t, nil
}

// ShownDefault returns the default to put in a schema. A sensitive variable gets none, since every visitor is sent the schema.
func ShownDefault(v *model.Value, sensitive bool) *model.Value {
	if sensitive || v.Is(model.Null) {
		return nil
	}
	return v
}

// SortProperties notes the order in which they are declared, and then puts the required ones first, each kind by name.
func SortProperties(properties []*model.Property) {
	for i, property := range properties {
		property.Position = i + 1
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortFunc(properties, func(a, b *model.Property) int {
		return cmp.Or(rank[a.Required]-rank[b.Required], cmp.Compare(a.Name, b.Name))
	})
}

// typeConverter turns a constraint into a type of the schema. An object gets name in its token, and a rule gets the path at.
type typeConverter struct {
	config *Module
	schema *model.Schema
	name   string
	at     model.Path
	// sensitive is the variable's.
	sensitive bool
}

func (c typeConverter) inside(suffix string, at model.Path) typeConverter {
	return typeConverter{c.config, c.schema, c.name + suffix, at, c.sensitive}
}

// typeOf returns a constraint as a type of the schema, to which it adds the objects.
func (c typeConverter) typeOf(constraint *Type) (_ *model.Type, err error) {
	t := &model.Type{Kind: constraint.Kind, Set: constraint.IsSet}
	switch {
	case constraint.IsTuple:
		return c.tuple(constraint)
	case constraint.Kind == model.ObjectType:
		return c.object(constraint)
	case constraint.Element != nil:
		t.Element, err = c.inside("", c.at.Index(model.EveryIndex)).typeOf(constraint.Element)
	}
	return t, err
}

func (c typeConverter) tuple(constraint *Type) (*model.Type, error) {
	t := &model.Type{Kind: model.ListType, Element: model.Any}
	for i, item := range constraint.Positions {
		position, err := c.inside("."+strconv.Itoa(i), c.at.Index(i)).typeOf(item)
		if err != nil {
			return nil, err
		}
		t.Positions = append(t.Positions, position)
	}
	if len(t.Positions) == 0 { // which would otherwise read as any list
		c.schema.Rules = append(c.schema.Rules, model.Rule{At: c.at, Length: &model.Bounds{Max: model.NewInteger(0)}})
	}
	return t, nil
}

func (c typeConverter) object(constraint *Type) (*model.Type, error) {
	if len(c.name) > maxTypeName {
		return nil, c.config.ErrorAt(constraint.Range, "The names that lead to this object have more than %d characters.", maxTypeName)
	}
	definition := &model.Definition{Token: c.schema.Token + ":" + c.name}
	for _, attribute := range constraint.Attributes {
		t, err := c.inside("."+attribute.Name, c.at.Key(attribute.Name)).typeOf(attribute.Type)
		if err != nil {
			return nil, err
		}
		definition.Properties = append(definition.Properties,
			&model.Property{Name: attribute.Name, Type: t, Required: !attribute.Optional, Default: ShownDefault(attribute.Default, c.sensitive), Nullable: true})
	}
	SortProperties(definition.Properties)
	c.schema.Definitions[definition.Token] = definition
	return &model.Type{Kind: model.ObjectType, Token: definition.Token}, nil
}
