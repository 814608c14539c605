package equivalence

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode/mock"
	"formwork/conformance/realcode/source"
)

// stackValues returns those of dev.tfvars, which the stack's file holds too and OpenTofu does not read unasked.
func stackValues(dir string) (map[string]cty.Value, error) {
	values := map[string]cty.Value{}
	content, err := os.ReadFile(filepath.Join(dir, "dev.tfvars"))
	if errors.Is(err, fs.ErrNotExist) {
		return values, nil
	} else if err != nil {
		return nil, err
	}
	file, problems := hclsyntax.ParseConfig(content, "dev.tfvars", hcl.InitialPos)
	attributes, more := file.Body.JustAttributes()
	problems = problems.Extend(more)
	for name, attribute := range attributes {
		values[name], more = attribute.Expr.Value(nil)
		problems = problems.Extend(more)
	}
	return values, errors.Join(problems.Errs()...)
}

// inventVariables gives a value to each variable that has none. Validations stay on both sides, so the values try to meet them.
func inventVariables(code *source.Module, given map[string]cty.Value, schemas map[string]*tfjson.ProviderSchema) map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, variable := range code.All("variable") {
		name := variable.Labels[0]
		if _, isGiven := given[name]; isGiven || variable.Field("default") != nil {
			continue
		}
		kind := typeOfUse(code, schemas, "var."+name)
		if declared := variable.Field("type"); declared != nil {
			kind, _, _ = typeexpr.TypeConstraintWithDefaults(declared.Syntax) // OpenTofu reports a bad one
		}
		values[name] = inventFor(kind, "var."+name, hintsOf(variable))
	}
	return values
}

// typeOfUse returns the type of an argument that is just the reference, or else that of text.
func typeOfUse(code *source.Module, schemas map[string]*tfjson.ProviderSchema, reference string) cty.Type {
	for _, item := range code.All("resource") {
		provider := schemas[code.ProviderOf(item)]
		if provider == nil || provider.ResourceSchemas[item.Labels[0]] == nil {
			continue
		}
		if kind, isUsed := typeOfUseIn(item.Node, provider.ResourceSchemas[item.Labels[0]].Block, reference); isUsed {
			return kind
		}
	}
	return cty.String
}

func typeOfUseIn(body *source.Node, block *tfjson.SchemaBlock, reference string) (_ cty.Type, isUsed bool) {
	for _, name := range slices.Sorted(maps.Keys(body.Fields)) {
		field := body.Fields[name]
		if attribute := block.Attributes[name]; field.Name == reference && attribute != nil && attribute.AttributeNestedType == nil {
			return attribute.AttributeType, true
		}
		for i := 0; block.NestedBlocks[name] != nil && i < len(field.Items); i++ {
			if kind, isUsed := typeOfUseIn(field.Items[i], block.NestedBlocks[name].Block, reference); isUsed {
				return kind, true
			}
		}
	}
	return cty.NilType, false
}

// inventFor leaves out optional attributes, so that their defaults are used.
func inventFor(kind cty.Type, place string, hints map[string]cty.Value) cty.Value {
	hint, isHinted := hints[place]
	switch {
	case kind.IsObjectType():
		fields := map[string]cty.Value{}
		for name, field := range kind.AttributeTypes() {
			if !kind.AttributeOptional(name) {
				fields[name] = inventFor(field, place+"."+name, hints)
			}
		}
		return cty.ObjectVal(fields)
	case isHinted && (kind.IsListType() || kind.IsSetType()):
		return cty.TupleVal([]cty.Value{hint})
	case isHinted && kind.IsPrimitiveType():
		return hint
	case kind == cty.Number:
		return cty.NumberIntVal(2) // it may be a count
	}
	return mock.Invent(kind, place)
}

// hintsOf returns, for each part of a variable that a validation reads, a value that its condition lists or matches.
func hintsOf(variable source.Item) map[string]cty.Value {
	hints := map[string]cty.Value{}
	validations := variable.Field("validation")
	for i := 0; validations != nil && i < len(validations.Items); i++ {
		condition := validations.Items[i].Field("condition")
		if condition == nil || condition.Name == "!" {
			continue
		}
		var places []string
		var offered []cty.Value
		condition.Walk(func(n *source.Node) {
			switch {
			case n.Kind == source.Reference && strings.HasPrefix(n.Name, "var."):
				places = append(places, n.Name)
			case n.Name == "contains()" && len(n.Items[0].Items) > 0 && n.Items[0].Items[0].Kind == source.Constant:
				offered = append(offered, n.Items[0].Items[0].Value)
			case n.Name == "regex()" || n.Name == "regexall()":
				if pattern, err := syntax.Parse(n.Items[0].Text(), syntax.Perl); err == nil {
					offered = append(offered, cty.StringVal(matching(pattern)))
				}
			case n.Name == "cidrhost()" || n.Name == "cidrnetmask()":
				offered = append(offered, cty.StringVal("10.20.0.0/24"))
			}
		})
		for _, place := range places {
			if _, isHinted := hints[place]; !isHinted && len(offered) > 0 {
				hints[place] = offered[0]
			}
		}
	}
	return hints
}

// matching returns a text that the pattern matches.
func matching(pattern *syntax.Regexp) string {
	parts := ""
	for _, part := range pattern.Sub {
		parts += matching(part)
	}
	switch pattern.Op { //nolint:exhaustive // The others match what their parts do, or no text.
	case syntax.OpLiteral:
		if pattern.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(pattern.Rune))
		}
		return string(pattern.Rune)
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(pattern.Rune, 2) {
			if bounds[0] <= 'a' && 'a' <= bounds[1] {
				return "a"
			}
		}
		return string(pattern.Rune[max(0, len(pattern.Rune)-1):])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpAlternate:
		return matching(pattern.Sub[0])
	case syntax.OpStar, syntax.OpPlus:
		return strings.Repeat(parts, 3)
	case syntax.OpRepeat:
		return strings.Repeat(parts, max(pattern.Min, min(3, pattern.Max)))
	}
	return parts
}
