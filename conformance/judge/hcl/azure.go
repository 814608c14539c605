package hcl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

const (
	azapiResource = "azapi_resource"
	subscription  = "/subscriptions/00000000-0000-0000-0000-000000000000"
	resourceGroup = "Microsoft.Resources/resourceGroups"
)

// armTypes has the API versions that azure-native 1.x uses, and the input that names each resource.
var armTypes = map[string]struct{ name, version, nameInput string }{
	"azure-native:app:ContainerApp":        {"Microsoft.App/containerApps", "2022-03-01", "containerAppName"},
	"azure-native:app:ManagedEnvironment":  {"Microsoft.App/managedEnvironments", "2022-03-01", "environmentName"},
	"azure-native:resources:ResourceGroup": {resourceGroup, "2019-05-01", "resourceGroupName"},
}

// envelope lists the fields that Resource Manager has beside `properties`, for every type.
var envelope = []string{"id", "identity", "location", "managedBy", "name", "properties", "systemData", "tags", "type"}

// azapiSchema has those of azapi 2's arguments that make up a request or read its response.
var azapiSchema = &providerSchema{
	Resources: map[string]*blockType{azapiResource: {Block: block{Attributes: map[string]attribute{
		"type":                   {Type: cty.String, Required: true},
		"name":                   {Type: cty.String, Required: true},
		"parent_id":              {Type: cty.String, Optional: true},
		"location":               {Type: cty.String, Optional: true},
		"tags":                   {Type: cty.Map(cty.String), Optional: true},
		"body":                   {Type: cty.DynamicPseudoType, Optional: true},
		"response_export_values": {Type: cty.DynamicPseudoType, Optional: true},
		"id":                     {Type: cty.String, Computed: true},
		"output":                 {Type: cty.DynamicPseudoType, Computed: true},
	}}}},
	DataSources: map[string]*blockType{"azapi_client_config": {Block: block{Attributes: map[string]attribute{
		"subscription_resource_id": {Type: cty.String, Computed: true},
	}}}},
}

// azure stands in for azapi. What arrives is the request that azapi would send, which is the
// same one that Pulumi's azure-native sends.
type azure struct {
	// requests holds Resource Manager's schemas, by type.
	requests map[string]*jsonschema.Schema
}

// request is a PUT to Resource Manager.
type request struct {
	armType, version, parent, name string
	body                           map[string]any
}

func (r request) id() string {
	if r.armType == resourceGroup {
		return r.parent + "/resourceGroups/" + r.name
	}
	return r.parent + "/providers/" + r.armType + "/" + r.name
}

// resource names the request, whose fields are given with their secrets marked. An ID is never secret.
func (r request) resource(fields map[string]any) judge.Resource {
	fields["id"] = r.id()
	return judge.Resource{Type: r.armType + "@" + r.version, Inputs: fields}
}

func (*azure) source() string          { return "Azure/azapi" }
func (*azure) schema() *providerSchema { return azapiSchema }

func (*azure) typeOf(token string) string {
	if _, known := armTypes[token]; !known {
		return ""
	}
	return azapiResource
}

func requestOf(arguments map[string]any, body any) request {
	r := request{parent: subscription, body: map[string]any{}}
	r.armType, r.version, _ = strings.Cut(fmt.Sprint(arguments["type"]), "@")
	r.name, _ = arguments["name"].(string)
	if parent, ok := arguments["parent_id"].(string); ok {
		r.parent = parent
	}
	fields, _ := body.(map[string]any)
	maps.Copy(r.body, fields)
	for _, field := range []string{"location", "tags"} {
		if arguments[field] != nil {
			r.body[field] = arguments[field]
		}
	}
	return r
}

func (a *azure) create(typeName string, arguments map[string]any) (map[string]any, error) {
	if typeName != azapiResource {
		return map[string]any{"subscription_resource_id": subscription}, nil
	}
	r := requestOf(arguments, arguments["body"])
	if arguments["parent_id"] == nil && r.armType != resourceGroup {
		return nil, errors.New("parent_id is required")
	}
	if err := a.check(r); err != nil {
		return nil, err
	}
	paths, _ := arguments["response_export_values"].([]any)
	output, response := map[string]any{}, r.response()
	for _, path := range paths {
		export(output, response, strings.Split(fmt.Sprint(path), "."))
	}
	return map[string]any{"id": r.id(), "output": output}, nil
}

// export copies the value at a path of keys, as azapi does.
func export(into, from map[string]any, path []string) {
	inner, isObject := from[path[0]].(map[string]any)
	switch {
	case len(path) == 1 && from[path[0]] != nil:
		into[path[0]] = from[path[0]]
	case isObject:
		if into[path[0]] == nil {
			into[path[0]] = map[string]any{}
		}
		export(into[path[0]].(map[string]any), inner, path[1:])
	}
}

func (*azure) arrived(_ string, attributes map[string]any, sensitive []model.Path) judge.Resource {
	r, fields := requestOf(attributes, dynamicValue(attributes["body"])), map[string]any{}
	for field, value := range r.body {
		place := model.Path{}.Key("body").Key(field)
		if attributes[field] != nil {
			place = place[1:]
		}
		fields[field] = marked(value, sensitive, place)
	}
	return r.resource(fields)
}

func (*azure) expect(token, name string, inputs map[string]any) expectation {
	t := armTypes[token]
	take := func(input, otherwise string) (text string, isSecret bool) {
		value, isSecret := reveal(inputs[input])
		delete(inputs, input)
		if value == nil {
			return otherwise, false
		}
		return fmt.Sprint(value), isSecret
	}
	r := request{armType: t.name, version: t.version, parent: subscription}
	var nameIsSecret bool
	r.name, nameIsSecret = take(t.nameInput, name)
	body := map[string]any{"location": askedFor}
	if t.name != resourceGroup {
		group, _ := take("resourceGroupName", "")
		r.parent += "/resourceGroups/" + group
		body["properties"] = map[string]any{}
	}
	for input, value := range inputs {
		properties, hasProperties := body["properties"].(map[string]any)
		switch {
		case value == nil && (input == "location" || input == "tags"):
		case hasProperties && !slices.Contains(envelope, input):
			properties[input] = value
		default:
			body[input] = value
		}
	}
	plain, _ := reveal(body)
	r.body = plain.(map[string]any)

	resource := r.resource(inNotation(body).(map[string]any))
	return expectation{resource, func(path model.Path) (any, bool) {
		place := path
		if !slices.Contains(envelope, path[0].Key) {
			// Before 1.104.0 azure-native spelled this one output differently from the API.
			place = model.Path{}.Key("properties").Key(strings.Replace(path[0].Key, "IPAddresses", "IpAddresses", 1)).Join(path[1:])
		}
		value, exists := follow(r.response(), place)
		return secretIf(path[0].Key == "name" && nameIsSecret, echoed(inputs, path, value)), exists
	}}
}
