package hclsplice

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/tfconfig"
)

// module is the files of one folder that Terraform reads, in its order.
type module struct {
	*writer
	folder        string
	files, values []*file
	writable      []string
	// chosen names the optional variables file that is in force, which is then the last of values. openIdle reads the
	// other optional files into idle.
	chosen string
	idle   []*file
}

func openModule(own *model.OwnFiles, folder string, texts map[string]string) (*module, error) {
	m := &module{writer: newWriter(), folder: folder}
	var given []tfconfig.File
	all := map[string]string{}
	for _, f := range own.Of(folder) {
		all[f.Name] = f.Text
	}
	maps.Copy(all, texts)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if path.Dir(name) == folder {
			given = append(given, tfconfig.File{Name: path.Base(name), Data: []byte(all[name])})
		}
	}
	configuration, values := tfconfig.InReadingOrder(given)
	if chosen := own.Chosen(folder); chosen != nil {
		m.chosen, values = chosen.Name, append(values, tfconfig.File{Name: model.Below(folder, chosen.Name), Data: []byte(all[chosen.Name])})
	}
	for i, stored := range slices.Concat(configuration, values) {
		f, err := m.read(stored)
		if err != nil {
			return nil, err
		}
		if i < len(configuration) {
			m.files = append(m.files, f)
		} else {
			m.values = append(m.values, f)
		}
	}
	return m, nil
}

// read parses a file by its path from the module's folder.
func (m *module) read(stored tfconfig.File) (*file, error) {
	name := path.Join(m.folder, stored.Name)
	if !strings.HasSuffix(name, ".json") {
		return parse(name, string(stored.Data))
	}
	f, err := parse(name, tfconfig.AsNative(stored))
	if err == nil {
		f.json = string(stored.Data)
	}
	return f, err
}

// finish adds the files that have changed to texts.
func (m *module) finish(texts map[string]string) error {
	for _, f := range slices.Concat(m.files, m.values, m.idle) {
		if !slices.ContainsFunc(m.Splices, func(s splice.Splice) bool { return s.File == f.File }) {
			continue
		}
		text, err := f.applied(m.Splices), error(nil)
		if f.json != "" {
			text, err = f.inJSON(text)
		}
		if texts[f.Name] = text; err != nil {
			return err
		}
	}
	return nil
}

// file returns the one of that name, which is added to the list if it is new.
func (m *module) file(list *[]*file, name string) *file {
	i := slices.IndexFunc(*list, func(f *file) bool { return f.Name == name })
	if i < 0 {
		f, _ := parse(name, "") // empty text is valid
		f.LineEnd, i, *list = m.files[0].LineEnd, len(*list), append(*list, f)
	}
	return (*list)[i]
}

// Write returns a module's files with a change made.
func Write(c splice.Change) (result splice.Result, err error) {
	result = splice.Result{Texts: map[string]string{}, Places: splice.NewPlaces()}
	after, err := parseGenerated("", c.After[0].Text)
	if err != nil {
		return result, err
	}
	isSameCode := slices.EqualFunc(c.Before, c.After, func(a, b source.File) bool { return a.Text == b.Text })
	if !isSameCode || slices.ContainsFunc(c.Items, func(item splice.Item) bool { return item.IsGone }) {
		if err := write(c, after, &result); err != nil {
			return result, err
		}
	}
	m, err := openModule(c.Own, c.Own.Folder, result.Texts)
	if err == nil {
		result.Places.Add(merged(slices.DeleteFunc(m.files, func(f *file) bool { return f.json != "" })), merged([]*file{after}))
	}
	return result, err
}

func write(c splice.Change, after *file, result *splice.Result) error {
	texts := result.Texts
	before, err := parseGenerated("", c.Before[0].Text)
	if err != nil {
		return err
	}
	oldValues, err := valuesIn(c.Before)
	newValues, newErr := valuesIn(c.After)
	if err = cmp.Or(err, newErr); err != nil {
		return err
	}
	items := identify(c, before, after)
	if len(items.renames) > 0 {
		if before, oldValues, err = items.rename(c.Own, result, before, oldValues); err != nil {
			return err
		}
	}
	if len(items.copies) > 0 {
		if before, err = items.copy(c.Own, texts, before); err != nil {
			return err
		}
	}
	m, err := openModule(c.Own, c.Own.Folder, texts)
	if err != nil {
		return err
	}
	m.writable = c.Own.Writable()
	deleted := items.deletedVariables(before, after)
	warnings, err := m.mergeValues(oldValues.root, newValues.root, deleted)
	if err := cmp.Or(m.mergeBlocks(before, after, items), err); err != nil {
		return err
	}
	result.Warnings = append(result.Warnings, warnings...)
	m.removeIdleValues(c.Own, texts, deleted)
	for _, bundled := range c.After {
		// A module that is new in the project may come with its files.
		name := path.Join(m.folder, bundled.Name)
		isNew := !slices.ContainsFunc(c.Before, func(old source.File) bool { return old.Name == bundled.Name })
		if isNew && tfconfig.InTree(name) && tfconfig.IsConfiguration(path.Base(name)) && len(c.Own.In(path.Dir(name))) == 0 {
			texts[name] = bundled.Text
		}
	}
	if err := m.finish(texts); err != nil {
		return err
	}
	if m, err = m.reopened(c.Own, texts); err != nil {
		return err
	}
	wanted := merged([]*file{after})
	items.dropGone(wanted)
	if !splice.Shows(merged(m.files), merged([]*file{before}), wanted, says) || !splice.Shows(merged(m.values), oldValues.root, newValues.root, says) {
		return splice.ErrMiswritten
	}
	return nil
}

// reopened reads the files again once the splices are made.
// JSON does not tell blocks from objects, so a JSON file is read from its edited translation. MergeJSON checks the way back.
func (m *module) reopened(own *model.OwnFiles, texts map[string]string) (*module, error) {
	again, err := openModule(own, m.folder, texts)
	if err != nil {
		return nil, err
	}
	for _, edited := range slices.Concat(m.files, m.values) {
		if edited.json == "" {
			continue
		}
		native, err := parse(edited.Name, edited.applied(m.Splices))
		if err != nil {
			return nil, err
		}
		for _, f := range slices.Concat(again.files, again.values) {
			if f.Name == edited.Name {
				*f = *native
			}
		}
	}
	return again, nil
}

func says(own, leaf *splice.Node) bool {
	if own == nil {
		return leaf.Meaning == "null"
	}
	text, isText := templateText(own.Meaning, hclfile.EscapeInHeredoc)
	if wanted, isAlsoText := templateText(leaf.Meaning, hclfile.EscapeInHeredoc); isText && isAlsoText {
		return text == wanted
	}
	return slices.Equal(strings.Fields(own.File.Text[own.Start:own.End]), strings.Fields(leaf.Meaning))
}

func cannotWrite(name string) error {
	return fmt.Errorf("%s is written in a way that cannot take it", name)
}
