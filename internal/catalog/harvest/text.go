package harvest

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"formwork/internal/english"
	"formwork/internal/model"
)

// findShape looks for the length, the patterns and an example of text that is not limited to a list.
func (in *inquiry) findShape() {
	f := in.field
	first := []setting{nonsense(f), {}}
	complaints := in.answers[nonsense(f)].complaints
	if spanOf(only(lengthClaim, in.claimsAbout(nonsense(f)))).max == nil && !slices.ContainsFunc(complaints, idShape.MatchString) {
		first = append(first, nonsenseOfLength(f, longText))
	}
	examples := examplesFor(complaints, in.claimsAbout(nonsense(f)))
	if len(examples) > 0 {
		f.filler = examples[0]
	}
	in.try(slices.Concat(first, examples), func() {
		if i := slices.IndexFunc(examples, in.accepts); i >= 0 {
			f.filler = examples[i]
			in.add(model.Rule{Example: model.NewString(examples[i].text)}, true)
		}
		claims := in.claimsAbout(first...)
		length := spanOf(only(lengthClaim, claims)).counted(maxTextTrial)
		edges := length.countsOutside(func(n int) setting { return nonsenseOfLength(f, n) })
		var patterns []claim
		more := slices.Clone(edges)
		for _, c := range only(patternClaim, claims) {
			if c.pattern == "" || slices.ContainsFunc(patterns, func(known claim) bool { return known.pattern == c.pattern }) {
				continue
			}
			if patterns = append(patterns, c); c.advice == "" {
				more = append(more, setting{text: "Zq ?!"})
			}
		}
		// Listed values become exceptions, which hold only as they are spelled.
		if listed := in.listed(claims); len(listed) > 0 && (len(patterns) > 0 || !length.isEmpty()) {
			more = append(more, otherCase(listed[0]))
		}
		in.try(more, func() {
			spared := in.listed(claims)
			if !in.refuses(setting{}) {
				spared = append(spared, setting{})
			}
			in.addLength(length, edges, spared)
			for _, pattern := range patterns {
				in.addPattern(pattern, spared)
			}
			// A list among other validators is worth suggesting, unless a value outside it has passed.
			if lists := only(listClaim, in.claimsAbout(nonsense(f))); len(lists) > 0 && len(patterns) == 0 && !slices.ContainsFunc(examples, in.accepts) {
				in.confirmList(lists, model.Warning)
			}
			in.findFormat(in.findName)
		})
	})
}

// agrees reports whether the provider refused every trial that a rule would, and returns the spared values that the rule must leave alone.
func (in *inquiry) agrees(passes func(string) bool, spared []setting) (except []*model.Value, agrees bool) {
	agrees = all(in.valueTrials(), func(v setting) bool { return passes(v.String()) || in.refuses(v) || slices.Contains(spared, v) })
	return in.values(slices.DeleteFunc(slices.Clone(spared), func(v setting) bool { return passes(v.text) })), agrees
}

// refutes reports whether the provider accepted a trial that a rule would refuse. Such a rule is not worth a warning.
func (in *inquiry) refutes(passes func(string) bool, spared []setting) bool {
	return slices.ContainsFunc(in.valueTrials(), func(v setting) bool { return in.accepts(v) && !passes(v.String()) && !slices.Contains(spared, v) })
}

func (in *inquiry) addLength(length span, edges, spared []setting) {
	fits := func(text string) bool { return length.holds(big.NewRat(int64(len(text)), 1)) }
	if length.isEmpty() || in.refutes(fits, spared) || !slices.ContainsFunc(edges, func(v setting) bool { return !in.accepts(v) }) {
		return
	}
	except, agrees := in.agrees(fits, spared)
	rule := model.Rule{Length: length.bounds(), Except: except}
	// Providers count bytes, so other text than ASCII may be long enough with fewer characters.
	rule.PlainOnly = length.min != nil && length.min.Cmp(big.NewRat(1, 1)) > 0
	in.add(rule, agrees && in.standsAlone(func(claim) bool { return true }))
}

func (in *inquiry) addPattern(stated claim, spared []setting) {
	matches := regexp.MustCompile(stated.pattern).MatchString
	if in.refutes(matches, spared) {
		return
	}
	except, agrees := in.agrees(matches, spared)
	rule := model.Rule{Pattern: stated.pattern, Except: except}
	if stated.advice != "" {
		choices := []string{stated.advice}
		for _, value := range except {
			choices = append(choices, strconv.Quote(value.Text))
		}
		rule.Message = english.Series(choices, "or") + "."
	}
	in.add(rule, agrees && in.standsAlone(func(c claim) bool { return c.pattern == stated.pattern }))
}
