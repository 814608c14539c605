package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"formwork/internal/english"
	"formwork/internal/textfile"
)

// The routes are those of https://www.pulumi.com/docs/reference/cloud-rest-api/registry/.
const packagesRoute = "/api/registry/packages"

// official is both the source of native and bridged packages, and the publisher of Pulumi's own.
const official = "pulumi"

const (
	answerTimeout   = 30 * time.Second
	downloadTimeout = 15 * time.Minute
	maxPages        = 20
)

type metadata struct {
	Source    string `json:"source"`
	Publisher string `json:"publisher"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	SchemaURL string `json:"schemaURL"`
}

// ambiguousError lists the sources that a name could mean.
type ambiguousError []string

func (e ambiguousError) Error() string {
	return "several publishers have a package of this name; add " + english.Series(e, "or")
}

var errNotFound = errors.New("the registry has no such package or version")

func (c Client) fromAPI(ctx context.Context, wanted Reference) (Schema, error) {
	c.Progress(fmt.Sprintf("Looking up %s in Pulumi's registry", wanted))
	found, err := c.find(ctx, wanted)
	if err != nil {
		return Schema{}, err
	}
	route := packagesRoute
	for _, part := range []string{found.Source, found.Publisher, found.Name, "versions", cmp.Or(wanted.Version, "latest")} {
		route += "/" + url.PathEscape(part)
	}
	var release metadata
	if err := c.ask(ctx, route, &release); err != nil {
		return Schema{}, err
	}
	if release.SchemaURL == "" {
		return Schema{}, errors.New("the registry does not say where the schema is")
	}
	c.Progress(fmt.Sprintf("Downloading the schema of %s/%s %s", found.Publisher, found.Name, release.Version))
	text, err := get(ctx, release.SchemaURL, downloadTimeout)
	return Schema{Text: text, Version: release.Version}, err
}

// find prefers Pulumi's own package of a name, and else takes only the one publisher who has it.
func (c Client) find(ctx context.Context, wanted Reference) (metadata, error) {
	var candidates []metadata
	query := url.Values{"name": {wanted.Name}}
	for range maxPages {
		var page struct {
			Packages          []metadata `json:"packages"`
			ContinuationToken string     `json:"continuationToken"`
		}
		if err := c.ask(ctx, packagesRoute+"?"+query.Encode(), &page); err != nil {
			return metadata{}, err
		}
		// The other sources' packages have no published SDKs for generated projects to install.
		candidates = append(candidates, slices.DeleteFunc(page.Packages, func(m metadata) bool {
			return m.Source != official || m.Name != wanted.Name || wanted.Publisher != "" && m.Publisher != wanted.Publisher
		})...)
		if page.ContinuationToken == "" {
			break
		}
		query.Set("continuationToken", page.ContinuationToken)
	}
	var choices ambiguousError
	for _, candidate := range candidates {
		if candidate.Publisher == official || len(candidates) == 1 {
			return candidate, nil
		}
		choices = append(choices, Prefix+Reference{candidate.Publisher, wanted.Name, wanted.Version}.String())
	}
	if choices == nil {
		return metadata{}, errNotFound
	}
	return metadata{}, choices
}

func (c Client) ask(ctx context.Context, route string, into any) error {
	text, err := get(ctx, strings.TrimSuffix(c.URL, "/")+route, answerTimeout)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("the registry's answer cannot be read (%w)", err)
	}
	return nil
}

// get's errors name only the host, as the rest of a schema's address may be a signature.
func get(ctx context.Context, address string, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%q cannot be reached (%w)", request.URL.Host, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return textfile.ReadAll(response.Body)
	case http.StatusNotFound:
		return nil, errNotFound
	}
	return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
}
