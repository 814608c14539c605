package secrets

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// moduleFile is a parsed file of a module: one document, or in the JSON syntax one for each text.
type moduleFile struct {
	documents []*document
	root      *node
	json      *model.Value
	// sources holds the source text of each value in json that Terraform reads as code, and defaults the variable of each default.
	sources  map[*model.Value]*model.Value
	defaults map[*model.Value]*declaration
	// isUnreadable marks a variables file in which secrets cannot be told from the rest.
	isUnreadable bool
}

func (f *Finder) parsed(file model.ModuleFile) *moduleFile {
	return f.files.get(file, func() *moduleFile { return parseFile(file) })
}

// parseFile returns nil for a file that Terraform does not read.
func parseFile(file model.ModuleFile) *moduleFile {
	name, isJSON := strings.CutSuffix(file.Name, ".json")
	if model.IsValuesFile(file.Name) {
		return parseValues(file)
	} else if !strings.HasSuffix(name, ".tf") && !strings.HasSuffix(name, ".tofu") {
		return nil
	}
	if isJSON {
		if parsed := parseJSON(file.Text); parsed != nil {
			return parsed
		}
	}
	d := parse(&model.Value{Kind: model.Source, Language: model.HCLSource, Text: file.Text}, asSection, nil)
	return &moduleFile{documents: []*document{d}, root: d.root}
}

// moduleWithout is Without for a module, which has names of its own. What it loses becomes a required input.
func (f *Finder) moduleWithout(module model.Module) (_ model.Module, leftOut []string) {
	prefix := model.ModulePrefix + module.Name
	if safe, _ := withoutCredentials(module.Source); safe != module.Source {
		module.Source, leftOut = safe, append(leftOut, prefix+"."+model.SourceKey)
	}
	var places []string
	module.Files, places = f.filesWithout(module.Files, nil, nil)
	for _, place := range places {
		leftOut = append(leftOut, prefix+"/"+place)
	}
	return module, leftOut
}

// filesWithout takes out of one module's files the secrets that they show, and any text that is among the known ones.
// idle is as for unvouched.
func (f *Finder) filesWithout(given []model.ModuleFile, known []string, idle map[string]string) (_ []model.ModuleFile, leftOut []string) {
	s, roots, files := f.newSearch(), newNode(either), make([]*moduleFile, len(given))
	safe := slices.Clone(given)
	for i, file := range given {
		parsed := f.parsed(file)
		if parsed == nil || parsed.isUnreadable {
			if parsed != nil && strings.TrimSpace(file.Text) != "" {
				safe[i].Text, leftOut = "", append(leftOut, file.Name)
			}
			continue
		}
		files[i] = parsed
		for _, d := range files[i].documents {
			s.declare(d)
		}
		s.documents, roots.children = append(s.documents, files[i].documents...), append(roots.children, files[i].root)
	}
	s.walk(roots, destination{})
	s.walk(unvouched(given, files, idle), destination{})
	s.walkNamed()
	s.findCompared(nil)
	s.findKnown(known)
	written := s.byValue()
	if len(written) == 0 {
		return safe, leftOut
	}
	added := newVariables(s)
	replace := s.replacer(added)
	for i, file := range files {
		if file == nil {
			continue
		}
		before := len(added.list)
		if file.json != nil {
			safe[i].Text = s.rewrittenJSON(file, safe[i].Text, replace, added)
		} else {
			safe[i].Text = replace(file.documents[0].source).Text + variableBlocks(added.list[before:])
		}
		for _, name := range s.namesInFile(file, written) {
			leftOut = append(leftOut, strings.TrimSpace(safe[i].Name+" "+name))
		}
	}
	return safe, leftOut
}

// findKnown finds the literals that show a secret which is known from elsewhere.
func (s *search) findKnown(known []string) {
	for _, d := range s.documents {
		for _, n := range d.literals {
			_, isFound := s.found[n]
			if !isFound && slices.ContainsFunc(known, n.shows) {
				s.found[n] = traits{level: whole}
			}
		}
	}
}

// shows reports whether a literal is the secret, holds it, or is a piece of it.
func (n *node) shows(secret string) bool {
	if n.text == secret || len(secret) >= shortestWord && strings.Contains(n.text, secret) {
		return true
	}
	// A heredoc may come in lines, where the project holds one text.
	line := strings.TrimSpace(n.text)
	return n.isPart && !isSeparator(line) && strings.Contains(secret, line)
}

// namesInFile has an empty name for a secret that has none.
func (s *search) namesInFile(file *moduleFile, written map[*model.Value]*Secret) (names []string) {
	for _, d := range file.documents {
		if secret := written[d.source]; secret != nil && len(secret.Names) == 0 {
			names = append(names, "")
		} else if secret != nil {
			names = append(names, secret.Names...)
		}
		for _, declared := range d.declarations {
			if file.json != nil && s.holdsFound(newNode(either, declared.values...)) {
				names = append(names, s.owners[declared].name)
			}
		}
	}
	return names
}

func variableBlocks(variables []model.Variable) string {
	var text strings.Builder
	for _, v := range variables {
		text.WriteString("\nvariable \"" + v.Name + "\" {\n  description = \"" + v.Description + "\"\n  type        = " + v.Type + "\n  sensitive   = true\n}\n")
	}
	return text.String()
}
