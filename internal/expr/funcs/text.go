package funcs

import (
	"encoding/base64"
	"errors"
	"net/url"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var endsWith, strContains = textTest("suffix", strings.HasSuffix), textTest("substring", strings.Contains)

// startsWith can answer for a template whose start is known.
var startsWith = define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
	start, prefix := args[0].Range().StringPrefix(), args[1].AsString()
	if !args[0].IsKnown() && len(start) < len(prefix) {
		return cty.UnknownVal(cty.Bool), nil
	}
	return cty.BoolVal(strings.HasPrefix(start, prefix)), nil
}, function.Parameter{Name: "string", Type: cty.String, AllowUnknown: true}, text("prefix"))

func textTest(part string, test func(text, part string) bool) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, text("string"), text(part))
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
}, text("string"), text("search"), text("replacement"))

// rewrite makes a function from text to text.
func rewrite(parameter string, change func(string) (string, error)) function.Function {
	return define(cty.String, func(args []cty.Value) (cty.Value, error) {
		changed, err := change(args[0].AsString())
		return cty.StringVal(changed), err
	}, text(parameter))
}

func sure(change func(string) string) func(string) (string, error) {
	return func(s string) (string, error) { return change(s), nil }
}

var (
	baseName     = rewrite("path", sure(path.Base))
	dirName      = rewrite("path", sure(path.Dir))
	urlEncode    = rewrite("string", sure(url.QueryEscape))
	urlDecode    = rewrite("string", url.QueryUnescape)
	base64Decode = rewrite("string", func(s string) (string, error) {
		decoded, err := base64.StdEncoding.DecodeString(s)
		if err != nil || !utf8.Valid(decoded) {
			return "", errors.New("the text is not UTF-8 in Base64")
		}
		return string(decoded), nil
	})
)

var timeCmp = define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	first, firstErr := time.ParseInLocation(time.RFC3339, args[0].AsString(), time.UTC)
	second, secondErr := time.ParseInLocation(time.RFC3339, args[1].AsString(), time.UTC)
	for i, err := range []error{firstErr, secondErr} {
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "%q is not a time such as \"2030-01-31T12:00:00Z\"", args[i].AsString())
		}
	}
	return cty.NumberIntVal(int64(first.Compare(second))), nil
}, text("timestamp_a"), text("timestamp_b"))
