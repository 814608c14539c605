package translate

import (
	"math/big"
	"regexp"
	"slices"

	"formwork/internal/codegen/term"
)

// FewerDigits is the warning for text that is made of a quotient whose digits may not end.
const FewerDigits = "If this division leaves an endless fraction, Terraform writes about 150 digits of it into the text, and the program about 15. " +
	`Round it, as floor() and format("%.2f", …) do.`

// mayNotEnd reports whether dividing by the term can give a decimal fraction with no end.
func mayNotEnd(divisor term.Term) bool {
	number := writtenAs(divisor).Number()
	if number == nil || number.Sign() == 0 {
		return true
	}
	_, ends := new(big.Rat).Inv(number).FloatPrec()
	return !ends
}

// noteDigits is called for the values that become text with all their digits.
func (t *Translator) noteDigits(values ...Value) {
	t.LosesDigits = t.LosesDigits || slices.ContainsFunc(values, func(v Value) bool {
		return v.shape.holds(func(s *Shape) bool { return s.isRounded })
	})
}

// wholeVerb matches the verbs of format() that write all of a number's digits.
var wholeVerb = regexp.MustCompile(`%[^%a-zA-Z.]*[vsqgG]`)
