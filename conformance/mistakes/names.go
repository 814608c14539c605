package mistakes

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// misspell drops, doubles or swaps letters, and always gives another name.
func (d dice) misspell(name string) string {
	if len(name) < 3 {
		return name + "x"
	}
	i := 1 + d.IntN(len(name)-2)
	doubled := name[:i+1] + name[i:]
	if result := oneOf(d, name[:i]+name[i+1:], doubled, name[:i]+name[i+1:i+2]+name[i:i+1]+name[i+2:]); result != name {
		return result
	}
	return doubled
}

func misspellStep(step hcl.Traverser, d dice) *change {
	return replace(step.SourceRange(), "."+d.misspell(stepName(step)))
}

func misspellName(block string) func(site, dice) *change {
	return func(s site, d dice) *change {
		if r, found := s.reference(); found && r.block == block {
			return misspellStep(r.name, d)
		}
		return nil
	}
}

func misspellLoopVariable(s site, d dice) *change {
	if steps := s.traversal(); steps != nil && s.isLoopVariable(steps.RootName()) {
		return replace(steps[0].SourceRange(), d.misspell(steps.RootName()))
	}
	return nil
}

func misspellFunction(s site, d dice) *change {
	if call, isCall := s.node().(*hclsyntax.FunctionCallExpr); isCall && !strings.Contains(call.Name, "::") {
		return replace(call.NameRange, d.misspell(call.Name))
	}
	return nil
}

// misuseRepetition misspells `count.index` or `each.key`, swaps them, or uses one where nothing repeats.
func misuseRepetition(s site, d dice) *change {
	steps := s.traversal()
	if len(steps) < 2 {
		return nil
	}
	if other := map[string]string{"count": "each.key", "each": "count.index"}[steps.RootName()]; other != "" {
		return oneOf(d, misspellStep(steps[1], d), replace(s.node().Range(), other))
	}
	if arguments := s.top().Body.Attributes; steps.RootName() == "var" && arguments["count"] == nil && arguments["for_each"] == nil {
		return replace(s.node().Range(), oneOf(d, "count.index", "each.key", "each.value"))
	}
	return nil
}

func dropIndex(s site, _ dice) *change {
	r, found := s.reference()
	if !found || !r.isRepeated() {
		return nil
	}
	if len(r.rest) > 1 {
		return replace(r.rest[0].SourceRange(), "")
	}
	if len(r.rest) > 0 {
		return nil
	}
	switch outer := s.parent().(type) {
	case *hclsyntax.IndexExpr:
		if outer.Collection == s.node() {
			return replace(outer.BracketRange, "")
		}
	case *hclsyntax.SplatExpr:
		return replace(outer.MarkerRange, "")
	}
	return nil
}

func addIndex(s site, d dice) *change {
	if r, found := s.reference(); found && r.isInstance() && !r.isRepeated() && len(r.rest) > 0 {
		return replace(r.name.SourceRange(), "."+stepName(r.name)+oneOf(d, "[0]", `["main"]`))
	}
	return nil
}

// misspellAttribute spoils a step after an item's address, after an index or splat, or into a loop's value.
func misspellAttribute(s site, d dice) *change {
	var steps hcl.Traversal
	if r, found := s.reference(); found {
		steps = r.rest
	} else if relative, isRelative := s.node().(*hclsyntax.RelativeTraversalExpr); isRelative {
		steps = relative.Traversal
	} else if all := s.traversal(); len(all) > 1 && s.isLoopVariable(all.RootName()) {
		steps = all[1:]
	} else if len(all) > 2 && all.RootName() == "each" {
		steps = all[2:]
	}
	steps = slices.DeleteFunc(slices.Clone(steps), func(step hcl.Traverser) bool { return stepName(step) == "" })
	if len(steps) == 0 {
		return nil
	}
	return misspellStep(oneOf(d, steps...), d)
}

func misspellArgument(s site, d dice) *change {
	if attribute, isAttribute := s.node().(*hclsyntax.Attribute); isAttribute && s.top().Type != "locals" {
		return replace(attribute.NameRange, d.misspell(attribute.Name))
	}
	return nil
}

func misspellBlock(s site, d dice) *change {
	block, isBlock := s.node().(*hclsyntax.Block)
	switch {
	case !isBlock || block == s.top():
		return nil
	case block.Type == "dynamic" && len(block.Labels) == 1:
		return replace(block.LabelRanges[0], `"`+d.misspell(block.Labels[0])+`"`)
	}
	return replace(block.TypeRange, d.misspell(block.Type))
}
