package syntax

// wrapping says when Ruff puts an expression in parentheses that it does not need.
type wrapping uint8

const (
	never wrapping = iota
	// whenThatFits is for one whose start is too long for its line, if all of it then fits.
	whenThatFits
	// whenBroken is for one that has places to break outside its brackets.
	whenBroken
)

func (e *node) wrapping() wrapping {
	switch {
	case e.kind == binaryKind && e.binds > ofAnd && len(e.operands) == 2 && e.operands[0].hasLines() && e.operands[1].hasBrackets():
		return never
	case e.kind == binaryKind, e.kind == conditionalKind, e.isFluent():
		return whenBroken
	case e.isLink(), e.kind == unaryKind:
		return e.operands[0].wrapping()
	case e.kind == atomKind, e.kind == stringKind && !e.hasLines():
		return whenThatFits
	}
	return never
}

// hasBrackets is about those that an expression ends in.
func (e *node) hasBrackets() bool {
	return e.kind == parenthesesKind || e.kind == displayKind || e.kind == comprehensionKind || e.kind == callKind || e.kind == subscriptKind
}

// endsInBrackets is hasBrackets for those that hold something.
func (e *node) endsInBrackets() bool { return e.kind == parenthesesKind || len(e.items) > 0 }

// mayBreakAtBrackets reports whether Ruff tries an expression's own brackets before it adds parentheses. It does so for
// one with a single loosest operator, and brackets at its start or its end.
func (e *node) mayBreakAtBrackets() bool {
	var s survey
	s.visit(e)
	isBracketed := func(e Expr) bool { return e.kind != subscriptKind && e.endsInBrackets() }
	switch {
	case !s.hasBrackets, s.hasLines, s.count > 1:
		return false
	case s.count == 0, s.loosest == ofPrimary:
		return true
	}
	return isBracketed(s.first) || isBracketed(s.last)
}

// survey is what stands outside an expression's brackets. A dot after a bracket counts as the tightest operator.
type survey struct {
	loosest     precedence
	count       int
	hasBrackets bool
	hasLines    bool
	first, last Expr
}

func (s *survey) meet(binds precedence, count int) {
	// Ruff ranks `or` and `and` alike.
	binds = max(binds, ofAnd)
	if s.count == 0 || binds < s.loosest {
		s.loosest, s.count = binds, 0
	}
	if binds == s.loosest {
		s.count += count
	}
}

func (s *survey) visit(e Expr) {
	hasOwn := e.kind == parenthesesKind || e.kind == displayKind || e.kind == comprehensionKind
	s.hasBrackets, s.hasLines = s.hasBrackets || e.hasBrackets(), s.hasLines || e.hasLines()
	if s.first == nil && (hasOwn || e.kind == unaryKind || e.kind == atomKind || e.kind == stringKind) {
		s.first = e
	}
	s.last = e
	switch {
	case hasOwn, e.kind == stringKind:
		return
	case e.kind == conditionalKind:
		s.loosest, s.count = ofConditional, 2
		return
	case e.kind == binaryKind:
		s.meet(e.binds, len(e.between))
	case e.isDotAfterBracket(), e.kind == attributeKind && len(e.operands[0].items) > 0:
		s.meet(ofPrimary, 1)
	}
	for _, operand := range e.operands {
		s.visit(operand)
	}
	if e.isLink() {
		s.last = e
	}
}
