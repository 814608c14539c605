package java

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

func TestEveryFunctionHasAnIdiomOrAHelper(t *testing.T) {
	for name := range term.Functions {
		e := &emitter{project: &project{}, imports: imports{}}
		text := term.NewString("")
		e.function(term.NewCall(term.ListOf(term.Text), name, text, text, text))
		for _, helper := range e.helpers {
			if !slices.Contains(Helpers().Names(), helper) {
				t.Errorf("%s calls %s, which is no helper", name, helper)
			}
		}
	}
}

// A variable with a helper's name would bring that helper into programs that do not need it.
func TestHelpersMentionOthersOnlyToCallThem(t *testing.T) {
	words := regexp.MustCompile(`/\*.*|"(?:[^"\\\n]|\\.)*"|\.?\w+\(?`)
	for _, found := range words.FindAllString(strings.Join(Helpers().Pick(Helpers().Names()), "\n"), -1) {
		if slices.Contains(Helpers().Names(), found) && found != naming.Pascal(found) {
			t.Errorf("%s is mentioned, but not called", found)
		}
	}
}
