package translate

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
)

// branch is one of the values that a condition or a try chooses from.
type branch struct {
	// test is nil for the last.
	test  term.Term
	value Value
	// frame is set where the branch has an Apply of its own.
	frame *frame
}

// isWhole reports whether e is all of the value that is being translated. Only then can each of its branches have an Apply of its own.
func (t *Translator) isWhole(e hclsyntax.Expression) bool {
	return e == t.root && !t.frame.isShared && t.frame.guards == 0 && len(t.frame.awaits) == 0
}

func (t *Translator) conditional(e *hclsyntax.ConditionalExpr) Value {
	test := t.convert(t.expression(e.Condition), booleanShape).term
	branches, isWhole := []branch{{test: test}, {}}, t.isWhole(e)
	for i, result := range []hclsyntax.Expression{e.TrueResult, e.FalseResult} {
		b := &branches[i]
		translate := func() {
			t.withNames(t.knowing(e.Condition, i == 0), func() { b.value = t.expression(result) })
		}
		if isWhole {
			b.frame = &frame{}
			t.inFrame(b.frame, translate)
		} else {
			t.guarded(translate)
		}
	}
	t.requireOneType(branches[0].value, branches[1].value)
	v := t.chosen(branches, unify(branches[0].value.shape, branches[1].value.shape), true)
	// With a literal test the branch is known. If that is never null, neither is the result, and compilers would refuse to compare it with null.
	if settled, isSettled := test.(*term.Bool); isSettled && v.shape.nullable && !v.shape.isUnknown() {
		taken := branches[0]
		if !settled.Value {
			taken = branches[1]
		}
		if !taken.value.shape.mayBeNull() {
			v.shape = v.shape.withNull(false)
			return t.unboxed(v)
		}
	}
	return v
}

// requireOneType fails inside try or can where Terraform would find no common type for the values. Elsewhere package check reports that.
func (t *Translator) requireOneType(values ...Value) {
	for i, a := range values {
		for _, b := range values[:i] {
			switch {
			case t.attempts == 0 || !conflict(a.shape, b.shape) && !itemsConflict(a.shape, b.shape):
			// A null, a failure or an empty tuple may have no type, and then suits any other.
			case !conflict(a.shape, b.shape) || a.shape.nullable || b.shape.nullable || term.MayFail(a.term) || term.MayFail(b.term):
				t.unchecked("whether these values have a type in common")
			default:
				t.fails("These values have no type in common.")
			}
		}
	}
}

// chosen returns the value of the first branch whose test holds. With sharesSecrecy it is a secret if any branch is, as a condition's result is in Terraform.
func (t *Translator) chosen(branches []branch, shape *Shape, sharesSecrecy bool) Value {
	if shape.holds(func(s *Shape) bool { return s.kind == instanceKind }) && slices.ContainsFunc(branches, branch.waits) {
		shape = shape.asData()
	}
	terms := make([]term.Term, len(branches))
	var sizes []term.Term
	for i, b := range branches {
		if b.frame == nil {
			t.guarded(func() { terms[i] = t.convert(b.value, shape).term })
			continue
		}
		var body term.Term
		t.inFrame(b.frame, func() {
			body = t.convert(b.value, shape).term
			sizes = append(sizes, t.plainSize(b.value))
		})
		terms[i], t.frame.sparesSecret = b.frame.close(body), t.frame.sparesSecret || t.spares(b.frame, body)
	}
	if sharesSecrecy && slices.ContainsFunc(terms, t.isSecret) {
		for i, of := range terms {
			if !t.isSecret(of) {
				terms[i] = secret(of)
			}
		}
	}
	if slices.ContainsFunc(terms, func(of term.Term) bool { return of.Type().Deferred }) {
		for i := range terms {
			terms[i] = later(terms[i])
		}
	}
	v := Value{term: firstOf(branches, terms), shape: shape}
	if len(sizes) > 0 && !slices.Contains(sizes, nil) && shape.form != setForm {
		v.size = firstOf(branches, sizes)
	}
	return t.resumed(v, "value")
}

func (b branch) waits() bool { return b.frame != nil && len(b.frame.awaits) > 0 }

// plainSize returns a list's length if that needs no output, or nil.
func (t *Translator) plainSize(v Value) term.Term {
	if size, _ := t.outline(v); size != nil || v.shape.kind != listKind || v.shape.nullable || v.shape.isUnsorted || t.readsInside(v.term) {
		return size
	}
	return term.NewCall(term.Integer, "size", t.open(v).term)
}

func firstOf(branches []branch, terms []term.Term) term.Term {
	result := terms[len(terms)-1]
	for i := len(terms) - 2; i >= 0; i-- {
		result = choice(branches[i].test, terms[i], result)
	}
	return result
}

// choice writes `x != null ? x : y` as `x ?? y`, and drops a test that is settled.
func choice(test, then, otherwise term.Term) term.Term {
	if literal, isLiteral := test.(*term.Bool); isLiteral && literal.Value {
		return then
	} else if isLiteral {
		return otherwise
	}
	operation, isOperation := test.(*term.Operation)
	if isOperation && operation.Operator == term.IsNull {
		if replaced := nullReplaced(operation.Operands[0], otherwise, then); replaced != nil {
			return replaced
		}
	} else if isOperation && operation.Operator == term.NotNull {
		if replaced := nullReplaced(operation.Operands[0], then, otherwise); replaced != nil {
			return replaced
		}
	}
	return conditional(test, then, otherwise)
}

