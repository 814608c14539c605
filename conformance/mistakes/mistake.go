// Package mistakes puts seeded mistakes into real samples, one at a time, and counts those that
// `tofu validate` and `formwork check` report. It shares no code with the product.
package mistakes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Kind is a sort of mistake.
type Kind struct {
	Name string
	// Share is how many of 1,000 mistakes are of this kind.
	Share int
	// spoil returns nothing for a site that cannot have this mistake.
	spoil func(site, dice) *change
}

// Mix was fixed before any result was seen. Changing it changes the measure.
var Mix = []Kind{
	{"name of a variable", 50, misspellName("var")},
	{"name of a local", 30, misspellName("local")},
	{"name of a resource", 50, misspellName("resource")},
	{"name of a data source", 30, misspellName("data")},
	{"name of a loop's variable", 10, misspellLoopVariable},
	{"name of a function", 40, misspellFunction},
	{"each or count misused", 30, misuseRepetition},
	{"missing instance index", 15, dropIndex},
	{"extra instance index", 25, addIndex},

	{"attribute of a reference", 110, misspellAttribute},
	{"name of an argument", 85, misspellArgument},
	{"name of a block", 45, misspellBlock},

	{"list for text", 70, listForText},
	{"text for a number or bool", 50, textForNumber},
	{"text for a collection", 30, textForCollection},
	{"type of a function's argument", 35, wrongArgument},
	{"number of a function's arguments", 30, wrongArity},
	{"type of a default", 25, wrongDefault},

	{"bad value in a default", 80, hideBadValue(inDefault)},
	{"bad value in .tfvars", 80, hideBadValue(inValues)},
	{"bad value in a local", 80, hideBadValue(inLocal)},
}

// change is a mistake's edit of one file.
type change struct {
	hcl.Range
	text string
	// appended has text for the ends of files, which may be new.
	appended map[string]string
	// inPlace is the bad value, if text only leads to it.
	inPlace string
	// place is set if the change itself makes the place, by wrapping the value in an expression.
	place Place
}

func replace(r hcl.Range, text string) *change { return &change{Range: r, text: text} }

// apply returns the files that the change touches, as they are after it.
func (c change) apply(files map[string][]byte) map[string][]byte {
	content := files[c.Filename]
	changed := map[string][]byte{c.Filename: slices.Concat(content[:c.Start.Byte], []byte(c.text), content[c.End.Byte:])}
	for name, text := range c.appended {
		changed[name] = slices.Concat(files[name], []byte("\n"+text))
	}
	return changed
}

func (c change) parses(files map[string][]byte) bool {
	for name, content := range c.apply(files) {
		if _, problems := hclsyntax.ParseConfig(content, name, hcl.InitialPos); problems.HasErrors() {
			return false
		}
	}
	return true
}

// Mistake is one change of one sample.
type Mistake struct {
	// Number is its place in the draw, from 1.
	Number int
	Sample *Sample
	Kind   string
	Place  Place
	// Within names the block and argument, as in aws_vpc.tags.
	Within string
	change change
}

// Files returns the files that differ from the sample's.
func (m Mistake) Files() map[string][]byte { return m.change.apply(m.Sample.Code.Files) }

// IsHiddenValue reports whether the mistake is a value that the provider refuses when it is written in place.
func (m Mistake) IsHiddenValue() bool { return m.change.inPlace != "" }

// FilesWithValueInPlace is Files with a hidden value written where it is used.
func (m Mistake) FilesWithValueInPlace() map[string][]byte {
	return replace(m.change.Range, m.change.inPlace).apply(m.Sample.Code.Files)
}

func (m Mistake) String() string {
	c := m.change
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	text := fmt.Sprintf("#%d (%s; %s) %s/%s:%d: %s: %.100s  =>  %.140s", m.Number, m.Kind, m.Place, m.Sample.Name, c.Filename, c.Start.Line, m.Within,
		oneLine(string(c.SliceBytes(m.Sample.Code.Files[c.Filename]))), oneLine(c.text))
	if m.IsHiddenValue() {
		text += fmt.Sprintf(", which is %.100s", c.inPlace)
	}
	return text
}
