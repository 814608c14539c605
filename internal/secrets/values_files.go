package secrets

import (
	"encoding/json"
	"strings"

	"formwork/internal/model"
)

// parseValues reads a variables file in either syntax.
func parseValues(file model.ModuleFile) *moduleFile {
	text := strings.TrimPrefix(file.Text, byteOrderMark)
	if !strings.HasSuffix(file.Name, ".json") {
		d := parse(&model.Value{Kind: model.Source, Language: model.HCLSource, Text: text}, asValues, nil)
		// After a first comment, all of a file whose lines end in CR alone would be taken for that comment.
		hasLoneCR := !strings.Contains(text, "\n") && strings.Contains(strings.TrimSpace(text), "\r")
		return &moduleFile{documents: []*document{d}, root: d.root, isUnreadable: d.isUnreadable || hasLoneCR}
	}
	// The document has no text. It carries the declarations and their literals.
	d := &document{source: &model.Value{Kind: model.Source}}
	f := &moduleFile{documents: []*document{d}, root: newNode(either), defaults: map[*model.Value]*declaration{}}
	v, err := model.DecodeLiteral(json.NewDecoder(strings.NewReader(text)))
	if f.isUnreadable = err != nil || !v.Is(model.Map) || !json.Valid([]byte(text)); f.isUnreadable {
		return f
	}
	f.json = v
	for _, entry := range v.Entries {
		value := fromValue(entry.Value)
		declared := &declaration{names: []string{model.VariableAddress + "." + entry.Key}, values: []*node{value}}
		d.declarations, f.defaults[entry.Value] = append(d.declarations, declared), declared
		value.each(map[*node]bool{}, func(n *node) {
			if n.kind == literal {
				d.literals = append(d.literals, n)
			}
		})
	}
	return f
}

// allValues returns what the variables files of a project's open module give. The project itself has only the values that count.
func (f *Finder) allValues(own *model.OwnFiles) (all []*declaration) {
	if own == nil {
		return nil
	}
	for _, stored := range own.Of(own.Folder) {
		if model.IsValuesFile(stored.Name) {
			all = append(all, f.parsed(model.ModuleFile{Name: stored.Name, Text: strings.TrimPrefix(stored.Text, byteOrderMark)}).documents[0].declarations...)
		}
	}
	return all
}

// giveValues adds values to the variables that had their names when the files were read.
func (s *search) giveValues(given []*declaration) {
	if len(given) == 0 {
		return
	}
	project, byAddress := s.scope.Project, map[string]*namedValue{}
	for _, item := range project.Items(model.VariablesKey) {
		byAddress[model.VariableAddress+"."+project.OriginOf(item).Name()] = s.namedItems[item.String()]
	}
	for _, declared := range given {
		if t := byAddress[declared.names[0]]; t != nil {
			s.add(t, declared)
		} else {
			s.declare(&document{declarations: []*declaration{declared}})
		}
	}
}

// unvouched returns the values that are left out because no form has shown them. They are in a variables file that is not
// in force, and either the file has "secret" in its path or the module has no such variable.
// They may be a backend's keys, or another module's. idle maps each file that is not in force to its path from the module.
func unvouched(given []model.ModuleFile, files []*moduleFile, idle map[string]string) *node {
	isDeclared, values := map[string]bool{}, newNode(marked)
	for i, file := range files {
		for j := 0; file != nil && !model.IsValuesFile(given[i].Name) && j < len(file.documents); j++ {
			for _, declared := range file.documents[j].declarations {
				isDeclared[declared.names[0]] = true
			}
		}
	}
	for i, file := range files {
		name, isIdle := idle[given[i].Name]
		for j := 0; isIdle && file != nil && j < len(file.documents[0].declarations); j++ {
			if declared := file.documents[0].declarations[j]; !isDeclared[declared.names[0]] || strings.Contains(strings.ToLower(name), "secret") {
				values.children = append(values.children, declared.values...)
			}
		}
	}
	return values
}
