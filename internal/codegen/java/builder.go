package java

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// IngressArgs.builder().external(true).build()
func (e *emitter) object(class string, x *program.Object) doc {
	if len(x.Fields) == 0 {
		return layout.Text(class, ".builder().build()")
	}
	steps := make([]doc, 0, len(x.Fields)+1)
	for _, field := range x.Fields {
		steps = append(steps, layout.Span(field.Value.Info().Path, e.field(field)))
	}
	builder := chained(class+".builder()", append(steps, layout.Text(".build()")))
	if e.apart[x] {
		return e.builtApart(class, builder)
	}
	return builder
}

func (e *emitter) builtApart(class string, value doc) doc {
	getter := block(layout.Text("public ", class, " get()"), statement("return ", value))
	why := comment("A class of its own keeps this within Java's limits on the size of a method and a class.")
	return layout.Concat(block(layout.Text("new ", e.library("Supplier"), "<", class, ">()"), layout.Concat(why, getter)), layout.Text(".get()"))
}

func (e *emitter) field(field program.Field) doc {
	x, setter := field.Value, methodName(field.Property)
	if isNull(x) {
		return layout.Text("// ", setter, " is null, which Pulumi treats as unset.")
	}
	return around("."+setter, e.argument(x, field.Property))
}

// argument prints x for the overloads of a property's setter.
func (e *emitter) argument(x program.Expr, property *model.Property) doc {
	list, isList := x.(*program.List)
	when, isWhen := x.(*program.When)
	switch isPlain := property.Type.Plain || e.atOnce; {
	case isWhen && isPlain:
		return e.when(when, e.typed, "null")
	case isWhen:
		return e.when(when, e.lifted, "null")
	case !isPlain && !needsCast(x) && e.mayBeUnset(x):
		return e.optional(x)
	case isLifted(x) && isPlain && !isOutput(x):
		return e.plain(x)
	case isLifted(x):
		return e.typed(x)
	case isList && takesVarargs(list):
		return stackedArguments(e.items(list.Items, e.typed))
	case hasMemberSetters(either.Narrow(property.Type)):
		return e.asMember(x)
	}
	return e.typed(x)
}

// enabled ? Output.of(…) : null
func (e *emitter) when(x *program.When, value func(program.Expr) doc, unset string) doc {
	e.path = x.Path
	condition, then, otherwise := e.value(x.If), value(x.Value), layout.Text(unset)
	if next, isWhen := x.Else.(*program.When); isWhen {
		otherwise = e.when(next, value, unset)
	} else if x.Else != nil {
		otherwise = value(x.Else)
	}
	return ternary(condition, code{doc: then}, code{doc: otherwise}).doc
}

// termOf returns the term that is all of x, or nil.
func termOf(x program.Expr) term.Term {
	if reference, isReference := x.(*program.Reference); isReference {
		return reference.Read
	} else if computed, isComputed := x.(*program.Computed); isComputed {
		return computed.Term
	}
	return nil
}

// mayBeUnset reports whether x may be null, and that is known without waiting.
func (e *emitter) mayBeUnset(x program.Expr) bool {
	t := termOf(x)
	return t != nil && (canGiveNull(t) || e.plainSecret(t) != "")
}

func (e *emitter) plainSecret(t term.Term) string {
	if read, isRead := t.(*term.Read); isRead {
		return e.plainSecrets[read.Binding]
	}
	return ""
}

// optional prints x as an Output, or as null where it has no value, so that the SDK's own default applies.
//
//	Fn.optional(name), or key.map(it -> Output.of(it)).orElse(null)
func (e *emitter) optional(x program.Expr) doc {
	e.path = x.Info().Path
	t, slot, function := termOf(x), either.Narrow(x.Info().Slot), e.library("Output")+".of"
	var c code
	switch name := e.plainSecret(t); {
	case name != "":
		c, function = code{doc: layout.Text(name), optional: true}, function+"Secret"
	case member(x).Kind == model.JSONType:
		return around(e.helper("optional"), e.typed(x))
	default:
		c = e.term(t)
	}
	if !c.optional && slot.Kind != model.UnionType {
		return call(e.helper("optional"), c).doc
	} else if !c.optional {
		c = call(e.library("Optional")+".ofNullable", c.pinned())
		c.optional = true
	}
	return e.settled(t.Type().Now(), c, func(value code) code {
		if slot.Kind == model.UnionType {
			return call(withTypes(function, e.typeName(slot)), call(e.library("Either")+side(x), value))
		}
		return passedTo(function, value)
	}).doc
}

// plain prints a value that is lifted, for a setter that takes no Output. Its items may still be outputs.
func (e *emitter) plain(x program.Expr) doc {
	t := member(x)
	if t.Element == nil {
		e.errorf(x.Info().Path, "The Java SDK has no way to send this value as a plain %s.", t)
		return e.untyped(x)
	}
	return around(withTypes(e.helper("castItems"), e.typeName(t)), e.untyped(x))
}

// takesVarargs reports whether the items can go straight to the setter. Generic and untyped ones
// would draw a warning, or be taken for the list itself.
func takesVarargs(x *program.List) bool {
	if x.Slot.Kind != model.ListType || len(x.Items) == 0 || slices.ContainsFunc(x.Items, isNull) || slices.ContainsFunc(x.Items, program.IsRepeated) {
		return false
	}
	element := either.Narrow(x.Slot.Element)
	return element.Element == nil && element.Kind != model.UnionType && element.Kind != model.AnyType
}

// hasMemberSetters reports whether the builder has an overload for each side of an Either.
func hasMemberSetters(t *model.Type) bool {
	return t.Kind == model.UnionType && (t.Members[0].Element == nil || t.Members[0].Kind != t.Members[1].Kind)
}
