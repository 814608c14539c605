package layout

import (
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Code is a piece of code, with the items that stand between its brackets.
type Code struct {
	// Label comes first, such as `name: `.
	Label string
	// Head is the code up to and with the opening bracket, or all of it when there are no items.
	Head  string
	Items []Code
	Tail  string
	// Subscripts follow a Head that has no items.
	Subscripts []Subscript
	// Path, when set, gets a span.
	Path model.Path

	// Tall puts each item on its own line even when all would fit on one.
	Tall bool
	// Fill puts as many items on each line as fit.
	Fill bool
	// Hang moves Head to a line below Label when it does not fit beside it.
	Hang bool
	// Whole makes Hang move the code unless all of it fits.
	Whole bool
	// Hug opens the last item on the line of Head, when the items before it fit there too.
	Hug bool
	// Method is a call on what Tail closes, such as `.join(", ")`.
	Method *Code
	// Chain lets a Head of dotted names go on in the next line, before a dot.
	Chain bool
}

// Subscript is `[Key]After`. It can be broken around Key.
type Subscript struct{ Key, After string }

// Then returns the code with text after it.
func (c Code) Then(text string) Code {
	if last := len(c.Subscripts) - 1; last >= 0 {
		c.Subscripts = slices.Clone(c.Subscripts)
		c.Subscripts[last].After += text
	} else {
		c.Tail += text
	}
	return c
}

// end is what follows the items.
func (c Code) end() string {
	end := c.Tail
	for _, subscript := range c.Subscripts {
		end += "[" + subscript.Key + "]" + subscript.After
	}
	if c.Method != nil {
		end += c.Method.Flat()
	}
	return end
}

// Plain is code that is never broken.
func Plain(parts ...string) Code { return Code{Head: strings.Join(parts, "")} }

// Call is `function(arguments)`.
func Call(function string, arguments ...Code) Code {
	return Code{Head: function + "(", Items: arguments, Tail: ")"}
}

// Flat returns the code with its items on one line.
func (c Code) Flat() string {
	items := make([]string, len(c.Items))
	for i, item := range c.Items {
		items[i] = item.Flat()
	}
	return c.Label + c.Head + strings.Join(items, ", ") + c.end()
}

func (c Code) mustBreak() bool {
	for _, item := range c.Items {
		if c.Tall || item.mustBreak() {
			return true
		}
	}
	return false
}

// Page writes code in lines of at most Width characters, where it can be broken at all.
type Page struct {
	*source.Writer
	Width int
}

// Fits reports whether text is one line, and fits at the current indentation.
func (p Page) Fits(text string) bool {
	return !strings.Contains(text, "\n") && len(p.Indentation())+Columns(text) <= p.Width
}

// Overflows reports whether any line so far is too long.
func (p Page) Overflows() bool {
	return slices.ContainsFunc(strings.Split(p.File("").Text, "\n"), func(line string) bool { return Columns(line) > p.Width })
}

// Print writes whole lines: the code, and then end, such as a semicolon.
func (p Page) Print(c Code, end string) {
	p.spanned(c, func() {
		switch {
		case c.Hang && !p.Fits(c.opening(end)):
			p.Line(strings.TrimSuffix(c.Label, " "))
			below := c
			below.Label, below.Hang, below.Path = "", false, nil
			p.Indented(func() { p.Print(below, end) })
		case len(c.Subscripts) > 0:
			p.subscripts(c.Then(end))
		case c.Chain && strings.Count(c.Head, ".") > 1:
			p.chain(c.Label, strings.Split(c.Head+end, "."))
		case len(c.Items) == 0 || !c.mustBreak() && p.Fits(c.Flat()+end):
			p.flat(c)
			p.Line(end)
		case c.Hug && p.canHug(c):
			p.hug(c, end)
		case c.Method != nil && !c.mustBreak() && p.Fits(c.beforeMethod().Flat()+c.Method.Head):
			p.flat(c.beforeMethod())
			p.broken(*c.Method, end)
		default:
			p.broken(c, end)
		}
	})
}

func (p Page) broken(c Code, end string) {
	p.Block(strings.TrimSuffix(c.Label+c.Head, " "), c.end(), func() { p.items(c) })
	p.Line(end)
}

func (c Code) beforeMethod() Code {
	c.Method = nil
	return c
}

// canHug is always true of a lone multi-line literal, which no break could shorten.
func (p Page) canHug(c Code) bool {
	line, last := c.Label+c.Head, c.Items[len(c.Items)-1]
	if len(last.Items) == 0 {
		return len(c.Items) == 1 && strings.Contains(last.Head, "\n")
	}
	for _, item := range c.Items[:len(c.Items)-1] {
		if item.mustBreak() {
			return false
		}
		line += item.Flat() + ", "
	}
	return p.Fits(strings.TrimSuffix(line+last.Head, " "))
}

func (p Page) hug(c Code, end string) {
	p.Write(c.Label, c.Head)
	last := c.Items[len(c.Items)-1]
	for _, item := range c.Items[:len(c.Items)-1] {
		p.spanned(item, func() { p.flat(item) })
		p.Write(", ")
	}
	p.spanned(last, func() {
		if len(last.Items) == 0 {
			p.Line(last.Flat(), c.Tail, end)
		} else {
			p.broken(last, c.Tail+end)
		}
	})
}

// opening is the least that must stand on the code's first line.
func (c Code) opening(end string) string {
	if len(c.Items) > 0 && !c.Whole {
		return c.Label + c.Head
	}
	return c.Flat() + end
}

func (p Page) items(c Code) {
	if !c.Fill {
		for _, item := range c.Items {
			p.Print(item, ",")
		}
		return
	}
	line := ""
	for _, item := range c.Items {
		text := item.Flat() + ","
		switch {
		case line == "":
		case p.Fits(line + " " + text):
			text = " " + text
		default:
			p.Line()
			line = ""
		}
		line += text
		p.spanned(item, func() { p.Write(text) })
	}
	p.Line()
}

func (p Page) chain(label string, names []string) {
	line := func(start string) {
		for names = names[1:]; len(names) > 0 && p.Fits(start+"."+names[0]); names = names[1:] {
			start += "." + names[0]
		}
		p.Line(start)
	}
	line(label + names[0])
	p.Indented(func() {
		for len(names) > 0 {
			line("." + names[0])
		}
	})
}

func (p Page) subscripts(c Code) {
	line := c.Label + c.Head + c.Tail
	for i, subscript := range c.Subscripts {
		longer, next := line+"["+subscript.Key+"]"+subscript.After, "["
		if i == len(c.Subscripts)-1 {
			next = ""
		}
		if p.Fits(longer + next) {
			line = longer
			continue
		}
		p.Line(line, "[")
		p.Indented(func() { p.Line(subscript.Key) })
		line = "]" + subscript.After
	}
	p.Line(line)
}

func (p Page) flat(c Code) {
	p.Write(c.Label, c.Head)
	for i, item := range c.Items {
		if i > 0 {
			p.Write(", ")
		}
		p.spanned(item, func() { p.flat(item) })
	}
	p.Write(c.end())
}

func (p Page) spanned(c Code, body func()) {
	if c.Path == nil {
		body()
		return
	}
	p.Span(c.Path, body)
}
