package catalog

import (
	"errors"
	"maps"
	"slices"

	"formwork/internal/model"
)

// Fault is a file of the catalog that cannot be read. Only the types or the recipes in it are missing.
type Fault struct {
	Path string
	Err  error
}

// Damage is the error for what a damaged file should have given.
type Damage struct {
	// Sentence says so to anyone, and has no path in it.
	Sentence string
	Err      error
}

func (d *Damage) Error() string { return d.Err.Error() }
func (d *Damage) Unwrap() error { return d.Err }

// missingType returns nil for no error.
func missingType(typeName string, err error) error {
	if err == nil {
		return nil
	}
	return &Damage{"The catalog's file for " + typeName + " is damaged, so that type is missing until the file is added again.", err}
}

// noteDamage lists a type as unreadable if that is what the error is about, and returns any other error.
func noteDamage(schemas model.Schemas, typeName string, err error) error {
	if damage, isDamage := errors.AsType[*Damage](err); isDamage {
		schemas.Unreadable[typeName] = damage.Sentence
		return nil
	}
	return err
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
