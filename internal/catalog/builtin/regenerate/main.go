// Command regenerate writes the archives of the built-in Terraform providers. `make catalog` runs it.
//
//	regenerate OUT NAME=VERSION...
//
// It needs tofu on the PATH, and a CLI configuration that can install the providers.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"formwork/internal/catalog/harvest"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/catalog/tofu"
)

const namespace = "registry.terraform.io/hashicorp/"

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: regenerate OUT NAME=VERSION...")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out string, providers []string) error {
	for _, provider := range providers {
		name, version, _ := strings.Cut(provider, "=")
		archive, err := build(ctx, namespace+name, version)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(out, name+".zip"), archive, 0o644); err != nil {
			return err
		}
		log.Printf("%s %s: %d bytes", name, version, len(archive))
	}
	return nil
}

func build(ctx context.Context, source, version string) ([]byte, error) {
	workspace, err := tofu.Install(ctx, source, version)
	if err != nil {
		return nil, err
	}
	defer func() { _ = workspace.Close() }()
	schemas, err := workspace.Schemas(ctx)
	if err != nil {
		return nil, err
	}
	provider, err := tfprovider.FromSchema(source, version, schemas[source])
	if err != nil {
		return nil, err
	}
	if provider.Rules, err = harvest.Rules(ctx, workspace, source, schemas[source], func(step string) { log.Print(step) }); err != nil {
		return nil, err
	}
	provider.Probed = true
	return provider.WithoutProse().Archive()
}
