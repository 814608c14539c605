// Package sdk prunes Pulumi schemas and turns them into SDKs with Pulumi's own generators.
package sdk

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/toolbox"
)

// Package is a schema that is ready for a generator.
type Package struct {
	Name    string
	Version string
	// JSON is the schema, with its version.
	JSON []byte
}

// Key names the package by its content.
func (p *Package) Key() string { return p.Name + "-" + toolbox.Key(string(p.JSON)) }

// Bind returns a new bound schema on each call, since generators change the one they are given.
func (p *Package) Bind() (*schema.Package, error) {
	var spec schema.PackageSpec
	if err := json.Unmarshal(p.JSON, &spec); err != nil {
		return nil, err
	}
	bound, diagnostics, err := schema.BindSpec(spec, Loader{}, schema.ValidationOptions{AllowDanglingReferences: true})
	if err == nil && diagnostics.HasErrors() {
		err = diagnostics
	}
	if err != nil {
		return nil, fmt.Errorf("binding the schema of %s: %w", p.Name, err)
	}
	return bound, nil
}

// Loader is a schema.ReferenceLoader over bound packages, by name. It starts no plugins.
type Loader map[string]*schema.Package

// NewLoader binds the packages.
func NewLoader(packages []*Package) (Loader, error) {
	loader := Loader{}
	for _, p := range packages {
		bound, err := p.Bind()
		if err != nil {
			return nil, err
		}
		loader[p.Name] = bound
	}
	return loader, nil
}

// LoadPackage implements schema.Loader.
func (l Loader) LoadPackage(name string, version *semver.Version) (*schema.Package, error) {
	bound := l[name]
	switch {
	case name == "pulumi":
		return schema.DefaultPulumiPackage, nil
	case bound == nil:
		return nil, fmt.Errorf("there is no package %q", name)
	case version != nil && !version.Equals(*bound.Version):
		return nil, fmt.Errorf("%s has version %s, not %s", name, bound.Version, version)
	}
	return bound, nil
}

// LoadPackageV2 implements schema.Loader.
func (l Loader) LoadPackageV2(_ context.Context, descriptor *schema.PackageDescriptor) (*schema.Package, error) {
	return l.LoadPackage(descriptor.Name, descriptor.Version)
}

// LoadPackageReference implements schema.ReferenceLoader.
func (l Loader) LoadPackageReference(name string, version *semver.Version) (schema.PackageReference, error) {
	bound, err := l.LoadPackage(name, version)
	if err != nil {
		return nil, err
	}
	return bound.Reference(), nil
}

// LoadPackageReferenceV2 implements schema.ReferenceLoader.
func (l Loader) LoadPackageReferenceV2(_ context.Context, descriptor *schema.PackageDescriptor) (schema.PackageReference, error) {
	return l.LoadPackageReference(descriptor.Name, descriptor.Version)
}
