// Package tofu asks OpenTofu or Terraform about providers. It never plans or applies.
package tofu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/tfconfig"
)

const dataFolder = ".terraform"

// Workspace is a set of installed providers. Its commands run in temporary folders, and may run at the same time.
type Workspace struct {
	program  string
	scratch  string
	lock     []byte
	versions map[string]string
}

// Open uses the providers of an initialised folder, at their locked versions. It changes nothing
// there, and reads neither the folder's configuration nor its backend.
func Open(ctx context.Context, dir string) (*Workspace, error) {
	w, err := newWorkspace()
	if err != nil {
		return nil, err
	}
	if err := w.adopt(ctx, dir); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Install fetches a provider such as `hashicorp/aws` in the way that the user's CLI configuration
// says. An empty version means the latest.
func Install(ctx context.Context, source, version string) (*Workspace, error) {
	w, err := newWorkspace()
	if err != nil {
		return nil, err
	}
	if err := w.install(ctx, source, version); err != nil {
		return nil, errors.Join(fmt.Errorf("installing %s: %w", source, err), w.Close())
	}
	return w, nil
}

func newWorkspace() (*Workspace, error) {
	for _, name := range []string{"tofu", "terraform"} {
		if program, err := exec.LookPath(name); err == nil {
			scratch, err := os.MkdirTemp("", "formwork-tofu-")
			if err == nil {
				scratch, err = filepath.Abs(scratch) // commands run in other folders
			}
			return &Workspace{program: program, scratch: scratch}, err
		}
	}
	return nil, errors.New("neither tofu nor terraform is on PATH; install one, or add the output of `terraform providers schema -json`")
}

func (w *Workspace) install(ctx context.Context, source, version string) error {
	cli, err := w.folder(map[string][]byte{"providers.tf": Requirements(map[string]string{source: version})})
	if err != nil {
		return err
	}
	if err := cli.Init(ctx, tfexec.Backend(false)); err != nil {
		return err
	}
	if err := w.readLock(cli.WorkingDir()); err != nil {
		return err
	}
	// Init has just checked this private copy. With checksums, each command would read all of it again.
	w.lock = lockWithoutChecksums(w.versions)
	return nil
}

// adopt copies a folder's providers. Its own data folder would bring its backend along, and Windows lets few users make a link.
func (w *Workspace) adopt(ctx context.Context, dir string) error {
	installed := filepath.Join(dir, dataFolder, "providers")
	_, missing := os.Stat(installed)
	if err := cmp.Or(missing, w.readLock(dir)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no installed providers; run `tofu init` or `terraform init` there: %w", dir, err)
	} else if err != nil {
		return err
	}
	// Earlier versions stay installed after an upgrade. The command says so when a locked one is missing.
	for address, version := range w.versions {
		release := filepath.Join(address, version)
		if !filepath.IsLocal(release) {
			return fmt.Errorf("%s locks %q, which is no provider's address", tfconfig.LockFile, address)
		}
		if err := copyTree(ctx, filepath.Join(installed, release), filepath.Join(w.data(), "providers", release)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (w *Workspace) readLock(dir string) (err error) {
	if w.lock, err = os.ReadFile(filepath.Join(dir, tfconfig.LockFile)); err == nil {
		w.versions, err = tfconfig.ReadLock(w.lock)
	}
	return err
}

// data is the folder with the providers, which all of the workspace's commands share.
func (w *Workspace) data() string { return filepath.Join(w.scratch, dataFolder) }

// Close removes the temporary folders.
func (w *Workspace) Close() error { return os.RemoveAll(w.scratch) }

// Versions returns each provider's locked version by its full address, such as `registry.terraform.io/hashicorp/aws`.
func (w *Workspace) Versions() map[string]string { return maps.Clone(w.versions) }

// Schemas returns each provider's schema by its full address.
func (w *Workspace) Schemas(ctx context.Context) (map[string]*tfjson.ProviderSchema, error) {
	cli, err := w.configured(map[string][]byte{"providers.tf": Requirements(w.versions)})
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(cli.WorkingDir())
	schemas, err := cli.ProvidersSchema(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the providers' schemas: %w", err)
	}
	return schemas.Schemas, nil
}

// Validate returns the errors and warnings about a configuration, given as file names and contents.
// The files must have their own `required_providers`.
func (w *Workspace) Validate(ctx context.Context, files map[string][]byte) ([]tfjson.Diagnostic, error) {
	cli, err := w.configured(files)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(cli.WorkingDir())
	output, err := cli.Validate(ctx)
	if err != nil {
		return nil, fmt.Errorf("validating: %w", err)
	}
	return output.Diagnostics, nil
}

// configured makes a folder that looks initialised.
func (w *Workspace) configured(files map[string][]byte) (*tfexec.Terraform, error) {
	cli, err := w.folder(files)
	if err != nil {
		return nil, err
	}
	return cli, os.WriteFile(filepath.Join(cli.WorkingDir(), tfconfig.LockFile), w.lock, 0o600)
}

func (w *Workspace) folder(files map[string][]byte) (*tfexec.Terraform, error) {
	dir, err := os.MkdirTemp(w.scratch, "")
	if err != nil {
		return nil, err
	}
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q is outside the configuration's folder", name)
		}
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return nil, err
		}
	}
	cli, err := tfexec.NewTerraform(dir, w.program)
	if err != nil {
		return nil, err
	}
	return cli, cli.SetEnv(w.environment())
}

func (w *Workspace) environment() map[string]string {
	settings := map[string]string{}
	for _, setting := range slices.Concat(os.Environ(), []string{"CHECKPOINT_DISABLE=1", "TF_DATA_DIR=" + w.data()}) {
		name, value, _ := strings.Cut(setting, "=")
		settings[name] = value
	}
	return tfexec.CleanEnv(settings)
}
