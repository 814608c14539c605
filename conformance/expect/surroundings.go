package expect

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// configure gives a value to each variable that has no default, and to each whose name starts with Overridden.
func (e *evaluator) configure() []judge.Setting {
	var config []judge.Setting
	for _, variable := range e.scope.Project.Variables {
		var value any
		switch {
		case variable.IsBuiltIn():
			value = e.builtIn(variable.Type)
		case variable.Default.IsSet() && !strings.HasPrefix(variable.Name, Overridden):
			value = e.value(nil, []*model.Type{variable.ValueType()}, variable.Default)
		default:
			value = madeUp(nil, variable.ValueType(), model.Path{}.Key(variable.Name), nil)
			config = append(config, judge.Setting{Name: variable.Name, Text: settingText(value), Secret: variable.Secret})
		}
		if variable.Secret && value == nil {
			value = maybeSecret{}
		} else if variable.Secret {
			value = judge.Secret(value)
		}
		e.roots[variable.Name] = value
	}
	return config
}

// anyText stands for a value that depends on where the judge runs.
const anyText = "\x00any"

func (e *evaluator) builtIn(name string) string {
	return cmp.Or(map[string]string{model.StackName: judge.Stack, model.ProjectName: e.scope.Project.Name}[name], anyText)
}

// Overridden starts the name of a variable that is given a value although it has a default.
const Overridden = "overridden"

func settingText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

// mock makes up the outputs that the project reads.
func (e *evaluator) mock() []judge.Mock {
	var mocks []judge.Mock
	// An existing resource's ID can be another's output.
	order := e.scope.Order()
	for _, item := range slices.DeleteFunc(order, func(item model.Path) bool { return !item.InResource() }) {
		i := item.ItemIndex()
		resource := e.scope.Project.Resources[i]
		schema := e.scope.Schemas.ByType[resource.SchemaKey()]
		if schema.Lookup {
			mock := e.mockLookup(schema)
			var secret bool
			withoutSecrecy(e.value(nil, nil, cmp.Or(resource.Inputs, model.NewMap())), &secret, &secret)
			// SDKs hide the whole result of a call that is given a secret.
			e.roots[resource.Name], mocks = secretIf(secret, mock.Outputs), append(mocks, mock)
			continue
		}
		mock := judge.Mock{Type: schema.Token, Name: resource.StateName(), ID: "id-" + strconv.Itoa(i), Outputs: map[string]any{}}
		if resource.IsExisting() || resource.Type == model.StackReference {
			mock.ID = e.options(&resource).ExistingID
		}
		root := map[string]any{}
		read := ReadFrom(e.scope, resource.Name)
		for _, output := range schema.Outputs {
			if !reads(read, model.Step{Key: output.Name}) {
				continue
			}
			value := madeUp(schema, output.Type, model.Path{}.Key(resource.Name).Key(output.Name), read)
			if output.Name == "id" && !schema.Component {
				value = mock.ID
			}
			mock.Outputs[output.Name], root[output.Name] = value, secretIf(output.Secret, value)
		}
		if !schema.Component {
			root["id"] = mock.ID
		}
		root["urn"] = "urn:pulumi:" + judge.Stack + "::" + e.scope.Project.Name + "::" + mock.Type + "::" + mock.Name
		if _, declared := mock.Outputs["urn"]; declared {
			mock.Outputs["urn"] = root["urn"]
		}
		e.roots[resource.Name], mocks = root, append(mocks, mock)
	}
	return mocks
}

// mockLookup has one answer for all calls of a function, since a call has no name to tell it by.
func (e *evaluator) mockLookup(schema *model.Schema) judge.Mock {
	mock, place := judge.Mock{Type: schema.Token, Outputs: map[string]any{}}, model.Path{}.Key(schema.Token)
	var read []model.Path
	for _, resource := range e.scope.Project.Resources {
		if e.scope.Schemas.ByType[resource.SchemaKey()].Token == schema.Token {
			for _, path := range ReadFrom(e.scope, resource.Name) {
				read = append(read, place.Join(path[1:]))
			}
		}
	}
	for _, output := range schema.Outputs {
		if output.Required || reads(read, model.Step{Key: output.Name}) {
			mock.Outputs[output.Name] = madeUp(schema, output.Type, place.Key(output.Name), read)
		}
	}
	return mock
}

// ReadFrom lists the references to the named resource's outputs.
func ReadFrom(scope *model.Scope, name string) []model.Path {
	e := &evaluator{scope: scope}
	var read []model.Path
	for _, item := range scope.Project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		for _, target := range scope.Project.References(item) {
			if v := e.throughLocals(model.NewReference(target)); v.Is(model.Reference) && v.Target[0].Key == name && len(v.Target) > 1 {
				// Mocks go by name, and a step that carries an identity equals no plain one.
				read = append(read, model.Path{}.Key(name).Join(v.Target[1:]))
			}
		}
	}
	return read
}

func reads(read []model.Path, output model.Step) bool {
	return slices.ContainsFunc(read, func(path model.Path) bool { return len(path) > 1 && path[1] == output })
}

// maxUnreadDepth is where collections that nothing reads into stop having members.
const maxUnreadDepth = 4

// madeUp returns a value that differs from place to place, so that reading the wrong one shows.
// It has something at each of the paths that are read.
func madeUp(schema *model.Schema, t *model.Type, place model.Path, read []model.Path) any {
	var next []model.Step
	for _, path := range read {
		if len(path) > len(place) && path.HasPrefix(place) {
			next = append(next, path[len(place)])
		}
	}
	if t = t.Alternatives()[0]; t.IsUntyped() && len(next) > 0 {
		t = &model.Type{Kind: model.MapType, Element: model.Any}
		if next[0].IsIndex {
			t.Kind = model.ListType
		}
	}
	variety := int(crc32.ChecksumIEEE([]byte(place.String())) % 9000)
	switch t.Kind {
	case model.BooleanType:
		return variety%2 == 0
	case model.IntegerType:
		return json.Number(strconv.Itoa(1000 + variety))
	case model.NumberType:
		return json.Number(strconv.Itoa(variety) + ".5")
	case model.EnumType:
		members := schema.Definitions[t.Token].Values
		return scalar(members[variety%len(members)].Value)
	case model.ListType, model.MapType, model.ObjectType:
		return madeUpCollection(schema, t, place, read, next)
	}
	return "Value " + strconv.Itoa(variety) + ` "é" {0} %s $1`
}

func madeUpCollection(schema *model.Schema, t *model.Type, place model.Path, read []model.Path, next []model.Step) any {
	length, types := 0, map[string]*model.Type{}
	if len(place) < maxUnreadDepth {
		length, types["myKey"] = 2, t.Element
	}
	for _, step := range next {
		length, types[step.Key] = max(length, step.Index+1), t.Element
	}
	switch t.Kind {
	case model.ListType:
		items := make([]any, length)
		for i := range items {
			items[i] = madeUp(schema, t.Element, place.Index(i), read)
		}
		return items
	case model.ObjectType:
		clear(types)
		for _, property := range schema.Definitions[t.Token].Properties {
			if property.Required || slices.Contains(next, model.Step{Key: property.Name}) {
				types[property.Name] = property.Type
			}
		}
	}
	fields := map[string]any{}
	for key, fieldType := range types {
		fields[key] = madeUp(schema, fieldType, place.Key(key), read)
	}
	return fields
}
