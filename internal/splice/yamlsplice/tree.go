// Package yamlsplice changes a Pulumi YAML program in place.
package yamlsplice

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"formwork/internal/lazy"
	"formwork/internal/splice"
	"formwork/internal/yamlnode"
)

// document is a parsed file. The Syntax of each of its nodes is a *yaml.Node.
type document struct {
	*splice.File
	root *splice.Node
	// lines holds where each starts, as the library counts them.
	lines []int
	// last is the place whose offset was last asked for. The next is seldom far on, even in a very long line.
	last struct{ line, column, offset int }
	// aliases and anchors hold the nodes that are and have one.
	aliases []*splice.Node
	anchors map[*yaml.Node]*splice.Node
	// lastBlock is the header of a block of text that ends the file, and whose value has the file's last line end.
	lastBlock [2]int
}

var (
	lineBreak  = lazy.Regexp(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)
	properties = lazy.Regexp(`^([&!][^\s,\]}]*[ \t]*)+`)
	jsonEscape = lazy.Regexp(`\\\\|\\/|\\u[dD][89a-fA-F][0-9a-fA-F]{2}`)
)

func parse(name, text string) (*document, error) {
	d := &document{File: splice.NewFile(name, text), anchors: map[*yaml.Node]*splice.Node{}}
	d.lines = []int{0}
	for _, end := range lineBreak().FindAllStringIndex(d.Text, -1) {
		d.lines = append(d.lines, end[1])
	}
	readable := d.Text
	if strings.HasPrefix(strings.TrimSpace(d.Text), "{") {
		// JSON has two escapes that the library refuses. Others of their length keep the positions.
		readable = jsonEscape().ReplaceAllStringFunc(d.Text, func(escape string) string {
			return cmp.Or(map[string]string{`\/`: `\t`, `\\`: escape}[escape], `\u0020`)
		})
	}
	root, err := yamlnode.ParseAsWritten([]byte(readable))
	if err != nil {
		return nil, err
	} else if root.Kind != yaml.MappingNode {
		return nil, errors.New("the program is not a map")
	}
	d.root = d.value(root, d.offset(root), -1)
	return d, nil
}

func syntaxOf(n *splice.Node) *yaml.Node { return n.Syntax.(*yaml.Node) }

func isFlow(n *splice.Node) bool { return n != nil && syntaxOf(n).Style&yaml.FlowStyle != 0 }

func (d *document) offset(n *yaml.Node) int {
	at := &d.last
	if line := min(max(n.Line, 1), len(d.lines)); at.line != line || at.column > n.Column {
		at.line, at.column, at.offset = line, 1, d.lines[line-1]
	}
	for ; at.column < n.Column; at.column++ {
		_, size := utf8.DecodeRuneInString(d.Text[at.offset:])
		at.offset += size
	}
	return at.offset
}

// bare returns a tree that is written nowhere, or one node of it with no children.
func bare(y *yaml.Node, withChildren bool) *splice.Node {
	n := &splice.Node{Syntax: y}
	switch y.Kind {
	case yaml.MappingNode:
		n.Kind = splice.Map
	case yaml.SequenceNode:
		n.Kind = splice.List
	case yaml.AliasNode:
		n.Meaning = "*" + y.Value
	case yaml.ScalarNode, yaml.DocumentNode:
		n.Meaning = y.ShortTag() + " " + y.Value
	}
	for i := 0; withChildren && i < len(y.Content); i++ {
		key := ""
		if y.Kind == yaml.MappingNode {
			key, i = y.Content[i].Value, i+1
		}
		child := bare(y.Content[i], true)
		child.Key = key
		n.Add(child)
	}
	return n
}

// value reads a node that comes after an offset, in a collection whose entries start at a column.
func (d *document) value(y *yaml.Node, after, column int) *splice.Node {
	n := bare(y, false)
	n.File, n.Start, n.End = d.File, after, after
	if isUnwritten := y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0; !isUnwritten {
		n.Start = d.skipProperties(d.offset(y))
	} else if y.Anchor != "" || y.Style != 0 {
		n.Start = d.offset(y) + len(strings.TrimRight(properties().FindString(d.Text[d.offset(y):]), " \t"))
	}
	if n.From, n.KeyEnd = n.Start, n.Start; y.Anchor != "" {
		d.anchors[y] = n
	}
	switch y.Kind {
	case yaml.AliasNode:
		n.End, d.aliases = min(n.Start+len(n.Meaning), len(d.Text)), append(d.aliases, n)
	case yaml.ScalarNode, yaml.DocumentNode:
		n.End = d.scalarEnd(y, n.Start, column)
	case yaml.MappingNode, yaml.SequenceNode:
		d.children(n, y)
	}
	return n
}

