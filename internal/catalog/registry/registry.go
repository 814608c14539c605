// Package registry fetches a Pulumi package's schema, from Pulumi's registry or else through the pulumi CLI.
package registry

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
)

// Prefix starts a source that names a package.
const Prefix = "pulumi:"

// PublicURL is the address of Pulumi's own registry.
const PublicURL = "https://api.pulumi.com"

// Reference names a package. Publisher and Version may be empty.
type Reference struct{ Publisher, Name, Version string }

var reference = regexp.MustCompile(`^(?:(\w[\w.-]*)/)?([A-Za-z][\w-]*)(?:@(?:latest|v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)))?$`)

// ParseReference reads `pulumi:[PUBLISHER/]NAME[@VERSION]`.
func ParseReference(source string) (Reference, error) {
	match := reference.FindStringSubmatch(strings.TrimPrefix(source, Prefix))
	if match == nil {
		return Reference{}, fmt.Errorf("%q is not of the form pulumi:NAME or pulumi:NAME@1.2.3", source)
	}
	return Reference{Publisher: match[1], Name: match[2], Version: match[3]}, nil
}

// String spells the reference as the pulumi CLI takes it.
func (r Reference) String() string {
	text := r.Name
	if r.Publisher != "" {
		text = r.Publisher + "/" + text
	}
	if r.Version != "" {
		text += "@" + r.Version
	}
	return text
}

// Schema is a package's schema as JSON. Version is empty when only the text can tell it.
type Schema struct {
	Text    []byte
	Version string
}

// Client fetches schemas. It sends no credentials.
type Client struct {
	// URL is the registry's address.
	URL string
	// Progress is told of each step.
	Progress func(string)
}

// Fetch asks the registry, and when that fails the pulumi CLI, which also knows private packages.
func (c Client) Fetch(ctx context.Context, wanted Reference) (Schema, error) {
	schema, err := c.fromAPI(ctx, wanted)
	if _, ambiguous := errors.AsType[ambiguousError](err); err == nil || ambiguous || ctx.Err() != nil {
		return schema, err
	}
	program, missing := exec.LookPath("pulumi")
	if missing != nil {
		return Schema{}, fmt.Errorf("%w, and there is no pulumi on PATH to ask instead", err)
	}
	c.Progress(fmt.Sprintf("Running pulumi package get-schema %s, because %v", wanted, err))
	return fromCLI(ctx, program, wanted)
}
