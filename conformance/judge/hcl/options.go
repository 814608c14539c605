package hcl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

func (e *evaluator) options(resource *model.Resource) judge.Options {
	set, scope := resource.Options.Field, e.program.Scope
	if resource.IsExisting() {
		// The state does not say what a data source waited for.
		id, _ := reveal(e.join(set(model.ExistingID)))
		return judge.Options{ExistingID: fmt.Sprint(id)}
	}
	options := judge.Options{
		Protect:             set(model.Protect).Literal() == "true",
		DeleteBeforeReplace: set(model.CreateBeforeDestroy).Literal() == "false",
		ImportID:            set(model.ImportID).Literal(),
	}
	for _, target := range set(model.DependsOn).References() {
		options.DependsOn = append(options.DependsOn, scope.ResourceAt(scope.ItemOf(target)).StateName())
	}
	for i := range set(model.IgnoreChanges).Len() {
		options.IgnoreChanges = append(options.IgnoreChanges, set(model.IgnoreChanges).Items[i].Text)
	}
	if parent := scope.Chosen(resource, model.Parent); parent != nil {
		options.DependsOn = append(options.DependsOn, scope.ResourceAt(parent).StateName())
	}
	for i, key := range model.TimeoutKeys {
		options.Timeouts[i] = set(model.Timeouts).Field(key).Literal()
	}
	for i := range set(model.Aliases).Len() {
		options.Aliases = append(options.Aliases, model.ASCIILabel(set(model.Aliases).Items[i].Text))
	}
	return options
}

// withoutIgnored removes the inputs that an imported resource, which has none, is never given.
func withoutIgnored(inputs map[string]any, ignored []string) {
	for name := range inputs {
		if slices.Contains(ignored, model.AllInputs) || slices.Contains(ignored, name) {
			delete(inputs, name)
		}
	}
}

// readLifecycle sets the options that leave no trace in the state, from the block that OpenTofu accepted.
func readLifecycle(declaration *hclsyntax.Block, options *judge.Options) {
	for _, nested := range declaration.Body.Blocks {
		for i, key := range model.TimeoutKeys {
			if argument := nested.Body.Attributes[key]; nested.Type == model.Timeouts && argument != nil {
				length, _ := argument.Expr.Value(nil)
				options.Timeouts[i] = length.AsString()
			}
		}
		if nested.Type != "lifecycle" {
			continue
		}
		for name, argument := range nested.Body.Attributes {
			switch truth, _ := argument.Expr.Value(nil); name {
			case "prevent_destroy":
				options.Protect = truth.RawEquals(cty.True)
			case "create_before_destroy":
				options.DeleteBeforeReplace = truth.RawEquals(cty.False)
			case "ignore_changes":
				options.IgnoreChanges = ignoredInputs(argument.Expr)
			}
		}
	}
}

func ignoredInputs(list hcl.Expression) (inputs []string) {
	if hcl.ExprAsKeyword(list) == "all" {
		return []string{model.AllInputs}
	}
	items, _ := hcl.ExprList(list)
	for _, item := range items {
		var path model.Path
		traversal, _ := hcl.RelTraversalForExpr(item)
		for _, step := range traversal {
			if index, isIndex := step.(hcl.TraverseIndex); !isIndex {
				path = path.Key(step.(hcl.TraverseAttr).Name)
			} else if index.Key.Type() == cty.String {
				path = path.Key(index.Key.AsString())
			} else {
				position, _ := index.Key.AsBigFloat().Int64()
				path = path.Index(int(position))
			}
		}
		inputs = append(inputs, strings.TrimPrefix(path.String(), "inputs."))
	}
	return inputs
}
