package golang

import (
	"maps"
	"slices"
	"testing"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

func TestEveryFunctionHasItsHelpers(t *testing.T) {
	list := &term.List{Typed: term.Typed{Is: term.ListOf(term.Text)}}
	for name := range term.Functions {
		arguments := []term.Term{list, list, list}
		if name == "digest" || name == "filedigest" {
			arguments = []term.Term{term.NewString("md5"), term.NewString("hex"), list}
		}
		p := newProject(&program.Program{}, nil).newPrinter()
		p.term(term.NewCall(term.Text, name, arguments...))
		if len(p.helpers) > 0 && len(helpers().Pick(slices.Collect(maps.Keys(p.helpers)))) == 0 {
			t.Errorf("%s has no source", name)
		}
		for word := range p.borrowed {
			if !p.helpers[word] && !slices.Contains(calledPackages, word) {
				t.Errorf("%s imports %s, which an SDK's package could be called too", name, word)
			}
		}
	}
}
