package java

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// A builder takes a T or an Output<T>, with no Output further inside T. So a value is printed either
// bare or, when some part of it is an output, lifted as a whole. Only Object holds outputs as they are.

// member returns the alternative of x's slot that x is printed as.
func member(x program.Expr) *model.Type {
	node := x.Info()
	if computed, ok := x.(*program.Computed); ok {
		if t := either.MemberFor(node.Slot, asDeclared(computed.Term.Type())); t.Kind != model.AnyType {
			return t
		}
		// Unless the slot is untyped, the value needs a cast.
		return either.Narrow(node.Slot).Alternatives()[0]
	}
	return either.MemberFor(node.Slot, either.TypeOf(x))
}

// isLifted reports whether typed prints x as an Output.
func isLifted(x program.Expr) bool {
	if repeated, ok := x.(*program.Repeated); ok {
		return isLifted(repeated.Item)
	} else if _, ok := x.(*program.Awaited); ok {
		return true
	}
	switch t := member(x); {
	case t.Kind == model.AnyType:
		return false
	case needsCast(x):
		return true
	}
	switch x := x.(type) {
	case *program.List:
		return slices.ContainsFunc(x.Items, isLifted)
	case *program.Map:
		return slices.ContainsFunc(x.Entries, func(entry program.Entry) bool { return isLifted(entry.Value) })
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.Object, *program.Reference,
		*program.Template, *program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local,
		*program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return isOutput(x)
}

// needsCast reports whether the SDK's type for the slot cannot carry x, although its serialiser can.
func needsCast(x program.Expr) bool {
	t := member(x)
	if reference, ok := x.(*program.Reference); ok {
		return t.Kind != model.AnyType && conversion(reference, t) == nil
	}
	if isOversized(x) {
		return true
	}
	if enum, ok := x.(*program.Enum); ok && t.Kind == model.EnumType {
		return !isSendable(enum)
	}
	if computed, ok := x.(*program.Computed); ok && !t.IsUntyped() {
		// Output.ofLeft refuses an Output of null.
		is := computed.Term.Type()
		return either.Key(t) != either.Key(asDeclared(is)) || is.Deferred && is.Nullable && either.Narrow(computed.Slot).Kind == model.UnionType
	}
	return t.Kind == model.JSONType && program.IsDeferred(x)
}

// isOversized reports whether x is a literal for an integer, but more than the SDK's 32 bits hold.
func isOversized(x program.Expr) bool {
	number, isNumber := x.(*program.Number)
	return isNumber && member(x).Kind == model.IntegerType && !either.FitsInteger(number.Text)
}

// isSendable reports whether an enum's member reaches the provider as its value. The runtime refuses
// enums of integers, and SDKs keep only six decimals of a number.
func isSendable(x *program.Enum) bool {
	if x.Definition.Underlying == model.NumberType {
		number, _ := strconv.ParseFloat(x.Member.Value.Text, 64)
		return model.NewNumber(strconv.FormatFloat(number, 'f', 6, 64)).SameScalar(x.Member.Value)
	}
	return x.Definition.Underlying == model.StringType
}

// isOutput reports whether x is an Output itself, rather than a value that may hold some.
func isOutput(x program.Expr) bool {
	switch x := x.(type) {
	case *program.Call:
		return x.IsLateFile()
	case *program.Reference, *program.Template, *program.JSON, *program.Secret, *program.Join, *program.Computed, *program.Awaited:
		return program.IsDeferred(x)
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Map,
		*program.Object, *program.FileText, *program.Local, *program.Source, *program.Repeated, *program.When:
	}
	return false
}

func isNull(x program.Expr) bool {
	_, null := x.(*program.Null)
	computed, isComputed := x.(*program.Computed)
	return null || isComputed && isNullTerm(computed.Term)
}

// mayBeNull reports whether x may be null itself, rather than an Output of null.
func mayBeNull(x program.Expr) bool {
	t := termOf(x)
	return isNull(x) || t != nil && canGiveNull(t)
}

// typed prints x as its slot's type, or as an Output of that if isLifted.
func (e *emitter) typed(x program.Expr) doc {
	if awaited, isAwaited := x.(*program.Awaited); isAwaited {
		return e.awaited(awaited)
	}
	if either.Narrow(x.Info().Slot).Kind != model.UnionType || isNull(x) || needsCast(x) {
		return e.asMember(x)
	}
	class := "Either"
	if isLifted(x) {
		class = "Output"
	}
	return around(e.library(class)+side(x), e.asMember(x))
}

// side returns the method that puts x into its slot's Either.
func side(x program.Expr) string {
	if either.Key(member(x)) == either.Key(either.Narrow(x.Info().Slot).Members[1]) {
		return ".ofRight"
	}
	return ".ofLeft"
}

// lifted prints x as an Output of its slot's type.
func (e *emitter) lifted(x program.Expr) doc {
	if isLifted(x) {
		return e.typed(x)
	}
	return around(e.outputOf(mayBeNull(x)), e.typed(x))
}

// subnets.applyValue(ids -> ids.stream().map(id -> …).toList())
func (e *emitter) awaited(x *program.Awaited) doc {
	e.path = x.Path
	output, parameter, names, leave := e.await(x.Awaits)
	defer leave()
	method, unset, inner := "applyValue", "null", x.Value
	when, isWhen := inner.(*program.When)
	if isWhen {
		inner = when.Value
	}
	if isLifted(inner) {
		method, unset = "apply", e.outputOf(true)+"(null)"
	}
	if isWhen {
		return output.then(method, returning(parameter, names, code{doc: e.when(when, e.typed, unset)})).doc
	}
	return output.then(method, returning(parameter, names, code{doc: e.typed(inner)})).doc
}

// asMember prints x as the alternative of its slot that it fills.
func (e *emitter) asMember(x program.Expr) doc {
	_, isReference := x.(*program.Reference)
	switch t := member(x); {
	case t.Kind == model.AnyType:
		return e.untyped(x)
	case needsCast(x):
		return around(e.helper("cast"), e.untyped(x))
	case t.Kind == model.JSONType && !isReference:
		return e.jsonTree(code{doc: e.untyped(x)}).doc
	default:
		return e.expression(x, t)
	}
}

// untyped prints x as an Object, which may hold outputs at any depth.
func (e *emitter) untyped(x program.Expr) doc { return e.expression(x, model.Any) }

func (e *emitter) expression(x program.Expr, t *model.Type) doc {
	switch x := x.(type) {
	case *program.Null:
		return layout.Text("null")
	case *program.Bool:
		return layout.Text(strconv.FormatBool(x.Value))
	case *program.Number:
		return e.numeral(x.Text, t.Kind == model.IntegerType || x.Type.Kind == model.IntegerType && either.FitsInteger(x.Text), x.Path).doc
	case *program.String:
		return literal(x.Text)
	case *program.Enum:
		return layout.Text(e.enum(x))
	case *program.List:
		_, item := e.elements(t)
		return e.list(x, t, item)
	case *program.Map:
		return e.entries(x, t)
	case *program.Object:
		return e.object(e.typeName(x.Type), x)
	case *program.Reference:
		return e.reference(x, t).doc
	case *program.Template:
		return e.template(x)
	case *program.Call:
		return e.asset(x)
	case *program.JSON:
		return e.jsonText(x)
	case *program.FileText:
		return stacked(e.helper("readFile"), e.items([]program.Expr{x.File}, e.typed))
	case *program.Secret:
		return e.secret(x)
	case *program.Join:
		return layout.Span(x.Items.Info().Path, e.join(x))
	case *program.Computed:
		return e.computed(x).doc
	case *program.Awaited:
		return e.awaited(x)
	case *program.Source:
		return layout.Text(x.Text)
	case *program.Local, *program.Repeated, *program.When:
	}
	panic(program.Unexpected(x))
}

// new FileAsset("a.txt"), or zip.outputPath().applyValue(FileArchive::new)
func (e *emitter) asset(x *program.Call) doc {
	class := e.library(naming.UpperFirst(x.Function))
	if x.IsLateFile() {
		return e.deferredText(x.Argument).then("applyValue", code{doc: layout.Text(class, "::new"), isLambda: true}).doc
	}
	return stacked("new "+class, e.items([]program.Expr{x.Argument}, e.typed))
}

func (e *emitter) computed(x *program.Computed) code {
	e.path = x.Path
	return e.value(x.Term)
}

func (e *emitter) enum(x *program.Enum) string {
	switch text := x.Member.Value.Text; {
	case isSendable(x):
		return e.typeName(x.Type) + "." + enumMember(x.Definition, x.Member)
	case either.FitsInteger(text), x.Definition.Underlying == model.BooleanType:
		return text
	default:
		return double(text)
	}
}

func double(text string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	if value, _ := strconv.ParseFloat(text, 64); value == 0 && strings.ContainsAny(mantissa, "123456789") {
		return "0.0" // javac refuses a literal that rounds to zero
	}
	if strings.ContainsAny(text, ".eE") {
		return text
	}
	return text + ".0"
}
