package catalog

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/builtin"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
)

// providerKey starts a Terraform provider's key among the packages, as a Pulumi package may have its name.
const providerKey = "terraform:"

// UseBuiltinRules gives a provider the rules of the built-in one, if it is that one at the same version.
func UseBuiltinRules(provider *tfprovider.Provider) error {
	if with := builtinArchives(builtin.ProvidersFolder)[provider.Name]; with != nil {
		return with(provider.TakeRules)
	}
	return nil
}

func (s *snapshot) listProvider(name string, with withArchive) {
	s.providerArchives[name] = with
	s.packages[providerKey+name] = sync.OnceValues(func() (*openPackage, error) { return s.openProvider(with) })
}

func (s *snapshot) openProvider(with withArchive) (*openPackage, error) {
	var index *tfprovider.Index
	if err := with(func(archive fs.FS) (err error) { index, err = tfprovider.ReadIndex(archive); return err }); err != nil {
		return nil, err
	}
	opened := &openPackage{
		Listing: &Listing{Name: index.Name, Source: index.Source, Version: index.Version},
		index:   index,
		tokens:  make(map[string]string, len(index.Types)),
	}
	stored := make(map[string]tfprovider.IndexEntry, len(index.Types))
	for _, entry := range index.Types {
		kind, name := model.SplitTerraformType(entry.Type)
		// A provider such as google-beta repeats the types of the one that they are named after.
		if implied := model.ImpliedProvider(name); implied != index.Name && strings.HasPrefix(index.Name, implied) {
			if owner, err := s.holder(providerKey+implied, entry.Type); err != nil {
				return nil, err
			} else if owner != nil {
				continue
			}
		}
		opened.Entries = append(opened.Entries, Entry{Type: entry.Type, Token: entry.Type, Kind: kind, Summary: entry.Summary, Deprecated: entry.Deprecated})
		opened.tokens[entry.Type], stored[entry.Type] = entry.Type, entry
	}
	slices.SortFunc(opened.Entries, func(a, b Entry) int { return cmp.Compare(a.Type, b.Type) })
	opened.arguments = argumentReader(with, stored)
	opened.slice = func(token string) (schema *model.Schema, err error) {
		err = with(func(archive fs.FS) (err error) { schema, err = index.Slice(archive, stored[token]); return err })
		return schema, err
	}
	return opened, nil
}

// holder returns the package with that key if it has the type, and otherwise nil.
func (s *snapshot) holder(key, typeName string) (*openPackage, error) {
	open := s.packages[key]
	if open == nil {
		return nil, nil
	}
	opened, err := open()
	if err != nil || opened.tokens[typeName] == "" {
		return nil, err
	}
	return opened, nil
}

// packageWith returns the package, provider or list of modules that has the type, or nil.
func (s *snapshot) packageWith(typeName string) (*openPackage, error) {
	if strings.Contains(typeName, ":") {
		return s.holder(packageOf(typeName), typeName)
	}
	if strings.HasPrefix(typeName, model.BackendPrefix) {
		return s.holder(model.BackendPrefix, typeName)
	}
	_, name := model.SplitTerraformType(typeName)
	// Nearly every type is named after its provider, and then no other is opened.
	if opened, err := s.holder(providerKey+model.ImpliedProvider(name), typeName); opened != nil || err != nil {
		return opened, err
	}
	for _, key := range slices.Sorted(maps.Keys(s.packages)) {
		if !strings.HasPrefix(key, providerKey) {
			continue
		}
		// A damaged provider of another name fails only those who ask for it.
		if opened, err := s.holder(key, typeName); err == nil && opened != nil {
			return opened, nil
		}
	}
	return nil, nil
}
