package python

import (
	"maps"
	"slices"
	"testing"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

// Dynamic arguments suit the fewest idioms, so they reach the most helpers.
func TestEveryFunctionHasAnIdiomOrAHelper(t *testing.T) {
	for name := range term.Functions {
		shared := &project{helpers: map[string]bool{}}
		shared.print("", &program.Program{}, func(p *printer) {
			value := &term.Binding{Name: "value", Type: term.Dynamic}
			p.bind(value, "")
			call := term.NewCall(term.ListOf(term.Dynamic), name, term.NewRead(value), term.NewRead(value), term.NewRead(value))
			if name == "digest" {
				call.Arguments[1] = term.NewString("base64")
			}
			p.term(call)
		})
		for helper := range maps.Keys(shared.helpers) {
			if !slices.Contains(Helpers().Names(), helper) {
				t.Errorf("%s calls %s, which is no helper", name, helper)
			}
		}
	}
}
