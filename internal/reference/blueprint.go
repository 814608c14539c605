package reference

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"

	"formwork/examples"
	"formwork/internal/catalog"
	"formwork/internal/edit"
	"formwork/internal/engine"
	"formwork/internal/highlight"
	"formwork/internal/model"
	"formwork/internal/prose"
)

// The types of Infrastructure Manager's API that say what a deployment runs. They have pages but no
// forms, since a module's form and the deployment's settings fill them.
const (
	blueprintPackage = "infra-manager"
	blueprintModule  = "module:example-service"
	blueprintExample = "private-service"
)

type blueprintType struct {
	model.Definition
	// At is where the example's deployment has one, and Example stands in where it has none.
	At      model.Path   `json:"at"`
	Example *model.Value `json:"example"`
	Rules   []model.Rule `json:"rules"`
	// AsSource is the key under which that Example is a deployment's source.
	AsSource string `json:"asSource"`
}

//go:embed blueprint.json
var blueprintText []byte

var blueprintTypes = sync.OnceValue(func() []*blueprintType {
	var all []*blueprintType
	if err := json.Unmarshal(blueprintText, &all); err != nil {
		panic(err) // the file is part of the program
	}
	return all
})

// PagesWithoutForms lists the types that the catalog lacks, for indexes and search.
var PagesWithoutForms = sync.OnceValue(func() *catalog.Listing {
	listing := &catalog.Listing{Name: blueprintPackage}
	for _, t := range blueprintTypes() {
		listing.Entries = append(listing.Entries, catalog.Entry{Type: t.Token, Summary: prose.Summary(t.Description)})
	}
	return listing
})

// blueprintPage takes a type with or without its package's name.
func (b Builder) blueprintPage(typeName string) (*Page, error) {
	token := blueprintPackage + ":" + strings.TrimPrefix(typeName, blueprintPackage+":")
	i := slices.IndexFunc(blueprintTypes(), func(t *blueprintType) bool { return t.Token == token })
	if i < 0 {
		return nil, nil
	}
	t := blueprintTypes()[i]
	schema := &model.Schema{Definition: t.Definition, Type: token, Rules: t.Rules, Definitions: map[string]*model.Definition{}}
	for _, other := range blueprintTypes() {
		schema.Definitions[other.Token] = &other.Definition
	}
	w := newWriter(b.Types, schema, model.InfraManager, nil)
	page := &Page{
		Type: token, Title: t.Name(), Kind: "API type", Trail: trailOf(blueprintPackage, token), Playground: blueprintModule,
		Target: model.InfraManager, Targets: model.Targets[len(model.Targets)-1:],
		Description: w.markdown(t.Description), Inputs: w.inputs(),
		Declaration: &Declaration{Title: "JSON representation", Syntax: Snippet{Lines: highlight.Lines(".json", representation(t))}},
		Package:     []Detail{{"API", code("config.googleapis.com/v1")}},
	}
	for _, field := range page.Inputs.List {
		for i, piece := range field.Type {
			if piece.URL != "" {
				field.Type[i].URL = PathOf(blueprintPackage + ":" + piece.Text)
			}
		}
	}
	example, err := b.blueprintExample(t)
	page.Examples = []Passage{{Snippet: example}}
	return page, err
}

func (b Builder) blueprintExample(t *blueprintType) (*Snippet, error) {
	text, _ := examples.Project(blueprintExample)
	job, err := engine.Load(b.Types, text)
	if err != nil {
		return nil, err
	}
	shown := t.Example
	if files := job.Generate(model.InfraManager).Files; shown == nil && len(files) > 0 {
		body, err := model.DecodeLiteral(json.NewDecoder(strings.NewReader(files[0].Text)))
		if err != nil {
			return nil, err
		}
		shown = body.At(t.At)
	}
	editor := "/examples/" + blueprintExample
	if t.AsSource != "" {
		deployment := slices.IndexFunc(job.Scope.Project.Resources, func(r model.Resource) bool { return r.IsDeployment() })
		source := model.ValuePath(model.ItemPath(model.ResourcesKey, deployment)).Key(model.SourceKey)
		editor = "/edit?target=" + model.InfraManager + shareFragment(edit.Set(job.Scope.Project, source, model.NewMap(model.Entry{Key: t.AsSource, Value: t.Example})))
	}
	indented, err := json.MarshalIndent(shown, "", "  ")
	return &Snippet{Lines: highlight.Lines(".json", string(indented)), Editor: editor}, err
}

func representation(t *blueprintType) string {
	var lines []string
	for _, property := range t.Properties {
		lines = append(lines, "  "+strconv.Quote(property.Name)+": "+shapeOf(property.Type))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}"
}

func shapeOf(t *model.Type) string {
	switch t.Kind {
	case model.MapType:
		return "{ string: " + shapeOf(t.Element) + ", ... }"
	case model.ObjectType:
		return "{ object (" + model.TokenName(t.Token) + ") }"
	case model.AnyType:
		return "value"
	}
	return string(t.Kind)
}
