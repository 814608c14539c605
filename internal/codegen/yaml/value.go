package yaml

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// position is what a value follows on its first line. Every value ends its last line.
type position int

const (
	afterKey position = iota
	afterDash
)

// maxImplicitKey is the longest key that YAML allows without a `?` before it.
const maxImplicitKey = 1024

// key writes a key and its colon.
func (w *printer) key(key string) {
	w.breaksCLI = w.breaksCLI || key == "<<" || startsLinesWithTab(key)
	spelled := quote(key)
	if len(spelled) >= maxImplicitKey {
		w.Line("? ", spelled)
		spelled = ""
	}
	w.Write(spelled, ":")
}

func startsLinesWithTab(text string) bool {
	return strings.HasPrefix(text, "\t") && strings.Contains(text, "\n")
}

func (w *printer) entry(key string, value program.Expr) {
	w.Span(value.Info().Path, func() {
		w.key(key)
		w.value(value, afterKey)
	})
}

func (w *printer) value(e program.Expr, at position) {
	if !checkerRefuses(e) {
		w.bare(e, at)
		return
	}
	// The only item of a list is that item, and the checker does not look inside this function.
	w.nested(at, func() {
		w.Block("fn::singleOrNone: # leaves the value as it is, but gets it past the type checker", "", func() {
			w.Write("-")
			w.bare(e, afterDash)
		})
	})
}

// checkerRefuses reports a right value that the runtime's type checker takes for a wrong one:
// anything in a place for JSON, and an enum output in a place that has a type.
func checkerRefuses(e program.Expr) bool {
	slot := e.Info().Slot
	switch e := e.(type) {
	case *program.Null, *program.Source:
		return false
	case *program.Local:
		return checkerRefuses(e.Value)
	case *program.Reference:
		if holds(e.From, model.EnumType) {
			return slot.Kind != model.AnyType
		}
		return e.From.Kind != model.AnyType && holds(slot, model.JSONType)
	case *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Map, *program.Object,
		*program.Template, *program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return slot.Kind == model.JSONType || slot.Kind == model.UnionType && e.Info().Type.Element == model.Any && holds(slot, model.JSONType)
}

// holds reports whether t is of a kind, or is a union or collection of it.
func holds(t *model.Type, kind model.TypeKind) bool {
	return t.Kind == kind || t.Element != nil && holds(t.Element, kind) ||
		slices.ContainsFunc(t.Members, func(member *model.Type) bool { return holds(member, kind) })
}

func (w *printer) bare(e program.Expr, at position) {
	switch e := e.(type) {
	case *program.Null:
		w.Line(" null")
	case *program.Bool:
		w.Line(" ", strconv.FormatBool(e.Value))
	case *program.Number:
		w.Line(" ", e.Text)
	case *program.String:
		w.text(escapeDollars(e.Text))
	case *program.Enum:
		w.enum(e.Member.Value)
	case *program.Reference:
		w.text(w.reference(e))
	case *program.Template:
		w.template(e, at)
	case *program.List:
		w.list(e, at)
	case *program.Map:
		w.mapping(e.Entries, at)
	case *program.Object:
		entries := make([]program.Entry, len(e.Fields))
		for i, field := range e.Fields {
			entries[i] = program.Entry{Key: field.Property.Name, Value: field.Value}
		}
		w.mapping(entries, at)
	case *program.Call:
		w.nested(at, func() { w.entry("fn::"+model.NameInYAML(e.Function), e.Argument) })
	case *program.JSON:
		w.nested(at, func() { w.entry("fn::toJSON", e.Document) })
	case *program.FileText:
		w.nested(at, func() { w.entry("fn::readFile", e.File) })
	case *program.Secret:
		w.nested(at, func() { w.entry("fn::secret", e.Text) })
	case *program.Join:
		w.join(e, at)
	case *program.Local:
		w.local(e, at)
	case *program.Source:
		w.source(e.Path, e.Text, at)
	case *program.Computed, *program.Repeated, *program.When, *program.Awaited: // only a programming language has these
		panic(program.Unexpected(e))
	}
}

func (w *printer) join(join *program.Join, at position) {
	w.nested(at, func() {
		w.Block("fn::join:", "", func() {
			w.Write("-")
			w.text(escapeDollars(join.Separator))
			w.Write("-")
			w.value(join.Items, afterDash)
		})
	})
}

// local writes the value instead of the name where the type checker needs help with a part of it.
func (w *printer) local(local *program.Local, at position) {
	needsHelp := false
	program.Walk(local.Value, func(e program.Expr) { needsHelp = needsHelp || e != local.Value && checkerRefuses(e) })
	if needsHelp {
		w.bare(local.Value, at)
	} else {
		w.text(w.path(local.Path, local.Target))
	}
}

func (w *printer) text(text string) {
	w.breaksCLI = w.breaksCLI || startsLinesWithTab(text)
	header, lines, ok := literalBlock(text)
	if !ok {
		w.Line(" ", quote(text))
		return
	}
	w.Block(" "+header, "", func() { w.lines(lines) })
}

func (w *printer) lines(lines []string) {
	for _, line := range lines {
		w.Line(line)
	}
}

func (w *printer) enum(member *model.Value) {
	if member.Kind == model.String {
		w.text(escapeDollars(member.Text))
		return
	}
	w.Line(" ", member.Text)
}

// nested writes a collection below its key, or starting beside its dash.
func (w *printer) nested(at position, body func()) {
	if at == afterDash {
		w.Write(" ")
	} else {
		w.Line()
	}
	w.Indented(body)
}

func (w *printer) list(list *program.List, at position) {
	if len(list.Items) == 0 {
		w.Line(" []")
		return
	}
	w.nested(at, func() {
		for _, item := range list.Items {
			w.Span(item.Info().Path, func() {
				w.Write("-")
				w.value(item, afterDash)
			})
		}
	})
}

func (w *printer) mapping(entries []program.Entry, at position) {
	if len(entries) == 0 {
		w.Line(" {}")
		return
	}
	w.nested(at, func() {
		for _, entry := range entries {
			if readsAsCall(entry.Key, len(entries) == 1) {
				w.errorf(entry.Value.Info().Path, "Pulumi YAML reads the key %q as a function. Rename it or choose another language.", entry.Key)
			}
			w.entry(escapeDollars(entry.Key), entry.Value)
		}
	})
}
