package library_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"formwork/internal/codegen/library"
)

func TestPickFollowsMentionsInCodeOnly(t *testing.T) {
	helpers := library.Read(fstest.MapFS{"a.ts": {Data: []byte(`import x;

// helper: inner
inner() {}

// helper: member
member() {}

// helper: outer
// Not member.
outer() { x.member("member", ...inner()) }
// end of helpers
}
`)}}, "*.ts")
	want := []string{"inner() {}", "// Not member.\nouter() { x.member(\"member\", ...inner()) }"}
	if got := helpers.Pick([]string{"outer", "outer"}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
