package equivalence

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/clouds"
	"formwork/conformance/judge"
)

const providerPrefix = "pulumi:providers:"

// fallbacks are the defaults of settings that the SDKs look for in the environment first. The derived schemas lack those.
var fallbacks = map[string]any{
	"azure:environment": "public", "azure:skipProviderRegistration": false, "azure:storageUseAzuread": false, "azure:subscriptionId": "",
	"azuread:environment": "public",
}

// deployment is a comparison of all that a program registered.
type deployment struct {
	comparison
	*original
	target   string
	arrived  judge.Deployment
	defaults defaultSettings
}

func (o *original) compare(target string, arrived judge.Deployment, defaults defaultSettings) comparison {
	d := deployment{original: o, target: target, arrived: arrived, defaults: defaults}
	d.readsClock, d.drawsUUID = o.calls("timestamp", "plantimestamp"), o.calls("uuid")
	d.resources()
	d.lookups()
	outputs := map[string]any{}
	for name, output := range o.Outputs {
		if outputs[name] = expectedOutput(output.Value, output.Type); output.Sensitive && output.Value != nil {
			outputs[name] = hidden{outputs[name]}
		}
	}
	d.entries(outputs, arrived.Outputs, spot{path: "output"})
	d.order()
	// The resources of one provider would each repeat what is wrong with its settings.
	seen := map[string]bool{}
	d.differences = slices.DeleteFunc(d.differences, func(difference string) bool {
		defer func() { seen[difference] = true }()
		return seen[difference]
	})
	return d.comparison
}

func (d *deployment) resources() {
	open := slices.Clone(d.arrived.Resources)
	for _, in := range d.instances {
		if in.isLookup() {
			continue
		}
		i := slices.IndexFunc(open, func(r judge.Resource) bool {
			return r.Type == in.token && r.Name == in.logicalName() && r.ExistingID == ""
		})
		if i < 0 {
			d.differ(in.Address, "no %s called %q was registered", in.token, in.logicalName())
			continue
		}
		d.value(in.arguments(), orEmpty(open[i].Inputs), spot{path: in.Address})
		d.timeouts(in, open[i].Timeouts)
		d.provider(&d.comparison, in, open[i].Provider)
		open = slices.Delete(open, i, i+1)
	}
	for _, r := range open {
		if !strings.HasPrefix(r.Type, providerPrefix) && (len(d.tree) == 1 || !isComponent(r)) {
			d.differ(r.Name, "the original has no such %s", r.Type)
		}
	}
}

func orEmpty(inputs map[string]any) map[string]any {
	if inputs == nil {
		return map[string]any{}
	}
	return inputs
}

// isComponent goes by the token: those of bridged resources have a slash, as in aws:ec2/vpc:Vpc.
func isComponent(r judge.Resource) bool {
	return !strings.Contains(r.Type, "/") && !strings.HasPrefix(r.Type, "pulumi:")
}

func (d *deployment) timeouts(in *instance, arrived [4]string) {
	given := asMap(in.Arguments["timeouts"])
	if _, isInput := in.inputs.Properties["timeouts"]; isInput {
		given = nil
	}
	for i, name := range []string{"create", "update", "delete", "read"} {
		text, _ := given[name].(string)
		// What is unset or cannot be read is no time at all.
		want, _ := time.ParseDuration(text)
		got, _ := time.ParseDuration(arrived[i])
		if want != got && (name != "read" || d.target != "csharp") {
			d.differ(in.Address+".timeouts."+name, "was %s, is %s", want, got)
		}
	}
}

// lookups requires the same calls, however often each is made.
func (d *deployment) lookups() {
	asked := make([]bool, len(d.arrived.Lookups))
	for _, in := range d.instances {
		if !in.isLookup() {
			continue
		}
		var calls []int
		for i, call := range d.arrived.Lookups {
			if call.Type == in.token {
				calls = append(calls, i)
			}
		}
		if len(calls) == 0 {
			d.differ(in.Address, "%s was never called", in.token)
			continue
		}
		want := in.arguments()
		try := func(attempt *comparison, i int) {
			call := d.arrived.Lookups[calls[i]]
			attempt.value(want, orEmpty(call.Inputs), spot{path: in.Address})
			d.provider(attempt, in, call.Provider)
		}
		asked[calls[d.nearest(len(calls), try)]] = true
		for i, call := range calls {
			attempt := d.attempt()
			try(attempt, i)
			asked[call] = asked[call] || len(attempt.differences) == 0
		}
	}
	for i, call := range d.arrived.Lookups {
		if !asked[i] {
			d.differ(call.Type, "the original has no lookup with %.200s", asText(call.Inputs))
		}
	}
}

// provider compares the settings of an instance's provider, which is the default one if it has no name.
func (d *deployment) provider(c *comparison, in *instance, name string) {
	spec, address := &in.source.Spec, in.providerAddress()
	want := in.expectedObject(d.Settings[address], nil, blockShape(in.settings), schema.ObjectTypeSpec{Properties: spec.Provider.InputProperties}, "provider ")
	got := map[string]any{}
	for key, value := range d.defaults.values {
		if setting, isOwn := strings.CutPrefix(key, spec.Name+":"); isOwn && name == "" {
			got[setting] = value
		}
	}
	for _, r := range d.arrived.Resources {
		if r.Type == providerPrefix+spec.Name && r.Name == name {
			maps.Copy(got, r.Inputs)
		}
	}
	for key, value := range got {
		// Pulumi hands settings over as text.
		value, _ = clouds.Revealed(value)
		text, isText := value.(string)
		if kind, _ := in.resolve(want.Properties[key].TypeSpec); isText && kind.Type != "string" && json.Unmarshal([]byte(text), &value) == nil {
			got[key] = value
		}
	}
	maps.DeleteFunc(got, func(key string, value any) bool {
		value, _ = clouds.Revealed(value)
		fallback, hasOne := fallbacks[spec.Name+":"+key]
		return want.fields[key] == nil && hasOne && value == fallback
	})
	maps.DeleteFunc(want.fields, func(key string, value any) bool {
		// Terraform's azurerm asks for an empty `features` block, and Pulumi's does not.
		isEmptyBlock := key == "features" && len(judge.Leaves("", plain(value))) == 0
		return got[key] == nil && (isEmptyBlock || name == "" && slices.Contains(d.defaults.secrets, spec.Name+":"+key))
	})
	c.value(want, got, spot{path: "provider." + address})
}
