package catalog

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"formwork/internal/catalog/tfregistry"
	"formwork/internal/gitaddress"
	"formwork/internal/modulesource"
	"formwork/internal/secrets"
	"formwork/internal/tfconfig"
)

// callAddress is what calls name a module by. Either part may be empty.
type callAddress struct{ source, version string }

// overriddenBy takes what the other says. A Git source's ref is its version, unless one is given beside it.
func (a callAddress) overriddenBy(other callAddress) callAddress {
	if other.source != "" {
		a.source = other.source
	}
	if git, isGit := gitaddress.Parse(other.source); isGit && git.Ref != "" {
		a.version = git.Ref
	}
	// The tag v1.2.0 exists, and one called 1.2.0 may not.
	if other.version != "" && !sameVersion(a.version, other.version) {
		a.version = other.version
	}
	return a
}

var usableVersion = regexp.MustCompile(`^[^\s<>=!~,?*:^\\[:cntrl:]-][^\s<>=!~,?*:^\\[:cntrl:]]{0,79}$`)

// settled returns the address as it is stored: without credentials, and with its version spelled for its kind of source.
func (a callAddress) settled() (callAddress, error) {
	if a.source = secrets.PublicAddress(a.source); a.version != "" && !usableVersion.MatchString(a.version) {
		return a, fmt.Errorf("%q is not one version, such as 2.1.0; give one with --version", a.version)
	}
	_, isGit := gitaddress.Parse(a.source)
	switch isRegistry := modulesource.IsRegistry(a.source); {
	case isGit:
		a.source, _ = atVersion(a.source, a.version)
	case isRegistry && a.version != "" && tfregistry.Number(a.version) == nil:
		return a, fmt.Errorf("a registry's versions are numbers such as 2.1.0, and %q is none; give one with --version", a.version)
	case isRegistry:
		a.version = strings.TrimPrefix(a.version, "v")
	case a.source != "" && !modulesource.IsLocal(a.source) && !remoteSource.MatchString(a.source):
		return a, errors.New("the source is none that Terraform takes: a registry's address, a Git address, a URL, or a path that starts with ./ or ../")
	}
	return a, nil
}

// remoteSource matches a URL, a forced kind such as s3::, and the short forms of buckets.
var remoteSource = regexp.MustCompile(`^\w+(://|::)\S+$|^[\w.-]+\.(amazonaws|googleapis)\.com/\S+$`)

// sourceBelow returns the source of a folder inside what a source names.
func sourceBelow(source, folder string) string {
	if source == "" || folder == "." {
		return source
	} else if modulesource.IsLocal(source) {
		return strings.TrimSuffix(source, "/") + "/" + folder
	}
	address, query, hasQuery := strings.Cut(source, "?")
	address = strings.TrimRight(address, "/")
	git, _ := gitaddress.Parse(address)
	if git.Directory == "" {
		address += "/"
	}
	if address += "/" + folder; hasQuery {
		return address + "?" + query
	}
	return address
}

// sourceIdentity is equal for all versions and spellings of one module's source.
func sourceIdentity(source string) string {
	if git, isGit := gitaddress.Parse(secrets.PublicAddress(source)); isGit {
		repository := strings.TrimSuffix(strings.TrimSuffix(git.Repo, "/"), ".git")
		return "git::" + repository + "/" + path.Clean("/"+git.Directory)
	} else if address, isRegistry := tfregistry.Parse(source); isRegistry {
		return strings.ToLower(address.Package.String()) + "//" + address.Subdir
	}
	return source
}

// isOnThisMachine reports whether a source names a path here. No schema holds such a source, since visitors see schemas.
// A relative one was given for calls to name, as the folder that a module is added from is stored whole.
func isOnThisMachine(source string) bool {
	address := strings.TrimPrefix(strings.TrimPrefix(source, "git::"), "file::")
	return modulesource.IsLocal(address) && !tfconfig.IsRelativeSource(address) || strings.HasPrefix(address, "file:")
}
