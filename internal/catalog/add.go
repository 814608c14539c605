package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/natefinch/atomic"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/recipefile"
	"formwork/internal/catalog/rulefile"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/english"
	"formwork/internal/model"
)

var ruleFileMark = regexp.MustCompile(`(?m)(^|[{,])\s*["']?` + rulefile.VersionKey + `["']?\s*:`)

var recipeFileMark = regexp.MustCompile(`(?m)(^|[{,])\s*["']?` + recipefile.VersionKey + `["']?\s*:`)

var projectMark = regexp.MustCompile(`^\s*\{\s*"formwork"\s*:`)

var errNoFolder = errors.New("this catalog has no folder to add to")

// AddOptions are the choices in adding a file.
type AddOptions struct {
	// Version is a schema's, in place of its own.
	Version string
	// Name is a rule file's or a recipe file's, in place of its own. Replace lets it take the place of any file of that name.
	Name    string
	Replace bool
	// Warn, if set, hears what does not keep the file from being added.
	Warn func(string)
}

// Add is AddWith for the one choice that most schemas need.
func (c *Catalog) Add(path, version string) (string, error) {
	return c.AddWith(path, AddOptions{Version: version})
}

// AddWith puts the Pulumi schema, Terraform provider schemas, rule file or recipe file at path into the catalog, in place of one with the same
// name, and says what it added. When it fails, the catalog is as it was.
func (c *Catalog) AddWith(path string, options AddOptions) (string, error) {
	if c.dir == "" {
		return "", errNoFolder
	}
	text, err := readText(path)
	var added string
	switch {
	case err != nil:
	case tfmodule.Reads(filepath.Base(path)):
		err = fmt.Errorf("this is one file of a Terraform module; add its folder, %q", filepath.Dir(path))
	case projectMark.Match(text):
		err = errors.New("this is a project, which needs no adding; give it to `formwork check` or `formwork generate`")
	case bytes.Contains(text, []byte(recipefile.VersionKey)) && recipeFileMark.Match(text):
		added, err = c.addRecipes(path, text, options)
	case bytes.Contains(text, []byte(rulefile.VersionKey)) && ruleFileMark.Match(text):
		added, err = c.addRules(path, text, options)
	case options.Name != "":
		err = errors.New("only a module, a rule file or a recipe file can be given a name")
	case IsBridgeMetadata(path):
		added, err = c.addMetadata(text)
	case providerSchemasMark.Match(text):
		added, err = c.addProviderSchemas(text, options.Version)
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		added, err = c.addPulumi(text, options.Version, filepath.Dir(path))
	default:
		err = fmt.Errorf("this is neither a Pulumi package schema (JSON), the output of `terraform providers schema -json`, nor a rule file (YAML with %s: %s) or a recipe file (with %s: %s)", rulefile.VersionKey, rulefile.Version, recipefile.VersionKey, recipefile.Version)
	}
	if err != nil {
		return "", inFile(path, err)
	}
	return added, nil
}

// addPulumi looks for the package's bridge metadata in dir, unless that is empty.
func (c *Catalog) addPulumi(text []byte, version, dir string) (string, error) {
	parsed, err := pulumi.Parse(text, version)
	if err != nil {
		return "", err
	}
	if parsed.Info.Name == modulePackage {
		return "", fmt.Errorf("a package cannot be called %q, as types that start with %s are Terraform modules", modulePackage, model.ModulePrefix)
	}
	name, bridge := parsed.Info.Name, parsed.Bridge()
	if dir != "" {
		if metadata, err := metadataBeside(dir, name); err != nil {
			return "", errors.New(err.Error()) // its position is not one in the schema
		} else if metadata != nil {
			bridge = bridge.With(metadata)
		}
	}
	archive, err := PackageArchive(parsed, bridge)
	if err != nil {
		return "", err
	}
	added := fmt.Sprintf("%s %s (%s)", name, parsed.Info.Version, english.Count(len(parsed.Tokens()), "resource"))
	if lookups := len(parsed.LookupTokens()); lookups > 0 {
		added = strings.TrimSuffix(added, ")") + ", " + english.Count(lookups, "lookup") + ")"
	}
	return added, c.store(pulumiFolder, name+archiveExtension, bytes.NewReader(archive))
}

func (c *Catalog) store(folder, name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Join(c.dir, folder), 0o755); err != nil {
		return err
	}
	path := filepath.Join(c.dir, folder, name)
	if err := atomic.WriteFile(path, content); err != nil {
		return err
	}
	// The file was made private, and a server may run as another user.
	return os.Chmod(path, 0o644)
}
