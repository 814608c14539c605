package model

import (
	"cmp"
	"errors"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"formwork/internal/lazy"
)

// Bounds that keep exact arithmetic quick. Both lie beyond what a double can hold.
const (
	maxNumberLength = 400
	maxExponent     = 400
)

var decimalNumber = regexp.MustCompile(`^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE]([+-]?[0-9]+))?$`)

// The errors of ParseNumber.
var (
	ErrNotANumber     = errors.New("not a number")
	ErrNumberTooLarge = errors.New("number has too many digits")
)

// ParseNumber returns the exact value of a number written as JSON writes them.
func ParseNumber(text string) (*big.Rat, error) {
	if len(text) > maxNumberLength {
		return nil, ErrNumberTooLarge
	}
	// Rules compare numbers on every key, and most are small and whole.
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(whole, 10) == text {
		return new(big.Rat).SetInt64(whole), nil
	}
	match := decimalNumber.FindStringSubmatch(text)
	if match == nil {
		return nil, ErrNotANumber
	}
	if match[1] != "" {
		if exponent, err := strconv.Atoi(match[1]); err != nil || max(exponent, -exponent) > maxExponent {
			return nil, ErrNumberTooLarge
		}
	}
	number, _ := new(big.Rat).SetString(text)
	return number, nil
}

// looseNumber has a sign, the whole part without leading zeros, the fraction and the exponent.
var looseNumber = lazy.Regexp(`^(?:\+|(-))?0*([0-9]*)(?:\.([0-9]*))?([eE][+-]?[0-9]+)?$`)

// ReadNumber spells a number as JSON does, also one that only Terraform takes, such as ".5", "5.", "+5" or "007".
// Text that is no number stays as it is.
func ReadNumber(text string) *Value {
	match := looseNumber().FindStringSubmatch(text)
	if match == nil || !strings.ContainsAny(strings.TrimSuffix(text, match[4]), "0123456789") {
		return NewNumber(text)
	}
	return NewNumber(match[1] + cmp.Or(match[2], "0") + strings.TrimSuffix("."+match[3], ".") + match[4])
}

// IsInteger reports whether v is a whole number, however it is written.
func (v *Value) IsInteger() bool {
	number := v.Number()
	return number != nil && number.IsInt()
}

// Number returns the exact value of v, or nil when v is not a usable number.
func (v *Value) Number() *big.Rat {
	if !v.Is(Number) {
		return nil
	}
	number, _ := ParseNumber(v.Text)
	return number
}

// AsDouble returns a number's text after a trip through a double, and whether that is the same
// number. The text is empty for a number that is too large for a double.
func AsDouble(text string) (arrives string, same bool) {
	double, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return "", false
	}
	return strconv.FormatFloat(double, 'f', -1, 64), NewNumber(strconv.FormatFloat(double, 'g', -1, 64)).SameScalar(NewNumber(text))
}
