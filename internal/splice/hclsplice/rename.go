package hclsplice

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/lazy"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/splice"
)

// identities says which blocks and locals are one item before and after a change.
type identities struct {
	// renames holds the new address of each old one.
	renames map[string]string
	// rekeyed holds the old key of each provider's block that has another alias.
	rekeyed map[string]string
	// homes holds the file of each item, by its new address. gone holds the blocks of deleted items.
	homes map[string]string
	gone  map[*splice.Node]bool
	// copies holds a pair of addresses for each duplicated item: the original's old one, and the copy's.
	copies [][2]string
}

func addressOf(n *splice.Node) string {
	if blockOf(n) == nil {
		return model.LocalAddress + "." + n.Key
	}
	return n.Key
}

// entries lists a file's blocks, with each local in the place of its block.
func (f *file) entries() (all []*splice.Node) {
	for _, block := range f.root.Children {
		if block.Key == localsBlock {
			all = append(all, block.Children...)
		} else {
			all = append(all, block)
		}
	}
	return all
}

func identify(c splice.Change, before, after *file) identities {
	items := identities{renames: map[string]string{}, rekeyed: map[string]string{}, homes: map[string]string{}, gone: map[*splice.Node]bool{}}
	old, now := splice.ByPath(c.Before[0], before.entries()), splice.ByPath(c.After[0], after.entries())
	for _, item := range c.Items {
		was, is := old[item.Before.String()], now[item.After.String()]
		if is == nil {
			continue
		}
		items.homes[addressOf(is)], items.gone[is] = item.File, item.IsGone
		if like := old[item.Like.String()]; like != nil && blockOf(like) != nil && !strings.HasPrefix(is.Key, model.ProviderPrefix) {
			items.copies = append(items.copies, [2]string{like.Key, is.Key})
		}
		switch {
		case was == nil || item.IsGone || addressOf(was) == addressOf(is):
		case blockOf(was) != nil && blockOf(was).Type != blockOf(is).Type:
		case !strings.HasPrefix(is.Key, model.ProviderPrefix):
			items.renames[addressOf(was)] = addressOf(is)
		case slices.Equal(blockOf(was).Labels, blockOf(is).Labels):
			items.rekeyed[is.Key] = was.Key
		}
	}
	return items
}

// dropGone takes the deleted items out of a module's blocks.
func (items identities) dropGone(all *splice.Node) {
	if locals := all.Child(localsBlock); locals != nil {
		locals.Children = slices.DeleteFunc(slices.Clone(locals.Children), func(local *splice.Node) bool { return items.gone[local] })
	}
	all.Children = slices.DeleteFunc(all.Children, func(block *splice.Node) bool {
		return items.gone[block] || block.Key == localsBlock && len(block.Children) == 0
	})
}

// homeOf returns the file for a new block, or "". A `moved` or `import` block goes with its resource.
func (items identities) homeOf(block, own *splice.Node) string {
	if to := block.Child("to"); to != nil && identifiedBy[blockOf(block).Type] != "" {
		if resource := own.Child(to.Meaning); resource != nil {
			return resource.File.Name
		}
		return items.homes[to.Meaning]
	}
	return items.homes[block.Key]
}

// rename changes the renamed addresses in a person's files.
// It does the same in the generated code and values, so that they can still be compared.
func (items identities) rename(own *model.OwnFiles, result *splice.Result, code, values *file) (newCode, newValues *file, err error) {
	texts := result.Texts
	for _, folder := range own.Folders() {
		mayCall := slices.ContainsFunc(own.In(folder), func(f model.OwnFile) bool { return strings.Contains(f.Text, model.ModuleAddress) })
		if folder != own.Folder && (!items.changesInterface() || !mayCall) {
			continue
		}
		m, err := openModule(own, folder, texts)
		switch {
		case folder == own.Folder && err != nil:
			return nil, nil, err
		case folder == own.Folder:
			result.Warnings = items.warnOfOldNames(m.openIdle(own, texts))
			items.renameIn(m)
		case err == nil:
			items.renameInCalls(m, own.Folder)
		default:
			continue // a folder that cannot be read calls nothing
		}
		if err := m.finish(texts); err != nil {
			return nil, nil, err
		}
	}
	generated := &module{writer: newWriter(), files: []*file{code}, values: []*file{values}}
	items.renameIn(generated)
	if newCode, err = parseGenerated("", code.applied(generated.Splices)); err == nil {
		newValues, err = parseGenerated("", values.applied(generated.Splices))
	}
	return newCode, newValues, err
}

