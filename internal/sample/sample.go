// Package sample fills a resource's inputs with made-up values that suit its schema and rules.
package sample

import (
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/naming"
)

// maxFullUses is how often one object type is filled in whole. Types that refer to each other
// would otherwise make samples of millions of fields.
const maxFullUses = 3

// maxWholeFields is the size up to which a Terraform type, which cannot recurse, is spared that limit.
const maxWholeFields = 3000

type sampler struct {
	schema  *model.Schema
	all     bool
	project *model.Project
	names   *naming.Scope
	// inside holds the object types being filled, and fullUses counts those filled in whole.
	inside    []string
	fullUses  map[string]int
	unlimited bool
	// byFields counts objects with the same fields as one type.
	byFields bool
	// forbidden are the places that must never be set.
	forbidden []model.Path
}

// Project returns a project of one resource with its required inputs, or with all of them.
// All inputs include those that exclude each other. Recursion is cut where a type meets itself.
func Project(schema *model.Schema, all bool) *model.Project { return newSampler(schema, all).sample() }

// Abridged is Project with all inputs, for a schema that has a type of its own for each place where the same object stands.
func Abridged(schema *model.Schema) *model.Project {
	s := newSampler(schema, true)
	s.byFields = true
	return s.sample()
}

func newSampler(schema *model.Schema, all bool) *sampler {
	s := &sampler{schema: schema, all: all, project: &model.Project{}, names: naming.NewScope(naming.Camel), fullUses: map[string]int{}}
	for i := range schema.Rules {
		if rule := &schema.Rules[i]; rule.Forbidden && !rule.IsConditional() && (rule.Severity != model.Warning || schema.TerraformKind != "") {
			s.forbidden = append(s.forbidden, rule.At)
		}
	}
	return s
}

func (s *sampler) sample() *model.Project {
	schema, all := s.schema, s.all
	name := schema.Name()
	if schema.TerraformKind != "" { // Terraform's addresses already hold the type
		name, s.names = "example", naming.NewScope(naming.Snake)
		s.unlimited = all && fieldCount(schema, &schema.Definition, map[string]int{}) <= maxWholeFields
	}
	resource := schema.NewResource(s.names.Declare(name, ""))
	// Which fields are required can depend on values, and the added fields need values in turn.
	resource.Inputs = s.followRules(s.addRequired(s.followRules(s.object(&schema.Definition, nil))))
	s.project.Name = kebab(schema.Name())
	if s.project.Resources = []model.Resource{resource}; schema.TerraformModule != nil {
		return asNewCall(s.project, schema)
	}
	return s.project
}

// fieldCount returns how many fields an object has, at every depth. It must not recurse.
func fieldCount(schema *model.Schema, definition *model.Definition, known map[string]int) int {
	count, done := known[definition.Token]
	if done {
		return count
	}
	for _, property := range definition.Properties {
		t := property.Type.Innermost()
		if count++; t.Kind == model.ObjectType {
			count += fieldCount(schema, schema.Definitions[t.Token], known)
		}
	}
	known[definition.Token] = count
	return count
}

func (s *sampler) object(definition *model.Definition, place model.Path) *model.Value {
	kind := definition.Token
	if s.byFields {
		kind = strings.Join(definition.PropertyNames(), " ")
	}
	whole := s.all && (s.unlimited || s.fullUses[kind] < maxFullUses) && !slices.Contains(s.inside, definition.Token)
	if whole {
		s.fullUses[kind]++
	}
	object := model.NewMap()
	if s.timesInside(definition.Token) > 1 { // even the required fields recurse
		return object
	}
	s.inside = append(s.inside, definition.Token)
	for _, property := range definition.Properties {
		if property.Required || whole && property.Edition == "" && !s.isNeverAllowed(place.Key(property.Name)) && !s.isHidden(place.Key(property.Name)) {
			object.Entries = append(object.Entries, model.Entry{Key: property.Name, Value: s.field(property, place.Key(property.Name))})
		}
	}
	s.inside = s.inside[:len(s.inside)-1]
	return object
}

