package tfconfig

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// node is a file, a block or an argument while overrides are merged. It is printed again as text, so
// that a merged block can be read, quoted and kept like any other.
type node struct {
	source *Source
	// name is that of the argument or the block, where a dynamic block counts as what it makes.
	name     string
	block    *hclsyntax.Block
	argument *hclsyntax.Attribute
	// extent runs from the end of what came before, so that it takes the comments above along.
	extent hcl.Range
	// Opening a file or a block splits its text into a head, the members and a tail, so that the members can be changed.
	isOpen     bool
	head, tail hcl.Range
	members    []*node
}

func fileNode(source *Source) *node {
	n := &node{source: source, isOpen: true}
	n.fill(source.Body, hcl.InitialPos, source.Body.EndRange.End)
	return n
}

// open returns the members, which may then be changed.
func (n *node) open() []*node {
	if !n.isOpen && n.block != nil {
		n.isOpen, n.head = true, hcl.RangeBetween(n.extent, n.block.OpenBraceRange)
		n.fill(n.block.Body, n.head.End, n.extent.End)
	}
	return n.members
}

func (n *node) fill(body *hclsyntax.Body, start, end hcl.Pos) {
	for _, argument := range body.Attributes {
		n.members = append(n.members, &node{source: n.source, name: argument.Name, argument: argument, extent: argument.SrcRange})
	}
	for _, block := range body.Blocks {
		name := block.Type
		if name == "dynamic" && len(block.Labels) == 1 {
			name = block.Labels[0]
		}
		n.members = append(n.members, &node{source: n.source, name: name, block: block, extent: block.Range()})
	}
	slices.SortFunc(n.members, func(a, b *node) int { return a.extent.Start.Byte - b.extent.Start.Byte })
	for _, member := range n.members {
		member.extent.Start, start = start, member.extent.End
	}
	n.tail = hcl.Range{Filename: n.source.Name, Start: start, End: end}
}

func (n *node) start() hcl.Range {
	if n.block != nil {
		return n.block.TypeRange
	}
	return n.argument.NameRange
}

func (n *node) errorf(format string, args ...any) error {
	return n.source.errorAt(n.start(), format, args...)
}

// member returns the first of that name, or nil.
func (n *node) member(name string) *node {
	if i := slices.IndexFunc(n.open(), func(member *node) bool { return member.name == name }); i >= 0 {
		return n.members[i]
	}
	return nil
}

// replace puts the members in place of all that have one of their names.
func (n *node) replace(members []*node) {
	byName := map[string][]*node{}
	for _, member := range members {
		byName[member.name] = append(byName[member.name], member)
	}
	var result []*node
	for _, member := range slices.Concat(n.open(), members) {
		if others, isReplaced := byName[member.name]; isReplaced {
			result, byName[member.name] = append(result, others...), nil
		} else {
			result = append(result, member)
		}
	}
	n.members = result
}

func (n *node) print(b *builder) {
	if !n.isOpen {
		b.copy(n.source, n.extent)
		return
	}
	b.copy(n.source, n.head)
	for _, member := range n.members {
		member.print(b)
	}
	b.copy(n.source, n.tail)
}

// copy appends a range of another source. It starts a new line first, since a block on one line can hold only one argument.
func (b *builder) copy(from *Source, where hcl.Range) {
	text := string(where.SliceBytes(from.Text))
	if text == "" {
		return
	}
	if len(b.Text) > 0 && !strings.HasPrefix(strings.TrimPrefix(text, "\r"), "\n") {
		b.write("\n")
	}
	b.piece(text, from, where)
}
