// Package sdkdocs holds what Pulumi's Node.js SDKs say of their types, so that one type is read without the rest.
package sdkdocs

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"formwork/internal/prose"
)

// Page is what an SDK says of one resource or function. All of its text is Markdown, with TypeScript's names.
type Page struct {
	Description string `json:"description,omitempty"`
	Deprecated  string `json:"deprecated,omitempty"`
	Import      string `json:"import,omitempty"`
	// Credit names the npm packages, with their versions.
	Credit string `json:"credit"`
	// Guide holds the examples that were turned into Pulumi YAML.
	Guide   string `json:"guide,omitempty"`
	Inputs  Fields `json:"inputs,omitempty"`
	Outputs Fields `json:"outputs,omitempty"`
	// Objects holds the fields of each object that the type reaches, by the object's name.
	Objects map[string]Fields `json:"objects,omitempty"`
	// Blocks holds those of the blocks that only Terraform has, by their tokens.
	Blocks map[string]Fields `json:"blocks,omitempty"`
}

// Fields is keyed by the fields' names.
type Fields map[string]Field

// Field is the comment on one field.
type Field struct {
	Text       string `json:"text,omitempty"`
	Deprecated string `json:"deprecated,omitempty"`
}

// Index credits an SDK, and has the first sentence of each of its pages.
type Index struct {
	// Source is the npm package, with its version.
	Source    string            `json:"source"`
	License   string            `json:"license"`
	Summaries map[string]string `json:"summaries"`
}

const indexEntry = "index.json"

// Key names a type's page. The module is empty or "index" for a type at the top of its package.
func Key(module, name string) string { return cmp.Or(module, "index") + "/" + name }

// Archive returns an SDK's pages, which are keyed by Key, as a zip file. Only the build that packs it reads it.
func Archive(source, license string, pages map[string]*Page) ([]byte, error) {
	entries := map[string]any{}
	index := Index{Source: source, License: license, Summaries: map[string]string{}}
	for key, page := range pages {
		page.Credit = strings.TrimSuffix(source+" and "+page.Credit, " and ")
		entries[key], index.Summaries[key] = page, prose.Summary(page.Description)
	}
	entries[indexEntry] = index
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, err := writer.Create(name)
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(entry).Encode(entries[name]); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// ReadIndex reads the index of an opened archive.
func ReadIndex(archive fs.FS) (*Index, error) { return readEntry[Index](archive, indexEntry) }

// ReadPage returns nil for a type that the archive lacks.
func ReadPage(archive fs.FS, key string) (*Page, error) {
	page, err := readEntry[Page](archive, key)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return page, err
}

func readEntry[T any](archive fs.FS, name string) (*T, error) {
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, err
	}
	entry := new(T)
	return entry, json.Unmarshal(content, entry)
}
