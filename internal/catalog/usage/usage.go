// Package usage holds what examples show of a provider's types: how common each is, which fields people set, and which outputs those take.
package usage

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// Type is what is known of one type. A path is Terraform's names with dots between them, and no positions.
type Type struct {
	// Uses counts the examples that have the type.
	Uses int `json:"-"`
	// Fields holds the percentage of objects that set each path. One that is corrected to come first has more than 100.
	Fields map[string]int `json:"fields,omitempty"`
	// Outputs counts the references to each output.
	Outputs map[string]int          `json:"outputs,omitempty"`
	Takes   map[string][]model.Link `json:"takes,omitempty"`
}

// AnyType is the entry whose Fields are names, and rank a field that its own type's examples do not set.
const AnyType = "*"

// File has a line for each type: its name, its uses and its JSON, with tabs between them.
type File string

const fileEntry = "usage.tsv"

// Archive returns a zip file of the types' File. Equal types give equal bytes.
func Archive(types map[string]*Type) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, err := writer.Create(fileEntry)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		encoded, _ := json.Marshal(types[name]) // it holds only text and numbers
		if _, err := fmt.Fprintf(file, "%s\t%d\t%s\n", name, types[name].Uses, encoded); err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return archive.Bytes(), err
}

// Read takes the File out of an opened archive.
func Read(archive fs.FS) (File, error) {
	content, err := fs.ReadFile(archive, fileEntry)
	return File(content), err
}

// Uses returns that of each type.
func (f File) Uses() map[string]int {
	uses := map[string]int{}
	for line := range strings.Lines(string(f)) {
		name, rest, _ := strings.Cut(line, "\t")
		count, _, _ := strings.Cut(rest, "\t")
		uses[name], _ = strconv.Atoi(count) // Archive put a number there
	}
	return uses
}

func (f File) find(typeName string) (known Type, err error) {
	for line := range strings.Lines(string(f)) {
		if name, rest, _ := strings.Cut(line, "\t"); name == typeName {
			_, encoded, _ := strings.Cut(rest, "\t")
			err = json.Unmarshal([]byte(encoded), &known)
			break
		}
	}
	return known, err
}

// Apply ranks and links the fields of a Terraform type, or of the Pulumi type that is paired with it.
func (f File) Apply(schema *model.Schema, terraformType string) error {
	usual, err := f.find(AnyType)
	if err != nil {
		return err
	}
	own, err := f.find(terraformType)
	for _, definition := range append(slices.Collect(maps.Values(schema.Definitions)), &schema.Definition) {
		for _, property := range definition.Properties {
			field, _ := schema.Terraform.Field(definition.Token, property.Name)
			property.Rank = usual.Fields[field.Name()]
		}
	}
	// Equal blocks share their fields, so the paths are taken in order.
	for _, path := range slices.Sorted(maps.Keys(own.Fields)) {
		if property := propertyAt(schema, path); property != nil {
			property.Rank = max(property.Rank, own.Fields[path])
		}
	}
	for _, path := range slices.Sorted(maps.Keys(own.Takes)) {
		if property := propertyAt(schema, path); property != nil && property.Takes == nil {
			property.Takes = own.Takes[path]
		}
	}
	for _, output := range schema.Outputs {
		field, _ := schema.Terraform.Output(schema.Token, output.Name)
		output.Rank = own.Outputs[field.Name()]
	}
	return err
}

func propertyAt(schema *model.Schema, path string) (property *model.Property) {
	holder := &schema.Definition
	for name := range strings.SplitSeq(path, ".") {
		if holder == nil {
			return nil
		} else if property = schema.Terraform.Property(holder, name); property == nil {
			return nil
		}
		holder = schema.Definitions[property.Type.Innermost().Token]
	}
	return property
}
