package equivalence

import (
	"encoding/json"
	"regexp"
	"regexp/syntax"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/judge"
)

func TestEachAllowanceEndsWhereItShould(t *testing.T) {
	withDefault := record{map[string]any{"a": "x"}, schema.ObjectTypeSpec{Properties: map[string]schema.PropertySpec{"b": {Default: true}}}}
	text := schema.TypeSpec{Type: "string"}
	for name, c := range map[string]struct {
		want             any
		allowed, refused string
	}{
		"null":              {map[string]any{"a": nil}, `{}`, `{"a": []}`},
		"an empty list":     {[]any{}, `[]`, `null`},
		"no blocks":         {noBlocks{}, `null`, `[{}]`},
		"a set":             {unordered{"a", "b"}, `["b", "a", "b"]`, `["a", "a"]`},
		"a list":            {[]any{"a", "b"}, `["a", "b"]`, `["b", "a"]`},
		"a default":         {withDefault, `{"a": "x", "b": true}`, `{"a": "x", "b": false}`},
		"a conversion":      {expectedScalar(80.0, text, "port."), `"80"`, `80`},
		"any type":          {expectedScalar(80.0, schema.TypeSpec{}, "port."), `"80"`, `"80.0"`},
		"a policy":          {expectedScalar(`{"a":1,"b":2}`, text, "policy."), `"{\"b\": 2, \"a\": 1}"`, `"{\"a\":\"1\",\"b\":2}"`},
		"JSON that is text": {expectedScalar(`{"a":1}`, text, "user_data."), `"{\"a\":1}"`, `"{\"a\": 1}"`},
		"a file":            {localFile("./a.zip"), `{"path": "a.zip"}`, `"a.zip"`},
		"a time":            {"2020-01-02T03:04:05Z", `"2031-12-30T10:00:00Z"`, `"2031-12-30T10:00:00.5Z"`},
		"other digits":      {"port 80", `"port 80"`, `"port 81"`},
		"a secret":          {hidden{[]any{"a", "b"}}, `{SECRET: ["a", "b"]}`, `[{SECRET: "a"}, "b"]`},
	} {
		for arrived, isAllowed := range map[string]bool{c.allowed: true, c.refused: false} {
			var got any
			arrived = strings.ReplaceAll(arrived, "SECRET", `"`+judge.SignatureKey+`": "`+judge.SecretSignature+`", "value"`)
			if err := json.Unmarshal([]byte(arrived), &got); err != nil {
				t.Fatal(err)
			}
			result := comparison{readsClock: true}
			if result.value(c.want, got, spot{}); (len(result.differences) == 0) != isAllowed {
				t.Errorf("%s: %s gives %q", name, arrived, result.differences)
			}
		}
	}
}

func TestInventedTextMeetsItsPattern(t *testing.T) {
	for _, pattern := range []string{`^[a-z]{2}-[a-z]+-[0-9]+$`, `^subnet-[0-9a-f]{8,17}$`, `^[^@]+@[^@]+\.[^@]+$`, `(?i)^/Groups/[^/]+$`, `^(cron|rate)\(.*\)$`} {
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		if text := matching(parsed); !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("%s does not match %q", pattern, text)
		}
	}
}
