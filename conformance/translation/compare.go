package translation

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"formwork/conformance/judge"
)

// difference says how what arrived differs from OpenTofu's answer, or returns "".
func difference(c Case, arrived judge.Deployment) string {
	var want any
	if err := json.Unmarshal([]byte(c.Want.JSON), &want); err != nil {
		return fmt.Sprintf("OpenTofu gives %s: %v", c.Want.JSON, err)
	}
	want, _ = plain(want)
	got, isSecret := plain(arrived.Outputs[c.Name])
	if !reflect.DeepEqual(want, got) {
		return fmt.Sprintf("OpenTofu gives %s\nand we give    %s", spelled(want), spelled(got))
	}
	if !c.Want.IsSecret {
		// Pulumi makes a secret of all that is computed from one, and Terraform only of the parts that it reaches.
		if isSecret && (!secretWords.MatchString(c.Source) || strings.HasPrefix(c.Source, "nonsensitive(")) {
			return "the output is a secret for no reason"
		}
		return ""
	}
	if !isSecret && got != nil {
		return "the sensitive output is no secret"
	}
	i := slices.IndexFunc(arrived.Resources, func(r judge.Resource) bool { return r.Name == c.probe() })
	if i < 0 {
		return "the resource " + c.probe() + " did not arrive"
	}
	switch input, isSecret := plain(arrived.Resources[i].Inputs["prefix"]); {
	case !isSecret:
		return "the value is sensitive, and the input that is made of it is no secret"
	case input != c.Want.JSON:
		return fmt.Sprintf("as JSON in an input, OpenTofu gives %s\nand we give %v", c.Want.JSON, input)
	}
	return ""
}

// plain takes off the marks of secrets, and leaves out a map's null entries, as Pulumi may.
func plain(value any) (_ any, hasSecret bool) {
	inner := func(item any) any {
		item, isSecret := plain(item)
		hasSecret = hasSecret || isSecret
		return item
	}
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = inner(item)
		}
		return items, hasSecret
	case map[string]any:
		if value[judge.SignatureKey] == judge.SecretSignature {
			return inner(value["value"]), true
		}
		entries := map[string]any{}
		for key, item := range value {
			if item = inner(item); item != nil {
				entries[key] = item
			}
		}
		return entries, hasSecret
	}
	return value, false
}

func spelled(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}
