package funcs

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var startsWith, endsWith, strContains = textTest(strings.HasPrefix), textTest(strings.HasSuffix), textTest(strings.Contains)

func textTest(test func(text, part string) bool) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

// slashed returns the regular expression that `replace` finds between slashes.
func slashed(search string) (pattern string, isPattern bool) {
	if len(search) > 1 && search[0] == '/' && search[len(search)-1] == '/' {
		return search[1 : len(search)-1], true
	}
	return "", false
}

var replace = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	if pattern, isPattern := slashed(args[1].AsString()); isPattern {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}, cty.String, cty.String, cty.String)

var base64Encode = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	return cty.StringVal(base64.StdEncoding.EncodeToString([]byte(args[0].AsString()))), nil
}, cty.String)

var base64Decode = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	decoded, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil || !utf8.Valid(decoded) {
		return cty.NilVal, errors.New("the text is not UTF-8 in Base64")
	}
	return cty.StringVal(string(decoded)), nil
}, cty.String)

var urlEncode = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	return cty.StringVal(url.QueryEscape(args[0].AsString())), nil
}, cty.String)

var timeCmp = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	first, firstErr := time.ParseInLocation(time.RFC3339, args[0].AsString(), time.UTC)
	second, secondErr := time.ParseInLocation(time.RFC3339, args[1].AsString(), time.UTC)
	return cty.NumberIntVal(int64(first.Compare(second))), errors.Join(firstErr, secondErr)
}, cty.String, cty.String)
