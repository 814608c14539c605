package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/catalog"
	"formwork/internal/catalog/harvest"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/catalog/tofu"
	"formwork/internal/english"
	"formwork/internal/tfconfig"
)

const providerPrefix = "terraform:"

var providerSource = regexp.MustCompile(`^` + providerPrefix + `((?:[\w.-]+(?::\d+)?/)?[\w-]+/[\w-]+)(?:@(?:latest|v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)))?$`)

// parseProvider reads `terraform:[HOST/]NAMESPACE/NAME[@VERSION]`.
func parseProvider(source string) (address, version string, err error) {
	match := providerSource.FindStringSubmatch(source)
	if match == nil {
		return "", "", fmt.Errorf("%q is not of the form terraform:NAMESPACE/NAME or terraform:NAMESPACE/NAME@1.2.3", source)
	}
	return match[1], match[2], nil
}

func isInitialised(dir string) bool {
	_, noLock := os.Stat(filepath.Join(dir, tfconfig.LockFile))
	_, noData := os.Stat(filepath.Join(dir, ".terraform"))
	return noLock == nil && noData == nil
}

func (add *adder) workspace(ctx context.Context, source string) (*tofu.Workspace, error) {
	if add.kindOf(source) == initialisedFolder {
		add.progress("Using the providers of " + source + " (--module adds the folder as a module instead)")
		return tofu.Open(ctx, source)
	}
	address, version, err := parseProvider(source)
	if err != nil {
		return nil, err
	}
	add.progress("Installing " + address)
	return tofu.Install(ctx, address, version)
}

// providers adds the provider at an address, or those of an initialised folder.
func (add *adder) providers(ctx context.Context, draft *catalog.Catalog, source string) (string, error) {
	workspace, err := add.workspace(ctx, source)
	if err != nil {
		return "", err
	}
	defer func() { _ = workspace.Close() }()
	versions := workspace.Versions()
	addresses, byName := slices.Sorted(maps.Keys(versions)), map[string]string{}
	if len(addresses) == 0 {
		return "", fmt.Errorf("%s lists no provider", tfconfig.LockFile)
	}
	for _, address := range addresses {
		if other := byName[path.Base(address)]; other != "" {
			return "", fmt.Errorf("it has both %s and %s, and a catalog takes one provider of each name; add one as %s%s@%s", other, address, providerPrefix, address, versions[address])
		}
		byName[path.Base(address)] = address
	}
	add.progress("Reading the schema of " + english.Series(addresses, "and"))
	schemas, err := workspace.Schemas(ctx)
	if err != nil {
		return "", err
	}
	added := make([]string, len(addresses))
	for i, address := range addresses {
		provider, err := tfprovider.FromSchema(address, versions[address], schemas[address])
		if err != nil {
			return "", err
		}
		if err := add.findRules(ctx, workspace, address, schemas[address], provider); err != nil {
			return "", err
		}
		if added[i], err = draft.AddProvider(provider); err != nil {
			return "", err
		}
	}
	return english.Series(added, "and"), nil
}

// findRules leaves a provider that cannot be probed without rules, as its schema is still of use.
func (add *adder) findRules(ctx context.Context, workspace *tofu.Workspace, address string, schema *tfjson.ProviderSchema, provider *tfprovider.Provider) error {
	if err := catalog.UseBuiltinRules(provider); err != nil || provider.Probed || add.noProbe {
		return err
	}
	add.progress("Asking " + address + " for its rules, which takes minutes for a large provider (--no-probe skips this)")
	rules, err := harvest.Rules(ctx, workspace, address, schema, add.progress)
	if err != nil && ctx.Err() == nil {
		add.progress(fmt.Sprintf("warning: %s gets only the rules in its descriptions, as this failed: %v", address, err))
	}
	provider.Rules, provider.Probed = rules, err == nil
	return ctx.Err()
}
