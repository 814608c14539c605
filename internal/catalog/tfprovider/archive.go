package tfprovider

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"sync/atomic"

	"formwork/internal/model"
	"formwork/internal/prose"
)

// An archive is a zip file of an index and shards, so that one type is read without the rest.
// Neighbouring types have much in common, and compress far better together than apart.
const (
	archiveVersion = 1
	indexEntry     = "provider.json"
	typesPerShard  = 64
)

// Index describes a stored provider without loading its types.
type Index struct {
	Format   int              `json:"formworkProvider"`
	Name     string           `json:"name"`
	Source   string           `json:"source"`
	Version  string           `json:"version"`
	Probed   bool             `json:"probed,omitempty"`
	Settings requiredSettings `json:"settings"`
	Types    []IndexEntry     `json:"types"`
	// latest spares whoever goes through all the types from decoding each shard 64 times.
	latest atomic.Pointer[shard]
}

// IndexEntry describes one type.
type IndexEntry struct {
	Type       string `json:"type"`
	Summary    string `json:"summary,omitempty"`
	Deprecated bool   `json:"deprecated,omitempty"`
	Shard      int    `json:"shard"`
}

type shard struct {
	number int
	Roots  map[string]int `json:"roots"`
	Shapes []shape        `json:"shapes"`
	// Rules are decoded only for the type that is asked for.
	Rules map[string]json.RawMessage `json:"rules,omitempty"`
}

func shardEntry(number int) string { return "shards/" + strconv.Itoa(number) + ".json" }

// Archive returns the provider as a zip file. Equal providers give equal bytes.
func (p *Provider) Archive() ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	writer.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	write := func(name string, content any) error {
		entry, err := writer.Create(name)
		if err != nil {
			return err
		}
		return json.NewEncoder(entry).Encode(content)
	}
	index := Index{Format: archiveVersion, Name: p.Name, Source: p.Source, Version: p.Version, Probed: p.Probed, Settings: p.settings}
	for number, types := range slices.Collect(slices.Chunk(p.typesByName(), typesPerShard)) {
		part := p.extract(types, true)
		stored := shard{Roots: part.roots, Shapes: part.shapes, Rules: map[string]json.RawMessage{}}
		for _, typeName := range types {
			root := part.shapes[part.roots[typeName]]
			index.Types = append(index.Types, IndexEntry{typeName, prose.Summary(root.Description), root.Deprecated, number})
		}
		for typeName, rules := range part.Rules {
			encoded, err := json.Marshal(rules)
			if err != nil {
				return nil, fmt.Errorf("the rules of %s: %w", typeName, err)
			}
			stored.Rules[typeName] = encoded
		}
		if err := write(shardEntry(number), stored); err != nil {
			return nil, err
		}
	}
	if err := write(indexEntry, &index); err != nil {
		return nil, err
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// typesByName puts each data source beside the resource of its name.
func (p *Provider) typesByName() []string {
	types := p.Types()
	slices.SortStableFunc(types, func(a, b string) int {
		_, a = model.SplitTerraformType(a)
		_, b = model.SplitTerraformType(b)
		return cmp.Compare(a, b)
	})
	return types
}

// ReadIndex reads the index of an opened archive.
func ReadIndex(archive fs.FS) (*Index, error) {
	index := &Index{}
	err := readEntry(archive, indexEntry, index)
	if index.Format != archiveVersion && (err == nil || index.Format != 0) {
		return nil, fmt.Errorf("this release reads version %d of provider files, not %d", archiveVersion, index.Format)
	}
	return index, err
}

// Slice reads the schema of one of the index's types from its archive.
func (x *Index) Slice(archive fs.FS, entry IndexEntry) (*model.Schema, error) {
	stored, err := x.shard(archive, entry.Shard)
	if err != nil {
		return nil, err
	}
	if !stored.holds(entry.Type) {
		return nil, fmt.Errorf("%s does not hold the whole of %s", shardEntry(entry.Shard), entry.Type)
	}
	rules, err := x.rules(archive, entry)
	if err != nil {
		return nil, err
	}
	part := &Provider{
		Name: x.Name, Source: x.Source, Version: x.Version, Probed: x.Probed, settings: x.Settings,
		roots: stored.Roots, shapes: stored.Shapes, Rules: map[string][]model.Rule{entry.Type: rules},
	}
	return part.Slice(entry.Type), nil
}

func (x *Index) rules(archive fs.FS, entry IndexEntry) (rules []model.Rule, err error) {
	stored, err := x.shard(archive, entry.Shard)
	if err == nil && stored.Rules[entry.Type] != nil {
		err = json.Unmarshal(stored.Rules[entry.Type], &rules)
	}
	return rules, err
}

func (x *Index) shard(archive fs.FS, number int) (*shard, error) {
	if latest := x.latest.Load(); latest != nil && latest.number == number {
		return latest, nil
	}
	stored := &shard{number: number}
	if err := readEntry(archive, shardEntry(number), stored); err != nil {
		return nil, err
	}
	x.latest.Store(stored)
	return stored, nil
}

func (s *shard) holds(typeName string) bool {
	for position, one := range s.Shapes {
		if slices.ContainsFunc(one.Fields, func(f field) bool { return f.hasShape() && (f.Shape < 0 || f.Shape >= position) }) {
			return false
		}
	}
	root, listed := s.Roots[typeName]
	return listed && root >= 0 && root < len(s.Shapes)
}

func readEntry(archive fs.FS, name string, into any) error {
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
