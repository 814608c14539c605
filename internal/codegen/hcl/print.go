package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/codegen/source"
)

const indent = "  "

func printMember(w *source.Writer, m *member) {
	within(w, m, func() {
		w.Comment("#", m.comment)
		switch {
		case m.leftOut:
			scratch := source.NewWriter(indent)
			printMember(scratch, &member{name: m.name, value: m.value})
			w.Comment("#", strings.TrimSpace(string(hclwrite.Format([]byte(scratch.File("").Text)))))
		case m.value != nil:
			if m.name != "" && formOf(m.value) != nestedBlock {
				w.Write(m.name, " = ")
			}
			printValue(w, m.value)
			w.Line()
		}
	})
}

// within records the lines of a member that was made from the project.
func within(w *source.Writer, m *member, body func()) {
	if m.path == nil {
		body()
		return
	}
	w.Span(m.path, body)
}

func printValue(w *source.Writer, value syntax) {
	switch value := value.(type) {
	case code:
		w.Write(string(value))
	case keptBlocks:
		w.Write(string(value))
	case invocation:
		w.Write(value.start)
		printValue(w, value.last)
		if endsInHeredoc(value.last) {
			w.Line()
		}
		w.Write(")")
	case text:
		w.Write(value.spell(w.Indentation()))
	case tuple:
		printTuple(w, value)
	case *object:
		printObject(w, value)
	case *block:
		printBlock(w, value)
	case blocks:
		for i, repeated := range value {
			if i > 0 {
				w.Line()
				w.Line()
			}
			within(w, repeated, func() { printValue(w, repeated.value) })
		}
	}
}

func render(value syntax) string {
	w := source.NewWriter(indent)
	printValue(w, value)
	return w.File("").Text
}

func printTuple(w *source.Writer, items tuple) {
	if items.fitsOneLine() {
		w.Write("[")
		for i, item := range items {
			if i > 0 {
				w.Write(", ")
			}
			within(w, item, func() { printValue(w, item.value) })
		}
		w.Write("]")
		return
	}
	w.Block("[", "]", func() {
		for i, item := range items {
			within(w, item, func() { printValue(w, item.value) })
			if endsInHeredoc(item.value) {
				w.Line()
				if i == len(items)-1 {
					return
				}
			}
			w.Line(",")
		}
	})
}

func printObject(w *source.Writer, o *object) {
	if len(o.members) == 0 {
		w.Write("{}")
		return
	}
	w.Block("{", "}", func() {
		for _, m := range o.members {
			printMember(w, m)
		}
	})
}

func printBlock(w *source.Writer, b *block) {
	if len(b.members) == 0 {
		w.Write(b.header, " {}")
		return
	}
	w.Block(b.header+" {", "}", func() { printMembers(w, b.members) })
}

// printMembers writes the one-line arguments together, then each longer one and each block set apart.
func printMembers(w *source.Writer, members []*member) {
	members = slices.Clone(members)
	slices.SortStableFunc(members, func(a, b *member) int { return a.rank() - b.rank() })
	for i, m := range members {
		if i > 0 && (formOf(m.value) != oneLine || members[i-1].endsGroup || m.rank() != members[i-1].rank()) {
			w.Line()
		}
		printMember(w, m)
	}
}
