package golang

import (
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"testing"
)

func TestQuotedTextEvaluatesToItself(t *testing.T) {
	pieces := []string{"a", " ", "\t", "\n", "\n", "\r", "`", `"`, `\`, "%", "\x00", "\xff", "\uFEFF", "\u2028", "日"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := ""
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		evaluated, err := types.Eval(token.NewFileSet(), nil, token.NoPos, quote(text))
		if err != nil || constant.StringVal(evaluated.Value) != text {
			t.Fatalf("%q is quoted as %s, which gives %v, %v", text, quote(text), evaluated.Value, err)
		}
	}
}
