// Package exprtest makes seeded random expressions over every function and construct, with the module that they stand in.
package exprtest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Case is one random expression.
type Case struct {
	Source string
	// Function is the one that it calls last, if it is a call.
	Function string
	// Impure means that only the type of its value can be known.
	Impure bool
}

const (
	maxDepth = 3
	// One in so many holes is filled with any kind, and one in so many calls has a wrong number of arguments.
	wrongKinds, wrongCounts = 12, 25
)

var (
	hole     = regexp.MustCompile(`«[^»]*»`)
	callName = regexp.MustCompile(`^(\w+)\(`)
)

// Cases goes round all forms until it has so many. The first round is valid, and in the second each call has no or too many arguments.
func Cases(seed uint64, count int) []Case {
	g := generator{rand.New(rand.NewPCG(seed, 0)), slices.Concat(kinds, wordKinds)}
	forms := slices.Clone(impureForms)
	for _, k := range kinds {
		forms = append(forms, k.forms...)
	}
	cases := make([]Case, count)
	for i := range cases {
		round, form := i/len(forms), forms[i%len(forms)]
		c := Case{Impure: slices.Contains(impureForms, form)}
		if round == 0 {
			c.Source = hole.ReplaceAllStringFunc(form, func(h string) string { return g.kindOf(holeWords(h)[0]).leaves[0] })
		} else {
			c.Source = g.fill(form, g.IntN(maxDepth), nil)
		}
		if call := callName.FindStringSubmatch(form); call != nil {
			if c.Function = call[1]; round == 1 || round > 1 && g.IntN(wrongCounts) == 0 {
				c.Source = g.miscount(c)
			}
		}
		cases[i] = c
	}
	return cases
}

// Addition is further leaves and forms for a kind of the grammar, or the leaves of a new word kind.
type Addition struct{ Leaves, Forms []string }

// Drafts goes round the pure forms in a seeded order, and fills each several times. Every call has the right number of arguments.
func Drafts(seed uint64, count, each int, additions map[string]Addition) [][]string {
	g := generator{rand.New(rand.NewPCG(seed, 1)), slices.Concat(kinds, wordKinds)}
	for name := range additions {
		if !slices.ContainsFunc(g.kinds, func(k kind) bool { return k.name == name }) {
			g.kinds = append(g.kinds, kind{name: name})
		}
	}
	var forms []string
	for i, k := range g.kinds {
		added := additions[k.name]
		g.kinds[i] = kind{k.name, slices.Concat(k.leaves, added.Leaves), slices.Concat(k.forms, added.Forms)}
		forms = append(forms, g.kinds[i].forms...)
	}
	g.Shuffle(len(forms), func(i, j int) { forms[i], forms[j] = forms[j], forms[i] })
	drafts := make([][]string, count)
	for i := range drafts {
		for range each {
			drafts[i] = append(drafts[i], g.fill(forms[i%len(forms)], g.IntN(maxDepth), nil))
		}
	}
	return drafts
}

type generator struct {
	*rand.Rand
	// kinds has the word kinds last.
	kinds []kind
}

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g generator) miscount(c Case) string {
	if strings.HasSuffix(c.Source, "()") {
		return c.Function + "(null)"
	}
	if strings.HasSuffix(c.Source, "...)") || g.IntN(2) == 0 {
		return c.Function + "()"
	}
	return strings.TrimSuffix(c.Source, ")") + ", 1, {})"
}

func holeWords(h string) []string { return strings.Fields(strings.Trim(h, "«»")) }

func (g generator) kindOf(name string) kind {
	if name == "any" {
		name = "text"
	}
	return g.kinds[slices.IndexFunc(g.kinds, func(k kind) bool { return k.name == name })]
}

// fill takes the loop variables in reach, each as "name=kind".
func (g generator) fill(form string, depth int, bound []string) string {
	return hole.ReplaceAllStringFunc(form, func(h string) string {
		words := holeWords(h)
		k, inner := g.kindOf(words[0]), slices.Concat(bound, words[1:])
		if words[0] == "any" || g.IntN(wrongKinds) == 0 {
			k = g.kinds[g.IntN(len(kinds))]
		}
		leaves := k.leaves
		for _, binding := range inner {
			if name, itsKind, _ := strings.Cut(binding, "="); itsKind == k.name && g.IntN(3) > 0 {
				leaves = []string{name}
			}
		}
		if depth > 0 && len(k.forms) > 0 && g.IntN(4) > 0 {
			return g.fill(g.pick(k.forms), depth-1, inner)
		}
		// A dot after a number would be read as part of it.
		leaf := g.pick(leaves)
		if leaf[0] >= '0' && leaf[0] <= '9' && strings.Contains(form, h+".") {
			return "(" + leaf + ")"
		}
		return leaf
	})
}
