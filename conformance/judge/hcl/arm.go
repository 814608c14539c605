package hcl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"formwork/internal/model"
)

// The ARM schema's own address, and that of the one file it refers to. Neither is ever fetched.
const (
	appSchemaURL    = "https://schema.management.azure.com/schemas/2022-03-01/Microsoft.App.json"
	commonSchemaURL = "https://schema.management.azure.com/schemas/common/definitions.json"
)

func loadAzure(corpus string) (*azure, error) {
	var file map[string]any
	if err := readGzippedJSON(filepath.Join(corpus, "arm", "Microsoft.App-2022-03-01.json.gz"), &file); err != nil {
		return nil, err
	}
	closeObjects(file)
	// The schema's generator turned every double into an integer; azapi makes the same allowance.
	cpu, _ := follow(file, model.Path{}.Key("definitions").Key("ContainerResources").Key("properties").Key("cpu").Key("oneOf").Index(0))
	if cpu, ok := cpu.(map[string]any); ok {
		cpu["type"] = "number"
	}
	data, err := json.Marshal(file)
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft4
	err = errors.Join(err,
		compiler.AddResource(appSchemaURL, bytes.NewReader(data)),
		// Only templates may put an expression in a value's place.
		compiler.AddResource(commonSchemaURL, strings.NewReader(`{"definitions": {"expression": {"not": {}}}}`)))
	if err != nil {
		return nil, err
	}
	a := &azure{requests: map[string]*jsonschema.Schema{}}
	for _, name := range []string{"containerApps", "managedEnvironments"} {
		if a.requests["Microsoft.App/"+name], err = compiler.Compile(appSchemaURL + "#/resourceDefinitions/" + name); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// closeObjects makes a schema refuse unknown fields, as azapi does.
func closeObjects(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			closeObjects(item)
		}
	case map[string]any:
		if node["type"] == "object" && node["properties"] != nil && node["additionalProperties"] == nil {
			node["additionalProperties"] = false
		}
		for _, child := range node {
			closeObjects(child)
		}
	}
}

// check holds a request to its schema, if the corpus has one.
func (a *azure) check(r request) error {
	schema := a.requests[r.armType]
	if schema == nil {
		return nil
	}
	document := withoutNulls(r.body).(map[string]any)
	document["type"], document["apiVersion"], document["name"] = r.armType, r.version, r.name
	if err := schema.Validate(document); err != nil {
		return fmt.Errorf("the Resource Manager schema refuses the request: %w", err)
	}
	return nil
}

// withoutNulls returns a copy of v without its null fields, which Resource Manager takes as unset.
func withoutNulls(v any) any {
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = withoutNulls(item)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for key, field := range v {
			if field != nil {
				fields[key] = withoutNulls(field)
			}
		}
		return fields
	}
	return v
}

// readOnly lists the fields of text that a response adds to a request, by type.
var readOnly = map[string][]string{
	resourceGroup: {"properties.provisioningState"},
	"Microsoft.App/managedEnvironments": {
		"properties.defaultDomain", "properties.deploymentErrors", "properties.provisioningState", "properties.staticIp", "systemData.createdBy",
	},
	"Microsoft.App/containerApps": {
		"identity.principalId", "identity.tenantId", "properties.configuration.ingress.fqdn", "properties.customDomainVerificationId",
		"properties.latestRevisionFqdn", "properties.latestRevisionName", "properties.provisioningState", "systemData.createdBy",
	},
}

// response is the request with its read-only fields, each of which tells where it came from.
func (r request) response() map[string]any {
	response := withoutNulls(r.body).(map[string]any)
	response["id"], response["name"], response["type"] = r.id(), r.name, r.armType
	set := func(path string, value any) {
		holder, keys := response, strings.Split(path, ".")
		for _, key := range keys[:len(keys)-1] {
			if _, isObject := holder[key].(map[string]any); !isObject {
				holder[key] = map[string]any{}
			}
			holder = holder[key].(map[string]any)
		}
		holder[keys[len(keys)-1]] = value
	}
	for _, path := range readOnly[r.armType] {
		set(path, path+" of "+r.name)
	}
	if r.armType == "Microsoft.App/containerApps" {
		set("properties.outboundIpAddresses", []any{"192.0.2.2", "192.0.2.1"})
	}
	return response
}
