package secrets

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
)

// reading says what source text stands for.
type reading uint8

const (
	asValue reading = iota
	// asSettings is arguments and blocks inside an item.
	asSettings
	// asSection is blocks of a file, or a top-level section of a Pulumi program.
	asSection
	// asConfig is the entries of Pulumi's configuration.
	asConfig
	// asVariable is settings inside a variable, and asType its type alone.
	asVariable
	asType
	// asValues is the arguments of a variables file.
	asValues
	// asTemplate is a text of Terraform's JSON syntax.
	asTemplate
)

// document is parsed source text.
type document struct {
	source       *model.Value
	root         *node
	literals     []*node
	declarations []*declaration
	cuts         []cut
	comparisons  []comparison
	// messages are what its conditions say when they fail.
	messages []*node
	// addresses are the literals that give a module's source.
	addresses []*node
	// isUnreadable means that root is one literal, which stands for all of the text.
	isUnreadable bool
}

// declaration is what one block or entry says of a variable or a local.
type declaration struct {
	names    []string
	isSecret bool
	values   []*node
}

// cut is a part that goes whole when it has a secret, as no variable may stand there.
type cut struct {
	span
	replacement string
	value       *node
	// declared is set for a variable's default or value, which also goes when another of them does.
	declared *declaration
}

func parse(source *model.Value, as reading, parsed *hclfile.Cache) *document {
	d := &document{source: source}
	if source.Language == model.YAMLSource {
		d.readYAML(as)
	} else if !d.readHCL(as, parsed) {
		*d = document{source: source, isUnreadable: true}
		if d.root = d.literal(model.String, source.Text); mentionsSecret(source.Text) {
			d.root = newNode(marked, d.root)
		}
	}
	return d
}

func mentionsSecret(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isWordCharacter(c) && c != '_' }) {
		if word == sensitive || word == "secure" || levelByName("", word) != plain {
			return true
		}
	}
	return false
}

func (d *document) raw(s span) string {
	return d.source.Text[min(s.start, len(d.source.Text)):min(s.end, len(d.source.Text))]
}

// label gives the literals that read adds the name that they stand under, unless they have a nearer one.
func (d *document) label(name string, read func() *node) *node {
	before := len(d.literals)
	n := read()
	for _, added := range d.literals[before:] {
		added.label = cmp.Or(added.label, name)
	}
	return n
}

func (d *document) literal(scalar model.Kind, text string) *node {
	n := &node{kind: literal, scalar: scalar, text: text, written: d.source}
	d.literals = append(d.literals, n)
	return n
}

// withText returns the source with other text, in which each mention has the item that it had.
// Scrubbing keeps references and their order. Those that it adds are in added, by spelling.
func (d *document) withText(text string, added map[string]model.ItemID) *model.Value {
	before := map[string][]model.Mention{}
	for _, m := range d.source.Mentions {
		before[d.source.Spelling(m)] = append(before[d.source.Spelling(m)], m)
	}
	result := &model.Value{Kind: model.Source, Language: d.source.Language, Text: text, Mentions: link.Scan(d.source.Language, text)}
	for i, m := range result.Mentions {
		spelling := result.Spelling(m)
		if result.Mentions[i].Item = added[spelling]; len(before[spelling]) > 0 {
			old := before[spelling][0]
			result.Mentions[i].Item, result.Mentions[i].Handle, before[spelling] = old.Item, old.Handle, before[spelling][1:]
		}
	}
	return result
}

// itemAt returns the item of the mention that starts at an offset.
func (d *document) itemAt(offset int) model.ItemID {
	if i, found := slices.BinarySearchFunc(d.source.Mentions, offset, func(m model.Mention, start int) int { return m.Start - start }); found {
		return d.source.Mentions[i].Item
	}
	return 0
}
