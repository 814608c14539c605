package tfregistry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	svchost "github.com/hashicorp/terraform-svchost"
)

const (
	answerTimeout = 30 * time.Second
	maxAnswer     = 16 << 20
	tokenPrefix   = "TF_TOKEN_"
)

var errNotFound = errors.New("not found")

// Release is one version of a module.
type Release struct {
	Version string
	// Location is where its files are, spelled as a module's source. It may be signed, so it is never shown.
	Location string
}

// Find asks the module's registry for the version that a constraint selects, or with none for the newest.
func Find(ctx context.Context, address Address, constraint string) (Release, error) {
	if _, err := Select(nil, constraint); err != nil {
		return Release{}, err
	}
	host := address.Package.Host
	client := &http.Client{Transport: bearer{host, tokenFor(host)}, Timeout: answerTimeout}
	base, err := discover(ctx, client, host)
	if err != nil {
		return Release{}, err
	}
	module := base.JoinPath(address.Package.ForRegistryProtocol())
	versions, err := listVersions(ctx, client, module)
	if err != nil {
		return Release{}, err
	}
	i, _ := Select(versions, constraint) // the constraint has been read
	if i < 0 {
		return Release{}, noneFits(versions, constraint)
	}
	location, err := locate(ctx, client, module.JoinPath(versions[i], "download"))
	return Release{Version: versions[i], Location: location}, err
}

func discover(ctx context.Context, client *http.Client, host svchost.Hostname) (*url.URL, error) {
	var services struct {
		Modules string `json:"modules.v1"`
	}
	response, err := ask(ctx, client, &url.URL{Scheme: "https", Host: host.String(), Path: "/.well-known/terraform.json"}, &services)
	if errors.Is(err, errNotFound) || err == nil && services.Modules == "" {
		return nil, fmt.Errorf("%s has no module registry", host.ForDisplay())
	} else if err != nil {
		return nil, err
	}
	base, err := response.from.Parse(services.Modules)
	if err != nil || base.Scheme != "https" && base.Scheme != "http" || base.User != nil {
		return nil, fmt.Errorf("%s gives no usable address for its module registry", host.ForDisplay())
	}
	return base, nil
}

func listVersions(ctx context.Context, client *http.Client, module *url.URL) (versions []string, _ error) {
	var answer struct {
		Modules []struct {
			Versions []struct{ Version string }
		}
	}
	if _, err := ask(ctx, client, module.JoinPath("versions"), &answer); errors.Is(err, errNotFound) || err == nil && len(answer.Modules) == 0 {
		return nil, errors.New("the registry has no such module, or shows it only with a token")
	} else if err != nil {
		return nil, err
	}
	for _, listed := range answer.Modules[0].Versions {
		if Number(listed.Version) != nil {
			versions = append(versions, listed.Version)
		}
	}
	return versions, nil
}

// versionsNamed is how many versions an error lists.
const versionsNamed = 5

func noneFits(versions []string, constraint string) error {
	if len(versions) == 0 {
		return errors.New("the registry has no version of this module")
	}
	slices.SortFunc(versions, func(a, b string) int { return Number(b).Compare(Number(a)) })
	latest := strings.Join(versions[:min(len(versions), versionsNamed)], ", ")
	if constraint == "" {
		return fmt.Errorf("the registry has only pre-releases, such as %s; name one with --version", latest)
	}
	return fmt.Errorf("no version in the registry fits %s; its latest are %s", constraint, latest)
}

// locate takes OpenTofu's answer, which is in the body, before Terraform's, which is in a header.
func locate(ctx context.Context, client *http.Client, download *url.URL) (string, error) {
	var answer struct{ Location string }
	response, err := ask(ctx, client, download, &answer)
	if errors.Is(err, errNotFound) {
		return "", errors.New("the registry lists this version, but has no download for it")
	} else if response == nil {
		return "", err
	}
	location := cmp.Or(answer.Location, response.location)
	if location == "" {
		return "", cmp.Or(err, errors.New("the registry does not say where the module is"))
	}
	if !strings.HasPrefix(location, "/") && !strings.HasPrefix(location, "./") && !strings.HasPrefix(location, "../") {
		return location, nil
	}
	whole, err := download.Parse(location)
	if err != nil {
		return "", errors.New("the registry's address for the module is not a valid URL")
	}
	return whole.String(), nil
}

// reply is a response that has been read.
type reply struct {
	// from is the address after any redirects.
	from     *url.URL
	location string
	body     []byte
}

// ask reads an answer's JSON, if it has a body. It also returns a response whose body is something else.
func ask(ctx context.Context, client *http.Client, address *url.URL, into any) (*reply, error) {
	response, err := get(ctx, client, address, maxAnswer)
	if err == nil && len(response.body) > 0 && json.Unmarshal(response.body, into) != nil {
		err = fmt.Errorf("%s does not answer in the JSON of a module registry", address.Host)
	}
	return response, err
}

// get's errors name only the host, as the rest of an address may be a signature.
func get(ctx context.Context, client *http.Client, address *url.URL, limit int64) (*reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, errors.New("the registry gives an address that is not a valid URL")
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be reached (%w)", address.Host, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	switch sender, takesToken := client.Transport.(bearer); {
	case response.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%s answered: %w", address.Host, errNotFound)
	case takesToken && (response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden):
		return nil, fmt.Errorf("%s answered %s; %s", response.Request.URL.Host, response.Status, sender.advice(response.Request.URL))
	case response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNoContent:
		return nil, fmt.Errorf("%s answered %s", address.Host, response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if err != nil {
		return nil, fmt.Errorf("the answer of %s broke off (%w)", address.Host, err)
	} else if int64(len(body)) > limit {
		return nil, fmt.Errorf("the answer of %s is larger than %d MB", address.Host, limit>>20)
	}
	return &reply{response.Request.URL, response.Header.Get("X-Terraform-Get"), body}, nil
}

// bearer adds a token to each request for its host, and so to none that a redirect or a discovery document sends elsewhere.
type bearer struct {
	host  svchost.Hostname
	token string
}

func (b bearer) isFor(address *url.URL) bool {
	return address.Scheme == "https" && strings.EqualFold(strings.TrimSuffix(address.Host, ":443"), b.host.String())
}

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	if b.token != "" && b.isFor(request.URL) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func (b bearer) advice(refusing *url.URL) string {
	variable := tokenPrefix + strings.NewReplacer(".", "_", "-", "__").Replace(b.host.String())
	switch {
	case !b.isFor(refusing):
		return "a token is sent only to https://" + b.host.String()
	case b.token == "":
		return "set " + variable + " to a token"
	}
	return "it refuses the token in " + variable
}

// tokenFor reads the environment as Terraform does: __ stands for a hyphen and _ for a dot, and the last variable for a host wins.
func tokenFor(host svchost.Hostname) (token string) {
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if spelled, isToken := strings.CutPrefix(name, tokenPrefix); isToken {
			named, err := svchost.ForComparison(svchost.ForDisplay(strings.NewReplacer("__", "-", "_", ".").Replace(spelled)))
			if err == nil && named == host {
				token = value
			}
		}
	}
	return token
}
