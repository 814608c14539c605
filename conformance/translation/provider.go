package translation

import (
	_ "embed"
	"encoding/json"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
	"formwork/internal/catalog"
)

// randomSchema is the part of Pulumi's package that the cases use, so that its SDKs build in moments.
//
//go:embed random.json
var randomSchema []byte

// randomPackage has the version that generated projects ask for.
func randomPackage(types *catalog.Catalog) (*sdk.Package, error) {
	builtIn, err := types.Lookup(tokenOf("random_pet"))
	if err != nil {
		return nil, err
	}
	var spec map[string]any
	if err := json.Unmarshal(randomSchema, &spec); err != nil {
		return nil, err
	}
	spec["version"] = builtIn.Package.Version
	text, err := json.Marshal(spec)
	return &sdk.Package{Name: "random", Version: builtIn.Package.Version, JSON: text}, err
}

func tokenOf(terraformType string) string {
	word := strings.TrimPrefix(terraformType, "random_")
	word = strings.ToUpper(word[:1]) + word[1:]
	return "random:index/random" + word + ":Random" + word
}

// outputs gives Pulumi's name for each attribute that the cases read or that an SDK requires.
var outputs = map[string]map[string]string{
	"random_pet":      {"keepers": "keepers", "length": "length", "prefix": "prefix", "separator": "separator"},
	"random_integer":  {"max": "max", "min": "min", "result": "result"},
	"random_shuffle":  {"input": "inputs", "result": "results"},
	"random_password": {"length": "length", "lower": "lower", "numeric": "numeric", "result": "result", "special": "special", "upper": "upper"},
}

// mockOf answers for an instance with what the real provider gave OpenTofu.
func mockOf(terraformType, name string, attributes map[string]any) judge.Mock {
	mock := judge.Mock{Type: tokenOf(terraformType), Name: name, Outputs: map[string]any{}}
	mock.ID, _ = attributes["id"].(string)
	for attribute, output := range outputs[terraformType] {
		switch value := attributes[attribute]; {
		case terraformType == "random_password" && attribute == "result":
			mock.Outputs[output] = judge.Secret(value)
		case value != nil:
			mock.Outputs[output] = value
		}
	}
	return mock
}
