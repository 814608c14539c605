// Package translate turns Terraform's expressions into the typed terms of a program.
//
// An output is a value that is known only while deploying. An expression is translated as if every output were at hand.
// Each one that it reads is noted in the current frame, and becomes an argument of the one Apply around the result.
// A value is closed once that Apply is around it, and its term may then be deferred.
//
// A value is opened when its term has been given the kind that its shape promises, so that code can index it or loop over it.
//
// No method returns an error. The first problem is kept until TakeProblem, and the values that are returned after it mean nothing.
package translate

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	generated "formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Value is a term, with what Terraform knows of it.
type Value struct {
	term  term.Term
	shape *Shape
	// isWritten is true of a list or a map that is written out, and items then holds all its items.
	isWritten bool
	items     []item
	// size and keys are a list's length and a map's keys, where those are known sooner than its items.
	size, keys term.Term
	// only is set for a list that holds at most one item. It is that item, or null where the list is empty.
	only *Value
	// among says how to get at an instance's outputs where it cannot be picked outside the Apply.
	among *among
	// sparesSecret marks a closed value that Terraform calls sensitive, although its term reads no secret. See spares.
	sparesSecret bool
	// presence is set for a secret that may be null. It is a plain value that is null in just the same cases.
	presence term.Term
	// guess is set for a variable with no type that is taken for text, so that a use as anything else can correct that.
	guess *demand
}

type item struct {
	key   string
	value Value
}

// Term returns the value as a program computes it.
func (v Value) Term() term.Term { return v.term }

// Problem is why an expression has no translation.
type Problem struct {
	Message string
	// Within is the place in the source text, or nil.
	Within *model.TextRange
	// isCertain means that Terraform fails there too, whenever it gets that far.
	isCertain bool
	// guards counts the conditions and loops around the place of the problem.
	guards int
}

// Translator translates the expressions of one module.
type Translator struct {
	scope *model.Scope
	code  *hclfile.Cache
	// files is the root module's folder, or nil, and folder leads from there to this module.
	files  fs.FS
	folder string
	// module is empty for the root module, and tells the others apart.
	module   string
	demands  *Demands
	supplies map[*term.Binding]supply
	// items holds what a reference to each variable, local and resource gives, by the text of its path.
	items map[string]Value
	// definitions holds the term of each local.
	definitions map[*term.Binding]term.Term
	// likely holds the text that each variable has unless the stack gives it another.
	likely map[*term.Binding]term.Term
	// secrets holds the variables and locals that are secret.
	secrets map[*term.Binding]bool
	// negative holds the locals that may be below zero.
	negative map[*term.Binding]bool
	// counted holds, for the count.index of `count = length(list)`, that list. Indexing it by that cannot fail.
	counted map[*term.Binding]term.Term
	// Reads gets the path of each file or folder that the program is known to read.
	Reads []generated.Read
	// Missed holds the items that were read and have no translation, by the text of their paths.
	Missed map[string]bool

	names *names
	frame *frame
	// root is the expression that is all of the value being translated, or noRoot. It is nil until that has been parsed.
	root hclsyntax.Expression
	// at is the range of the expression being translated, for a problem to point at.
	at          *hcl.Range
	problem     *Problem
	losesDigits bool
	// attempts counts the calls of try and can around the current place.
	attempts   int
	sizes      map[term.Term]size
	partCounts map[*Shape]int
}

// New starts on a module, whose name is empty for the root. Its folder is empty where its files are not in the person's own tree.
func New(scope *model.Scope, code *hclfile.Cache, module string, files fs.FS, folder string, demands *Demands) *Translator {
	return &Translator{
		module: module, demands: demands, supplies: map[*term.Binding]supply{},
		scope: scope, code: code, files: files, folder: folder, items: map[string]Value{}, frame: &frame{}, Missed: map[string]bool{},
		definitions: map[*term.Binding]term.Term{}, likely: map[*term.Binding]term.Term{}, sizes: map[term.Term]size{}, partCounts: map[*Shape]int{},
		counted: map[*term.Binding]term.Term{}, negative: map[*term.Binding]bool{}, secrets: map[*term.Binding]bool{},
	}
}

func (t *Translator) isRoot() bool { return t.module == "" }

// Failed reports whether there is a problem that has not been taken.
func (t *Translator) Failed() bool { return t.problem != nil }

// TakeProblem returns the first problem since it was last called, or nil.
func (t *Translator) TakeProblem() *Problem {
	problem := t.problem
	t.problem, t.losesDigits = nil, false
	return problem
}

// refuse reports what Terraform can do and a translation cannot.
func (t *Translator) refuse(format string, args ...any) Value {
	if t.problem == nil {
		t.problem = &Problem{Message: fmt.Sprintf(format, args...), guards: t.frame.guards}
		if t.at != nil {
			t.problem.Within = &model.TextRange{Start: t.at.Start.Byte, End: t.at.End.Byte}
		}
	}
	return Value{term: &term.Null{Typed: term.Typed{Is: term.Dynamic}}, shape: dynamicShape}
}

// fails reports what Terraform refuses too.
func (t *Translator) fails(format string, args ...any) Value {
	isFirst := t.problem == nil
	void := t.refuse(format, args...)
	t.problem.isCertain = t.problem.isCertain || isFirst
	return void
}

