package sdk

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-java/pkg/codegen/java"
	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/toolbox"
)

// Generators names the generators' versions, as go.mod pins them.
const Generators = "pulumi 3.246.0, pulumi-java 1.30.0, pulumi-dotnet 3.107.1"

const tool = "pulumi"

// Generate returns the cached folder of the SDK for a target: typescript, python, go, csharp or java.
// The files are the generator's, unedited. Keep what you build from them in a cache entry of its own.
func (p *Package) Generate(ctx context.Context, cache toolbox.Cache, target string) (string, error) {
	return cache.Once(ctx, "sdk-"+target, p.Key()+"-"+toolbox.Key(Generators)[:6], func(dir string) error {
		bound, err := p.Bind()
		if err != nil {
			return err
		}
		files, err := generate(bound, target)
		if err != nil {
			return fmt.Errorf("generating the %s SDK of %s: %w", target, p.Name, err)
		}
		return toolbox.WriteFiles(dir, files)
	})
}

func generate(bound *schema.Package, target string) (files map[string][]byte, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("the generator panicked: %v", failure)
		}
	}()
	loader := Loader{bound.Name: bound}
	switch target {
	case "typescript":
		return nodejs.GeneratePackage(tool, bound, nil, nil, false, loader)
	case "python":
		return python.GeneratePackage(tool, bound, nil, loader)
	case "go":
		return golang.GeneratePackage(tool, bound, nil)
	case "java":
		return java.GeneratePackage(tool, bound, nil, nil, false, false)
	case "csharp":
		return generateDotnet(bound)
	}
	return nil, fmt.Errorf("%q has no SDKs", target)
}
