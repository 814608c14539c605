// Package message sorts the errors of `tofu validate`.
package message

import (
	"regexp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

var (
	structural = regexp.MustCompile(`^(Unsupported|Incorrect attribute value type|Insufficient|Too many|Not enough|Duplicate|Extraneous|Missing name|` +
		`Invalid index|Reference to|Invalid or unknown key|Value for unconfigurable|Invalid Configuration for Read-Only|` +
		`Missing Configuration for Required|Value Conversion Error|Invalid Block:)` +
		`|is required, but no definition was found|must be a whole number|marked it as required`)
	providerLost = regexp.MustCompile(`^(Plugin did not respond|Plugin error|Request cancell?ed):`)
)

// Of returns a diagnostic's summary and detail on one line.
func Of(d tfjson.Diagnostic) string {
	return strings.Join(strings.Fields(d.Summary+": "+d.Detail), " ")
}

// IsStructural reports whether an error is about the shape of a block, not about a value.
func IsStructural(message string) bool { return structural.MatchString(message) }

// IsCrash reports whether the provider died before it answered, perhaps of another resource.
func IsCrash(message string) bool { return providerLost.MatchString(message) }