// unchecked is for a case in which Terraform may fail and the program will not. That changes a value only inside try or can, so only there is it refused.
func (t *Translator) unchecked(doubt string) {
	if t.attempts > 0 {
		t.refuse("Formwork cannot tell %s, and try or can depends on that.", doubt)
	}
}

// mustEvaluate reports whether the values have to stay in the code even where nothing needs them, because try or can would see them fail.
func (t *Translator) mustEvaluate(values ...Value) bool {
	return t.attempts > 0 && slices.ContainsFunc(termsOf(values), term.MayFail)
}

// perRound is for arguments that the program evaluates inside a loop. With nothing to loop over it skips them, while Terraform would still see them fail.
func (t *Translator) perRound(values ...Value) {
	if t.mustEvaluate(values...) {
		t.unchecked("whether an argument fails where another is empty")
	}
}

// misfit reports a value of the wrong kind. If its kind was a guess, the next pass takes it for dynamic.
func (t *Translator) misfit(v Value, message string) Value {
	if v.guess != nil {
		t.demands.raise(&v.guess.isDynamic)
	}
	return t.fails("%s", message)
}

// maxTerms bounds one expression, in which a conversion may repeat a term at each level.
const maxTerms = 20_000

// maxDepth bounds nested calls, which a long sum also gives. Python refuses 200 open brackets, and the value's place needs some.
const maxDepth = 120

// maxSteps bounds how many expressions are translated in all passes together. Some are translated again at each use.
const maxSteps = 500_000

// TooMuchWork is the message past that.
const TooMuchWork = "This project takes too much work to translate."

// argumentSteps is what a call costs for each of its module's variables, as it writes their defaults out.
const argumentSteps = 4

// attributeSteps is what a resource that is used as a whole costs for each of its attributes, as each is converted and printed.
const attributeSteps = 12

// AffordsArguments pays for the call of a module with so many variables.
func (t *Translator) AffordsArguments(count int) bool {
	t.demands.steps += argumentSteps * count
	return t.demands.steps <= maxSteps
}

// bounded returns v, or refuses it if it is too large or the project has used up its steps.
func (t *Translator) bounded(v Value) Value {
	parts := t.partCount(v.shape)
	if t.demands.steps += 1 + parts/partsPerStep; t.demands.steps > maxSteps {
		return t.refuse(TooMuchWork)
	} else if size := t.sizeOf(v.term); size.terms > maxTerms || size.depth > maxDepth || parts > maxTerms {
		return t.refuse("This is too large to translate. Move parts of it into locals.")
	}
	return v
}

// partsPerStep is how many parts of a shape can be walked for the cost of translating one node.
const partsPerStep = 64

// partCount counts a shape as if nothing in it were shared. A local that names the one before it twice doubles that count.
func (t *Translator) partCount(shape *Shape) int {
	if shape == nil {
		return 0
	} else if len(shape.parts) == 0 {
		return 1 + t.partCount(shape.element)
	}
	count, isKnown := t.partCounts[shape]
	if !isKnown {
		count = 1
		for _, p := range shape.parts {
			count = min(count+t.partCount(p.shape), maxTerms+1)
		}
		t.partCounts[shape] = count
	}
	return count
}

// size is how many terms a term is made of, and how deeply its calls are nested.
type size struct{ terms, depth int }

func (t *Translator) sizeOf(of term.Term) size {
	found, isKnown := t.sizes[of]
	if isKnown {
		return found
	}
	for _, child := range term.Children(of) {
		inner := t.sizeOf(child)
		found = size{min(found.terms+inner.terms, maxTerms), max(found.depth, inner.depth)}
	}
	if _, isCall := of.(*term.Call); isCall {
		found.depth++
	}
	found.terms++
	t.sizes[of] = found
	return found
}

// names is a chain of the names that loops and repetitions bind, the innermost first.
type names struct {
	name  string
	value func() Value
	outer *names
}

func (n *names) with(name string, value func() Value) *names { return &names{name, value, n} }

func (n *names) find(wanted ...string) *names {
	for n != nil && !slices.Contains(wanted, n.name) {
		n = n.outer
	}
	return n
}

func (t *Translator) withNames(bound *names, work func()) {
	outer := t.names
	t.names = bound
	work()
	t.names = outer
}

func always(v Value) func() Value { return func() Value { return v } }

// constant returns the text that a term always gives.
func (t *Translator) constant(of term.Term) (string, bool) { return textOf(of, t.definitions) }

// textOf returns the text that a term gives when the bindings in the tables have those values.
func textOf(of term.Term, tables ...map[*term.Binding]term.Term) (string, bool) {
	var text strings.Builder
	// Locals that each read the one before twice would take for ever, even if all are empty.
	steps := 0
	var write func(term.Term) bool
	write = func(of term.Term) bool {
		if steps++; steps > maxTerms || text.Len() > maxTerms {
			return false
		} else if literal, isLiteral := of.(*term.String); isLiteral {
			text.WriteString(literal.Text)
			return true
		} else if read, isRead := of.(*term.Read); isRead {
			i := slices.IndexFunc(tables, func(table map[*term.Binding]term.Term) bool { return table[read.Binding] != nil })
			return i >= 0 && write(tables[i][read.Binding])
		}
		template, isTemplate := of.(*term.Template)
		return isTemplate && !slices.ContainsFunc(template.Parts, func(part term.Term) bool { return !write(part) })
	}
	if !write(of) {
		return "", false
	}
	return text.String(), true
}
