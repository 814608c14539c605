package hclfile

import (
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
)

// Convert converts between text, numbers and booleans as Terraform does. It returns v unchanged when no conversion applies.
func Convert(kind model.TypeKind, v *model.Value) *model.Value {
	switch {
	case !v.IsScalar():
	case kind == model.StringType && v.Number() != nil:
		digits, _ := v.Number().FloatPrec()
		return model.NewString(v.Number().FloatString(digits))
	case kind == model.StringType:
		return model.NewString(v.Text)
	case kind == model.NumberType && model.ReadNumber(v.Text).Number() != nil:
		return model.ReadNumber(v.Text)
	case kind == model.BooleanType && v.Is(model.String) && (v.Text == "true" || v.Text == "1"):
		return model.NewBool(true)
	case kind == model.BooleanType && v.Is(model.String) && (v.Text == "false" || v.Text == "0"):
		return model.NewBool(false)
	}
	return v
}

// Number returns a known number in decimal digits.
func Number(v cty.Value) *model.Value {
	// Finding the shortest digits of a 512-bit float is slow.
	if whole, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact {
		return model.NewNumber(strconv.FormatInt(whole, 10))
	}
	if short, _ := v.AsBigFloat().Float64(); v.AsBigFloat().Prec() == parsedPrecision {
		text := strconv.FormatFloat(short, 'f', -1, 64)
		if again, err := cty.ParseNumberVal(text); err == nil && again.AsBigFloat().Cmp(v.AsBigFloat()) == 0 {
			return model.NewNumber(text)
		}
	}
	return model.NewNumber(v.AsBigFloat().Text('f', -1))
}

// parsedPrecision is the number of bits that cty gives a number which it reads.
const parsedPrecision = 512
