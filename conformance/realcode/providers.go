package realcode

import (
	"context"
	"fmt"
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/conformance/realcode/mock"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

// Providers are the authority on schemas and on what is valid.
type Providers interface {
	// schema returns the schema of a version that meets the constraints, and a name for it. It is nil if there is none.
	schema(ctx context.Context, address string, constraints []string) (*tfjson.ProviderSchema, string, error)
	// validator returns what judges values for that version. It is nil for a mock.
	validator(address string, constraints []string) mock.Validator
	// validate returns the errors of `tofu validate`, or else why it cannot be asked.
	validate(ctx context.Context, folder Folder, module *source.Module) (problems []string, unasked string, err error)
}

// Real returns real providers.
func Real(tofu opentofu.Tofu, releases opentofu.Releases) Providers {
	return realProviders{tofu, releases, map[string]*tfjson.ProviderSchema{}}
}

type realProviders struct {
	tofu     opentofu.Tofu
	releases opentofu.Releases
	schemas  map[string]*tfjson.ProviderSchema
}

func (p realProviders) schema(ctx context.Context, address string, constraints []string) (_ *tfjson.ProviderSchema, _ string, err error) {
	release, found := p.releases.Newest(address, constraints)
	if !found {
		return nil, "", nil
	}
	name := release.String()
	if p.schemas[name] == nil {
		p.schemas[name], err = p.tofu.Schema(ctx, release)
	}
	return p.schemas[name], name, err
}

func (p realProviders) validator(address string, constraints []string) mock.Validator {
	release, _ := p.releases.Newest(address, constraints)
	return func(ctx context.Context, block, typeName string, config []byte) ([]string, error) {
		program, err := p.tofu.Running(ctx, release)
		if err != nil {
			return nil, err
		}
		return program.Refusals(ctx, block, typeName, config)
	}
}

func (p realProviders) validate(ctx context.Context, _ Folder, module *source.Module) ([]string, string, error) {
	var chosen map[string]opentofu.Release
	tree, lacking := module.Tree()
	if lacking == nil {
		lacking = opentofu.WouldFetch(tree)
	}
	if lacking == nil {
		chosen, lacking = p.releases.Choose(source.Require(tree...))
	}
	if lacking != nil {
		return nil, lacking.Error(), nil //nolint:nilerr // What is lacking is an outcome, and the run goes on.
	}
	problems, err := p.tofu.Validate(ctx, tree, chosen)
	return problems, "", err
}

// sketchedProviders are mocks with the few types that our own cases use, so those need no large download.
type sketchedProviders struct {
	tofu    opentofu.Tofu
	schemas map[string]*tfjson.ProviderSchema
	digest  string
}

func (p sketchedProviders) schema(_ context.Context, address string, _ []string) (*tfjson.ProviderSchema, string, error) {
	return p.schemas[source.WithoutHost(address)], p.digest, nil
}

func (sketchedProviders) validator(string, []string) mock.Validator { return nil }

func (p sketchedProviders) validate(ctx context.Context, folder Folder, module *source.Module) ([]string, string, error) {
	world, err := worldOf(ctx, p.tofu, p, folder, module)
	if err != nil {
		return nil, "", err
	}
	problems, err := world.Validate(ctx)
	return problems, "", err
}

func worldOf(ctx context.Context, tofu opentofu.Tofu, providers Providers, folder Folder, original *source.Module) (mock.World, error) {
	world := mock.World{Tofu: tofu, Root: folder.root, Original: original, Schemas: map[string]*tfjson.ProviderSchema{}, Validators: map[string]mock.Validator{}}
	tree, err := original.Tree()
	if err != nil {
		return world, err
	}
	required := source.Require(tree...)
	for _, address := range slices.Sorted(maps.Keys(required)) {
		schema, name, err := providers.schema(ctx, address, required[address])
		if err != nil {
			return world, err
		}
		if schema == nil {
			return world, fmt.Errorf("there is no schema for %s", address)
		}
		world.Schemas[address], world.Releases = schema, toolbox.Key(world.Releases, name)
		world.Validators[address] = providers.validator(address, required[address])
	}
	return world, nil
}
