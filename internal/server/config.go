package server

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
)

// Config is what an operator chooses. Its zero value is a site at the root that anyone may embed.
type Config struct {
	// Log may be nil.
	Log *slog.Logger
	// BasePath is the path that the site is under, such as /tools/formwork.
	BasePath string
	// EmbedOrigins lists the sites that may frame the playground, as sources of a Content-Security-Policy.
	EmbedOrigins []string
	// RateLimit is how many requests one client may make in a second. With 0 there is no limit.
	RateLimit int
	// TrustProxy takes a client's address from the X-Forwarded-For that a proxy on a private network sets.
	TrustProxy bool
	// HostedVersion is set when a host in front sends the static files and compresses replies. It is their StaticVersion.
	HostedVersion string
}

var (
	basePath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)
	origin   = regexp.MustCompile(`^https?://(\*\.)?[A-Za-z0-9.-]+(:(\d+|\*))?$`)
)

// Check tidies the settings, and refuses those that could not stand in an address or a header.
func (c *Config) Check() error {
	if c.BasePath = strings.TrimSuffix(c.BasePath, "/"); !basePath.MatchString(c.BasePath) {
		return fmt.Errorf("the base path %q must start with / and hold only letters, digits and -._~", c.BasePath)
	}
	if c.RateLimit < 0 {
		return errors.New("the rate limit cannot be negative")
	}
	for i := range c.EmbedOrigins {
		if c.EmbedOrigins[i] = strings.TrimSuffix(c.EmbedOrigins[i], "/"); !origin.MatchString(c.EmbedOrigins[i]) && c.EmbedOrigins[i] != selfOnly {
			return fmt.Errorf("%q is neither an origin such as https://docs.example.com nor %s", c.EmbedOrigins[i], selfOnly)
		}
	}
	return nil
}

// selfOnly, as the one embed origin, leaves playgrounds to this site's own reference pages.
const selfOnly = "self"

func (c *Config) frameAncestors() string {
	if len(c.EmbedOrigins) == 0 {
		return "" // `*` would leave out a page that is opened from disk
	}
	others := slices.DeleteFunc(slices.Clone(c.EmbedOrigins), func(origin string) bool { return origin == selfOnly })
	return strings.Join(append([]string{"; frame-ancestors 'self'"}, others...), " ")
}
