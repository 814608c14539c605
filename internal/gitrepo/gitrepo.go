// Package gitrepo checks the names that say where a change is proposed: a repository, a branch and a file.
package gitrepo

import (
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/modulesource"
)

// IsFilePath reports whether a path leads from the top of a repository to a file that can be committed there.
func IsFilePath(path string) bool {
	if path == "." || !fs.ValidPath(path) || modulesource.IsLocal(path) {
		return false
	}
	if strings.Contains(path, `\`) || strings.ContainsFunc(path, unicode.IsControl) {
		return false
	}
	isGitFolder := func(part string) bool { return strings.EqualFold(part, ".git") }
	return !slices.ContainsFunc(strings.Split(path, "/"), isGitFolder)
}

// WebAddress reads an address such as `https://host/owner/name`, and drops a final `.git` or slash.
// It returns nil for any other text, and for an address with a user, a query or a fragment.
func WebAddress(text string) *url.URL {
	address, err := url.Parse(strings.TrimSuffix(strings.TrimRight(text, "/"), ".git"))
	if err != nil || address.User != nil || strings.ContainsAny(text, "?# ") {
		return nil
	}
	isWeb := address.Scheme == "https" || address.Scheme == "http"
	hasOwnerAndName := strings.Contains(strings.Trim(address.Path, "/"), "/")
	if !isWeb || address.Hostname() == "" || !hasOwnerAndName {
		return nil
	}
	return address
}

// IsBranch reports whether Git allows a branch of that name.
func IsBranch(name string) bool { return IsFilePath(name) && !strings.ContainsAny(name, " ~^:?*[") }
