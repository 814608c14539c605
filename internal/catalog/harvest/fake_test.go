package harvest_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// validator returns its complaints about a value, in the words of Terraform's plugin SDK.
type validator func(path string, v cty.Value) []string

// fakeField is an attribute, or a block if it has fields.
type fakeField struct {
	of       cty.Type
	fields   fakeBlock
	maxItems uint64
	required bool
	check    validator
	// These name fields of the same block.
	conflicts, exactlyOne, atLeastOne, requires []string
}

type fakeBlock map[string]fakeField

// fakeProvider holds resources by type, and stands in for `validate` too.
type fakeProvider map[string]fakeBlock

// crash is the complaint that brings the fake provider down.
const crash = "panic"

func (p fakeProvider) schema() *tfjson.ProviderSchema {
	schema := &tfjson.ProviderSchema{ResourceSchemas: map[string]*tfjson.Schema{}}
	for name, block := range p {
		schema.ResourceSchemas[name] = &tfjson.Schema{Block: block.schema()}
	}
	return schema
}

func (b fakeBlock) schema() *tfjson.SchemaBlock {
	block := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}, NestedBlocks: map[string]*tfjson.SchemaBlockType{}}
	for name, f := range b {
		if f.fields != nil {
			block.NestedBlocks[name] = &tfjson.SchemaBlockType{NestingMode: tfjson.SchemaNestingModeList, MaxItems: f.maxItems, Block: f.fields.schema()}
		} else {
			block.Attributes[name] = &tfjson.SchemaAttribute{AttributeType: f.of, Required: f.required, Optional: !f.required}
		}
	}
	return block
}

func (p fakeProvider) Validate(_ context.Context, files map[string][]byte) ([]tfjson.Diagnostic, error) {
	var found []tfjson.Diagnostic
	crashed := false
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, problems := hclsyntax.ParseConfig(files[name], name, hcl.InitialPos)
		if problems.HasErrors() {
			return nil, problems
		}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			var said []tfjson.Diagnostic
			switch block.Type {
			case "locals":
				said = append(said, errorAt(block.Range(), "Invalid operand", ""))
			case "resource":
				said = p[block.Labels[0]].validate(block.Body, "")
				if crashed = crashed || slices.ContainsFunc(said, func(d tfjson.Diagnostic) bool { return d.Summary == crash }); crashed {
					said = []tfjson.Diagnostic{errorAt(block.DefRange(), "Plugin did not respond", "")}
				}
			}
			found = append(found, said...)
		}
	}
	return found, nil
}

func errorAt(at hcl.Range, summary, detail string) tfjson.Diagnostic {
	position := func(p hcl.Pos) tfjson.Pos { return tfjson.Pos{Line: p.Line, Column: p.Column, Byte: p.Byte} }
	return tfjson.Diagnostic{
		Severity: tfjson.DiagnosticSeverityError, Summary: summary, Detail: detail,
		Range: &tfjson.Range{Filename: at.Filename, Start: position(at.Start), End: position(at.End)},
	}
}

func (b fakeBlock) validate(body *hclsyntax.Body, prefix string) (found []tfjson.Diagnostic) {
	isSet := func(name string) bool {
		return body.Attributes[name] != nil || slices.ContainsFunc(body.Blocks, func(block *hclsyntax.Block) bool { return block.Type == name })
	}
	for _, name := range slices.Sorted(maps.Keys(b)) {
		f := b[name]
		// Like the SDK, it reports one fault of a field's presence, and then does not look at the value.
		if fault := f.presenceFault(name, prefix, isSet); fault != "" {
			found = append(found, errorAt(body.MissingItemRange(), "Invalid combination of arguments", fmt.Sprintf("%q: %s", prefix+name, fault)))
			continue
		}
		for _, block := range body.Blocks {
			if block.Type == name {
				found = append(found, f.fields.validate(block.Body, prefix+name+".0.")...)
			}
		}
		if attribute := body.Attributes[name]; attribute != nil && f.check != nil {
			value, _ := attribute.Expr.Value(&hcl.EvalContext{Functions: map[string]function.Function{"format": stdlib.FormatFunc}})
			for _, complaint := range f.check(prefix+name, value) {
				at := attribute
				// Like the SDK, it puts a deep error on a neighbour.
				if last := slices.Max(slices.Collect(maps.Keys(body.Attributes))); strings.Count(prefix, ".0.") >= 3 {
					at = body.Attributes[last]
				}
				found = append(found, errorAt(at.Expr.Range(), complaint, ""))
			}
		}
	}
	return found
}

