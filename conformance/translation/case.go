// Package translation holds Terraform's expressions, as Formwork writes them in Pulumi's languages, against OpenTofu's values.
package translation

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/realcode/opentofu"
)

//go:embed pitfalls.txt
var pitfalls string

// Case is an expression, with what OpenTofu makes of it.
type Case struct {
	// Name is also that of its local and its output. It starts with pitfall, random or control.
	Name   string
	Source string
	Want   answer
	// IsGuarded is true where the expression that was drawn fails, and so stands in a try or a can.
	IsGuarded bool
	// IsLocal gives the value a local before it is an output.
	IsLocal bool
}

// IsControl is true of a case that has another expression's answer, and so must be found to differ.
func (c Case) IsControl() bool { return strings.HasPrefix(c.Name, "control") }

// IsPitfall is true of a case from the fixed list, all of which translate.
func (c Case) IsPitfall() bool { return strings.HasPrefix(c.Name, "pitfall") }

// ReadsOutputs reports whether the value waits for a resource.
func (c Case) ReadsOutputs() bool {
	return strings.Contains(moduleFor(c.Source).declarations, `resource "`)
}

// controls pair what OpenTofu evaluates with what Formwork gets in its place.
var controls = [][2]string{
	{`"n${var.tiny}"`, `"n5e-05"`},
	{`[random_pet.main.separator, var.env]`, `[random_pet.bare.separator, var.env]`},
	{`upper(var.secret_text)`, `upper(nonsensitive(var.secret_text))`},
}

// Suite is all that a run needs from OpenTofu.
type Suite struct {
	Cases []Case
	// OutOfScope are the expressions whose value changes when each result of arithmetic is rounded to 15 digits.
	OutOfScope []string
	Mocks      []judge.Mock
}

// NewSuite returns the controls, the pitfalls and count random expressions.
func NewSuite(ctx context.Context, tofu opentofu.Tofu, seed uint64, count int) (*Suite, error) {
	var names []string
	var choices [][]string
	add := func(group string, i int, sources ...string) {
		names, choices = append(names, fmt.Sprint(group, i+1)), append(choices, sources)
	}
	for i, control := range controls {
		add("control", i, control[0])
	}
	for i, source := range slices.DeleteFunc(strings.Split(pitfalls, "\n"), func(line string) bool { return line == "" || line[0] == '#' }) {
		add("pitfall", i, source)
	}
	fixed := len(names)
	for i, sources := range drafts(seed, count) {
		// Most drafts fail, which says little about values. So only one case in four is taken as it comes.
		if i%4 == 0 {
			sources = sources[:1]
		}
		add("random", i, sources...)
	}
	s := &Suite{}
	const perRun = 600
	for first := 0; first < len(names); first += perRun {
		last := min(first+perRun, len(names))
		cases, err := choose(ctx, tofu, names[first:last], choices[first:last])
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(cases, func(c Case) bool { return c.IsGuarded }); i >= 0 && first+i < fixed {
			return nil, fmt.Errorf("OpenTofu refuses %s: %s", cases[i].Name, choices[first+i][0])
		}
		if err := s.add(ctx, tofu, cases); err != nil {
			return nil, err
		}
	}
	for i, control := range controls {
		s.Cases[i].Source = control[1]
	}
	return s, nil
}

// choose takes each case's first expression that has a value, or else guards its first.
func choose(ctx context.Context, tofu opentofu.Tofu, names []string, choices [][]string) ([]Case, error) {
	found, err := evaluate(ctx, tofu, slices.Concat(choices...))
	if err != nil {
		return nil, err
	}
	cases, answers := make([]Case, len(names)), found.Answers
	for i, sources := range choices {
		c := Case{Name: names[i], IsLocal: i%3 > 0}
		switch first := slices.IndexFunc(answers[:len(sources)], func(a answer) bool { return !a.Fails }); {
		case first >= 0:
			c.Source = sources[first]
		case i%8 < 4:
			c.Source, c.IsGuarded = "can("+sources[0]+")", true
		default:
			c.Source, c.IsGuarded = "try("+sources[0]+`, "failed")`, true
		}
		cases[i], answers = c, answers[len(sources):]
	}
	return cases, nil
}

func (s *Suite) add(ctx context.Context, tofu opentofu.Tofu, cases []Case) error {
	var sources []string
	for _, c := range cases {
		inDoubles, err := rounded(c.Source)
		if err != nil {
			return err
		}
		sources = append(sources, c.Source, inDoubles)
	}
	found, err := evaluate(ctx, tofu, sources)
	if err != nil {
		return err
	}
	for i, c := range cases {
		if c.Want = found.Answers[2*i]; c.Want.JSON == "" || c.Want != found.Answers[2*i+1] {
			s.OutOfScope = append(s.OutOfScope, c.Source)
		} else {
			s.Cases = append(s.Cases, c)
		}
	}
	s.Mocks = found.Mocks
	return nil
}

// code is the case in Terraform. A sensitive output is a secret whatever its value is, so an input shows whether the value itself is one.
func (c Case) code() string {
	code, value := "", c.Source
	if c.IsLocal {
		code, value = fmt.Sprintf("locals {\n  %s = %s\n}\n\n", c.Name, c.Source), "local."+c.Name
	}
	if !c.Want.IsSecret {
		return code + fmt.Sprintf("output %q {\n  value = %s\n}\n\n", c.Name, value)
	}
	return code + fmt.Sprintf("output %q {\n  value = %s\n  sensitive = true\n}\n\n", c.Name, value) +
		fmt.Sprintf("resource \"random_pet\" %q {\n  prefix = jsonencode(%s)\n}\n\n", c.probe(), value)
}

func (c Case) probe() string { return c.Name + "_probe" }
