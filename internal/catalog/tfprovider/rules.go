package tfprovider

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"

	"formwork/internal/model"
)

// TakeRules gives the provider the probed rules in an archive without prose, if that is of the very
// same provider. A version can be misstated, so the schemas are compared too.
func (p *Provider) TakeRules(archive fs.FS) error {
	index, err := ReadIndex(archive)
	if err != nil || !index.Probed || index.Source != p.Source || index.Version != p.Version || len(index.Types) != len(p.roots) {
		return err
	}
	rules := map[string][]model.Rule{}
	for number, types := range slices.Collect(slices.Chunk(p.typesByName(), typesPerShard)) {
		var stored shard
		if err := readEntry(archive, shardEntry(number), &stored); err != nil {
			return err
		}
		part := p.extract(types, false)
		ours, _ := json.Marshal(shard{Roots: part.roots, Shapes: part.shapes}) // they are only plain values
		theirs, _ := json.Marshal(shard{Roots: stored.Roots, Shapes: stored.Shapes})
		if !bytes.Equal(ours, theirs) {
			return nil
		}
		for typeName, encoded := range stored.Rules {
			var decoded []model.Rule
			if err := json.Unmarshal(encoded, &decoded); err != nil {
				return err
			}
			rules[typeName] = decoded
		}
	}
	p.Rules, p.Probed = rules, true
	return nil
}

// InheritRules gives a provider that was not asked for its rules those of another version, where their paths
// exist. They become warnings, as the limits may have moved. It returns that version, or "" if it gave none.
func (p *Provider) InheritRules(archive fs.FS) (version string, err error) {
	index, err := ReadIndex(archive)
	if err != nil || index.Source != p.Source {
		return "", err
	}
	inherited := map[string][]model.Rule{}
	for _, entry := range index.Types {
		rules, err := index.rules(archive, entry)
		if err != nil {
			return "", err
		}
		if _, exists := p.roots[entry.Type]; !exists || len(rules) == 0 {
			continue
		}
		schema := p.Slice(entry.Type)
		for _, rule := range rules {
			if rule.Severity = model.Warning; schema.MissingPath(&rule) == nil {
				inherited[entry.Type] = append(inherited[entry.Type], rule)
			}
		}
	}
	if len(inherited) == 0 {
		return "", nil
	}
	p.Rules = inherited
	return index.Version, nil
}
