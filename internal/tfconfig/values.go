package tfconfig

import (
	"bytes"
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

func valuesFiles(files []File) []File {
	var first, later []File
	for _, file := range files {
		if strings.TrimSuffix(file.Name, ".json") == model.ValuesFile {
			first = append(first, file)
		} else if model.IsAutomaticValues(file.Name) {
			later = append(later, file)
		}
	}
	return slices.Concat(first, later)
}

// readValues reads the folder's own variables files, then the named ones. A later file's value replaces an earlier one's whole.
func (m *Module) readValues(named []File) error {
	if sizeOf(named) > MaxSize {
		return ErrTooLarge
	}
	positions := map[string]int{}
	for _, file := range slices.Concat(valuesFiles(m.Given), named) {
		// A range finds its text by the file's name.
		for m.sources[file.Name] != nil && !bytes.Equal(m.sources[file.Name].given, file.Data) {
			file.Name = "./" + file.Name
		}
		source, err := m.parse(file, valuesFile)
		if err == nil {
			err = source.checkValues()
		}
		if err != nil {
			return err
		}
		for _, value := range hclfile.Arguments(source.Body) {
			if i, isRepeated := positions[value.Name]; isRepeated {
				m.Values[i] = value
			} else {
				positions[value.Name], m.Values = len(m.Values), append(m.Values, value)
			}
		}
	}
	return nil
}

// CheckValues returns why Terraform would refuse a variables file, or nil.
func CheckValues(file File) error {
	source, err := parseFile(file, valuesFile)
	if err != nil {
		return err
	}
	return source.checkValues()
}

func (s *Source) checkValues() error {
	if len(s.Body.Blocks) > 0 {
		return s.errorAt(s.Body.Blocks[0].TypeRange, "A variables file has no blocks. It gives each value as name = value.")
	}
	for _, value := range hclfile.Arguments(s.Body) {
		if names := value.Expr.Variables(); len(names) > 0 {
			return s.errorAt(names[0].SourceRange(), "A variables file cannot refer to anything. If this is text, put it in quotes.")
		}
	}
	return nil
}
