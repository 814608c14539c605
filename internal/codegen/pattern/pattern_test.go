package pattern

import (
	"regexp/syntax"
	"testing"
)

func parse(t *testing.T, source string) *syntax.Regexp {
	t.Helper()
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	return re
}

func TestSpell(t *testing.T) {
	for _, test := range []struct {
		source  string
		dialect Dialect
		want    string
	}{
		{`^[a-z0-9-]{3,24}$`, Go, `^[a-z0-9-]{3,24}$`},
		{`^[a-z0-9-]{3,24}$`, JavaScript, `^[a-z0-9-]{3,24}$`},
		{`^[a-z0-9-]{3,24}$`, Python, `^[a-z0-9-]{3,24}\Z`},
		{`^[a-z0-9-]{3,24}$`, DotNet, `^[a-z0-9-]{3,24}\z`},
		{`^[a-z0-9-]{3,24}$`, Java, `^[a-z0-9-]{3,24}\z`},
		{`^(prod|preview|dev|development)$`, Go, `^(prod|preview|dev|development)$`},
		{`[a-zA-Z0-9./_-]+?`, Python, `[a-zA-Z0-9./_-]+?`},
		{`[ -~]`, Java, `[ -~]`},
		{`(?P<major>\d+)\.\w`, Java, `(\d+)\.\w`},
		{`(?P<major>\d+)\.\w`, Python, `([0-9]+)\.[a-zA-Z0-9_]`},
		{`a/.\s`, JavaScript, `a\/[^\n][\t\n\f\r ]`},
		{`(?i)ok`, Python, `[oO][kK\u212A]`},
		{`(a*)?b`, JavaScript, `(?:(a*)|)b`},
		{`^arn:([^:]+):(.*)$`, DotNet, `^arn:([^:]+):(.*)\z`},
		{`[^a]`, DotNet, `[^a\uD800-\uDFFF]|[\uD800-\uDBFF][\uDC00-\uDFFF]`},
		{`😀+`, DotNet, `(?:\uD83D\uDE00)+`},
		{`x*`, Java, `(?![\uDC00-\uDFFF])x*`},
		{``, JavaScript, `(?:)`},
	} {
		if got := Spell(parse(t, test.source), test.dialect); got != test.want {
			t.Errorf("%s in dialect %d is %s, want %s", test.source, test.dialect, got, test.want)
		}
	}
}

func TestUnportable(t *testing.T) {
	for source, want := range map[string]bool{
		`^(\d+\.){3}(\d+)$`: false, `(.*)?`: false, `(a|b)+`: false, `(a*)*`: true, `x(?:|a)+`: true, `(?:(a)|b)+`: true,
	} {
		if reason := Unportable(parse(t, source)); (reason != "") != want {
			t.Errorf("%s: got %q, want a reason: %v", source, reason, want)
		}
	}
}