func (d *document) children(n *splice.Node, y *yaml.Node) {
	column, end := n.Start-d.LineStart(n.Start), n.Start
	hasBrackets := isFlow(n) && (strings.HasPrefix(d.Text[n.Start:], "[") || strings.HasPrefix(d.Text[n.Start:], "{"))
	if hasBrackets {
		end++
	}
	n.Open = end
	for i := 0; i < len(y.Content); i++ {
		var child *splice.Node
		switch {
		case y.Kind == yaml.MappingNode:
			key := d.value(y.Content[i], end, column)
			i++
			child = d.value(y.Content[i], d.afterColon(key.End), column)
			child.Key, child.From, child.KeyEnd = y.Content[i-1].Value, key.Start, key.End
		case isFlow(n):
			from := d.offset(y.Content[i])
			child = d.value(y.Content[i], end, column)
			child.From = from
		default:
			dash := d.skip(end, "")
			child = d.value(y.Content[i], min(dash+1, len(d.Text)), column)
			child.From, child.KeyEnd = dash, dash
		}
		n.Add(child)
		end = child.End
	}
	if n.End, n.Close = end, end; hasBrackets {
		n.Close = d.skip(end, ",")
		n.End = min(n.Close+1, len(d.Text))
	}
}

func (d *document) afterColon(keyEnd int) int {
	if at := d.skip(keyEnd, ""); strings.HasPrefix(d.Text[at:], ":") {
		return at + 1
	}
	return keyEnd
}

// skip passes over white space, comments and the given characters.
func (d *document) skip(at int, others string) int {
	for at < len(d.Text) && strings.IndexByte("# \t\r\n"+others, d.Text[at]) >= 0 {
		if at++; d.Text[at-1] == '#' {
			at = d.NextLine(at)
		}
	}
	return at
}

// skipProperties passes over an anchor and a tag.
func (d *document) skipProperties(at int) int {
	for at < len(d.Text) && (d.Text[at] == '&' || d.Text[at] == '!') {
		at = d.skip(at+strings.IndexAny(d.Text[at:], " \t\r\n"), "")
	}
	return at
}

func (d *document) scalarEnd(y *yaml.Node, start, column int) int {
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		return d.quoteEnd(start, `\`)
	case y.Style&yaml.SingleQuotedStyle != 0:
		return d.quoteEnd(start, "''")
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return d.blockEnd(y, start, column)
	}
	// Plain text may be folded over lines.
	end := start
	for word := range strings.FieldsSeq(y.Value) {
		end = min(end+max(strings.Index(d.Text[end:], word), 0)+len(word), len(d.Text))
	}
	return end
}

func (d *document) quoteEnd(start int, escape string) int {
	for at := start + 1; at < len(d.Text); at++ {
		if strings.HasPrefix(d.Text[at:], escape) {
			at++
		} else if d.Text[at] == d.Text[start] {
			return at + 1
		}
	}
	return len(d.Text)
}

func (d *document) blockEnd(y *yaml.Node, start, column int) int {
	header := append(strings.Fields(d.RestOfLine(start)), "")[0]
	end, margin := start+len(header), -1
	for at := d.NextLine(start); at < len(d.Text); at = d.NextLine(at) {
		if d.IsBlankLine(at) {
			if strings.Contains(header, "+") {
				end = at + len(d.RestOfLine(at))
			}
			continue
		}
		spaces := len(d.Text[at:]) - len(strings.TrimLeft(d.Text[at:], " "))
		if text := strings.TrimLeft(y.Value, "\n"); margin < 0 {
			margin = spaces - (len(text) - len(strings.TrimLeft(text, " ")))
		}
		if spaces < margin || spaces <= column {
			break
		}
		end = at + len(d.RestOfLine(at))
	}
	if strings.Contains(header, "+") {
		d.KeptLines = append(d.KeptLines, [2]int{start, end})
	}
	if d.NextLine(end) == len(d.Text) && !strings.Contains(header, "-") {
		d.lastBlock = [2]int{start, start + len(header)}
	}
	return end
}
