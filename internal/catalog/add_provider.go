package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/catalog/builtin"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// providerSchemasMark finds the output of `terraform providers schema -json`.
var providerSchemasMark = regexp.MustCompile(`\A\s*\{\s*"(format_version|provider_schemas)"\s*:`)

// AddProvider puts a Terraform provider into the catalog, in place of one with the same name, and
// says what it added. When it fails, the catalog is as it was.
func (c *Catalog) AddProvider(provider *tfprovider.Provider) (string, error) {
	if c.dir == "" {
		return "", errNoFolder
	}
	inheritedFrom := c.inheritRules(provider)
	archive, err := provider.Archive()
	if err != nil {
		return "", err
	}
	counts := map[model.TerraformKind]int{}
	for _, typeName := range provider.Types() {
		kind, _ := model.SplitTerraformType(typeName)
		counts[kind]++
	}
	sizes := []string{english.Count(counts[model.TerraformResource], "resource"), english.Count(counts[model.TerraformData], "data source")}
	rules := 0
	for _, ofType := range provider.Rules {
		rules += len(ofType)
	}
	if provider.Probed {
		sizes = append(sizes, english.Count(rules, "rule"))
	} else if inheritedFrom != "" {
		sizes = append(sizes, english.Count(rules, "warning")+" from the rules of "+inheritedFrom)
	}
	added := fmt.Sprintf("%s %s (%s)", provider.Source, provider.Version, strings.Join(sizes, ", "))
	return added, c.store(terraformFolder, provider.Name+archiveExtension, bytes.NewReader(archive))
}

// inheritRules gives a provider with no rules those of the one that it replaces, or else of the built-in one, and returns that one's version.
func (c *Catalog) inheritRules(provider *tfprovider.Provider) (version string) {
	if provider.Probed || len(provider.Rules) > 0 {
		return ""
	}
	replaced := archiveOnDisk(filepath.Join(c.dir, terraformFolder, provider.Name+archiveExtension), "provider")
	for _, with := range []withArchive{replaced, builtinArchives(builtin.ProvidersFolder)[provider.Name]} {
		if with != nil && version == "" {
			// The file may be missing, or damaged, which adding is meant to repair.
			_ = with(func(archive fs.FS) (err error) { version, err = provider.InheritRules(archive); return err })
		}
	}
	return version
}

// addProviderSchemas reads every provider in a file before it stores any.
func (c *Catalog) addProviderSchemas(text []byte, version string) (string, error) {
	var file tfjson.ProviderSchemas
	if err := json.Unmarshal(text, &file); err != nil {
		if placed, ok := errors.AsType[*model.SyntaxError](textfile.JSONError(text, err)); ok {
			return "", placed
		}
		return "", fmt.Errorf("this is not what `terraform providers schema -json` writes: %w", err)
	}
	delete(file.Schemas, model.OwnProvider)
	sources := slices.Sorted(maps.Keys(file.Schemas))
	versions, err := versionsOf(sources, version)
	if err != nil {
		return "", err
	}
	providers := make([]*tfprovider.Provider, len(sources))
	for i, source := range sources {
		if providers[i], err = tfprovider.FromSchema(source, versions[path.Base(source)], file.Schemas[source]); err != nil {
			return "", err
		}
		if err := UseBuiltinRules(providers[i]); err != nil {
			return "", err
		}
	}
	added := make([]string, len(providers))
	for i, provider := range providers {
		if added[i], err = c.AddProvider(provider); err != nil {
			return "", err
		}
	}
	return english.Series(added, "and"), nil
}

// versionsOf reads `1.2.3` for a lone provider, or `NAME=1.2.3,NAME=4.5.6`, and returns the versions by name.
func versionsOf(sources []string, given string) (map[string]string, error) {
	var names []string
	for _, source := range sources {
		if slices.Contains(names, path.Base(source)) {
			return nil, fmt.Errorf("it holds two providers called %s, and a catalog takes one of each name", path.Base(source))
		}
		names = append(names, path.Base(source))
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("it holds no provider; run `terraform init` in a folder that requires one, and write the schema again")
	case len(names) == 1 && given == "":
		return nil, pulumi.ErrNoVersion
	case len(names) == 1 && !strings.Contains(given, "="):
		return map[string]string{names[0]: given}, nil
	}
	versions := map[string]string{}
	for pair := range strings.SplitSeq(given, ",") {
		name, version, _ := strings.Cut(strings.TrimSpace(pair), "=")
		versions[name] = version
	}
	if !slices.Equal(slices.Sorted(maps.Keys(versions)), slices.Sorted(slices.Values(names))) {
		return nil, fmt.Errorf("it holds %s, and states no versions; give --version %s=VERSION", english.Series(names, "and"), strings.Join(names, "=VERSION,"))
	}
	return versions, nil
}