// nullReplaced returns nil unless kept is just the value that was tested.
func nullReplaced(tested, kept, fallback term.Term) term.Term {
	if convert, isConvert := kept.(*term.Convert); isConvert && convert.Of.Type().WithNull(false).Equal(kept.Type().WithNull(false)) {
		kept = convert.Of
	}
	if !isSamePlace(tested, kept) {
		return nil
	} else if _, isNull := fallback.(*term.Null); isNull {
		return tested
	}
	return term.NewOperation(fallback.Type(), term.OrElse, tested, fallback)
}

// attempt translates an argument of try or can. It reports false for one that always fails.
func (t *Translator) attempt(e hclsyntax.Expression) (v Value, isPossible bool) {
	if t.Failed() {
		return t.refuse(""), false
	}
	t.guarded(func() {
		t.attempts++
		v = t.expression(e)
		t.attempts--
		// A failure under a further condition may never be reached.
		alwaysFails := t.problem != nil && t.problem.isCertain && t.problem.guards == t.frame.guards
		if alwaysFails {
			t.problem = nil
		}
		isPossible = !alwaysFails
	})
	return v, isPossible
}

func (t *Translator) can(e *hclsyntax.FunctionCallExpr) Value {
	if len(e.Args) != 1 {
		return t.refuse("can takes one argument.")
	}
	v, isPossible := t.attempt(e.Args[0])
	if !isPossible || !term.MayFail(v.term) {
		return truth(term.NewBool(isPossible))
	}
	// can(regex(…)) is how Terraform asks whether text matches.
	if match := matchIn(v.term); match != nil && !term.MayFail(match.Arguments[1]) {
		return truth(term.NewCall(term.Boolean, "matches", match.Arguments...))
	}
	return truth(&term.Can{Typed: term.Typed{Is: term.Boolean}, Of: v.term})
}

func (t *Translator) try(e *hclsyntax.FunctionCallExpr) Value {
	if t.isWhole(e) {
		if branches := t.byExistence(e.Args); branches != nil {
			return t.chosen(branches, joinAll(branchShapes(branches), join), false)
		}
	}
	var values []Value
	for _, argument := range e.Args {
		if v, isPossible := t.attempt(argument); isPossible {
			if values = append(values, v); !term.MayFail(v.term) {
				break
			}
		}
	}
	switch len(values) {
	case 0:
		return t.fails("Every argument of try fails.")
	case 1:
		return values[0]
	}
	shape := joinAll(shapesOf(values), join)
	var attempts []term.Term
	t.guarded(func() { attempts = termsOf(t.convertAll(values, shape)) })
	if found := withFallback(attempts); found != nil {
		return Value{term: found, shape: shape}
	}
	return Value{term: &term.Try{Typed: term.Typed{Is: shape.natural()}, Attempts: attempts}, shape: shape}
}

func branchShapes(branches []branch) (shapes []*Shape) {
	for _, b := range branches {
		shapes = append(shapes, b.value.shape)
	}
	return shapes
}

// byExistence turns the arguments of try into branches, each with a test that its instances exist: `try(a[0].id, null)`
// becomes `size(a) > 0 ? a[0].id : null`. It returns nil if anything else in them can fail.
func (t *Translator) byExistence(attempts []hclsyntax.Expression) (branches []branch) {
	if t.Failed() {
		return nil
	}
	for _, e := range attempts {
		var tests []term.Term
		b := branch{frame: &frame{tests: &tests}}
		t.attempts++
		t.inFrame(b.frame, func() { b.value = t.expression(e) })
		t.attempts--
		b.frame.tests = nil
		if t.TakeProblem() != nil || term.MayFail(b.frame.close(b.value.term)) || term.MayFail(b.value.term) {
			return nil
		}
		for _, test := range tests {
			if b.test != nil {
				test = term.NewOperation(term.Boolean, term.And, b.test, test)
			}
			b.test = test
		}
		if branches = append(branches, b); b.test == nil {
			return branches
		}
	}
	return nil
}

// withFallback writes try(collection[key], fallback) with no failure to catch, or returns nil.
func withFallback(attempts []term.Term) term.Term {
	first, fallback := attempts[0], attempts[1]
	if convert, isConvert := first.(*term.Convert); isConvert && convert.Of.Type().WithNull(true).Equal(first.Type()) {
		first = convert.Of
	}
	index, isIndex := first.(*term.Index)
	if !isIndex || len(attempts) > 2 || term.MayFail(index.Of) || term.MayFail(index.Key) {
		return nil
	}
	function := map[term.Kind]string{term.ListKind: "at", term.MapKind: "find"}[index.Of.Type().Kind]
	found := term.NewCall(index.Type().WithNull(true), function, index.Of, index.Key)
	switch _, isNull := fallback.(*term.Null); {
	case isNull:
		return found
	case !index.Type().MayBeNull():
		return term.NewOperation(fallback.Type(), term.OrElse, found, fallback)
	case function == "find" && !term.MayFail(fallback):
		return term.NewCall(fallback.Type(), "lookup", index.Of, index.Key, fallback)
	}
	return nil
}
