package golang

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// Go has no expression for a loop or a condition. Printing such a term writes statements before the one that is
// under way, and gives the variable that they leave the value in.

// block is where the printer stands in a function.
type block struct {
	identifiers *naming.Scope
	errDeclared bool
	// hint is what to call a variable for the value that is being printed.
	hint string
	// owner is the kind of resource whose inputs are being printed, and sets such a variable apart from an earlier one.
	owner string
}

// statement prints one that is written piece by piece, so that what it hoists can still come before it.
func (p *printer) statement(write func()) {
	firstKey := len(p.keyLines)
	p.join(p.forked(p.Writer, write), firstKey)
}

// forked returns what write prints, at the current depth. What it hoists goes to before, or else stays in place.
func (p *printer) forked(before *source.Writer, write func()) *source.Writer {
	outer, outerBefore, fork := p.Writer, p.before, p.Fork()
	p.Writer, p.before = fork, before
	write()
	p.Writer, p.before = outer, outerBefore
	return fork
}

// join appends a fork, in which the keyLines from firstKey on were counted.
func (p *printer) join(fork *source.Writer, firstKey int) {
	for i := firstKey; i < len(p.keyLines); i++ {
		p.keyLines[i].number += p.LineCount()
	}
	p.Append(fork)
}

// hoist writes statements before the current one.
func (p *printer) hoist(write func()) {
	line, before := p.Writer, p.before
	p.Writer, p.before, p.needsGofmt = cmp.Or(before, line), nil, true
	write()
	p.Writer, p.before = line, before
	p.hoists++
}

// standingApart leaves a gap around a statement that hoists others, so that they read as one paragraph.
func (p *printer) standingApart(write func()) {
	hoists, firstKey := p.hoists, len(p.keyLines)
	statements := p.forked(nil, write)
	if p.hoists == hoists {
		p.join(statements, firstKey)
		return
	}
	if !p.IsEmpty() {
		p.Gap()
	}
	p.join(statements, firstKey)
	p.Gap()
}

// hoisted gives define a name for a new variable, and returns that.
func (p *printer) hoisted(kind string, define func(name string)) code {
	wanted := cmp.Or(p.hint, kind)
	name := p.declareFirstFree(kind, wanted, p.owner+" "+wanted)
	p.hoist(func() { define(name) })
	return code{text: name}
}

// apart returns the statements that write makes, for a place that is not known yet.
func (p *printer) apart(write func()) *source.Writer { return p.forked(nil, write) }

// nested runs write in a scope of its own.
func (p *printer) nested(write func()) {
	outer := p.block
	p.identifiers = outer.identifiers.Inner()
	write()
	p.block = outer
}

// under writes a statement with a block, such as `if ready {…}`.
func (p *printer) under(header string, body func()) {
	p.Block(header+" {", "}", func() { p.nested(body) })
	p.Line()
}

func (p *printer) declare(name, hint string) string {
	if strings.EqualFold(name, hint) {
		hint = ""
	}
	identifier := p.identifiers.Declare(name, hint)
	p.declared[identifier] = true
	return identifier
}

// declareFirstFree tries some names before it adds the hint to the first.
func (p *printer) declareFirstFree(hint string, names ...string) string {
	free := slices.IndexFunc(names, func(name string) bool { return !p.identifiers.Has(naming.Camel(name)) })
	return p.declare(names[max(free, 0)], hint)
}

func (p *printer) bind(binding *term.Binding, hint string) string {
	p.names[binding] = p.declare(binding.Name, hint)
	return p.names[binding]
}

func (p *printer) hinted(hint string, write func()) {
	outer := p.hint
	p.hint = hint
	write()
	p.hint = outer
}

// literal is a function literal, with the code that stands around it.
type literal struct {
	opening, closing string
	body             *source.Writer
	mayFail          bool
}

// function prints a literal's body. write returns its signature, since the parameters are declared inside.
func (p *printer) function(write func() (signature string)) (f literal) {
	outer, hoists := p.mayFail, p.hoists
	p.mayFail, p.needsGofmt = false, true
	p.nested(func() {
		p.errDeclared, p.hint, p.owner = false, "", ""
		f.body = p.apart(func() { f.opening, f.closing = write()+" {", "}" })
	})
	f.mayFail, p.mayFail, p.hoists = p.mayFail, outer, hoists
	return f
}

func (f literal) String() string { return f.opening + "\n" + f.body.File("").Text + f.closing }

// shortFunction is well below the length at which gofmt would add lines.
const shortFunction = 80

// compact puts a short literal on one line.
func (f literal) compact() string {
	body := strings.TrimSpace(f.body.File("").Text)
	if line := f.opening + " " + body + " " + f.closing; len(line) <= shortFunction && !strings.Contains(body, "\n") && !strings.Contains(body, "func(") {
		return line
	}
	return f.String()
}
