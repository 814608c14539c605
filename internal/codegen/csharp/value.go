package csharp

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

// slotKind says how the SDK declares the slot that a value goes in, which its schema type alone does not.
type slotKind int

const (
	asProperty  slotKind = iota // InputList<T>, InputMap<T> or Input<T>; when plain, List<T>, Dictionary<string, T> or T
	asItem                      // Input<T>, where collections in T are immutable
	asPlainItem                 // as a property, except that plain collections are immutable
	asObject                    // object, which may hold outputs at any depth
	asOutput                    // object?, as all of a stack's output
	asJSON                      // object, on its way through System.Text.Json
)

func (p slotKind) isUntyped() bool { return p >= asObject }

// objectType is the type of an untyped place. Only JSON keeps a null.
func (p slotKind) objectType() string {
	if p == asJSON {
		return "object?"
	}
	return "object"
}

func (e *emitter) value(x program.Expr, at slotKind) code {
	if computed, ok := x.(*program.Computed); ok && at == asOutput {
		return e.untyped(computed.Term)
	} else if at == asOutput {
		at = asObject
	}
	if at.isUntyped() {
		return e.expression(x, model.Any, at)
	}
	slot := either.Narrow(e.slot(x))
	member := either.MemberFor(slot, either.TypeOf(x))
	if reference, ok := x.(*program.Reference); ok && slot.Kind == model.UnionType && member.Kind == model.AnyType && either.SourceType(reference).Kind == model.UnionType {
		member = slot // which member it is shows only at deployment
	}
	switch {
	case e.slot(x).Kind != model.UnionType:
		return e.alternative(x, member, at)
	case !slot.Plain || at == asItem:
		return e.alternative(x, member, asItem)
	case !member.Plain && member.Element == nil:
		// C# applies one implicit conversion, and this takes two: to the Input, then to the Union.
		return call("("+e.inputType(member)+")", e.alternative(x, member, asPlainItem))
	}
	return e.alternative(x, member, asPlainItem)
}

// slot is the type that the SDK declares for the place of x.
func (e *emitter) slot(x program.Expr) *model.Type {
	if e.takesNoOutputs {
		return plain(x.Info().Slot)
	}
	return x.Info().Slot
}

func plain(t *model.Type) *model.Type {
	copied := *t
	copied.Plain, copied.Members = true, nil
	if t.Element != nil {
		copied.Element = plain(t.Element)
	}
	for _, member := range t.Members {
		copied.Members = append(copied.Members, plain(member))
	}
	return &copied
}

// alternative prints x as the member of its slot that takes it.
func (e *emitter) alternative(x program.Expr, member *model.Type, at slotKind) code {
	switch member.Kind {
	case model.AnyType:
		return e.expression(x, member, asObject)
	case model.JSONType:
		return e.json(x)
	}
	return e.expression(x, member, at)
}

// spanned is value, with the lines recorded as those of x.
func (e *emitter) spanned(x program.Expr, at slotKind) code { return e.value(x, at).at(x.Info().Path) }

func (e *emitter) expression(x program.Expr, t *model.Type, at slotKind) code {
	switch x := x.(type) {
	case *program.Null:
		return e.null(x, t, at)
	case *program.Bool:
		return text(strconv.FormatBool(x.Value))
	case *program.Number:
		return e.number(x, t)
	case *program.String:
		return literal([]piece{{text: x.Text}})
	case *program.Enum:
		return text(e.bareType(x.Type), ".", enumMember(x.Definition, x.Member))
	case *program.List:
		return e.list(x, t, at)
	case *program.Map:
		return e.dictionary(x, t, at)
	case *program.Object:
		return e.object("new "+e.objectClass(x), x)
	case *program.Reference:
		return e.reference(x, t, at)
	case *program.Template:
		return e.template(x, at)
	case *program.Call:
		return e.asset(x, t)
	case *program.JSON:
		return e.document(x)
	case *program.FileText:
		return e.fileText(x)
	case *program.Secret:
		return e.secret(x)
	case *program.Join:
		return e.join(x)
	case *program.Source:
		return text(x.Text)
	case *program.Computed:
		return e.computed(x, t, at)
	case *program.Local, *program.Repeated, *program.When, *program.Awaited:
	}
	panic(program.Unexpected(x))
}

