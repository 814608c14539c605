package expr

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
)

// templateBytesPerStep is how much of a template one step parses.
const templateBytesPerStep = 2

// host gives a function access to files and templates, on behalf of the run that calls it.
type host struct {
	*run
	function string
}

func (h host) Folder() fs.FS { return h.Files }

func (h host) Miss(why funcs.Unknowable) {
	if why == funcs.NotRun {
		h.note(notRun(h.function))
	} else {
		h.note(Gap(why))
	}
}

func (h host) Render(template string, variables map[string]cty.Value) (cty.Value, error) {
	if !h.Spend(len(template) / templateBytesPerStep) {
		return cty.DynamicVal, funcs.TooLarge
	}
	syntax, err := hclfile.ParseTemplate([]byte(template))
	if hclfile.IsOverLimit(err) {
		return cty.DynamicVal, funcs.TooLarge
	} else if err != nil {
		return cty.DynamicVal, fmt.Errorf("the template cannot be read: %s", strings.TrimSuffix(err.Error(), "."))
	}
	compiled := Compile(syntax)
	for _, reference := range compiled.References {
		if _, isGiven := variables[reference.RootName()]; !isGiven {
			return cty.DynamicVal, fmt.Errorf("line %d of the template uses %q, which is not among its variables", reference.SourceRange().Start.Line, reference.RootName())
		}
	}
	// The template shares the run, so that its gaps, risks and secrets are the caller's.
	outer := h.names
	defer func() { h.names = outer }()
	h.names = func(reference hcl.Traversal) (Result, int) { return Result{Value: variables[reference.RootName()]}, 1 }
	value, diagnostics := compiled.metered.Value(h.context())
	if problem := h.firstError(diagnostics, compiled.Range); problem != nil {
		return cty.DynamicVal, fmt.Errorf("in line %d of the template: %s", problem.Subject.Start.Line, strings.TrimSuffix(problem.Detail, "."))
	}
	return value, nil
}
