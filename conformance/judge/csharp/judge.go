// Package csharp judges the csharp target with the .NET SDK's compiler and Pulumi's generated SDKs.
//
// They run on a stand-in for the Pulumi package, which is in runtime/. Its public signatures and
// implicit conversions are those of the real package, so the compiler picks the same overloads.
package csharp

import (
	"context"
	"embed"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/judge/driver"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

const dotnetVersion = "8.0.408"

//go:embed driver/*.cs driver/*.json runtime/*.cs
var sources embed.FS

var errorLine = regexp.MustCompile(`(?m)(/\S+\.cs)\(\d+,\d+\): error .*`)

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	return judge.Description{
		Tools:   []string{".NET SDK " + dotnetVersion},
		StandIn: "the Pulumi runtime package, written to the signatures of 3.107.1; project files are not restored",
	}
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	tools, err := newToolchain(ctx, batch.Cache)
	if err != nil {
		return nil, err
	}
	libraries := []string{tools.runtime()}
	faults := driver.Faults{}
	for _, pkg := range batch.Packages {
		library, err := tools.sdk(ctx, pkg)
		if err != nil {
			return nil, err
		}
		if err := faults.Load(filepath.Dir(library)); err != nil {
			return nil, err
		}
		libraries = append(libraries, library)
	}
	verdicts, err := driver.Run(batch, func() *exec.Cmd {
		return tools.dotnet(ctx, batch.Scratch, filepath.Join(tools.built, "Driver.dll"), pathList(tools.framework), pathList(libraries))
	})
	faults.Blame(batch.Programs, verdicts)
	return verdicts, err
}

type toolchain struct {
	cache toolbox.Cache
	// root holds the dotnet program, and built holds the stand-in runtime and the driver.
	root, built string
	// framework lists the reference assemblies of net8.0.
	framework []string
}

func newToolchain(ctx context.Context, cache toolbox.Cache) (*toolchain, error) {
	prefix, err := cache.Conda(ctx, "dotnet-sdk="+dotnetVersion)
	if err != nil {
		return nil, err
	}
	t := &toolchain{cache: cache, root: filepath.Join(prefix, "lib", "dotnet")}
	if t.framework, err = filepath.Glob(filepath.Join(t.root, "packs", "Microsoft.NETCore.App.Ref", "*", "ref", "net8.0", "*.dll")); err != nil {
		return nil, err
	}
	digest, err := driver.Digest(sources)
	if err != nil {
		return nil, err
	}
	t.built, err = cache.Once(ctx, "csharp-driver", digest+"-"+dotnetVersion, func(dir string) error { return t.buildDriver(ctx, dir) })
	return t, err
}

func (t *toolchain) runtime() string { return filepath.Join(t.built, "Pulumi.dll") }

func (t *toolchain) compiler(file string) string {
	return filepath.Join(t.root, "sdk", dotnetVersion, "Roslyn", "bincore", file)
}

func (t *toolchain) buildDriver(ctx context.Context, dir string) error {
	if err := os.CopyFS(dir, sources); err != nil {
		return err
	}
	if err := t.csc(ctx, dir, "Pulumi.dll", "-target:library", "-warnaserror", "-recurse:runtime/*.cs"); err != nil {
		return err
	}
	options := []string{"-warnaserror", "-nowarn:CS1701", "-reference:Pulumi.dll", "-recurse:driver/*.cs"}
	for _, library := range []string{"Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"} {
		if err := os.Symlink(t.compiler(library), filepath.Join(dir, library)); err != nil {
			return err
		}
		options = append(options, "-reference:"+library)
	}
	const settings = "Driver.runtimeconfig.json"
	if err := os.Rename(filepath.Join(dir, "driver", settings), filepath.Join(dir, settings)); err != nil {
		return err
	}
	return t.csc(ctx, dir, "Driver.dll", options...)
}

// sdk returns the library of a package's generated SDK.
func (t *toolchain) sdk(ctx context.Context, pkg *sdk.Package) (string, error) {
	generated, err := pkg.Generate(ctx, t.cache, "csharp")
	if err != nil {
		return "", err
	}
	projects, err := driver.Sources(generated, ".csproj")
	if err != nil {
		return "", err
	}
	name := strings.TrimSuffix(filepath.Base(projects[0]), ".csproj")
	dir, err := t.cache.Once(ctx, "csharp-sdk", pkg.Key()+"-"+filepath.Base(t.built), func(dir string) error {
		files, err := driver.Sources(generated, ".cs")
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "version.txt"), []byte(pkg.Version), 0o644); err != nil {
			return err
		}
		options := []string{"-target:library", "-warn:0", "-reference:" + t.runtime(), "-resource:version.txt," + name + ".version.txt"}
		return driver.BuildSDK(dir, files, errorLine, func(files []string) error {
			return t.csc(ctx, dir, name+".dll", slices.Concat(options, files)...)
		})
	})
	return filepath.Join(dir, name+".dll"), err
}

func (t *toolchain) csc(ctx context.Context, dir, output string, arguments ...string) error {
	arguments = append(arguments, "-nologo", "-nullable:enable", "-fullpaths", "-out:"+output)
	for _, assembly := range t.framework {
		arguments = append(arguments, "-reference:"+assembly)
	}
	// An SDK has more files than a command line holds.
	if err := os.WriteFile(filepath.Join(dir, "arguments.rsp"), []byte(`"`+strings.Join(arguments, "\"\n\"")+`"`), 0o644); err != nil {
		return err
	}
	_, err := toolbox.Output(t.dotnet(ctx, dir, t.compiler("csc.dll"), "-noconfig", "@arguments.rsp"))
	return err
}

func (t *toolchain) dotnet(ctx context.Context, dir string, arguments ...string) *exec.Cmd {
	command := toolbox.Command(ctx, dir, filepath.Join(t.root, "dotnet"), arguments...)
	command.Env = append(command.Env, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0", "DOTNET_TieredPGO=0", "DOTNET_gcServer=0")
	return command
}

func pathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }
