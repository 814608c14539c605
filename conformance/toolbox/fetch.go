package toolbox

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Conda installs packages such as "opentofu=1.10.6" from conda-forge and returns their prefix.
func (c Cache) Conda(ctx context.Context, packages ...string) (string, error) {
	dir, err := c.Once(ctx, "conda", Key(packages...), func(dir string) error {
		announce("conda-forge", packages)
		args := []string{"create", "--yes", "--quiet", "--prefix", filepath.Join(dir, "env"), "--override-channels", "--channel", "conda-forge"}
		_, err := Run(ctx, dir, "micromamba", append(args, packages...)...)
		return err
	})
	return filepath.Join(dir, "env"), err
}

// NPM installs packages such as "typescript@5.9.3" and returns their node_modules folder.
func (c Cache) NPM(ctx context.Context, packages ...string) (string, error) {
	dir, err := c.Once(ctx, "npm", Key(packages...), func(dir string) error {
		announce("npm", packages)
		if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"private": true}`), 0o644); err != nil {
			return err
		}
		_, err := Run(ctx, dir, "npm", append([]string{"install", "--save-exact"}, packages...)...)
		return err
	})
	return filepath.Join(dir, "node_modules"), err
}

// Pip installs packages such as "mypy==1.18.2" and returns their virtual environment.
func (c Cache) Pip(ctx context.Context, packages ...string) (string, error) {
	return c.Once(ctx, "pip", Key(packages...), func(dir string) error {
		announce("PyPI", packages)
		if _, err := Run(ctx, dir, "python3", "-m", "venv", dir); err != nil {
			return err
		}
		_, err := Run(ctx, dir, filepath.Join(dir, "bin", "pip"), append([]string{"install", "--quiet"}, packages...)...)
		return err
	})
}

const (
	pomStart = `<project><modelVersion>4.0.0</modelVersion>` +
		`<groupId>formwork</groupId><artifactId>tools</artifactId><version>1</version><dependencies>`
	pomDependency    = `<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>`
	pomEnd           = `</dependencies></project>`
	copyDependencies = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
)

// Maven fetches artifacts such as "com.pulumi:pulumi:1.16.0" with their dependencies and returns the jars.
func (c Cache) Maven(ctx context.Context, artifacts ...string) ([]string, error) {
	dir, err := c.Once(ctx, "maven", Key(artifacts...), func(dir string) error {
		announce("Maven Central", artifacts)
		pom := pomStart
		for _, artifact := range artifacts {
			parts := strings.Split(artifact, ":")
			if len(parts) != 3 {
				return fmt.Errorf("%q is not group:artifact:version", artifact)
			}
			pom += fmt.Sprintf(pomDependency, parts[0], parts[1], parts[2])
		}
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(pom+pomEnd), 0o644); err != nil {
			return err
		}
		_, err := Run(ctx, dir, "mvn", "--batch-mode", "--quiet", copyDependencies, "-DoutputDirectory=jars")
		return err
	})
	if err != nil {
		return nil, err
	}
	return filepath.Glob(filepath.Join(dir, "jars", "*.jar"))
}
