package tfregistry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"formwork/internal/catalog/gitsource"
	"formwork/internal/catalog/symlinks"
	"formwork/internal/gitaddress"
)

const (
	downloadTimeout = 10 * time.Minute
	maxArchive      = 64 << 20
)

// elsewhere matches a repository on another machine. No registry has a say in which of this one's are read.
var elsewhere = regexp.MustCompile(`^((https?|ssh|git)://|[\w.-]+@[\w.-]+:)`)

// Download fills the empty folder dir with the release's package, and returns the module's folder inside it and the package's links.
// As in Terraform, the registry's token is not sent.
func (r Release) Download(ctx context.Context, dir string) (inside string, links symlinks.Targets, err error) {
	if git, isGit := gitaddress.Parse(r.Location); isGit && elsewhere.MatchString(git.Repo) {
		links, err = gitsource.Checkout(ctx, git, dir)
		return git.Directory, links, err
	}
	address, err := url.Parse(strings.TrimPrefix(strings.TrimPrefix(r.Location, "https::"), "http::"))
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return "", nil, errors.New("the registry keeps this module neither in a remote Git repository nor in an archive at an HTTP address; download it, and add its folder with --source")
	}
	// The folder and the kind of archive are for the client. The rest stays as it is spelled, since it may be signed.
	address.Path, inside, _ = strings.Cut(address.Path, "//")
	address.RawPath, _, _ = strings.Cut(address.RawPath, "//")
	var kept []string
	for parameter := range strings.SplitSeq(address.RawQuery, "&") {
		if !strings.HasPrefix(parameter, "archive=") {
			kept = append(kept, parameter)
		}
	}
	address.RawQuery = strings.Join(kept, "&")
	archive, err := get(ctx, &http.Client{Timeout: downloadTimeout}, address, maxArchive)
	if err != nil {
		return "", nil, err
	}
	links = symlinks.Targets{}
	if err := unpack(archive.body, dir, links); err != nil {
		return "", nil, fmt.Errorf("the archive from %s cannot be unpacked: %w", address.Host, err)
	}
	if !strings.Contains(inside, "*") {
		return inside, links, nil
	}
	// This stands for the one folder at the top of a site's archive of a repository.
	matches, _ := fs.Glob(os.DirFS(dir), inside) // a bad pattern matches nothing
	if len(matches) != 1 {
		return "", nil, fmt.Errorf("the archive from %s has %d folders that match %s, not one", address.Host, len(matches), inside)
	}
	return matches[0], links, nil
}
