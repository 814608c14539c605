// Package hclsplice changes Terraform's files in place.
package hclsplice

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/splice"
	"formwork/internal/tfconfig"
)

// group is the Syntax of the list of all blocks of one type in a body. Any other node has its block, body or expression.
type group struct{}

// file is a parsed file. The children of its root are its blocks and arguments.
type file struct {
	*splice.File
	root     *splice.Node
	comments []hcl.Range
	// json is the file's own text, where Text is its translation.
	json string
}

func parse(name, text string) (*file, error) {
	f := &file{File: splice.NewFile(name, text)}
	body, tokens, err := hclfile.Parse(name, []byte(f.Text))
	if err != nil {
		return nil, err
	}
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			f.comments = append(f.comments, token.Range)
		}
	}
	f.root = &splice.Node{Kind: splice.Map, File: f.File, End: len(f.Text), Close: len(f.Text), Syntax: body}
	for _, argument := range hclfile.Arguments(body) {
		f.root.Add(f.argument(argument))
	}
	seen := map[string]int{}
	for _, block := range body.Blocks {
		n := f.block(block, f.topKey(block))
		if seen[n.Key]++; seen[n.Key] > 1 && len(block.Labels) > 0 {
			n.Key += "#" + strconv.Itoa(seen[n.Key])
		}
		f.root.Add(n)
	}
	return f, nil
}

func parseGenerated(name, text string) (*file, error) {
	f, err := parse(name, text)
	if err == nil {
		f.IsGenerated = true
	}
	return f, err
}

// identifiedBy holds the argument that tells apart the blocks of a type that has no labels.
var identifiedBy = map[string]string{"moved": "from", "removed": "from", "import": "to"}

func (f *file) topKey(block *hclsyntax.Block) string {
	if argument := block.Body.Attributes[identifiedBy[block.Type]]; argument != nil {
		return block.Type + " " + f.raw(argument.Expr.Range())
	}
	return tfconfig.Address(block)
}

func (f *file) raw(where hcl.Range) string { return f.Text[where.Start.Byte:where.End.Byte] }

const (
	terraformBlock    = "terraform"
	requiredProviders = "required_providers"
	localsBlock       = "locals"
)

// mergesByArgument reports whether Terraform joins several blocks of that type, where others replace each other.
func mergesByArgument(blockType string) bool {
	return blockType == "lifecycle" || blockType == requiredProviders
}

func (f *file) block(block *hclsyntax.Block, key string) *splice.Node {
	n := &splice.Node{
		Kind: splice.Map, Key: key, File: f.File, Syntax: block, IsShared: key == terraformBlock || key == requiredProviders,
		From: block.TypeRange.Start.Byte, Start: block.OpenBraceRange.Start.Byte, End: block.CloseBraceRange.End.Byte,
		Open: block.OpenBraceRange.End.Byte, Close: block.CloseBraceRange.Start.Byte,
	}
	for _, argument := range block.Body.Attributes {
		n.Add(f.argument(argument))
	}
	groups := map[string]*splice.Node{}
	for _, inner := range block.Body.Blocks {
		key := strings.Join(append([]string{inner.Type}, inner.Labels...), " ")
		if mergesByArgument(key) {
			n.Add(f.block(inner, key))
			continue
		}
		item := f.block(inner, "")
		if isDynamic(inner) {
			key, item.Meaning = inner.Labels[0], dynamicBlock
		}
		if groups[key] == nil {
			groups[key] = &splice.Node{Kind: splice.List, Key: key, File: f.File, Syntax: group{}, From: item.From}
			n.Add(groups[key])
		}
		groups[key].Add(item)
		groups[key].End = item.End
	}
	slices.SortFunc(n.Children, func(a, b *splice.Node) int { return a.From - b.From })
	return n
}

func (f *file) argument(argument *hclsyntax.Attribute) *splice.Node {
	n := f.value(argument.Expr)
	n.Key, n.From, n.KeyEnd = argument.Name, argument.NameRange.Start.Byte, argument.NameRange.End.Byte
	return n
}

