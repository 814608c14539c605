package csharp

import (
	"slices"
	"testing"

	"formwork/internal/codegen/term"
)

func TestEveryFunctionHasAnIdiomOrAHelper(t *testing.T) {
	for name := range term.Functions {
		for _, element := range []*term.Type{term.Text, term.Number, term.Dynamic} {
			e := (&project{}).newFile()
			list := &term.List{Typed: term.Typed{Is: term.ListOf(element)}}
			e.function(term.NewCall(list.Type(), name, list, list, list))
			for _, helper := range e.helpers {
				if !slices.Contains(Helpers().Names(), helper) {
					t.Errorf("%s calls %s, which is no helper", name, helper)
				}
			}
		}
	}
}
