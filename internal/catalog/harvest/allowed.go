package harvest

import (
	"slices"
	"strings"
	"unicode"

	"formwork/internal/model"
)

const (
	// shortList is the most values that are all tried when the message leaves doubt.
	shortList = 12
	// maxWords is the most words that one value is thought to have.
	maxWords = 6
)

// confirmList makes a rule of lists of allowed values. Several lists are alternatives.
func (in *inquiry) confirmList(claims []claim, severity model.Severity) {
	values := in.listed(claims)
	if len(values) == 0 {
		return
	}
	var trials, recased []setting
	for _, c := range claims {
		listed := in.listed([]claim{c})
		trials = append(trials, in.doubtful(c, listed)...)
		if i := slices.IndexFunc(listed, func(v setting) bool { return !slices.Contains(values, otherCase(v)) }); i >= 0 {
			recased = append(recased, otherCase(listed[i]))
		}
	}
	in.field.filler = values[0]
	in.try(slices.Concat(trials, recased), func() {
		phrases := in.phrasesIn(claims)
		in.try(phrases, func() {
			rule := model.Rule{Severity: severity, IgnoreCase: slices.ContainsFunc(recased, in.accepts)}
			phrases = slices.DeleteFunc(phrases, func(v setting) bool { return !in.accepts(v) })
			// A refused word that no phrase explains means that the list was misread.
			misread := slices.ContainsFunc(values, func(v setting) bool {
				return in.refuses(v) && v.text != "" && !slices.ContainsFunc(phrases, func(p setting) bool { return slices.Contains(strings.Fields(p.text), v.text) })
			})
			values = append(slices.DeleteFunc(values, in.refuses), phrases...)
			if empty := (setting{}); slices.Contains(values, empty) || in.accepts(empty) {
				values, rule.Except = slices.DeleteFunc(values, func(v setting) bool { return v == empty }), in.values([]setting{empty})
			}
			if len(values) == 0 || misread && !slices.ContainsFunc(values, in.accepts) {
				return
			}
			in.field.filler, rule.Allowed = values[0], in.values(values)
			unanswered := slices.ContainsFunc(slices.Concat(trials, recased), func(v setting) bool { return !in.answers[v].given })
			in.add(rule, !misread && !unanswered)
		})
	})
}

// doubtful picks the values to try. The ends stand for a list whose spelling is certain.
func (in *inquiry) doubtful(c claim, listed []setting) []setting {
	var picked []setting
	isCertain := c.stock && (!c.spaced || in.field.kind == numberKind)
	for i, value := range listed {
		isWord := !strings.ContainsFunc(value.text, func(r rune) bool { return !unicode.IsLetter(r) })
		if i == 0 || i == len(listed)-1 || !isCertain && (len(listed) <= shortList || isWord) {
			picked = append(picked, value)
		}
	}
	if !isCertain && in.field.kind == textKind {
		picked = append(picked, setting{})
	}
	return picked
}

// phrasesIn returns the runs of words around each word of a spaced list that is refused or repeated.
func (in *inquiry) phrasesIn(claims []claim) []setting {
	var phrases []setting
	for _, c := range claims {
		if !c.spaced || in.field.kind != textKind || !slices.ContainsFunc(in.trials, func(v setting) bool { return in.answers[v].given }) {
			continue
		}
		words := slices.DeleteFunc(slices.Clone(c.values), func(text string) bool { return text == "" })
		isPart := func(text string) bool {
			return in.refuses(setting{text: text}) || slices.Contains(words[slices.Index(words, text)+1:], text)
		}
		for start := range words {
			for end := start + 2; end <= min(start+maxWords, len(words)); end++ {
				if run := words[start:end]; slices.ContainsFunc(run, isPart) {
					phrases = append(phrases, setting{text: strings.Join(run, " ")})
				}
			}
		}
	}
	return phrases
}

func otherCase(value setting) setting {
	return setting{text: strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, value.text)}
}
