package golang

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/term"
)

// term prints a value of its type as goType spells it.
func (p *printer) term(t term.Term) code {
	switch t := t.(type) {
	case *term.Null:
		return code{text: "nil", isLoose: true, isConstant: true}
	case *term.Bool:
		return code{text: strconv.FormatBool(t.Value), isConstant: true}
	case *term.Numeral:
		return numeral(t)
	case *term.String:
		return text(t.Text)
	case *term.Pattern:
		return called(p.standard("regexp")+".MustCompile", quote(pattern.Spell(t.Syntax, pattern.Go)))
	case *term.List, *term.Map, *term.Loop:
		return p.filled(t, p.values(t.Type()))
	case *term.Construct:
		return p.construct(t)
	case *term.Template:
		return p.interpolation(t)
	case *term.Read:
		return p.variableOf(t.Binding)
	case *term.Output, *term.StackOutput:
		return p.fromSDK(t)
	case *term.Export:
		return code{text: p.selected(t.Of) + "." + p.names[t.Output]}
	case *term.Field:
		return p.field(t)
	case *term.Member:
		return code{text: p.selected(t.Of) + "." + p.record(t.Of.Type().Record).fields[t.Field.Name]}
	case *term.Index:
		return p.index(t)
	case *term.Operation:
		return p.operation(t)
	case *term.Conditional:
		return p.chosen(t, p.valueForm(t.Type()))
	case *term.Call:
		return p.functionCall(t)
	case *term.Convert:
		return p.cast(t)
	case *term.Try:
		return p.try(t)
	case *term.Can:
		return p.can(t)
	case *term.Apply:
		return p.apply(t)
	case *term.All:
		return p.all(t)
	case *term.Secret:
		return p.secret(t)
	case *term.Unsecret:
		return p.asserted(call("pulumi.Unsecret", p.someOutput(t.Of)), t.Type())
	}
	panic(fmt.Sprintf("unexpected %T", t))
}

func (p *printer) variableOf(binding *term.Binding) code {
	if p.isPointedAt[binding] {
		return dereferenced(code{text: p.names[binding]})
	}
	return code{text: p.names[binding], isLoose: p.keepsSDKType[binding]}
}

// exact prints a term for a place where Go infers the type from it.
func (p *printer) exact(t term.Term) code { return p.tightened(p.term(t), t.Type()) }