func (s *sampler) timesInside(token string) (times int) {
	for _, outer := range s.inside {
		if outer == token {
			times++
		}
	}
	return times
}

func (s *sampler) field(property *model.Property, place model.Path) *model.Value {
	switch {
	case property.Constant != nil:
		return property.Constant
	case property.Secret && property.Type.Kind == model.StringType && !property.Type.Plain:
		name := s.names.Declare(property.Name, "secret")
		s.project.Variables = append(s.project.Variables, model.Variable{Name: name, Type: string(model.StringType), Secret: true})
		return model.NewReference(model.Path{}.Key(name))
	case property.Default.IsScalar() && s.schema.Member(property.Type, property.Default) != nil:
		return property.Default
	}
	return s.value(property.Type, property.Name, place)
}

func (s *sampler) value(t *model.Type, name string, place model.Path) *model.Value {
	switch t.Kind {
	case model.UnionType:
		return s.union(t, name, place)
	case model.ObjectType:
		return s.object(s.schema.Definitions[t.Token], place)
	case model.EnumType:
		return s.schema.Definitions[t.Token].Values[0].Value
	case model.ListType, model.MapType:
		return s.collection(t, name, place)
	case model.BooleanType:
		return model.NewBool(true)
	case model.IntegerType:
		return model.NewNumber("1")
	case model.NumberType:
		if s.schema.TerraformKind != "" {
			return s.wholeNumber(place)
		}
		return model.NewNumber("0.5")
	case model.AssetType:
		return model.NewCall(model.StringAsset, model.NewString("example"))
	case model.ArchiveType:
		file := model.Entry{Key: "example.txt", Value: model.NewCall(model.StringAsset, model.NewString("example"))}
		return model.NewCall(model.AssetArchive, model.NewMap(file))
	case model.AnyType, model.JSONType:
		return model.NewMap(model.Entry{Key: "key", Value: model.NewString("value")})
	}
	return model.NewString(s.text(name, place))
}

func (s *sampler) collection(t *model.Type, name string, place model.Path) *model.Value {
	recurses := s.timesInside(t.Element.Token) > 1
	switch {
	case t.Positions != nil:
		tuple := model.NewList()
		for i, position := range t.Positions {
			tuple.Items = append(tuple.Items, s.value(position, name, place.Index(i)))
		}
		return tuple
	case t.Kind == model.ListType && recurses:
		return model.NewList()
	case t.Kind == model.ListType:
		return model.NewList(s.value(t.Element, name, place.Index(0)))
	case recurses:
		return model.NewMap()
	}
	return model.NewMap(model.Entry{Key: "key", Value: s.value(t.Element, "value", place.Index(0))})
}

// union prefers an enum, as any other text beside one is a guess, and then a member that does not recurse.
func (s *sampler) union(t *model.Type, name string, place model.Path) *model.Value {
	i := slices.IndexFunc(t.Members, func(member *model.Type) bool { return member.Kind == model.EnumType })
	if i < 0 {
		i = max(0, slices.IndexFunc(t.Members, func(member *model.Type) bool { return s.timesInside(member.Token) == 0 }))
	}
	v := s.value(t.Members[i], name, place)
	if tag := s.schema.TagOf(t, t.Members[i]); tag != nil {
		v = v.With(model.Path{}.Key(t.Discriminator), tag)
	}
	return v
}

func kebab(name string) string { return strings.ReplaceAll(naming.Snake(name), "_", "-") }

// Existing returns a project that looks up one resource by its ID, and reports that ID.
func Existing(schema *model.Schema) *model.Project {
	const name = "existing"
	options := model.NewMap(model.Entry{Key: model.ExistingID, Value: model.NewString("the-resource-id")})
	return &model.Project{
		Name:      kebab(schema.Name()),
		Resources: []model.Resource{{Name: name, Type: schema.Type, Options: options}},
		Outputs:   []model.NamedValue{{Name: "existingId", Value: model.NewReference(model.Path{}.Key(name).Key(model.IDOutput.Name))}},
	}
}
