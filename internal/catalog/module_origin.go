package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"formwork/internal/catalog/gitsource"
	"formwork/internal/catalog/symlinks"
	"formwork/internal/catalog/tfregistry"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// IsModuleSource reports whether source is a folder, a Git address or a registry's, which AddModules takes.
func IsModuleSource(source string) bool {
	if info, err := os.Stat(source); err == nil {
		return info.IsDir()
	}
	_, isGit := gitaddress.Parse(source)
	return isGit || strings.Contains(source, "://") || isRegistrySource(source)
}

// isRegistrySource is false where the first part of the address is a file or a folder here.
// That keeps a mistyped path from being sent to a registry.
func isRegistrySource(source string) bool {
	first, _, _ := strings.Cut(source, "/")
	_, missing := os.Stat(first)
	_, isRegistry := tfregistry.Parse(source)
	return isRegistry && missing != nil
}

// moduleOrigin is a folder that modules are added from.
type moduleOrigin struct {
	folder fs.FS
	// name and address are the default name and source of the module in the origin's top folder.
	name    string
	address callAddress
	// shown is what messages call the origin.
	shown string
	// isOnDisk is false for a download. isPublished marks a registry's, whose address and version no file in it can change.
	isOnDisk, isPublished bool
	// links are those of a download.
	links symlinks.Targets
}

// withOrigin lends use the folder that a source names, and downloads it first if need be.
func withOrigin(ctx context.Context, source string, options ModuleOptions, use func(moduleOrigin) error) error {
	if _, err := os.Stat(source); err == nil || !IsModuleSource(source) {
		dir, err := filepath.Abs(source)
		if err != nil {
			return err
		}
		return use(moduleOrigin{folder: os.DirFS(dir), name: filepath.Base(dir), address: callAddress{source: filepath.ToSlash(dir)}, shown: source, isOnDisk: true})
	}
	dir, err := os.MkdirTemp("", "formwork-module-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	download := fromGit
	if isRegistrySource(source) {
		download = fromRegistry
	}
	origin, inside, err := download(ctx, source, options, dir)
	if err != nil {
		return inFile(origin.shown, err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	files := origin.links.In(root.FS())
	if inside = path.Clean("./" + inside); !fs.ValidPath(inside) {
		return fmt.Errorf("%s: the folder %s is outside the repository", origin.shown, inside)
	} else if info, err := fs.Stat(files, inside); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: the repository has no folder %s", origin.shown, inside)
	}
	if origin.folder, err = fs.Sub(files, inside); err != nil {
		return err
	}
	return use(origin)
}

func fromGit(ctx context.Context, source string, _ ModuleOptions, dir string) (origin moduleOrigin, inside string, _ error) {
	origin.shown = "the Git address"
	git, _ := gitaddress.Parse(source)
	// git runs in another folder, and so will Terraform.
	if info, err := os.Stat(git.Repo); err == nil && info.IsDir() {
		repository, err := filepath.Abs(git.Repo)
		if err != nil {
			return origin, "", err
		}
		git.Repo = "file:///" + strings.TrimPrefix(filepath.ToSlash(repository), "/")
	}
	public, err := gitsource.Public(git)
	if err != nil {
		return origin, "", err
	}
	origin = moduleOrigin{name: public.ModuleName(), address: callAddress{public.String(), public.Ref}, shown: public.String()}
	origin.links, err = gitsource.Checkout(ctx, git, dir)
	return origin, git.Directory, err
}

func fromRegistry(ctx context.Context, source string, options ModuleOptions, dir string) (origin moduleOrigin, inside string, _ error) {
	address, _ := tfregistry.Parse(source)
	origin = moduleOrigin{name: address.Package.Name, shown: source, isPublished: true}
	if address.Subdir != "" && address.Subdir != "." {
		origin.name = path.Base(address.Subdir)
	}
	options.progress("Looking up " + source + " at " + address.Package.Host.ForDisplay())
	release, err := tfregistry.Find(ctx, address, options.Version)
	if err != nil {
		return origin, "", err
	}
	options.progress("Downloading version " + release.Version)
	origin.address = callAddress{source, release.Version}
	inside, origin.links, err = release.Download(ctx, dir)
	return origin, path.Join(inside, address.Subdir), err
}

// placed says where in the origin a module's error is.
func (o moduleOrigin) placed(folder string, err error) error {
	inside, hasPosition := errors.AsType[*model.SyntaxError](err)
	switch {
	case hasPosition && o.isOnDisk:
		inside.File = filepath.Join(o.shown, folder, inside.File)
		return err
	case o.isOnDisk && folder != ".":
		return fmt.Errorf("%s: %w", filepath.Join(o.shown, folder), err)
	}
	return fmt.Errorf("%s: %w", secrets.PublicAddress(sourceBelow(o.shown, folder)), err)
}
