package proposal

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"formwork/internal/gitrepo"
	"formwork/internal/model"
)

// site has what differs between the sites' pages for files.
type site struct {
	label, host string
	// prefix comes between the repository's address and its pages.
	prefix string
	// nameKey and textKey are the parameters that fill in the page for a new file.
	nameKey, textKey string
}

var sites = map[string]site{
	model.GitHub: {label: "GitHub", host: "github.com", prefix: "/", nameKey: "filename", textKey: "value"},
	model.GitLab: {label: "GitLab", host: "gitlab.com", prefix: "/-/", nameKey: "file_name", textKey: "content"},
}

// maxAddress stays under the 8 kB at which GitHub, and the nginx in front of GitLab, answer with status 414.
const maxAddress = 8000

// repository is a model.Repository that has been checked.
type repository struct {
	site
	address *url.URL
	branch  string
}

// repositoryOf lays a page's choices over the definition's. It returns nil when neither names a repository.
func repositoryOf(chosen, defined model.Repository) (*repository, error) {
	written := cmp.Or(chosen.URL, defined.URL)
	if written == "" {
		return nil, nil
	}
	address := gitrepo.WebAddress(written)
	if address == nil {
		// It is not quoted, as it may hold a token.
		return nil, fmt.Errorf("repository: this is no web address of a repository, such as %s", "https://github.com/acme/infra")
	}
	name := chosen.Site
	for known, s := range sites {
		if name == "" && chosen.URL != "" && strings.EqualFold(address.Hostname(), s.host) {
			name = known
		}
	}
	found, isKnown := sites[cmp.Or(name, defined.Site)]
	if !isKnown && name == "" {
		return nil, fmt.Errorf("site: say whether %s is %s or %s", address.Host, model.GitHub, model.GitLab)
	} else if !isKnown {
		return nil, fmt.Errorf("site: %q is not %s or %s", name, model.GitHub, model.GitLab)
	}
	r := &repository{site: found, address: address, branch: cmp.Or(chosen.Branch, defined.Branch, "main")}
	if !gitrepo.IsBranch(r.branch) {
		return nil, fmt.Errorf("branch: %q is no name of a branch", r.branch)
	}
	return r, nil
}

// newFile has the whole path in the parameter, because GitHub has been known to drop a folder that the address names beside one.
func (r *repository) newFile(path, text string) string {
	address := r.page("new", r.branch) + "?" + r.nameKey + "=" + url.QueryEscape(path)
	if text != "" {
		address += "&" + r.textKey + "=" + url.QueryEscape(text)
	}
	return address
}

func (r *repository) editFile(path string) string { return r.page("edit", r.branch+"/"+path) }

// page keeps the slashes of a branch, which both sites tell from a path's by looking at the repository.
func (r *repository) page(name, place string) string {
	return r.address.String() + r.prefix + name + "/" + strings.ReplaceAll(url.PathEscape(place), "%2F", "/")
}
