package hclsplice

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/splice"
)

// mergeBlocks is splice.Merger.Entries for the top of a module, where each new block needs a file.
func (m *module) mergeBlocks(before, after *file, items identities) error {
	own, old, wanted := merged(m.files), merged([]*file{before}), merged([]*file{after})
	items.dropGone(wanted)
	stays := map[string]bool{}
	for _, block := range wanted.Children {
		key := cmp.Or(items.rekeyed[block.Key], block.Key)
		mine, was := own.Child(key), old.Child(key)
		switch stays[key] = true; {
		case mine != nil:
			if !m.Merge(mine, splice.Standing(mine, was), block) {
				return cannotWrite(block.Key)
			}
			if was != nil {
				m.mergeComment(mine, before.commentAbove(was), after.commentAbove(block))
			}
		case was == nil || !splice.Same(was, block):
			m.addBlock(block, after.commentAbove(block), items.homeOf(block, own))
		}
	}
	var gone []*splice.Node
	for _, was := range old.Children {
		switch mine := own.Child(was.Key); {
		case mine == nil || stays[was.Key]:
		case was.IsShared:
			m.Merge(mine, was, &splice.Node{Kind: splice.Map})
		default:
			gone = append(gone, m.withComments(mine, before.commentAbove(was) != "")...)
		}
	}
	m.RemoveLines(gone)
	return nil
}

func (f *file) commentAbove(n *splice.Node) string { return f.Text[f.commentStart(n):n.From] }

func (m *module) fileOf(n *splice.Node) *file {
	return m.files[slices.IndexFunc(m.files, func(f *file) bool { return f.File == n.File })]
}

// withComments returns each place where a block is written, widened to the comments above it.
// Comments at the top of a file are left out, unless ownsComment is true.
func (m *module) withComments(block *splice.Node, ownsComment bool) (places []*splice.Node) {
	for _, n := range written(block) {
		place := *n
		if start := m.fileOf(n).commentStart(n); start > 0 || ownsComment {
			place.From = start
		}
		places = append(places, &place)
	}
	return places
}

func (m *module) mergeComment(own *splice.Node, before, after string) {
	if before == after {
		return
	}
	start := own.From
	if before != "" {
		start = m.fileOf(own).commentStart(own)
	}
	m.Put(own.File, start, own.From, strings.ReplaceAll(after, "\n", own.File.LineEnd))
}

// addBlock puts a block after the last of its kind in a file, or else at the end.
func (m *module) addBlock(block *splice.Node, comment, name string) {
	if name == "" {
		name = m.usualFile(blockOf(block).Type)
	}
	f := m.file(&m.files, name)
	at := len(f.Text)
	for _, other := range f.root.Children {
		if kindOf(other) == kindOf(block) {
			at = f.NextLine(other.End)
		}
	}
	l := layout{unit: unitAround(f.root), lineEnd: f.LineEnd}
	if len(f.root.Children) == 0 {
		l.unit = unitAround(m.files[0].root)
	}
	text := strings.ReplaceAll(comment, "\n", l.lineEnd) + entryText(block, l) + l.lineEnd
	followsNewBlock := slices.ContainsFunc(m.Splices, func(s splice.Splice) bool { return s.File == f.File && s.Start == at && s.Text != "" })
	if followsNewBlock || at > 0 && !f.IsBlankLine(at-1) {
		text = l.lineEnd + text
	}
	m.Put(f.File, at, at, text)
}

// kindOf returns a block's type. Types that people keep among their resources count as resources.
func kindOf(block *splice.Node) string {
	switch kind := blockOf(block).Type; kind {
	case string(model.TerraformData), model.ModuleAddress, "moved", "import":
		return string(model.TerraformResource)
	default:
		return kind
	}
}

// usualFile is the one with the most blocks of a type.
func (m *module) usualFile(blockType string) string {
	name, most := path.Join(m.folder, "main.tf"), -1
	for _, f := range m.files {
		count := 0
		for _, block := range f.root.Children {
			if blockOf(block).Type == blockType {
				count += 4
			} else if blockOf(block).Type == terraformBlock && blockType == string(model.TerraformSettings) {
				count += 2
			}
		}
		if path.Base(f.Name) == "main.tf" {
			count++
		}
		if count > most && slices.Contains(m.writable, f.Name) {
			name, most = f.Name, count
		}
	}
	return name
}
