package term

import (
	"fmt"
	"strconv"
	"strings"
)

var kindNames = map[Kind]string{
	DynamicKind: "any", TextKind: "text", IntegerKind: "integer", NumberKind: "number", BooleanKind: "boolean", ListKind: "list", MapKind: "map",
}

// String spells the type as the signatures in Functions do.
func (t *Type) String() string {
	name := kindNames[t.Kind]
	switch t.Kind {
	case ListKind, MapKind:
		name += "<" + t.Element.String() + ">"
	case RecordKind:
		name = t.Record.Name
	case SDKKind:
		name = t.Declared.String()
	case ResourceKind:
		name = t.Schema.Name()
	case ComponentKind:
		name = t.Component.Name
	}
	if t.Nullable {
		name = "nullable " + name
	}
	if t.Deferred {
		return "output<" + name + ">"
	}
	return name
}

// Format spells a term on one line, in no particular language, for tests and for reading.
func Format(t Term) string {
	var parts []string
	for _, child := range Children(t) {
		parts = append(parts, Format(child))
	}
	all := strings.Join(parts, ", ")
	switch t := t.(type) {
	case *Null, *Bool, *Numeral, *String, *Pattern, *Read:
		return formatLeaf(t)
	case *List:
		return "[" + all + "]"
	case *Output:
		return all + "." + t.Property.Name
	case *Field:
		return all + "." + t.Property.Name
	case *Member:
		return all + "." + t.Field.Name
	case *Export:
		return all + "." + t.Output.Name
	case *Index:
		return parts[0] + "[" + parts[1] + "]"
	case *Operation:
		return "(" + strings.Join(append([]string{parts[0], string(t.Operator)}, parts[1:]...), " ") + ")"
	case *Conditional:
		return "(" + parts[0] + " ? " + parts[1] + " : " + parts[2] + ")"
	case *Call:
		return t.Function + "(" + all + ")"
	case *Convert:
		return "as<" + t.Type().String() + ">(" + all + ")"
	case *Loop:
		return "for(" + t.String() + ": " + strings.Join(parts[len(t.Terms()):], " => ") + ")"
	case *Apply:
		for i, await := range t.Awaits {
			parts[i] = await.Binding.Name + " = " + parts[i]
		}
		return "apply(" + strings.Join(parts, ", ") + ")"
	case *Map, *Construct, *Template, *StackOutput, *Try, *Can, *All, *Secret, *Unsecret:
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", t), "*term.")) + "(" + all + ")"
}

func formatLeaf(t Term) string {
	if truth, isTruth := t.(*Bool); isTruth {
		return strconv.FormatBool(truth.Value)
	} else if number, isNumber := t.(*Numeral); isNumber {
		return number.Text
	} else if text, isText := t.(*String); isText {
		return strconv.Quote(text.Text)
	} else if pattern, isPattern := t.(*Pattern); isPattern {
		return "/" + pattern.Syntax.String() + "/"
	} else if read, isRead := t.(*Read); isRead {
		return read.Binding.Name
	}
	return "null"
}

// String spells what the loop binds and goes over, as Format does.
func (e *Each) String() string {
	var words []string
	for _, binding := range []*Binding{e.Key, e.Value} {
		if binding != nil {
			words = append(words, binding.Name)
		}
	}
	for i, part := range []Term{e.Count, e.Over, e.If} {
		if part != nil {
			words = append(words, []string{"below", "in", "if"}[i], Format(part))
		}
	}
	return strings.Join(words, " ")
}
