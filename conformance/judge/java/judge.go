// Package java judges the java target with javac and the mocks of Pulumi's own Java runtime.
package java

import (
	"context"
	"embed"
	"fmt"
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

const (
	runtimeVersion = "1.36.1"
	release        = "17"
	// Generated SDKs are annotated with these, which the runtime does not bring to the compiler.
	annotations = "com.google.code.findbugs:jsr305:3.0.2"
)

// Short runs spend less on the optimising compiler and a parallel collector than they would get back.
var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}

//go:embed driver/*.java
var driverSources embed.FS

var errorLine = regexp.MustCompile(`(?m)(/\S+\.java):\d+: error: .*`)

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	return judge.Description{
		Tools:     []string{"javac --release " + release, "com.pulumi:pulumi " + runtimeVersion},
		StandIn:   "for the downloaded project only, the published " + publishedPackage + " " + publishedVersion + " in place of the version that it pins",
		Published: []string{publishedPackage},
	}
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	if batch.AsDownloaded {
		return asDownloaded(ctx, batch)
	}
	jars, err := batch.Cache.Maven(ctx, "com.pulumi:pulumi:"+runtimeVersion, annotations)
	if err != nil {
		return nil, err
	}
	tools := toolchain{batch.Cache, jars}
	driverClasses, err := tools.driver(ctx)
	if err != nil {
		return nil, err
	}
	var sdks []string
	faults := driver.Faults{}
	for _, pkg := range batch.Packages {
		classes, err := tools.sdk(ctx, pkg)
		if err != nil {
			return nil, err
		}
		if err := faults.Load(classes); err != nil {
			return nil, err
		}
		sdks = append(sdks, classes)
	}
	working := filepath.Join(batch.Scratch, "working")
	if err := os.Mkdir(working, 0o755); err != nil {
		return nil, err
	}
	verdicts, err := driver.Run(batch, func() *exec.Cmd {
		classPath := pathList(slices.Concat(jars, sdks, []string{driverClasses}))
		command := toolbox.Command(ctx, working, "java", slices.Concat(quickStart, []string{"-cp", classPath, "Driver", release, pathList(sdks)})...)
		command.Env = append(command.Env, "LC_ALL=C.UTF-8") // the JVM spells file names by the locale
		return command
	})
	faults.Blame(batch.Programs, verdicts)
	return verdicts, err
}

type toolchain struct {
	cache toolbox.Cache
	jars  []string
}

// driver returns the folder of the driver's classes.
func (t toolchain) driver(ctx context.Context) (string, error) {
	digest, err := driver.Digest(driverSources)
	if err != nil {
		return "", err
	}
	return t.cache.Once(ctx, "java-driver", digest+"-"+runtimeVersion, func(dir string) error {
		if err := os.CopyFS(dir, driverSources); err != nil {
			return err
		}
		files, err := driver.Sources(dir, ".java")
		if err != nil {
			return err
		}
		return t.javac(ctx, dir, files, "-Xlint:all,-classfile,-path", "-Werror")
	})
}

// sdk returns the folder of the classes and resources of a package's generated SDK.
func (t toolchain) sdk(ctx context.Context, pkg *sdk.Package) (string, error) {
	sources, err := pkg.Generate(ctx, t.cache, "java")
	if err != nil {
		return "", err
	}
	return t.cache.Once(ctx, "java-sdk", pkg.Key()+"-"+runtimeVersion, func(dir string) error {
		files, err := driver.Sources(sources, ".java")
		if err != nil {
			return err
		}
		if err := writeVersion(dir, files, pkg.Version); err != nil {
			return err
		}
		return driver.BuildSDK(dir, files, errorLine, func(files []string) error {
			return t.javac(ctx, dir, files, "-nowarn", "-g:none", "-Xmaxerrs", "100000")
		})
	})
}

var versionResource = regexp.MustCompile(`"([^"]+/version\.txt)"`)

// writeVersion adds the resource that the SDK reads its version from, as its Gradle build would.
func writeVersion(dir string, files []string, version string) error {
	for _, file := range files {
		if filepath.Base(file) != "Utilities.java" {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if match := versionResource.FindSubmatch(text); match != nil {
			return toolbox.WriteFiles(dir, map[string][]byte{string(match[1]): []byte(version)})
		}
	}
	return fmt.Errorf("the SDK for %s does not say where it keeps its version", dir)
}

func (t toolchain) javac(ctx context.Context, dir string, files []string, options ...string) error {
	list := filepath.Join(dir, "sources.txt")
	if err := os.WriteFile(list, []byte(`"`+strings.Join(files, "\"\n\"")+`"`), 0o644); err != nil {
		return err
	}
	for _, option := range quickStart {
		options = append(options, "-J"+option)
	}
	options = append(options, "--release", release, "-encoding", "UTF-8", "-proc:none", "-cp", pathList(t.jars), "-d", dir, "@"+list)
	_, err := toolbox.Run(ctx, dir, "javac", options...)
	return err
}

func pathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }
