package catalog

import (
	"maps"
	"slices"
)

// Fault is a file of the catalog that cannot be read. Only the types or the recipes in it are missing.
type Fault struct {
	Path string
	Err  error
}

// Faults lists them. Its error is for a catalog that cannot be used at all: its folder is missing,
// or a rule file is damaged, without which anything might pass that the team forbids.
func (c *Catalog) Faults() ([]Fault, error) {
	if c.published != nil {
		return nil, nil
	}
	current, err := c.current()
	if err != nil {
		return nil, err
	}
	return current.faults(), nil
}

func (s *snapshot) faults() (faults []Fault) {
	for _, path := range slices.Sorted(maps.Keys(s.archives)) {
		if _, err := s.packages[s.archives[path]](); err != nil {
			faults = append(faults, Fault{path, err})
		}
	}
	if slices.ContainsFunc(s.files, func(file fileStamp) bool { return file.folder == modulesFolder }) {
		if modules, err := s.packages[modulePackage](); err == nil {
			for _, typeName := range slices.Sorted(maps.Keys(modules.damaged)) {
				faults = append(faults, modules.damaged[typeName])
			}
		}
	}
	_, recipes := s.teamRecipes()
	return append(faults, recipes...)
}
