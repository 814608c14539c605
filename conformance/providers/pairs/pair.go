package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"formwork/conformance/suite"
	"formwork/internal/catalog"
	"formwork/internal/catalog/harvest"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/catalog/tofu"
)

// mirrorHost is where conda-forge's mirror keeps the providers. OpenTofu would look under its own registry.
const mirrorHost = "registry.terraform.io/"

type pair struct {
	name      string
	workspace *tofu.Workspace
	// types has the package with its bridge metadata, and guessed has it without.
	types, guessed *catalog.Catalog
	cases          []suite.Case
}

func open(ctx context.Context, scratch, name, version string) (*pair, error) {
	p := &pair{name: name, types: catalog.Open(filepath.Join(scratch, name)), guessed: catalog.Open(filepath.Join(scratch, name+"-guessed"))}
	schemas, _ := filepath.Glob(filepath.Join(os.Getenv(suite.CorpusVariable), "pulumi", name+"-[0-9]*", "schema.json.gz"))
	if len(schemas) != 1 {
		return nil, fmt.Errorf("the corpus has no one package called %s", name)
	}
	text, err := os.ReadFile(schemas[0])
	if err != nil {
		return nil, err
	}
	alone := filepath.Join(scratch, name+".json.gz")
	if err := os.WriteFile(alone, text, 0o600); err != nil {
		return nil, err
	}
	provider, err := p.install(ctx, version)
	if err != nil {
		return nil, err
	}
	for types, path := range map[*catalog.Catalog]string{p.types: schemas[0], p.guessed: alone} {
		_, pulumiErr := types.Add(path, strings.TrimPrefix(filepath.Base(filepath.Dir(schemas[0])), name+"-"))
		_, terraformErr := types.AddProvider(provider)
		err = errors.Join(err, pulumiErr, terraformErr)
	}
	return p, err
}

func (p *pair) install(ctx context.Context, version string) (provider *tfprovider.Provider, err error) {
	source := mirrorHost + "hashicorp/" + p.name
	if p.workspace, err = tofu.Install(ctx, source, version); err != nil {
		return nil, err
	}
	schemas, err := p.workspace.Schemas(ctx)
	if err != nil {
		return nil, err
	}
	if provider, err = tfprovider.FromSchema(source, version, schemas[source]); err != nil {
		return nil, err
	}
	provider.Rules, err = harvest.Rules(ctx, p.workspace, source, schemas[source], func(string) {})
	return provider, err
}

// aliases returns the Terraform type of each paired Pulumi type.
func (p *pair) aliases(types *catalog.Catalog) (map[string]string, error) {
	listings, err := types.Packages()
	aliases := map[string]string{}
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if listing.Name == p.name && entry.Alias != "" {
				aliases[entry.Type] = entry.Alias
			}
		}
	}
	return aliases, err
}

func (p *pair) compareNames() error {
	recorded, recordedErr := p.aliases(p.types)
	guessed, guessedErr := p.aliases(p.guessed)
	failures := []error{recordedErr, guessedErr}
	for typeName, alias := range guessed {
		if recorded[typeName] != alias {
			failures = append(failures, fmt.Errorf("%s is matched with %s, and the metadata says %q", typeName, alias, recorded[typeName]))
		}
	}
	if len(guessed) == 0 {
		failures = append(failures, errors.New("nothing is paired"))
	}
	fmt.Printf("%s: %d resources paired with metadata, %d without\n", p.name, len(recorded), len(guessed))
	return errors.Join(failures...)
}
