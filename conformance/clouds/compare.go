package clouds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// Difference is a value that did not arrive as it was typed. Path is among Terraform's inputs.
type Difference struct {
	Path    model.Path
	Message string
}

// Comparison is what arrived, held against what was typed.
type Comparison struct {
	Differences []Difference
	// Facts are what no rule explains, such as a hand-made rename. Each must be pinned.
	Facts []string
	// Values counts those that arrived.
	Values int

	schema *model.Schema
}

// TerraformsDefault is what Formwork writes where the package would send "Managed by Pulumi".
const TerraformsDefault = "Managed by Terraform"

// Compare requires each typed value once, under a token and a path that its Terraform names explain.
func Compare(c Case, deployed judge.Deployment) Comparison {
	result := Comparison{schema: c.Schema}
	if len(deployed.Resources) != 1 || deployed.Resources[0].Name != c.Scope.Project.Resources[0].Name {
		result.differ(nil, "%d resources arrived, or one under another name", len(deployed.Resources))
		return result
	}
	arrived, inputs := deployed.Resources[0], c.inputs()
	if fact := TokenFact(c.Schema.Type, arrived.Type); fact != "" {
		result.Facts = append(result.Facts, fact)
	}
	if timeouts := inputs.Field(model.Timeouts); timeouts.Is(model.Map) && arrived.Inputs[model.Timeouts] == nil {
		result.timeouts(timeouts, arrived.Timeouts[:])
		inputs = inputs.With(model.Path{}.Key(model.Timeouts), nil)
	}
	result.object(&c.Schema.Definition, cmp.Or(inputs, model.NewMap()), arrived.Inputs, nil, false)
	return result
}

func (c *Comparison) differ(path model.Path, format string, args ...any) {
	c.Differences = append(c.Differences, Difference{path, fmt.Sprintf(format, args...)})
}

func (c *Comparison) note(kind string, path model.Path, what string) {
	c.Facts = append(c.Facts, kind+"\t"+strings.TrimSpace(c.schema.Type+" "+fieldNames(path))+"\t"+what)
}

// fieldNames spells a path without its positions.
func fieldNames(path model.Path) string {
	var names []string
	for _, step := range path {
		if !step.IsIndex {
			names = append(names, step.Key)
		}
	}
	return strings.Join(names, ".")
}

// timeouts compares Terraform's block with the option that stands for it.
func (c *Comparison) timeouts(typed *model.Value, arrived []string) {
	for _, entry := range typed.Entries {
		var got time.Duration
		if i := slices.Index([]string{"create", "update", "delete", "read"}, entry.Key); i >= 0 {
			got, _ = time.ParseDuration(arrived[i]) // what cannot be read differs
		}
		if want, err := time.ParseDuration(entry.Value.Text); err != nil || got != want {
			c.differ(model.Path{}.Key(model.Timeouts).Key(entry.Key), "the timeout %s arrived as %s", entry.Value.Text, got)
		} else {
			c.Values++
		}
	}
}

