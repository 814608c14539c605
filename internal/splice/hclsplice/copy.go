package hclsplice

import (
	"cmp"

	"formwork/internal/model"
	"formwork/internal/splice"
)

// copy inserts each duplicated item as a copy of its original's text.
// It does the same in the generated code, so that the two can still be compared.
func (items identities) copy(own *model.OwnFiles, texts map[string]string, code *file) (*file, error) {
	m, err := openModule(own, own.Folder, texts)
	if err != nil {
		return nil, err
	}
	generated := &module{writer: newWriter(), files: []*file{code}}
	for _, pair := range items.copies {
		from := cmp.Or(items.renames[pair[0]], pair[0])
		blocks, old := merged(m.files), merged(generated.files)
		original := blocks.Child(from)
		isWrittenOnce := original != nil && original.Hidden == nil && old.Child(from) != nil
		if isWrittenOnce && blocks.Child(pair[1]) == nil && original.File.Name == items.homes[pair[1]] {
			m.putCopy(original, pair[1])
			generated.putCopy(old.Child(from), pair[1])
		}
	}
	if err := m.finish(texts); err != nil {
		return nil, err
	}
	return parseGenerated("", code.applied(generated.Splices))
}

func (m *module) putCopy(block *splice.Node, address string) {
	f, labels := m.fileOf(block), newWriter()
	labels.relabel(block, address)
	text := splice.Apply(f.Text, f.commentStart(block), lineAfter(block), labels.Splices)
	m.Put(f.File, lineAfter(block), lineAfter(block), f.LineEnd+text)
}
