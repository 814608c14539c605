package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"formwork/internal/catalog/tfregistry"
	"formwork/internal/english"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// versionToken is the token of one version of a module. The type alone is that of the newest.
func versionToken(typeName, version string) string {
	return typeName + model.VersionMark + "=" + version
}

// newestFirst orders releases by number, then pre-releases, and then all that have no number, the last added first.
func newestFirst(a, b *storedModule) int {
	x, y := tfregistry.Number(a.Version), tfregistry.Number(b.Version)
	switch {
	case x == nil && y == nil:
		return cmp.Compare(b.Serial, a.Serial)
	case x == nil, y != nil && x.Prerelease() != "" && y.Prerelease() == "":
		return 1
	case y == nil, x.Prerelease() == "" && y.Prerelease() != "":
		return -1
	}
	return y.Compare(x)
}

// sameVersion takes the tag v1.2.0 for the registry's 1.2.0.
func sameVersion(a, b string) bool {
	return a == b || tfregistry.Number(a) != nil && strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v")
}

// moduleFor returns the version of a module that a call's key asks for. Where the catalog has none that fits, it is the newest, and says so.
func moduleFor(current contents, key string) (*model.Schema, error) {
	typeName := model.TypeInKey(key)
	newest, err := current.lookup(typeName)
	if newest == nil {
		return nil, err
	}
	versions, asked := newest.TerraformModule.CatalogVersions, key[len(typeName):]
	if asked == "" {
		known, err := current.crossReferences()
		if err != nil {
			return nil, err
		} else if version, isThere := known.Unpinned[typeName]; isThere {
			return current.lookup(versionToken(typeName, version))
		}
		return newest, nil
	}
	wanted, isRef := strings.CutPrefix(asked, model.RefMark)
	if !isRef {
		wanted = strings.TrimPrefix(asked, model.VersionMark)
	}
	_, isFromGit := gitaddress.Parse(newest.TerraformModule.Source)
	if slices.Equal(versions, []string{""}) && (!isRef || !isFromGit) {
		return newest, nil // nothing says that it is another version
	}
	i := -1
	if isRef || wanted != "" {
		i = slices.IndexFunc(versions, func(version string) bool { return sameVersion(version, wanted) })
	}
	if i < 0 && !isRef {
		i, err = tfregistry.Select(versions, wanted)
	}
	if i < 0 && !isRef && wanted == "" {
		i = slices.Index(versions, "")
	}
	if i >= 0 {
		return current.lookup(versionToken(typeName, versions[i]))
	}
	return standIn(newest, wanted, isRef, err), nil
}

// standIn is the newest version's form for a call that asks for another. The call's code still names what it asks for.
func standIn(newest *model.Schema, wanted string, isRef bool, unreadable error) *model.Schema {
	schema, module := *newest, *newest.TerraformModule
	var names []string
	for _, version := range module.CatalogVersions {
		names = append(names, cmp.Or(version, "one with no version"))
	}
	if isRef {
		module.Unmet = "The catalog does not have this module at " + cmp.Or(wanted, "its default branch")
	} else {
		module.Unmet = "No version of this module in the catalog fits " + cmp.Or(wanted, "a call that names none")
	}
	if module.Unmet += "; it has " + english.Series(names, "and") + "."; unreadable != nil {
		module.Unmet = unreadable.Error() + "."
	}
	module.Unmet += fmt.Sprintf(" The form and its checks are those of %s.", cmp.Or(module.CatalogVersion, "the one with no version"))
	// A version that was removed from the catalog is still in its repository.
	if !strings.ContainsAny(wanted, "<>=!~, ") {
		module.Source, module.Version = atVersion(module.Source, wanted)
		module.CatalogVersion = wanted
	}
	schema.TerraformModule = &module
	return &schema
}

// atVersion returns the `source` and the `version` of a call to one version of a module.
func atVersion(source, version string) (_, registryVersion string) {
	if git, isGit := gitaddress.Parse(source); isGit && version != "" && git.Ref != version {
		return gitaddress.WithRef(source, version), ""
	} else if modulesource.IsRegistry(source) {
		return source, version
	}
	return source, ""
}

// allVersions returns the schemas of a type: one, or a module's from the newest on, or none.
func allVersions(current contents, typeName string) ([]*model.Schema, error) {
	newest, err := current.lookup(typeName)
	if newest == nil {
		return nil, err
	}
	all := []*model.Schema{newest}
	if module := newest.TerraformModule; module != nil && model.TypeInKey(typeName) == typeName {
		for _, version := range module.CatalogVersions[1:] {
			schema, err := current.lookup(versionToken(typeName, version))
			if err != nil {
				return nil, err
			}
			all = append(all, schema)
		}
	}
	return all, nil
}
