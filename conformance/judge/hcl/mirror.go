package hcl

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

const (
	mirrorResource = "mirror_resource"
	// mockInput is added to each resource's inputs, to tell the provider which mock is meant.
	mockInput = "mirrorMock"
)

// testPackages are the schemas that were written to hold every awkward shape.
var testPackages = []string{"acme-cloud", "names", "shapes"}

var mirrorSchema = &providerSchema{
	Resources:   map[string]*blockType{mirrorResource: mirrorBlock(importedID, attribute{Type: cty.String, Computed: true})},
	DataSources: map[string]*blockType{mirrorResource: mirrorBlock(existingID, attribute{Type: cty.String, Optional: true})},
}

// The attributes that tell the ID which a resource was imported or found by.
const (
	importedID = "imported_id"
	existingID = "existing_id"
)

func mirrorBlock(idName string, id attribute) *blockType {
	timeouts := map[string]attribute{}
	for _, key := range model.TimeoutKeys {
		timeouts[key] = attribute{Type: cty.String, Optional: true}
	}
	return &blockType{Block: block{Attributes: map[string]attribute{
		"type":    {Type: cty.String, Required: true},
		"mock":    {Type: cty.String, Optional: true},
		"inputs":  {Type: cty.DynamicPseudoType, Optional: true},
		"exports": {Type: cty.List(cty.String), Optional: true},
		"id":      {Type: cty.String, Computed: true},
		"outputs": {Type: cty.DynamicPseudoType, Computed: true},
		idName:    id,
	}, BlockTypes: map[string]*blockType{model.Timeouts: {NestingMode: "list", Block: block{Attributes: timeouts}}}}}
}

// mirror is a provider for the test packages, so that their texts, names and shapes reach OpenTofu
// too. Its one resource and its one data source take any inputs, and answer with a program's mock.
type mirror struct{ program judge.Program }

// mockName is empty for a lookup, as its mock's is.
func mockName(schema *model.Schema, resource *model.Resource) string {
	if schema.Lookup {
		return ""
	}
	return resource.StateName()
}

// Adapt implements judge.Translator. It maps the test packages' resources to the mirror.
func (Judge) Adapt(scope *model.Scope) *model.Scope {
	project, schemas := *scope.Project, model.Schemas{ByType: maps.Clone(scope.Schemas.ByType)}
	project.Resources = slices.Clone(project.Resources)
	for i, resource := range project.Resources {
		schema := schemas.ByType[resource.SchemaKey()]
		if schema == nil || (mirror{}).typeOf(schema.Token) == "" {
			continue
		}
		mapped := *schema
		mapped.Terraform = mirrorMapping(schema)
		schemas.ByType[resource.SchemaKey()] = &mapped
		project.Resources[i].Inputs = resource.Inputs.With(model.Path{}.Key(mockInput), model.NewString(norm.NFC.String(mockName(schema, &resource))))
	}
	return model.NewScope(&project, schemas)
}

func mirrorMapping(schema *model.Schema) *model.TerraformMapping {
	under := func(attribute string, properties []*model.Property) map[string]model.TerraformField {
		fields := map[string]model.TerraformField{}
		for _, property := range properties {
			fields[property.Name] = model.TerraformField{At: model.Path{}.Key(attribute).Key(property.Name)}
		}
		return fields
	}
	inputs := under("inputs", schema.Properties)
	inputs[mockInput] = model.TerraformField{At: model.Path{}.Key("mock")}
	return &model.TerraformMapping{
		Type:      mirrorResource,
		ByID:      existingID,
		Timeouts:  &model.TerraformTimeouts{Keys: model.TimeoutKeys},
		Provider:  model.TerraformProvider{Name: "mirror", Source: mirror{}.source()},
		Constants: map[string]string{"type": schema.Token},
		Fields:    map[string]map[string]model.TerraformField{schema.Token: inputs},
		Outputs:   under("outputs", schema.Outputs),
		Response:  &model.TerraformResponse{Attribute: "outputs", Argument: "exports"},
	}
}

func (mirror) source() string          { return "example.com/formwork/mirror" }
func (mirror) schema() *providerSchema { return mirrorSchema }

func (mirror) typeOf(token string) string {
	if name, _, _ := strings.Cut(token, ":"); !slices.Contains(testPackages, name) {
		return ""
	}
	return mirrorResource
}

func (m mirror) mock(token, name, id any) judge.Mock {
	for _, mock := range m.program.Mocks {
		if mock.Type == token && (norm.NFC.String(mock.Name) == name || mock.ID == id) {
			return mock
		}
	}
	return judge.Mock{ID: "unmocked"}
}

func (m mirror) create(_ string, arguments map[string]any) (map[string]any, error) {
	mock := m.mock(arguments["type"], arguments["mock"], arguments[existingID])
	if id, isResult := mock.Outputs["id"].(string); isResult && mock.Name == "" {
		mock.ID = id
	}
	return map[string]any{"id": mock.ID, "outputs": mock.Outputs, importedID: ""}, nil
}

// imported returns the resource that the project expects to find under an ID. It has no inputs yet.
func (m mirror) imported(id string) map[string]any {
	scope := m.program.Scope
	for _, resource := range scope.Project.Resources {
		if resource.Options.Field(model.ImportID).Literal() == id {
			token, name := scope.Schemas.ByType[resource.SchemaKey()].Token, norm.NFC.String(resource.StateName())
			mock := m.mock(token, name, nil)
			return map[string]any{"type": token, "mock": name, "id": mock.ID, "outputs": mock.Outputs, importedID: id}
		}
	}
	return nil
}

func (mirror) arrived(_ string, attributes map[string]any, sensitive []model.Path) judge.Resource {
	inputs, _ := marked(dynamicValue(attributes["inputs"]), sensitive, model.Path{}.Key("inputs")).(map[string]any)
	arrived := judge.Resource{Type: attributes["type"].(string), Inputs: inputs}
	arrived.ImportID, _ = attributes[importedID].(string)
	arrived.ExistingID, _ = attributes[existingID].(string)
	return arrived
}

func (m mirror) expect(token, name string, inputs map[string]any) expectation {
	delete(inputs, mockInput)
	resource := judge.Resource{Type: token, Inputs: inNotation(inputs).(map[string]any)}
	mock, outputs := m.mock(token, norm.NFC.String(name), nil), map[string]any{}
	err := recode(mock.Outputs, &outputs)
	return expectation{resource, func(path model.Path) (any, bool) {
		if path[0].Key == "id" && mock.Name != "" {
			return mock.ID, true
		}
		value, exists := follow(outputs, path)
		return echoed(inputs, path, value), exists && err == nil
	}}
}
