// Package translate turns Terraform's expressions into the typed terms of a program.
//
// An expression is translated as if every output were at hand. Each one that it reads is noted on the way, and
// becomes an argument of the one Apply around the result. The first problem is kept, and what follows it is void.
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
	"formwork/internal/model"
)

// Value is a term, with what Terraform knows of it.
type Value struct {
	term  term.Term
	shape *Shape
	// With isWritten, items are all of a list's or a map's.
	isWritten bool
	items     []item
	// size and keys are a list's length and a map's keys, where those are known sooner than its items.
	size, keys term.Term
	// only is the nullable item of a list that holds at most one.
	only *Value
	// among says how to get at an instance's outputs where it cannot be picked outside the Apply.
	among *among
	// sparesSecret marks a closed value that is sensitive to Terraform, and whose term needs no secret.
	sparesSecret bool
	// presence is null exactly when a secret is, and is no secret itself.
	presence term.Term
	// guess is set for a variable with no type that is taken for text.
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
	// isCertain means that Terraform fails there too, whenever it gets that far. guards is how deep in conditions that is.
	isCertain bool
	guards    int
}

// Translator translates the expressions of one module.
type Translator struct {
	scope *model.Scope
	// files is the root module's folder, or nil, and folder leads from there to this module.
	files  fs.FS
	folder string
	// module is empty for the root module, and tells the others apart.
	module   string
	demands  *Demands
	supplies map[*term.Binding]supply
	items    map[string]Value
	// definitions holds what each local is, and likely what each variable is unless the stack says otherwise.
	definitions, likely map[*term.Binding]term.Term
	// secrets holds the variables and locals that are.
	secrets map[*term.Binding]bool
	// negative holds the locals that may be below zero.
	negative map[*term.Binding]bool
	// counted holds the list whose positions a count.index goes through.
	counted map[*term.Binding]term.Term
	// Reads gets the path of each file or folder that the program is known to read.
	Reads []generated.Read
	// Missed holds the items that were read and have no translation, by the text of their paths.
	Missed map[string]bool

	names   *names
	frame   *frame
	root    hclsyntax.Expression
	at      *hcl.Range
	problem *Problem
	// attempts counts the calls of try and can around the current place.
	attempts int
	sizes    map[term.Term]int
}

// New starts on a module, whose name is empty for the root. Its folder is empty where its files are not in the person's own tree.
func New(scope *model.Scope, module string, files fs.FS, folder string, demands *Demands) *Translator {
	return &Translator{
		module: module, demands: demands, supplies: map[*term.Binding]supply{},
		scope: scope, files: files, folder: folder, items: map[string]Value{}, frame: &frame{}, Missed: map[string]bool{},
		definitions: map[*term.Binding]term.Term{}, likely: map[*term.Binding]term.Term{}, sizes: map[term.Term]int{},
		counted: map[*term.Binding]term.Term{}, negative: map[*term.Binding]bool{}, secrets: map[*term.Binding]bool{},
	}
}

func (t *Translator) isRoot() bool { return t.module == "" }

// Failed reports whether there is a problem that has not been taken.
func (t *Translator) Failed() bool { return t.problem != nil }

// TakeProblem returns the first one since it was last called, or nil.
func (t *Translator) TakeProblem() *Problem {
	problem := t.problem
	t.problem = nil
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

// unchecked notes that Terraform may fail where the program will not. Only try and can make a value of that.
func (t *Translator) unchecked(doubt string) {
	if t.attempts > 0 {
		t.refuse("Formwork cannot tell %s, and try or can depends on that.", doubt)
	}
}

// mustEvaluate reports whether try or can would notice if the values were left out.
func (t *Translator) mustEvaluate(values ...Value) bool {
	return t.attempts > 0 && slices.ContainsFunc(termsOf(values), term.MayFail)
}

// perRound notes values that Terraform always evaluates, and a program's loop skips when it has nothing to go through.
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

// maxSteps bounds the expressions of all passes together. Some are translated again at each use.
const maxSteps = 500_000

func (t *Translator) bounded(v Value) Value {
	if t.demands.steps++; t.demands.steps > maxSteps {
		return t.refuse("This project takes too much work to translate.")
	} else if t.sizeOf(v.term) > maxTerms {
		return t.refuse("This is too large to translate. Move parts of it into locals.")
	}
	return v
}

func (t *Translator) sizeOf(of term.Term) int {
	size, isKnown := t.sizes[of]
	if !isKnown {
		size = 1
		for _, child := range term.Children(of) {
			size = min(size+t.sizeOf(child), maxTerms+1)
		}
		t.sizes[of] = size
	}
	return size
}

// names are those that loops and repetitions bind, the innermost first.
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
