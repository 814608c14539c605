package translate

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
	"formwork/internal/expr"
)

// function says how to translate the calls of one of Terraform's functions.
type function struct {
	// least and most count the arguments. most is negative for any number.
	least, most int
	translate   func(t *Translator, arguments []Value) Value
}

// functions is filled at start, since some of them call others.
var functions = map[string]function{}

func init() {
	for _, table := range []map[string]function{numberFunctions(), textFunctions(), patternFunctions(), fileFunctions(), listFunctions(), mapFunctions(), typeFunctions()} {
		for name, f := range table {
			functions[name] = f
		}
	}
}

// direct is for a function that takes and gives fixed types, and is listed in term.Functions under the same name.
func direct(name string, result *Shape, parameters ...*Shape) function {
	return function{len(parameters), len(parameters), func(t *Translator, arguments []Value) Value {
		terms := make([]term.Term, len(arguments))
		for i, argument := range arguments {
			terms[i] = t.convert(argument, parameters[i]).term
		}
		return called(result, name, terms...)
	}}
}

func called(result *Shape, name string, arguments ...term.Term) Value {
	return Value{term: term.NewCall(result.natural(), name, arguments...), shape: result}
}

func (t *Translator) functionCall(e *hclsyntax.FunctionCallExpr) Value {
	name := strings.TrimPrefix(e.Name, "core::")
	switch {
	case name == "try" && !e.ExpandFinal:
		return t.try(e)
	case name == "can" && !e.ExpandFinal:
		return t.can(e)
	case name == "nonsensitive" && len(e.Args) == 1:
		return t.nonsensitive(func() Value { return t.expression(e.Args[0]) })
	}
	arguments := t.expressions(e.Args)
	if !e.ExpandFinal {
		return t.call(name, arguments...)
	}
	first, rest := arguments[:len(arguments)-1], t.ordered(arguments[len(arguments)-1])
	if !rest.shape.hasParts {
		return t.spread(name, first, rest)
	}
	for _, entry := range t.itemsOf(rest) {
		first = append(first, entry.value)
	}
	return t.call(name, first...)
}

func (t *Translator) call(name string, arguments ...Value) Value {
	switch f, isKnown := functions[name]; {
	case t.Failed():
		return t.refuse("")
	case !isKnown && expr.Signature(name) != "":
		return t.refuse("Formwork has no translation of %s() that gives the same value in other languages. Work the value out beforehand, and pass it in as a variable.", name)
	case !isKnown:
		return t.refuse("Formwork does not know the function %s(), so it cannot translate it.", name)
	case len(arguments) < f.least || f.most >= 0 && len(arguments) > f.most:
		return t.fails("This has the wrong number of arguments for %s.", expr.Signature(name))
	default:
		return f.translate(t, arguments)
	}
}

// spread translates a call whose last arguments are the items of a list of unknown length.
func (t *Translator) spread(name string, first []Value, rest Value) Value {
	if len(first) > 0 {
		rest = t.call("concat", t.tuple(first...), rest.asTuple())
	}
	switch element := rest.shape.element; name {
	case "max", "min":
		if element.kind != integerKind {
			element = numberShape
		}
		return called(element.withNull(false), name+"of", t.convert(rest, listOf(element.withNull(false))).term)
	case "coalesce":
		return t.coalesceAll(rest)
	case "merge":
		return t.mergeAll(rest)
	case "concat":
		return t.concatAll(rest)
	case "setunion":
		return t.call("toset", t.concatAll(rest))
	}
	return t.refuse("Formwork cannot spread a list of unknown length over the arguments of %s().", name)
}

func (v Value) asTuple() Value {
	v.shape = v.shape.withForm(structuralForm)
	return v
}

func typeFunctions() map[string]function {
	to := func(shape *Shape) function {
		return function{1, 1, func(t *Translator, arguments []Value) Value {
			v := arguments[0]
			if shape.isNumeric() && v.shape.isNumeric() {
				return v
			}
			return t.convert(v, shape.withNull(v.shape.mayBeNull()))
		}}
	}
	toCollection := func(of func(element *Shape) *Shape) function {
		return function{1, 1, func(t *Translator, arguments []Value) Value {
			v, element := arguments[0], dynamicFrom(arguments[0].shape)
			if object := v.shape.asObject(); object.isCollection() {
				if element = object.common(); object.hasParts && element.kind == dynamicKind && hasConflict(object.parts) {
					t.unchecked("whether these items have a type in common")
				}
			}
			return t.convert(v, of(element).withNull(v.shape.nullable))
		}}
	}
	return map[string]function{
		"tostring": to(textShape), "tonumber": to(numberShape), "tobool": to(booleanShape),
		"tolist": toCollection(listOf), "tomap": toCollection(mapOf),
		"toset": toCollection(func(element *Shape) *Shape { return setOf(element.asComparable()) }),
		"sensitive": {1, 1, func(t *Translator, arguments []Value) Value {
			t.frame.isSecret = true
			return arguments[0]
		}},
	}
}

func numberFunctions() map[string]function {
	onNumbers := func(name string, least, most int) function {
		return function{least, most, func(t *Translator, arguments []Value) Value {
			numbers := t.numbers(arguments...)
			return called(numbers[0].shape, name, termsOf(numbers)...)
		}}
	}
	rounding := func(name string) function {
		return function{1, 1, func(t *Translator, arguments []Value) Value {
			if number := t.numbers(arguments...)[0]; !number.shape.isWhole {
				return called(wholeShape, name, number.term)
			}
			return t.present(arguments[0])
		}}
	}
	return map[string]function{
		"abs": onNumbers("abs", 1, 1), "max": onNumbers("max", 1, -1), "min": onNumbers("min", 1, -1),
		"ceil": rounding("ceil"), "floor": rounding("floor"),
		"log":      direct("log", numberShape, numberShape, numberShape),
		"pow":      direct("pow", numberShape, numberShape, numberShape),
		"signum":   direct("signum", integerShape, numberShape),
		"parseint": direct("parseint", wholeShape, textShape, integerShape),
		"sum":      {1, 1, (*Translator).sum},
		"range":    {1, 3, (*Translator).numberRange},
	}
}

func (t *Translator) sum(arguments []Value) Value {
	result := numberShape.with(func(s *Shape) { s.isRounded = holdsRounded(arguments[0]) })
	return called(result, "sum", t.convert(arguments[0], listOf(numberShape)).term)
}

func (t *Translator) numberRange(arguments []Value) Value {
	zero, one := Value{term: term.NewInteger(0), shape: integerShape}, Value{term: term.NewInteger(1), shape: integerShape}
	if len(arguments) == 1 {
		arguments = []Value{zero, arguments[0]}
	}
	if arguments = t.numbers(arguments...); len(arguments) == 2 {
		// With no step it counts towards the limit.
		start, limit := writtenAs(arguments[0].term), writtenAs(arguments[1].term)
		step, down := one, term.NewOperation(term.Boolean, term.Less, arguments[1].term, arguments[0].term)
		if start != nil && limit != nil && limit.Number().Cmp(start.Number()) < 0 {
			step.term = term.NewInteger(-1)
		} else if (start == nil || limit == nil) && (start == nil || start.Text != "0" || !isPosition(arguments[1].term)) {
			step.term = conditional(down, term.NewInteger(-1), one.term)
		}
		arguments = t.numbers(append(arguments, step)...)
	}
	return called(listOf(arguments[0].shape), "range", termsOf(arguments)...)
}
