package harvest

import (
	"math/big"
	"slices"

	"formwork/internal/model"
)

// The most characters and items that a probe is given.
const (
	maxTextTrial = 70_000
	maxSizeTrial = 21
)

// span is the widest reading of some claims' bounds. Either may be nil.
type span struct{ min, max *big.Rat }

func spanOf(claims []claim) span {
	var s span
	for _, c := range claims {
		if c.min != nil && (s.min == nil || c.min.Cmp(s.min) < 0) {
			s.min = c.min
		}
		if c.max != nil && (s.max == nil || c.max.Cmp(s.max) > 0) {
			s.max = c.max
		}
	}
	return s
}

// counted suits a span to counting things: none is never too few, and a bound past the limit cannot be tried.
func (s span) counted(limit int64) span {
	isTriable := func(n *big.Rat) bool { return n != nil && n.IsInt() && n.Sign() > 0 && n.Num().Int64() < limit }
	if !isTriable(s.min) {
		s.min = nil
	}
	if !isTriable(s.max) {
		s.max = nil
	}
	return s
}

func (s span) isEmpty() bool { return s.min == nil && s.max == nil }

func (s span) holds(n *big.Rat) bool {
	return (s.min == nil || n.Cmp(s.min) >= 0) && (s.max == nil || n.Cmp(s.max) <= 0)
}

// justOutside returns the numbers one step past each bound.
func (s span) justOutside(step *big.Rat) []*big.Rat {
	var numbers []*big.Rat
	if s.min != nil {
		numbers = append(numbers, new(big.Rat).Sub(s.min, step))
	}
	if s.max != nil {
		numbers = append(numbers, new(big.Rat).Add(s.max, step))
	}
	return numbers
}

func (s span) countsOutside(settingOf func(int) setting) []setting {
	var settings []setting
	for _, n := range s.justOutside(big.NewRat(1, 1)) {
		settings = append(settings, settingOf(int(n.Num().Int64())))
	}
	return settings
}

func (s span) bounds() *model.Bounds {
	value := func(n *big.Rat) *model.Value {
		if n == nil {
			return nil
		}
		return model.NewNumber(numberText(n))
	}
	return &model.Bounds{Min: value(s.min), Max: value(s.max)}
}

func (in *inquiry) findRange() {
	far := []setting{nonsense(in.field), hugeNumber(in.field)}
	if first := spanOf(only(rangeClaim, in.claimsAbout(far[0]))); first.min != nil {
		in.field.filler = setting{text: numberText(first.min)}
	}
	in.try(far, func() {
		claims := in.claimsAbout(far...)
		ranges := only(rangeClaim, claims)
		stated := spanOf(ranges)
		if stated.isEmpty() {
			return
		}
		step := big.NewRat(1, 1)
		if stated.min != nil && !stated.min.IsInt() || stated.max != nil && !stated.max.IsInt() {
			step = big.NewRat(1, 1000)
		}
		var edges []setting
		for _, n := range stated.justOutside(step) {
			edges = append(edges, setting{text: numberText(n)})
		}
		isStock := !slices.ContainsFunc(ranges, func(c claim) bool { return !c.stock })
		special := in.listed(claims)
		if !isStock {
			special = append(append(special, setting{text: "0"}, setting{text: "-1"}), in.numbersMentioned(far)...)
		}
		special = slices.DeleteFunc(special, func(v setting) bool { return stated.holds(number(v.text)) })
		in.try(slices.Concat(edges, special), func() {
			except := slices.DeleteFunc(special, in.refuses)
			isRefused := func(v setting) bool {
				return stated.holds(number(v.text)) || in.refuses(v) || slices.Contains(except, v) && (isStock || v.text == "0" || v.text == "-1")
			}
			onlyRanges := len(ranges)+len(only(listClaim, claims)) == len(claims)
			confirmed := all(slices.Concat(edges, far), isRefused) && (onlyRanges || in.standsAlone(func(claim) bool { return true }))
			// A message of the provider's own that names several numbers outside the range may mean a second range.
			in.add(model.Rule{Range: stated.bounds(), Except: in.values(except)}, confirmed && (isStock || len(in.values(except)) < 2))
		})
	})
}

func (in *inquiry) numbersMentioned(settings []setting) []setting {
	var numbers []setting
	for _, value := range settings {
		for _, complaint := range in.answers[value].complaints {
			for _, text := range decimal.FindAllString(nonsenseMark.ReplaceAllString(complaint, ""), -1) {
				numbers = append(numbers, setting{text: numberText(number(text))})
			}
		}
	}
	return numbers
}

// findSize looks for limits on the items of a list or set that the schema does not state.
func (in *inquiry) findSize() {
	f := in.field
	sized := func(items int) setting { return setting{text: nonsense(f).text, extra: items - 1} }
	var first []setting
	switch {
	case len(f.within) != 1 || f.within[0] == mapOf:
		return
	case f.kind == textKind:
		first = []setting{sized(0), sized(1), sized(2)}
	case f.block && !f.bounded && f.within[0] == listOf:
		first = []setting{sized(2)}
	default:
		return
	}
	in.try(first, func() {
		stated := spanOf(only(sizeClaim, in.allClaims(first...))).counted(maxSizeTrial)
		if f.block {
			stated.min = nil // no blocks at all cannot be told from an unset field
		}
		if edges := stated.countsOutside(sized); len(edges) > 0 {
			in.try(edges, func() {
				confirmed := all(edges, func(v setting) bool { return len(only(sizeClaim, in.allClaims(v))) > 0 })
				in.add(model.Rule{At: f.path(), Length: stated.bounds()}, confirmed)
			})
		}
	})
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
