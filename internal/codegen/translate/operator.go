package translate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

var (
	comparisons = map[*hclsyntax.Operation]term.Operator{
		hclsyntax.OpLessThan: term.Less, hclsyntax.OpLessThanOrEqual: term.AtMost,
		hclsyntax.OpGreaterThan: term.Greater, hclsyntax.OpGreaterThanOrEqual: term.AtLeast,
	}
	arithmetic = map[*hclsyntax.Operation]struct {
		operator term.Operator
		function string
	}{
		hclsyntax.OpAdd: {term.Plus, "add"}, hclsyntax.OpSubtract: {term.Minus, "subtract"}, hclsyntax.OpMultiply: {term.Times, "multiply"},
		hclsyntax.OpDivide: {"", "divide"}, hclsyntax.OpModulo: {term.Rest, "modulo"},
	}
)

func truth(of term.Term) Value { return Value{term: of, shape: booleanShape} }

func (t *Translator) unary(e *hclsyntax.UnaryOpExpr) Value {
	operand := t.expression(e.Val)
	if e.Op == hclsyntax.OpLogicalNot {
		return truth(term.Negated(t.convert(operand, booleanShape).term))
	}
	operand = t.numbers(operand)[0]
	if literal, isLiteral := operand.term.(*term.Numeral); isLiteral {
		return t.literal(model.NewNumber(strings.TrimPrefix("-"+literal.Text, "--")))
	}
	return Value{term: term.NewOperation(operand.term.Type(), term.Negate, operand.term), shape: operand.shape}
}

// numbers converts all to integers if they are that, and otherwise to numbers.
func (t *Translator) numbers(values ...Value) []Value {
	common := integerShape
	for _, v := range values {
		if v.shape.isNumeric() {
			common = join(common, v.shape.withNull(false))
		} else {
			common = numberShape
		}
	}
	return t.convertAll(values, common)
}

func (t *Translator) convertAll(values []Value, to *Shape) []Value {
	converted := make([]Value, len(values))
	for i, v := range values {
		converted[i] = t.convert(v, to)
	}
	return converted
}

func termsOf(values []Value) []term.Term {
	terms := make([]term.Term, len(values))
	for i, v := range values {
		terms[i] = v.term
	}
	return terms
}

func shapesOf(values []Value) []*Shape {
	shapes := make([]*Shape, len(values))
	for i, v := range values {
		shapes[i] = v.shape
	}
	return shapes
}

func (t *Translator) binary(e *hclsyntax.BinaryOpExpr) Value {
	if e.Op == hclsyntax.OpLogicalAnd || e.Op == hclsyntax.OpLogicalOr {
		return t.logical(e)
	}
	left, right := t.expression(e.LHS), t.expression(e.RHS)
	switch {
	case e.Op == hclsyntax.OpEqual:
		return truth(t.equal(left, right))
	case e.Op == hclsyntax.OpNotEqual:
		return truth(term.Negated(t.equal(left, right)))
	case comparisons[e.Op] != "":
		return truth(term.NewOperation(term.Boolean, comparisons[e.Op], termsOf(t.numbers(left, right))...))
	}
	return t.calculated(e.Op, t.numbers(left, right))
}

func (t *Translator) logical(e *hclsyntax.BinaryOpExpr) Value {
	isAnd, operator := e.Op == hclsyntax.OpLogicalAnd, term.Or
	if isAnd {
		operator = term.And
	}
	left, right := t.convert(t.expression(e.LHS), booleanShape), Value{}
	hadFailed := t.Failed()
	if literal, isLiteral := left.term.(*term.Bool); isLiteral && literal.Value != isAnd {
		t.attempt(e.RHS) // for the secrets that it reads
		if t.problem != nil && !hadFailed {
			t.problem = nil
		}
		return left
	}
	t.withNames(t.knowing(e.LHS, isAnd), func() {
		t.guarded(func() { right = t.convert(t.expression(e.RHS), booleanShape) })
	})
	if _, isLiteral := left.term.(*term.Bool); isLiteral {
		return right
	}
	// Terraform forgives either side's failure where the other side decides.
	if term.MayFail(left.term) && !term.MayFail(right.term) && len(notNullIf(e.LHS, isAnd)) == 0 {
		left, right = right, left
	}
	return truth(term.NewOperation(term.Boolean, operator, left.term, right.term))
}

// calculated uses the language's own operator for whole numbers, where a double's digits are Terraform's.
func (t *Translator) calculated(op *hclsyntax.Operation, operands []Value) Value {
	chosen, shape := arithmetic[op], operands[0].shape
	left, right := operands[0].term, operands[1].term
	switch {
	case op == hclsyntax.OpModulo && isPosition(left) && isPosition(right) && writtenAs(right) != nil && writtenAs(right).Text != "0":
	case op == hclsyntax.OpDivide || op == hclsyntax.OpModulo || !shape.isWhole:
		result := numberShape.with(func(s *Shape) {
			s.isWhole = op == hclsyntax.OpModulo && shape.isWhole
			s.isRounded = shape.isRounded || op == hclsyntax.OpDivide && mayNotEnd(left, right)
		})
		return Value{term: term.NewCall(term.Number, chosen.function, termsOf(t.convertAll(operands, numberShape))...), shape: result}
	case largest(term.NewOperation(left.Type(), chosen.operator, left, right)) > math.MaxInt32:
		shape = wholeShape
	}
	return Value{term: term.NewOperation(shape.natural(), chosen.operator, termsOf(t.convertAll(operands, shape))...), shape: shape}
}