func (f *file) value(e hclsyntax.Expression) *splice.Node {
	start := e.Range().Start.Byte
	end := start + len(strings.TrimRight(f.raw(e.Range()), "\r\n"))
	n := &splice.Node{File: f.File, Syntax: e, From: start, KeyEnd: start, Start: start, End: end, Open: start + 1, Close: end - 1}
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		n.Kind = splice.List
		for _, item := range e.Exprs {
			n.Add(f.value(item))
		}
	case *hclsyntax.FunctionCallExpr:
		n.Kind, n.Meaning = splice.List, e.Name+"("+strconv.FormatBool(e.ExpandFinal)
		for _, argument := range e.Args {
			n.Add(f.value(argument))
		}
	case *hclsyntax.ObjectConsExpr:
		n.Kind = splice.Map
		for _, item := range e.Items {
			entry, key := f.value(item.ValueExpr), item.KeyExpr.Range()
			entry.Key, entry.From, entry.KeyEnd = f.keyOf(item.KeyExpr), key.Start.Byte, key.End.Byte
			n.Add(entry)
		}
	default:
		n.Meaning = f.Text[start:end]
	}
	return n
}

func (f *file) keyOf(key hclsyntax.Expression) string {
	inner := key.(*hclsyntax.ObjectConsKeyExpr).Wrapped
	if template, isText := inner.(*hclsyntax.TemplateExpr); isText && template.IsStringLiteral() {
		if text := template.Parts[0].(*hclsyntax.LiteralValueExpr).Val; text.Type() == cty.String {
			return text.AsString()
		}
	}
	return f.raw(key.Range())
}

// merged returns the blocks or the values of several files as one map, in which later files override earlier ones.
func merged(files []*file) *splice.Node {
	var entries []*splice.Node
	for _, f := range files {
		entries = append(entries, f.root.Children...)
	}
	return &splice.Node{Kind: splice.Map, Children: overriding(entries)}
}

// overriding merges the entries that share a key, in the place of the first.
func overriding(entries []*splice.Node) (result []*splice.Node) {
	var keys []string
	byKey := map[string][]*splice.Node{}
	for _, entry := range entries {
		if byKey[entry.Key] == nil {
			keys = append(keys, entry.Key)
		}
		byKey[entry.Key] = append(byKey[entry.Key], entry)
	}
	for _, key := range keys {
		result = append(result, overridden(byKey[key]))
	}
	return result
}

// overridden merges entries with one key, as override files do.
// Blocks give one block with the first one's position and the entries of all. Anything else replaces what came before.
func overridden(entries []*splice.Node) *splice.Node {
	last := entries[len(entries)-1]
	// Find the run of blocks at the end, which merge. If the last entry is no block, it alone counts.
	start := len(entries) - 1
	for start > 0 && blockOf(last) != nil && blockOf(entries[start-1]) != nil {
		start--
	}
	first, later := entries[start], entries[start+1:]
	if start > 0 {
		first.Hidden = append(first.Hidden, overridden(entries[:start]))
	}
	if len(later) == 0 {
		return first
	}
	all := *first
	children := slices.Clone(first.Children)
	for _, block := range later {
		children = append(children, block.Children...)
	}
	all.Children, all.Hidden = overriding(children), slices.Concat(first.Hidden, later)
	return &all
}

func blockOf(n *splice.Node) *hclsyntax.Block {
	block, _ := n.Syntax.(*hclsyntax.Block)
	return block
}

func isGroup(n *splice.Node) bool { return n.Syntax == group{} }

// isBlocks reports whether an entry is written as blocks, and not as an argument.
func isBlocks(n *splice.Node) bool { return isGroup(n) || blockOf(n) != nil }

// isBody reports whether n holds arguments and blocks.
func isBody(n *splice.Node) bool {
	_, isFile := n.Syntax.(*hclsyntax.Body)
	return isFile || blockOf(n) != nil
}

// written returns each argument or block that an entry is written as, with those that it hides.
func written(n *splice.Node) []*splice.Node {
	all := []*splice.Node{n}
	if isGroup(n) {
		all = slices.Clone(n.Children)
	}
	for _, hidden := range n.Hidden {
		all = append(all, written(hidden)...)
	}
	return all
}

// commentStart returns where the comments directly above an entry start, or else where it does.
func (f *file) commentStart(n *splice.Node) int {
	start := n.From
	i, _ := slices.BinarySearchFunc(f.comments, start, func(comment hcl.Range, offset int) int { return comment.Start.Byte - offset })
	for _, comment := range slices.Backward(f.comments[:i]) {
		between := f.Text[comment.End.Byte-1 : start]
		if strings.TrimSpace(between[1:]) != "" || strings.Count(between, "\n") > 1 || !f.StartsLine(comment.Start.Byte) {
			break
		}
		start = comment.Start.Byte
	}
	return start
}