func (c *Comparison) object(definition *model.Definition, typed *model.Value, arrived map[string]any, path model.Path, secret bool) {
	unclaimed := maps.Clone(arrived)
	maps.DeleteFunc(unclaimed, func(key string, value any) bool { return value == nil || key == "__defaults" })
	open := slices.Clone(typed.Entries)
	for _, ties := range []func(model.Entry, string) bool{
		func(entry model.Entry, key string) bool {
			// A list cannot be a text's partner, so there the name has gone to a sibling.
			_, isList := unclaimed[key].([]any)
			return SameWords(entry.Key, key) && (!isList || !entry.Value.IsScalar())
		},
		func(entry model.Entry, key string) bool { return OtherNumber(entry.Key, key) },
		func(entry model.Entry, key string) bool {
			trial := Comparison{schema: c.schema}
			trial.value(definition.Property(entry.Key).Type, entry.Value, unclaimed[key], nil, secret)
			isRenamed := len(trial.Differences) == 0 || trial.Values > len(trial.Differences)
			if isRenamed {
				c.note("field", path.Key(entry.Key), key)
			}
			return isRenamed
		},
	} {
		keys := slices.Sorted(maps.Keys(unclaimed))
		open = slices.DeleteFunc(open, func(entry model.Entry) bool {
			i := slices.IndexFunc(keys, func(key string) bool { return unclaimed[key] != nil && ties(entry, key) })
			if i >= 0 {
				c.value(definition.Property(entry.Key).Type, entry.Value, unclaimed[keys[i]], path.Key(entry.Key), secret)
				delete(unclaimed, keys[i])
			}
			return i >= 0
		})
	}
	for _, entry := range open {
		c.differ(path.Key(entry.Key), "it did not arrive")
	}
	for _, key := range slices.Sorted(maps.Keys(unclaimed)) {
		if value, _ := Revealed(unclaimed[key]); value != TerraformsDefault {
			c.note("default", path, fmt.Sprintf("%s = %v", key, value))
		}
	}
}

// Revealed returns a value without the mark of a secret around it.
func Revealed(value any) (_ any, wasSecret bool) {
	if fields, ok := value.(map[string]any); ok && fields[judge.SignatureKey] == judge.SecretSignature {
		inner, _ := Revealed(fields["value"])
		return inner, true
	}
	return value, false
}

func (c *Comparison) value(t *model.Type, typed *model.Value, arrived any, path model.Path, secret bool) {
	arrived, isSecret := Revealed(arrived)
	secret = secret || isSecret
	items, isList := arrived.([]any)
	fields, isObject := arrived.(map[string]any)
	switch {
	case typed.Is(model.List) && !isList && typed.Len() == 1:
		c.value(cmp.Or(t.ElementAt(0), model.Any), typed.Items[0], arrived, path.Index(0), secret)
	case typed.Is(model.Map) && t.Kind == model.ObjectType && len(items) == 1:
		c.value(t, typed, items[0], path, secret)
	case typed.Is(model.List) && isList && typed.Len() == len(items):
		for i, item := range typed.Items {
			c.value(cmp.Or(t.ElementAt(i), model.Any), item, items[i], path.Index(i), secret)
		}
	case typed.Is(model.Map) && isObject && t.Kind == model.ObjectType:
		c.object(c.schema.Defined(t.Token), typed, fields, path, secret)
	case typed.Is(model.Map) && isObject && typed.Len() == len(fields):
		for i, entry := range typed.Entries {
			c.value(cmp.Or(t.Element, model.Any), entry.Value, fields[entry.Key], path.Index(i), secret)
		}
	case typed.Is(model.Reference) && !secret:
		c.differ(path, "a secret arrived as the plain value %v", arrived)
	case typed.Is(model.Reference):
		c.scalar(model.NewString(secretText(typed.Target[0].Key)), arrived, path)
	case typed.IsScalar():
		c.scalar(typed, arrived, path)
	default:
		c.differ(path, "it arrived in another shape: %.200s", fmt.Sprint(arrived))
	}
}

func (c *Comparison) scalar(typed *model.Value, arrived any, path model.Path) {
	kind, isSameKind := "number", typed.Is(model.Number)
	switch value := arrived.(type) {
	case string:
		kind, isSameKind = "text", typed.Is(model.String)
	case bool:
		kind, isSameKind = "truth value", typed.Is(model.Bool)
	case map[string]any:
		if signature := value[judge.SignatureKey]; signature == judge.AssetSignature || signature == judge.ArchiveSignature {
			kind, isSameKind, arrived = "file", false, value["path"]
		}
	}
	text := fmt.Sprint(arrived)
	if number, isNumber := arrived.(float64); isNumber {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if text != typed.Text {
		c.differ(path, "%q arrived as %.200q", typed.Text, text)
		return
	}
	if c.Values++; !isSameKind {
		c.note("kind", path, kind)
	}
}
