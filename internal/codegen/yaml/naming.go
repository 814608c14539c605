package yaml

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// reservedName is the runtime's own variable, as in ${pulumi.stack}.
const reservedName = "pulumi"

// resourceKeys gives each resource its own name as its key, unless the runtime would refuse that.
func resourceKeys(p *program.Program) map[*program.Resource]string {
	taken := map[string]bool{"": true, reservedName: true}
	for _, variable := range p.Variables {
		taken[variable.Name] = true
	}
	for _, local := range p.Locals {
		taken[local.Name] = true
	}
	keys := map[*program.Resource]string{}
	var refused []*program.Resource
	for _, resource := range p.Resources {
		if taken[resource.Name] || !canRefer(resource.Name) {
			refused = append(refused, resource)
			continue
		}
		keys[resource], taken[resource.Name] = resource.Name, true
	}
	for _, resource := range refused {
		stem := cmp.Or(resource.Name, "unnamed") + "Resource"
		key := stem
		for n := 2; taken[key]; n++ {
			key = stem + strconv.Itoa(n)
		}
		keys[resource], taken[key] = key, true
	}
	return keys
}

// typeName is the short name where the runtime can find the token from it, and else the token.
func typeName(schema *model.Schema) string {
	if schema.Package.Version == "" && len(schema.Properties) == 0 {
		return schema.Type // an unknown type stays as it was written
	}
	parts := strings.Split(schema.Type, ":")
	name, module := parts[len(parts)-1], "index"
	if len(parts) == 3 {
		module = parts[1]
	}
	for _, candidate := range []string{module, module + "/" + name} {
		if strings.EqualFold(schema.Token, parts[0]+":"+candidate+":"+name) {
			return schema.Type
		}
	}
	return schema.Token
}

func isBare(key string) bool { return key != "" && !strings.ContainsAny(key, ".[]{}\" \t\r\n") }

// canRefer reports whether a reference can hold the key. Within quotes only `\"` is an escape.
func canRefer(key string) bool { return isBare(key) || !strings.HasSuffix(key, `\`) }

var (
	// The runtime looks for these among any map's keys, and for the rest only in a map of one entry.
	assetFunctions = strings.Fields("fileasset stringasset remoteasset filearchive remotearchive")
	otherFunctions = strings.Fields(`assetarchive filebase64 filebase64sha256 frombase64 invoke join length
		pulumiresourcename pulumiresourcetype readfile secret select sha1 singleornone split stackreference tobase64 tojson unsecret`)
	providerFunction = regexp.MustCompile(`fn::[^:]+:[^:]+(:[^:]+)?$`)
)

// readsAsCall reports whether the runtime takes a map with this key for a call. It has no escape for that.
func readsAsCall(key string, alone bool) bool {
	key = strings.ToLower(key)
	name, prefixed := strings.CutPrefix(key, "fn::")
	return prefixed && slices.Contains(assetFunctions, name) ||
		alone && (prefixed && slices.Contains(otherFunctions, name) || providerFunction.MatchString(key))
}