// largest estimates how far from zero an integer can be. Positions and lengths are taken to stay below a million.
func largest(of term.Term) float64 {
	call, isCall := of.(*term.Call)
	operation, isOperation := of.(*term.Operation)
	switch literal := writtenAs(of); {
	case literal != nil:
		size, _ := strconv.ParseFloat(literal.Text, 64)
		return math.Abs(size)
	case isPosition(of), isCall && slices.Contains([]string{"size", "length", "strlen", "index"}, call.Function):
		return 1e6
	case !isOperation || operation.Operator == term.OrElse:
		return maxInteger
	case operation.Operator == term.Times:
		return largest(operation.Operands[0]) * largest(operation.Operands[1])
	}
	sum := 0.0
	for _, operand := range operation.Operands {
		sum += largest(operand)
	}
	return sum
}

func (t *Translator) equal(left, right Value) term.Term {
	if left.shape.isNull() || right.shape.nullable && !right.shape.isNull() {
		left, right = right, left
	}
	left, right = t.unboxed(left), t.unboxed(right)
	switch {
	case right.shape.isNull() && left.shape.isNull():
		return term.NewBool(true)
	case right.shape.isNull() && left.presence != nil && left.shape.nullable:
		return isNull(left.presence)
	case right.shape.isNull() && left.shape.mayBeNull():
		return isNull(left.term)
	case right.shape.isNull() && !t.mustEvaluate(left):
		return term.NewBool(false)
	case left.shape.isPrimitive() && join(left.shape, right.shape).isPrimitive() && !right.shape.nullable:
		common := join(left.shape, right.shape)
		return term.NewOperation(term.Boolean, term.Equal, t.convert(left, common).term, t.convert(right, common.withNull(false)).term)
	}
	switch compareForms(left.shape, right.shape) {
	case formsDiffer:
		if !right.shape.nullable && !t.mustEvaluate(left, right) {
			return term.NewBool(false)
		}
		fallthrough
	case formsUnknown:
		t.refuse("In Terraform a list never equals a tuple or a set, nor a map an object, and a program cannot tell those apart here. Compare length() or the items.")
	}
	return term.NewCall(term.Boolean, "equal", t.boxed(left), t.boxed(right))
}

type formComparison uint8

const (
	formsAgree formComparison = iota
	formsUnknown
	formsDiffer
)

// compareForms says whether values with the same items are equal to Terraform. A dynamic value is made of tuples and objects.
func compareForms(a, b *Shape) formComparison {
	a, b = a.asObject(), b.asObject()
	if b.kind == dynamicKind {
		a, b = b, a
	}
	isUniform := func(s *Shape) bool { return s.isCollection() && s.form != structuralForm }
	switch {
	case a.kind == dynamicKind && (b.holds(isUniform) || a.mayHoldSet && !b.isPrimitive()):
		return formsUnknown
	case !a.isCollection() || a.kind != b.kind:
		return formsAgree
	case a.form == eitherForm || b.form == eitherForm:
		return formsUnknown
	case a.form != b.form, isUniform(a) && !a.element.isUnknown() && !b.element.isUnknown() && join(a.element, b.element).kind == dynamicKind:
		return formsDiffer
	}
	// Items that differ in form may still be missing from both, so the whole is in doubt.
	inner := formsAgree
	for i, p := range a.parts {
		inner = max(inner, compareForms(p.shape, b.at(i, p.name)))
	}
	if !a.hasParts {
		inner = compareForms(a.element, b.element)
	}
	return min(inner, formsUnknown)
}

// knowing returns the names with a note for each reference that is not null once a condition has that outcome.
func (t *Translator) knowing(condition hclsyntax.Expression, outcome bool) *names {
	known := t.names
	for _, words := range notNullIf(condition, outcome) {
		known = known.with(notNull(words), nil)
	}
	return known
}

func notNullIf(condition hclsyntax.Expression, outcome bool) [][]string {
	e, isBinary := bare(condition).(*hclsyntax.BinaryOpExpr)
	switch {
	case !isBinary:
		return nil
	case e.Op == hclsyntax.OpLogicalAnd && outcome, e.Op == hclsyntax.OpLogicalOr && !outcome:
		return append(notNullIf(e.LHS, outcome), notNullIf(e.RHS, outcome)...)
	case e.Op == hclsyntax.OpNotEqual && outcome, e.Op == hclsyntax.OpEqual && !outcome:
		reference, isReference := e.LHS.(*hclsyntax.ScopeTraversalExpr)
		null, isLiteral := e.RHS.(*hclsyntax.LiteralValueExpr)
		if isReference && isLiteral && null.Val.IsNull() && len(wordsOf(reference.Traversal)) == len(reference.Traversal) {
			return [][]string{wordsOf(reference.Traversal)}
		}
	}
	return nil
}
