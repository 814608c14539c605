package excerpt_test

import (
	"strings"
	"testing"

	"formwork/internal/excerpt"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// textOf returns what a range covers, with LF line ends.
func textOf(f *excerpt.File, r excerpt.Range) string {
	var lines []string
	for number := r.Start.Line; number <= r.End.Line; number++ {
		line := []rune(f.Line(number))
		if number == r.End.Line {
			line = line[:r.End.Column-1]
		}
		if number == r.Start.Line {
			line = line[r.Start.Column-1:]
		}
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

func eachLineEnd(text string) []string { return []string{text, strings.ReplaceAll(text, "\n", "\r\n")} }

func positionOf(text, start string) model.Position {
	first, _, _ := strings.Cut(start, "\n")
	return textfile.PositionAt([]byte(text), strings.Index(text, first))
}

const terraform = `resource "aws_vpc" "main" { # why
	name = "日本" # a remark
  tags = { "é x" = var.a, b = 2 }
  ports = [80, local.base+1]
  size    =   max( var.least ,var.most )*2
  text = <<-EOT
    one ${ upper( var.word ) } two
  EOT
  route {
    to = [
      1,
    ]
  }
}
`

func TestARangeIsWhatStartsAtItsPosition(t *testing.T) {
	for _, c := range []struct {
		text     string
		isNative bool
		want     []string
	}{
		{terraform, true, []string{`resource "aws_vpc" "main"`, `"aws_vpc"`, `name = "日本"`, `"é x" = var.a`, "b = 2", "local.base+1", "var.least", "route", "to = [\n      1,\n    ]"}},
		{"a:\n  é: 'x y' # why\n  list: [one two, {k: v}]\n  items:\n    - first one\n    - key: 1\n  text: |\n    hello\n", false,
			[]string{"a", "é: 'x y'", "list: [one two, {k: v}]", "one two", "k: v", "items", "first one", "key: 1", "text: |\n    hello"}},
		{`{"a": {"b c": "x\"y", "d": [1, 22]}}`, false, []string{`"b c": "x\"y"`, `"d": [1, 22]`, "22"}},
		{"not = valid = hcl", true, []string{"valid"}},
	} {
		for _, text := range eachLineEnd(c.text) {
			f := excerpt.Open(text, c.isNative)
			for _, want := range c.want {
				if got := textOf(f, f.RangeAt(positionOf(text, want))); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		}
	}
}

func TestAPartOfFormattedSourceIsFoundAsItIsWritten(t *testing.T) {
	const size = "max(var.least, var.most) * 2"
	for _, text := range eachLineEnd(terraform) {
		f := excerpt.Open(text, true)
		for _, c := range []struct{ at, source, part, want string }{
			{"size", size, "var.most", "var.most"},
			{"size", size, "max(var.least, var.most)", "max( var.least ,var.most )"},
			{"size", "size = " + size, "2", "2"},
			{"local.base", "local.base + 1", "base + 1", "base+1"},
			{"text", "<<-EOT\n    one ${upper(var.word)} two\n  EOT", "upper(var.word)", "upper( var.word )"},
			{"text", "<<-EOT\n    one ${upper(var.word)} two\n  EOT", "one", "one"},
			{"route", "# above\nroute {\n  to = [\n    1,\n  ]\n}", "1", "1"},
			{"b = 2", "something.else", "else", "b = 2"},
		} {
			start := strings.LastIndex(c.source, c.part)
			if got := textOf(f, f.RangeWithin(positionOf(text, c.at), c.source, model.TextRange{Start: start, End: start + len(c.part)})); got != c.want {
				t.Errorf("%s in %s: got %q", c.part, c.source, got)
			}
		}
	}
}

func TestABlockByItselfGivesTheFilesRanges(t *testing.T) {
	for _, text := range eachLineEnd("locals {\n  a = <<EOT\n}\nEOT\n  b = 1\n}\n\n" + strings.Replace(terraform, " # why", "", 1)) {
		whole := excerpt.Open(text, true)
		for _, start := range []string{"resource", "name =", "b = 2", "to = [", "remark"} {
			at := positionOf(text, start)
			if block := whole.Block(at.Line, 1000); block == nil || strings.Contains(block.Text(), "locals") || block.RangeAt(at) != whole.RangeAt(at) {
				t.Errorf("%s: %+v", start, block)
			}
		}
		// The first brace closes nothing, and line 7 is in no block.
		for _, line := range []int{0, 2, 5, 7, 99} {
			if block := whole.Block(line, 1000); block != nil {
				t.Errorf("line %d is in %q", line, block.Text())
			}
		}
	}
}

func TestCommentsLeadToTheBlockBelowThem(t *testing.T) {
	f := excerpt.Open("# one\n/* two */\nlocals {}\n", true)
	if got := textOf(f, f.RangeAt(model.Position{Line: 1, Column: 1})); got != "locals" {
		t.Errorf("got %q", got)
	}
}

func TestAMinifiedFileIsNotLookedInto(t *testing.T) {
	f, at := excerpt.Open(`{"a": [`+strings.Repeat("1, ", 20_000)+"1]}", false), model.Position{Line: 1, Column: 2}
	if got := f.RangeAt(at); !f.IsMinified() || f.Line(1) != "" || got.End != at {
		t.Errorf("got %v", got)
	}
}

func TestAPositionOutsideTheFileStaysAsItIs(t *testing.T) {
	for _, at := range []model.Position{{}, {Line: 1, Column: 99}, {Line: 9, Column: 1}} {
		if got := excerpt.Open("a = 1\n", true).RangeWithin(at, "2", model.TextRange{End: 7}); got != (excerpt.Range{Start: at, End: at}) {
			t.Errorf("%v: %v", at, got)
		}
	}
}
