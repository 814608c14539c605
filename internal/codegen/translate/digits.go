package translate

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/lazy"
)

// FewerDigits is the warning for text that is made of a quotient whose digits may not end.
const FewerDigits = "If this division leaves an endless fraction, Terraform writes about 150 digits of it into the text, and the program about 15. " +
	`Round it, as floor() and format("%.2f", …) do.`

// mayNotEnd reports whether a division can give a decimal fraction with no end.
func mayNotEnd(dividend, divisor term.Term) bool {
	below := constantOf(divisor)
	if below == nil || below.Sign() == 0 {
		return true
	}
	_, ends := new(big.Rat).Quo(cmp.Or(constantOf(dividend), big.NewRat(1, 1)), below).FloatPrec()
	return !ends
}

// constantOf returns the value of a written number or of a product of those, as in 1024 * 1024. It is nil for any other term.
func constantOf(of term.Term) *big.Rat {
	if converted, isConverted := of.(*term.Convert); isConverted {
		return constantOf(converted.Of)
	} else if product, isOperation := of.(*term.Operation); isOperation && product.Operator == term.Times {
		if left, right := constantOf(product.Operands[0]), constantOf(product.Operands[1]); left != nil && right != nil {
			return new(big.Rat).Mul(left, right)
		}
	}
	return writtenAs(of).Number()
}

// noteDigits is called for the values that become text with all their digits.
func (t *Translator) noteDigits(values ...Value) {
	t.losesDigits = t.losesDigits || slices.ContainsFunc(values, holdsRounded)
}

func holdsRounded(v Value) bool { return v.shape.holds(func(s *Shape) bool { return s.isRounded }) }

// LosesDigits reports whether what was translated since the last TakeProblem deserves the warning FewerDigits.
func (t *Translator) LosesDigits() bool { return t.losesDigits }

// verbOfFormat matches a verb of format(), with the position of its argument if it names one.
var verbOfFormat = lazy.Regexp(`%%|%[^%a-zA-Z\[]*(\[\d+\])?[a-zA-Z]`)

// noteFormatted is noteDigits for the arguments of format(). A verb such as %.2f writes only some of the digits.
func (t *Translator) noteFormatted(pattern term.Term, arguments []Value) {
	written, isWritten := pattern.(*term.String)
	if !isWritten {
		t.noteDigits(arguments...)
		return
	}
	next := 0
	for _, verb := range verbOfFormat().FindAllStringSubmatch(written.Text, -1) {
		if verb[0] == "%%" {
			continue
		} else if position, err := strconv.Atoi(strings.Trim(verb[1], "[]")); err == nil {
			next = max(position-1, 0)
		}
		if next < len(arguments) && strings.ContainsAny(verb[0], "vsqgG") && !strings.Contains(verb[0], ".") {
			t.noteDigits(arguments[next])
		}
		next++
	}
}
