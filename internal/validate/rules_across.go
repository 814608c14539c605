package validate

import (
	"math/big"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// relations compares a scalar with other fields.
func (r ruleCheck) relations(place model.Path) {
	v := r.inputs.At(place)
	if r.AtMost != nil {
		limit := r.inputs.At(r.Other(place, r.AtMost))
		if v.Number() != nil && limit.Number() != nil && v.Number().Cmp(limit.Number()) > 0 {
			r.fail(model.Errorf(place, "Must not exceed %s, which is %s.", r.AtMost.Last().Key, limit.Text))
		}
	}
	if r.Names == nil {
		return
	}
	pattern := r.Other(place, r.Names)
	if names, allKnown := r.inputs.Texts(pattern); allKnown && !slices.Contains(names, v.Text) {
		r.fail(unnamed(place, v.Text, listOf(pattern), names))
	}
}

func unnamed(place model.Path, name string, list model.Path, names []string) model.Diagnostic {
	diagnostic := model.Errorf(place, "Nothing in %s is called %q.", list, name)
	if closest := suggest.Closest(name, names); closest != "" {
		diagnostic.Message += didYouMean(closest)
		return diagnostic.WithFix("Use "+closest, model.NewString(closest))
	}
	diagnostic.Message += " Add it there first."
	return diagnostic
}

// listOf cuts a path before its last position.
func listOf(path model.Path) model.Path {
	for i, step := range slices.Backward(path) {
		if step.IsIndex {
			return path[:i]
		}
	}
	return path
}

// acrossItems checks sums and uniqueness among the places that lie in one list.
func (r ruleCheck) acrossItems(places []model.Path) {
	if r.Sum == nil && !r.Unique {
		return
	}
	for len(places) > 0 {
		list, end := listOf(places[0]), 1
		for end < len(places) && places[end].HasPrefix(list) {
			end++
		}
		if r.Sum != nil {
			r.sum(list, places[:end])
		}
		if r.Unique {
			r.unique(list, places[:end])
		}
		places = places[end:]
	}
}

func (r ruleCheck) sum(list model.Path, places []model.Path) {
	if slices.ContainsFunc(r.inputs.At(list).Items, (*model.Value).IsOpaque) || hasRepeats(r.inputs.At(list)) {
		return
	}
	total := new(big.Rat)
	for _, place := range places {
		if number := r.inputs.At(place).Number(); number != nil {
			total.Add(total, number)
		} else if r.isSet(place) {
			return
		}
	}
	if total.Cmp(r.Sum.Number()) != 0 {
		digits, _ := total.FloatPrec()
		what := strings.TrimSpace(places[0].Last().Key + " values")
		r.fail(model.Errorf(list, "The %s add up to %s. They must add up to %s.", what, total.FloatString(digits), r.Sum.Text))
	}
}

func (r ruleCheck) unique(list model.Path, places []model.Path) {
	seen := map[string]bool{}
	for _, place := range places {
		// Two equal references are equal at deployment too.
		if v := r.inputs.At(place); v.IsScalar() || v.Is(model.Reference, model.Template) {
			text := v.Interpolated()
			if r.IgnoreCase {
				text = strings.ToLower(text)
			}
			if seen[text] {
				r.fail(model.Errorf(place, "%q is already used in %s. Each must be different.", v.Interpolated(), list.Last().Key))
			}
			seen[text] = true
		}
	}
}