func labelOf(address string) string { return address[strings.LastIndexByte(address, '.')+1:] }

func (items identities) changesInterface() bool {
	for address := range items.renames {
		if isVariable(address) || strings.HasPrefix(address, model.OutputAddress+".") {
			return true
		}
	}
	return false
}

func (items identities) renameIn(m *module) {
	taken := map[string]bool{}
	for _, address := range items.renames {
		taken[address] = true
	}
	// A block that already has one of the new addresses must have been deleted, since two items cannot share an address.
	var displaced []*splice.Node
	follow := func(n *splice.Node, address string) {
		if items.renames[address] != "" {
			m.relabel(n, items.renames[address])
		} else if taken[address] {
			displaced = append(displaced, n)
		}
	}
	for _, f := range slices.Concat(m.values, m.idle) {
		for _, value := range f.root.Children {
			follow(value, model.VariableAddress+"."+value.Key)
		}
	}
	for _, f := range m.files {
		for _, entry := range f.entries() {
			follow(entry, addressOf(entry))
		}
		for _, mention := range link.Scan(model.HCLSource, f.Text) {
			isDisplaced := slices.ContainsFunc(displaced, func(n *splice.Node) bool { return n.File == f.File && n.From <= mention.Start && mention.Start < n.End })
			if address := items.renames[f.Text[mention.Start:mention.End]]; address != "" && !isDisplaced {
				m.Put(f.File, mention.Start, mention.End, address)
			}
		}
	}
	m.remove(displaced)
}

func (w *writer) relabel(n *splice.Node, address string) {
	block := blockOf(n)
	if block == nil {
		w.Put(n.File, n.From, n.KeyEnd, labelOf(address))
		return
	}
	words := strings.Split(address, ".")
	for i, label := range words[max(len(words)-len(block.Labels), 0):] {
		if where := block.LabelRanges[i]; label != block.Labels[i] {
			if n.File.Text[where.Start.Byte] == '"' {
				label = strconv.Quote(label)
			}
			w.Put(n.File, where.Start.Byte, where.End.Byte, label)
		}
	}
}

// renameInCalls updates the calls of a module in another folder after its variables or outputs were renamed.
func (items identities) renameInCalls(m *module, called string) {
	calls := map[string]bool{}
	for _, call := range merged(m.files).Children {
		block := blockOf(call)
		source := hclfile.TextIn(block.Body, model.SourceKey)
		if block.Type != model.ModuleAddress || !modulesource.IsLocal(source) || path.Join(m.folder, source) != path.Clean(called) {
			continue
		}
		calls[call.Key] = true
		for _, input := range call.Children {
			if address := items.renames[model.VariableAddress+"."+input.Key]; address != "" && !isBlocks(input) {
				for _, place := range written(input) {
					m.relabel(place, address)
				}
			}
		}
	}
	for _, f := range m.files {
		for _, mention := range link.Scan(model.HCLSource, f.Text) {
			if output := outputStep().FindStringSubmatchIndex(f.Text[mention.End:]); output != nil && calls[f.Text[mention.Start:mention.End]] {
				start, end := mention.End+output[2], mention.End+output[3]
				if address := items.renames[model.OutputAddress+"."+f.Text[start:end]]; address != "" {
					m.Put(f.File, start, end, labelOf(address))
				}
			}
		}
	}
}

// outputStep finds the output's name after a call's address and any instance key.
var outputStep = lazy.Regexp(`^(?:\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]|\.\*)?\.([\pL\pN_-]+)`)
