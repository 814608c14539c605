package equivalence

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/clouds"
	"formwork/conformance/judge"
	"formwork/conformance/realcode/source"
)

// comparison collects the differences between what OpenTofu deployed and what arrived.
type comparison struct {
	differences           []string
	scalars, dependencies int
	// readsClock and drawsUUID say that the original calls those functions, for which OpenTofu was given fixed results.
	readsClock, drawsUUID bool
}

// spot is where a value is, and whether it must be and is inside a secret.
type spot struct {
	path               string
	mustHide, isHidden bool
}

func (s spot) at(step string) spot {
	s.path += step
	return s
}

func (c *comparison) differ(place, format string, args ...any) {
	c.differences = append(c.differences, place+": "+fmt.Sprintf(format, args...))
}

// attempt returns a comparison that counts only if it is adopted.
func (c *comparison) attempt() *comparison {
	return &comparison{readsClock: c.readsClock, drawsUUID: c.drawsUUID}
}

func (c *comparison) adopt(other *comparison) {
	c.differences, c.scalars = append(c.differences, other.differences...), c.scalars+other.scalars
}

// nearest adopts the best of count attempts, and returns which that was.
func (c *comparison) nearest(count int, try func(attempt *comparison, i int)) (chosen int) {
	var best *comparison
	for i := range count {
		attempt := c.attempt()
		if try(attempt, i); best == nil || len(attempt.differences) < len(best.differences) {
			best, chosen = attempt, i
		}
		if len(best.differences) == 0 {
			break
		}
	}
	c.adopt(best)
	return chosen
}

func (c *comparison) value(want, got any, at spot) {
	got, isSecret := clouds.Revealed(got)
	at.isHidden = at.isHidden || isSecret
	items, isList := got.([]any)
	fields, isObject := got.(map[string]any)
	isAlike := false
	switch want := want.(type) {
	case nil:
		isAlike = got == nil
	case noBlocks:
		isAlike = got == nil || isList && len(items) == 0
	case hidden:
		at.mustHide, isAlike = true, true
		// OpenTofu marks a whole set for one sensitive item.
		if _, isSet := want.value.(unordered); isSet && strings.Contains(asText(got), judge.SecretSignature) {
			at.isHidden = true
		}
		c.value(want.value, got, at)
	case record:
		if isAlike = isObject; isAlike {
			c.entries(want.fields, want.withoutDefaults(fields), at)
		}
	case map[string]any:
		if isAlike = isObject; isAlike {
			c.entries(want, fields, at)
		}
	case []any:
		isAlike = isList && len(items) == len(want)
		for i := 0; isAlike && i < len(want); i++ {
			c.value(want[i], items[i], at.at(fmt.Sprintf("[%d]", i)))
		}
	case unordered:
		isAlike = isList && c.set(want, items, at)
	default:
		isAlike = c.scalar(want, got, at)
	}
	if !isAlike {
		c.differ(at.path, "%s", source.Contrast(shown(plain(want)), shown(got)))
	}
}

func shown(value any) string {
	if text, isText := value.(string); isText {
		return fmt.Sprintf("%q", text)
	}
	return asText(value)
}

func (c *comparison) entries(want, got map[string]any, at spot) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(got))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		c.value(want[key], got[key], at.at("."+key))
	}
}

// withoutDefaults drops what an SDK adds for a field that the original leaves unset.
func (r record) withoutDefaults(got map[string]any) map[string]any {
	got = maps.Clone(got)
	maps.DeleteFunc(got, func(name string, value any) bool {
		value, _ = clouds.Revealed(value)
		preset := r.Properties[name].Default
		return name == "__defaults" || r.fields[name] == nil && preset != nil &&
			(asText(value) == asText(preset) || preset == "Managed by Pulumi" && value == clouds.TerraformsDefault)
	})
	return got
}

// set pairs the items. One that arrives twice counts once, as it does for the provider.
func (c *comparison) set(want, got []any, at spot) bool {
	var open []any
	for _, item := range got {
		if !slices.ContainsFunc(open, func(other any) bool { return reflect.DeepEqual(item, other) }) {
			open = append(open, item)
		}
	}
	if len(open) != len(want) {
		return false
	}
	for _, item := range want {
		i := c.nearest(len(open), func(attempt *comparison, i int) { attempt.value(item, open[i], at.at("[*]")) })
		open = slices.Delete(open, i, i+1)
	}
	return true
}

func (c *comparison) scalar(want, got any, at spot) (isEqual bool) {
	text, isText := got.(string)
	switch want := want.(type) {
	case localFile:
		name, isFile := asMap(got)["path"].(string)
		isEqual = isFile && path.Clean(name) == path.Clean(string(want))
	case document:
		var first, second any
		isEqual = isText && (c.sameText(string(want), text) ||
			json.Unmarshal([]byte(want), &first) == nil && json.Unmarshal([]byte(text), &second) == nil && c.sameText(asText(first), asText(second)))
	case untyped:
		isEqual = got != nil && c.sameText(asText(want.value), asText(got))
	case string:
		isEqual = isText && c.sameText(want, text)
	default:
		isEqual = want == got
	}
	if isEqual {
		c.scalars++
	}
	if isEqual && at.mustHide && !at.isHidden {
		c.differ(at.path, "a secret arrived as a plain value")
	}
	return isEqual
}

var (
	// OpenTofu's clock stands at the start of 2020, and code adds up to a few years.
	fixedYear = regexp.MustCompile(`202[0-3]`)
	digit     = regexp.MustCompile(`\d`)
	anyUUID   = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

const fixedUUID = "00000000-0000-4000-8000-000000000000"

func (c *comparison) sameText(want, got string) bool {
	if c.drawsUUID && strings.Contains(want, fixedUUID) {
		want, got = anyUUID.ReplaceAllString(want, fixedUUID), anyUUID.ReplaceAllString(got, fixedUUID)
	}
	return want == got || c.readsClock && fixedYear.MatchString(want) && digit.ReplaceAllString(want, "0") == digit.ReplaceAllString(got, "0")
}