// new FileArchive("app.zip"), or zip.Apply(path => (Archive)new FileArchive(path))
func (e *emitter) asset(x *program.Call, t *model.Type) code {
	creation := "new " + naming.UpperFirst(x.Function)
	if files, ok := x.Argument.(*program.Map); ok {
		e.use(genericNamespace)
		return call(creation, e.entries("new Dictionary<string, AssetOrArchive>", files, asPlainItem))
	} else if !program.IsDeferred(x.Argument) {
		return call(creation, e.spanned(x.Argument, asPlainItem))
	}
	made := func(argument code) code { return cast(e.bareType(t), call(creation, argument)) }
	if computed, ok := x.Argument.(*program.Computed); ok {
		return e.changed(computed.Term, made).at(computed.Path)
	}
	argument := text(parameter)
	if mayBeAbsent(x.Argument) {
		argument = argument.forgiven()
	}
	return e.spanned(x.Argument, asItem).method("Apply", lambda(parameter, made(argument)))
}

func (e *emitter) null(x *program.Null, t *model.Type, at slotKind) code {
	switch {
	case at == asJSON:
		return text("null")
	case at == asObject:
		return text("null!")
	case isStruct(e.slot(x)):
		e.errorf(x.Path, "The .NET SDK cannot hold null in a list of %s. Remove this item.", e.slot(x))
		return text("null")
	}
	return cast(e.bareType(t), text("null!"))
}

func (e *emitter) number(x *program.Number, t *model.Type) code {
	if t.Kind == model.IntegerType && !either.FitsInteger(x.Text) {
		e.errorf(x.Path, "The .NET SDK holds this in 32 bits, so it must be between -2147483648 and 2147483647.")
		return text(x.Text)
	}
	return numeral(x.Text, x.Type.Kind == model.IntegerType)
}

// numeral is a double, unless it may be an int and fits one.
func numeral(digits string, mayBeInt bool) code {
	if (!mayBeInt || !either.FitsInteger(digits)) && !strings.ContainsAny(digits, ".eE") {
		digits += ".0"
	}
	if strings.HasPrefix(digits, "-") {
		return text(digits).ranked(unary)
	}
	return text(digits)
}

// new Inputs.IngressArgs { External = true, … }
func (e *emitter) object(creation string, x *program.Object) code {
	rows := make([]layout.Doc, len(x.Fields))
	for i, field := range x.Fields {
		rows[i] = layout.Span(field.Value.Info().Path, e.field(field))
	}
	return initializer(creation, rows)
}

func (e *emitter) field(field program.Field) layout.Doc {
	name := propertyName(field.Property)
	if _, isNull := field.Value.(*program.Null); isNull {
		return layout.Text("// ", name, " is null, which Pulumi treats as unset.")
	}
	defer func(outer bool) { e.inSecretField = outer }(e.inSecretField)
	e.inSecretField = field.Property.Secret
	return line(name+" = ", e.input(field.Value), ",")
}

// initializer prints the creation of an object or collection, and then its rows in braces.
func initializer(creation string, rows []layout.Doc) code {
	switch {
	case len(rows) > 0:
		return code{head: braces(layout.Text(creation), rows), hugs: true}
	case strings.HasSuffix(creation, "]"):
		return text(creation, " { }")
	}
	return text(strings.TrimSuffix(creation, "()"), "()")
}

// Output.Format($"https://{web.Name}/")
func (e *emitter) template(x *program.Template, at slotKind) code {
	if only, ok := x.Parts[0].(*program.Reference); ok && len(x.Parts) == 1 && either.SourceType(only).Kind == model.StringType {
		return e.reference(only, x.Type, at)
	}
	pieces := make([]piece, len(x.Parts))
	for i, part := range x.Parts {
		switch part := part.(type) {
		case *program.String:
			pieces[i] = piece{text: part.Text}
		case *program.Reference:
			pieces[i] = inHole(e.hole(part))
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	switch {
	case program.IsDeferred(x):
		return call("Output.Format", literal(pieces))
	case slices.ContainsFunc(x.Parts, isNumberReference):
		// Otherwise the machine's culture picks the decimal separator and the minus sign.
		e.use(systemNamespace)
		return call("FormattableString.Invariant", literal(pieces))
	}
	return literal(pieces)
}

func isNumberReference(x program.Part) bool {
	reference, ok := x.(*program.Reference)
	return ok && (reference.From.Kind == model.IntegerType || reference.From.Kind == model.NumberType)
}
