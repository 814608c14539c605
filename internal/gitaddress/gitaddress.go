// Package gitaddress reads and writes the Git addresses that a Terraform module's source can be.
package gitaddress

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// Address is a folder of a Git repository at some revision.
type Address struct{ Repo, Directory, Ref string }

// Parse reads a module source such as `git::https://host/repo.git//folder?ref=v1`.
func Parse(source string) (git Address, isGit bool) {
	address, forced := strings.CutPrefix(source, "git::")
	address, query, _ := strings.Cut(address, "?")
	parameters, _ := url.ParseQuery(query) // what can be read is enough
	scheme, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		scheme, rest = "", address
	}
	git.Repo, git.Directory, _ = strings.Cut(rest, "//")
	git.Ref = parameters.Get("ref")
	isHosted := strings.HasPrefix(git.Repo, "github.com/") || strings.HasPrefix(git.Repo, "bitbucket.org/")
	switch {
	case hasScheme:
		git.Repo = scheme + "://" + git.Repo
		return git, forced || isHosted || scheme == "git" || scheme == "ssh" || strings.HasSuffix(git.Repo, ".git")
	case isHosted:
		// In GitHub's short form, Terraform takes all that follows the owner and the repository for a folder.
		if parts := strings.SplitN(git.Repo, "/", 4); parts[0] == "github.com" && len(parts) == 4 {
			git.Repo, git.Directory = strings.Join(parts[:3], "/"), path.Join(parts[3], git.Directory)
		}
		git.Repo = "https://" + git.Repo
	}
	return git, forced || isHosted || strings.HasPrefix(git.Repo, "git@")
}

// String spells the address as a `module` block takes it.
func (a Address) String() string {
	source := "git::" + a.Repo
	if directory := strings.Trim(a.Directory, "/"); directory != "" {
		source += "//" + directory
	}
	if a.Ref != "" {
		source = WithRef(source, a.Ref)
	}
	return source
}

// ModuleName is what a module from there is called by default: its folder's name.
func (a Address) ModuleName() string {
	return strings.TrimSuffix(path.Base(path.Join(strings.ReplaceAll(a.Repo, ":", "/"), a.Directory)), ".git")
}

// SameFolder reports whether both name one folder of one repository, at whatever revisions.
func (a Address) SameFolder(other Address) bool {
	repo := func(a Address) string { return strings.TrimSuffix(strings.TrimSuffix(a.Repo, "/"), ".git") }
	return repo(a) == repo(other) && path.Clean("/"+a.Directory) == path.Clean("/"+other.Directory)
}

// WithRef returns a source with another ref, or with none, and otherwise as it was spelled.
func WithRef(source, ref string) string {
	address, query, _ := strings.Cut(source, "?")
	parameters := strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
	i := slices.IndexFunc(parameters, func(parameter string) bool { return strings.HasPrefix(parameter, "ref=") })
	if i < 0 {
		i, parameters = len(parameters), append(parameters, "")
	}
	if parameters[i] = "ref=" + strings.ReplaceAll(url.QueryEscape(ref), "%2F", "/"); ref == "" {
		parameters = slices.Delete(parameters, i, i+1)
	}
	return strings.TrimSuffix(address+"?"+strings.Join(parameters, "&"), "?")
}
