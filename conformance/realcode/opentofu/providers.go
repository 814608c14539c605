package opentofu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"

	"formwork/conformance/realcode/source"
	"formwork/conformance/reattach"
	"formwork/conformance/toolbox"
)

// Release is one version of one of HashiCorp's providers.
type Release struct {
	Name    string
	Version *version.Version
	// Program is the path of the provider's program.
	Program string
}

func (r Release) String() string { return r.Name + " " + r.Version.String() }

// Releases lists providers, newest first.
type Releases []Release

// Installed finds the providers under dir/NAME/VERSION.
func Installed(dir string) (releases Releases, err error) {
	marks, err := filepath.Glob(filepath.Join(dir, "*", "*", "installed"))
	if err != nil {
		return nil, err
	}
	for _, mark := range marks {
		prefix := filepath.Dir(mark)
		release, err := Locate(filepath.Base(filepath.Dir(prefix)), filepath.Base(prefix), prefix)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release)
	}
	slices.SortStableFunc(releases, func(a, b Release) int { return b.Version.Compare(a.Version) })
	return releases, nil
}

// Locate finds a provider's program in the conda prefix that it was installed to.
func Locate(name, number, prefix string) (release Release, err error) {
	release.Name = name
	if release.Version, err = version.NewVersion(number); err != nil {
		return release, err
	}
	// Older packages keep the program in another folder.
	err = filepath.WalkDir(prefix, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasPrefix(entry.Name(), "terraform-provider-"+name) && filepath.Ext(path) != ".json" {
			release.Program = path
		}
		return err
	})
	if err != nil || release.Program == "" {
		return release, errors.Join(fmt.Errorf("%s holds no provider", prefix), err)
	}
	return release, nil
}

// Only drops the other versions of the providers that pins, such as "aws=6.46.0", name.
func (releases Releases) Only(pins []string) Releases {
	return slices.DeleteFunc(slices.Clone(releases), func(r Release) bool {
		named := slices.ContainsFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, r.Name+"=") })
		return named && !slices.Contains(pins, r.Name+"="+r.Version.String())
	})
}

// OpenTofu reads "~> 6" as "~> 6.0", where go-version would allow 7.
var onlyMajor = regexp.MustCompile(`(~>\s*\d+)\s*(,|$)`)

// Newest returns the newest release of a provider that meets all constraints.
func (releases Releases) Newest(address string, constraints []string) (Release, bool) {
	allowed, err := version.NewConstraint(onlyMajor.ReplaceAllString(strings.Join(append([]string{">= 0"}, constraints...), ","), "$1.0$2"))
	for _, release := range releases {
		if err == nil && source.WithoutHost(address) == "hashicorp/"+release.Name && allowed.Check(release.Version) {
			return release, true
		}
	}
	return Release{}, false
}

// Choose picks a release for each requirement. The error names one that none meets.
func (releases Releases) Choose(required source.Requirements) (map[string]Release, error) {
	chosen := map[string]Release{}
	for _, address := range slices.Sorted(maps.Keys(required)) {
		release, found := releases.Newest(address, required[address])
		if _, known := releases.Newest(address, nil); !known {
			return nil, fmt.Errorf("a provider is not at hand: %s", address)
		} else if !found {
			return nil, fmt.Errorf("a provider's version is not at hand: %s %s", address, strings.Join(required[address], ", "))
		}
		chosen[address] = release
	}
	return chosen, nil
}

// Running returns a release's program, which runs until Close.
func (t Tofu) Running(ctx context.Context, release Release) (_ *reattach.Program, err error) {
	t.running.Lock()
	defer t.running.Unlock()
	program := t.running.programs[release.Program]
	if program == nil || program.Ended() {
		if program, err = reattach.Start(ctx, release.Program); err != nil {
			return nil, err
		}
		t.running.programs[release.Program] = program
	}
	return program, nil
}

// Schema asks a provider for its schema.
func (t Tofu) Schema(ctx context.Context, release Release) (*tfjson.ProviderSchema, error) {
	return Remember(ctx, t, "provider-schema", []string{release.String()}, func() (*tfjson.ProviderSchema, error) {
		dir, err := os.MkdirTemp("", "formwork-schema-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		if err := toolbox.WriteFiles(dir, map[string][]byte{"main.tf": fmt.Appendf(nil, "provider %q {}\n", release.Name)}); err != nil {
			return nil, err
		}
		session, err := t.Start(dir, map[string]Release{"hashicorp/" + release.Name: release})
		if err != nil {
			return nil, err
		}
		defer session.Close()
		output, refused, err := session.Run(ctx, "providers", "schema", "-json")
		if err != nil || refused != "" {
			return nil, errors.Join(fmt.Errorf("%s gives no schema: %s", release, refused), err)
		}
		var all tfjson.ProviderSchemas
		if err := json.Unmarshal([]byte(output), &all); err != nil {
			return nil, err
		}
		for _, schema := range all.Schemas {
			return schema, nil
		}
		return nil, fmt.Errorf("%s gives no schema", release)
	})
}