func (f fakeField) presenceFault(name, prefix string, isSet func(string) bool) string {
	set := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isSet(name) })
	}
	spelled := func(names []string) string { return "`" + prefix + strings.Join(names, ","+prefix) + "`" }
	switch {
	case len(set(f.exactlyOne)) > 1:
		return "only one of " + spelled(f.exactlyOne) + " can be specified, but " + spelled(set(f.exactlyOne)) + " were specified."
	case f.exactlyOne != nil && len(set(f.exactlyOne)) == 0:
		return "one of " + spelled(f.exactlyOne) + " must be specified"
	case f.atLeastOne != nil && len(set(f.atLeastOne)) == 0:
		return "one of " + spelled(f.atLeastOne) + " must be specified"
	case isSet(name) && len(set(f.requires)) < len(f.requires):
		return "all of " + spelled(append([]string{name}, f.requires...)) + " must be specified"
	case isSet(name) && len(set(f.conflicts)) > 0:
		return "conflicts with " + prefix + set(f.conflicts)[0]
	}
	return ""
}

func text(check validator) fakeField   { return fakeField{of: cty.String, check: check} }
func number(check validator) fakeField { return fakeField{of: cty.Number, check: check} }

func unless(holds bool, format string, arguments ...any) []string {
	if holds {
		return nil
	}
	return []string{fmt.Sprintf(format, arguments...)}
}

func oneOf(ignoreCase bool, values ...string) validator {
	return func(path string, v cty.Value) []string {
		equal := func(value string) bool {
			return value == v.AsString() || ignoreCase && strings.EqualFold(value, v.AsString())
		}
		return unless(slices.ContainsFunc(values, equal), "expected %s to be one of %q, got %s", path, values, v.AsString())
	}
}

// unquotedOneOf speaks as older releases of the SDK do.
func unquotedOneOf(values ...string) validator {
	return func(path string, v cty.Value) []string {
		return unless(slices.Contains(values, v.AsString()), "expected %s to be one of %v, got %s", path, values, v.AsString())
	}
}

func whole(v cty.Value) int64 {
	n, _ := v.AsBigFloat().Int64()
	return n
}

func between(least, most int64) validator {
	return func(path string, v cty.Value) []string {
		return unless(least <= whole(v) && whole(v) <= most, "expected %s to be in the range (%d - %d), got %d", path, least, most, whole(v))
	}
}

func numberIn(values ...int64) validator {
	return func(path string, v cty.Value) []string {
		return unless(slices.Contains(values, whole(v)), "expected %s to be one of %v, got %d", path, values, whole(v))
	}
}

func lengthBetween(least, most int) validator {
	return func(path string, v cty.Value) []string {
		length := len(v.AsString())
		return unless(least <= length && length <= most, "expected length of %s to be in the range (%d - %d), got %s", path, least, most, v.AsString())
	}
}

func matching(pattern string) validator {
	return saying(pattern, fmt.Sprintf("expected value to match regular expression %q, got it", pattern))
}

// saying accepts what matches, and otherwise complains in words of its own.
func saying(pattern, complaint string) validator {
	return func(_ string, v cty.Value) []string {
		return unless(regexp.MustCompile(pattern).MatchString(v.AsString()), "%s", complaint)
	}
}

func anyOf(checks ...validator) validator {
	return func(path string, v cty.Value) (complaints []string) {
		for _, check := range checks {
			if check(path, v) == nil {
				return nil
			}
			complaints = append(complaints, check(path, v)...)
		}
		return complaints
	}
}

func listOf(most int, check validator) fakeField {
	return fakeField{of: cty.List(cty.String), check: func(path string, v cty.Value) (complaints []string) {
		if v.LengthInt() > most {
			return unless(false, "Attribute %s supports %d item maximum, but config has %d declared.", path, most, v.LengthInt())
		}
		for _, item := range v.AsValueSlice() {
			complaints = append(complaints, check(path+".0", item)...)
		}
		return complaints
	}}
}
