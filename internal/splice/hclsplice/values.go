package hclsplice

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/tfconfig"
)

func valuesIn(files []source.File) (*file, error) {
	if i := slices.IndexFunc(files, func(f source.File) bool { return f.HoldsValues }); i >= 0 {
		return parseGenerated(model.ValuesFile, files[i].Text)
	}
	return parseGenerated(model.ValuesFile, "")
}

// openIdle reads the variables files that are not in force. It returns those that edits must leave alone, with the reason for each.
func (m *module) openIdle(own *model.OwnFiles, texts map[string]string) (leftAlone []idleFile) {
	for _, stored := range own.Optional(m.folder) {
		if stored.Name == m.chosen {
			continue
		}
		if text, isChanged := texts[stored.Name]; isChanged {
			stored.Text = text
		}
		name := model.Below(m.folder, stored.Name)
		given := tfconfig.File{Name: name, Data: []byte(stored.Text)}
		f, err := m.read(given)
		switch {
		case cmp.Or(err, tfconfig.CheckValues(given)) != nil:
			leftAlone = append(leftAlone, idleFile{name, stored.Text, "cannot be read"})
		case strings.Contains(strings.ToLower(name), "backend"):
			// A backend's settings have names such as region, which variables have too.
			leftAlone = append(leftAlone, idleFile{name, stored.Text, "may be for -backend-config"})
		default:
			m.idle = append(m.idle, f)
		}
	}
	return leftAlone
}

type idleFile struct{ name, text, reason string }

// warnOfOldNames names each file that was left alone and may set a renamed variable.
func (items identities) warnOfOldNames(leftAlone []idleFile) (warnings []splice.Warning) {
	for _, f := range leftAlone {
		for old, address := range items.renames {
			if isVariable(old) && strings.Contains(f.text, labelOf(old)) {
				warnings = append(warnings, splice.Warning{Variable: labelOf(address), Key: model.NameKey, Message: fmt.Sprintf("%s %s, so it keeps the name %s.", f.name, f.reason, labelOf(old))})
			}
		}
	}
	slices.SortStableFunc(warnings, func(a, b splice.Warning) int { return cmp.Compare(a.Variable, b.Variable) })
	return warnings
}

func isVariable(address string) bool { return strings.HasPrefix(address, model.VariableAddress+".") }

// deletedVariables lists the names of the variables that were deleted.
func (items identities) deletedVariables(before, after *file) (names []string) {
	stays := map[string]bool{}
	for _, block := range after.root.Children {
		stays[block.Key] = !items.gone[block]
	}
	for _, block := range before.root.Children {
		if isVariable(block.Key) && !stays[block.Key] {
			names = append(names, labelOf(block.Key))
		}
	}
	return names
}

// removeIdleValues takes the values of variables that are gone out of the files that are not in force.
func (m *module) removeIdleValues(own *model.OwnFiles, texts map[string]string, names []string) {
	if len(names) == 0 {
		return
	}
	m.openIdle(own, texts)
	for _, f := range m.idle {
		m.remove(slices.DeleteFunc(slices.Clone(f.root.Children), func(value *splice.Node) bool { return !slices.Contains(names, value.Key) }))
	}
}

// mergeValues changes each variable's value in the file that gives it. A new one goes in the chosen file, or else in terraform.tfvars.
func (m *module) mergeValues(before, after *splice.Node, deleted []string) (warnings []splice.Warning, _ error) {
	if splice.Same(before, after) {
		return nil, nil
	}
	entries := merged(m.values).Children
	for _, entry := range entries {
		// The value that the chosen file overrides still serves other deployments, so unsetting removes only the one in the chosen file.
		if entry.File.Name != m.chosen || len(entry.Hidden) == 0 || slices.Contains(deleted, entry.Key) {
			continue
		}
		if before.Child(entry.Key) != nil && after.Child(entry.Key) == nil {
			message := fmt.Sprintf("With no value in %s, the one in %s counts.", model.Below(m.folder, m.chosen), model.Below(m.folder, entry.Hidden[0].File.Name))
			warnings = append(warnings, splice.Warning{Variable: entry.Key, Key: model.ValueKey, Message: message})
		}
		entry.Hidden = nil
	}
	home := cmp.Or(m.chosen, path.Join(m.folder, model.ValuesFile))
	own := *m.file(&m.values, home).root
	if own.Children = entries; !m.Entries(&own, before, after) {
		return nil, cannotWrite(model.Below(m.folder, home))
	}
	return warnings, nil
}