func (p *printer) tightened(c code, t *term.Type) code {
	switch {
	case !c.isLoose:
		return c
	case t.Kind == term.NumberKind && isDigits(strings.TrimPrefix(c.text, "-")):
		return code{text: c.text + ".0", level: c.level, isConstant: true}
	case p.isPointer(t) && !t.Deferred:
		return called("("+p.goType(t)+")", c.text)
	}
	return called(p.goType(t), c.text)
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func numeral(t *term.Numeral) code {
	c := code{text: numberLiteral(t.Text), isConstant: true, isLoose: t.Type().Kind == term.NumberKind && !strings.ContainsAny(t.Text, ".eE")}
	if strings.HasPrefix(c.text, "-") {
		c.level = unary
	}
	return c
}

func text(content string) code {
	c := code{text: quote(content), isConstant: true}
	if strings.HasPrefix(c.text, `"`) && strings.Contains(c.text, "\n") {
		c.level = sum
	}
	return c
}

// Rule{Port: 80}
func (p *printer) construct(t *term.Construct) code {
	record := t.Type().Record
	var fields []string
	for i, value := range t.Values {
		if name := record.Fields[i].Name; !isNull(value) {
			p.hinted(name, func() { fields = append(fields, p.record(record).fields[name]+": "+p.term(value).text) })
		}
	}
	return braced(p.record(record).name, fields, true)
}

func isNull(t term.Term) bool {
	_, is := t.(*term.Null)
	return is
}

// selected prints what stands before a dot, where Go looks through a pointer by itself.
func (p *printer) selected(t term.Term) string {
	c := p.exact(t)
	if _, isLiteral := t.(*term.Construct); isLiteral {
		return "(" + c.text + ")" // the brace would start the block of an `if`
	} else if pointer, isDereferenced := strings.CutPrefix(c.text, "*"); isDereferenced && c.level == unary && !strings.HasPrefix(pointer, "&") {
		return pointer
	}
	return c.within(primary)
}

func (p *printer) field(t *term.Field) code {
	if t.Of.Type().Nullable {
		return p.unlessNull(t.Of, t.Type(), func(of term.Term) term.Term { return &term.Field{Typed: t.Typed, Of: of, Property: t.Property} })
	}
	held := term.OfProperty(t.Of.Type().Schema, t.Property)
	return p.withNullOf(code{text: p.selected(t.Of) + "." + fieldName(t.Property, "")}, held, t.Type())
}

// zones[0] or valueAt(tags, "team")
func (p *printer) index(t *term.Index) code {
	from := t.Of.Type()
	if from.Nullable {
		return p.unlessNull(t.Of, t.Type(), func(of term.Term) term.Term { return &term.Index{Typed: t.Typed, Of: of, Key: t.Key} })
	}
	p.mayFail = p.mayFail || !t.Exists
	of, key := p.exact(t.Of), p.term(t.Key)
	item := code{text: of.within(primary) + "[" + key.text + "]"}
	switch {
	case from.Element == nil:
		return called(p.need("get"), of.text, key.text)
	case from.Kind == term.MapKind && !t.Exists:
		item = called(p.need("valueAt"), of.text, key.text)
	case from.Kind == term.ListKind && key.isConstant && !isDigits(key.text):
		item = called(p.need("itemAt"), of.text, key.text)
	}
	return p.withNullOf(item, from.Element, t.Type())
}

var levels = map[term.Operator]level{
	term.And: conjunction, term.Or: disjunction, term.Plus: sum, term.Minus: sum, term.Times: product, term.Rest: product,
}

func (p *printer) operation(t *term.Operation) code {
	first := t.Operands[0]
	switch t.Operator {
	case term.Not:
		return code{text: "!" + p.term(first).within(primary), level: unary}
	case term.Negate:
		operand := p.term(first)
		operand.text, operand.level = "-"+operand.within(primary), unary
		return operand
	case term.IsNull, term.NotNull:
		return p.nullTest(first, t.Operator == term.IsNull)
	case term.And, term.Or:
		return p.shortCircuit(t)
	case term.OrElse:
		return p.orElse(t)
	case term.Equal, term.NotEqual:
		if first.Type().Nullable {
			return p.term(p.nullableComparison(t))
		}
	case term.Rest:
		if t.Type().Kind == term.NumberKind {
			return called(p.standard("math")+".Mod", p.term(first).text, p.term(t.Operands[1]).text)
		}
	}
	return p.binary(p.term(first), string(t.Operator), p.term(t.Operands[1]), cmp.Or(levels[t.Operator], comparison))
}

// nullTest also serves for an object that a schema requires and a provider may still leave out, which the SDK reads as zero.
func (p *printer) nullTest(of term.Term, wantsNull bool) code {
	convert, isConvert := of.(*term.Convert)
	isRequiredObject := isConvert && convert.Of.Type().Kind == term.SDKKind && !convert.Of.Type().Nullable && p.isPointer(of.Type())
	switch {
	case isRequiredObject && wantsNull:
		return called(p.need("isUnset"), p.term(convert.Of).text)
	case isRequiredObject:
		return code{text: "!" + p.nullTest(of, true).text, level: unary}
	case wantsNull:
		return p.binary(p.exact(of), "==", code{text: "nil"}, comparison)
	}
	return p.binary(p.exact(of), "!=", code{text: "nil"}, comparison)
}

// size != nil && *size == 3
func (p *printer) nullableComparison(t *term.Operation) term.Term {
	pointer, other := p.named(t.Operands[0]), t.Operands[1]
	if term.MayFail(other) {
		other = p.named(other)
	}
	compared := term.NewOperation(term.Boolean, t.Operator, present(pointer), other)
	if t.Operator == term.Equal {
		return term.NewOperation(term.Boolean, term.And, test(term.NotNull, pointer), compared)
	}
	return term.NewOperation(term.Boolean, term.Or, test(term.IsNull, pointer), compared)
}

func test(operator term.Operator, of term.Term) term.Term {
	return term.NewOperation(term.Boolean, operator, of)
}

// isPlace reports whether a term is a variable or a field of one, so that it may be printed twice.
func isPlace(t term.Term) bool {
	if member, isMember := t.(*term.Member); isMember {
		return isPlace(member.Of)
	} else if field, isField := t.(*term.Field); isField {
		return !field.Of.Type().Nullable && isPlace(field.Of)
	}
	_, isRead := t.(*term.Read)
	return isRead
}

// named puts a value in a variable, unless it is in one.
func (p *printer) named(t term.Term) term.Term {
	if isPlace(t) {
		return t
	}
	binding := &term.Binding{Type: t.Type()}
	p.names[binding] = p.hoisted("given", func(name string) { p.define(name, t) }).text
	return term.NewRead(binding)
}

// isSimple reports whether a term costs next to nothing, needs no statement and cannot fail,
// also where the condition around it does not hold. Only then may Go work it out when it is not needed.
func isSimple(t term.Term) bool {
	switch t := t.(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Read, *term.Member, *term.Field:
		return len(term.Children(t)) == 0 || isPlace(t)
	case *term.List, *term.Map:
		return len(term.Children(t)) == 0
	case *term.Output, *term.Export:
		return isPlace(term.Children(t)[0])
	case *term.Convert:
		return widens(t) && isSimple(t.Of)
	case *term.Pattern, *term.Construct, *term.Template, *term.StackOutput, *term.Index, *term.Operation, *term.Conditional, *term.Loop,
		*term.Call, *term.Try, *term.Can, *term.Apply, *term.All, *term.Secret, *term.Unsecret:
	}
	return false
}
