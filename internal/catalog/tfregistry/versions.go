package tfregistry

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// numbered tells a version from a branch, and from a commit whose ID starts with digits.
var numbered = regexp.MustCompile(`^(v?\d+\.\d|v\d+$|\d{1,3}$)`)

// Number reads a version such as 1.2.0 or v2. It returns nil for any other name.
func Number(name string) *version.Version {
	if !numbered.MatchString(name) {
		return nil
	}
	number, _ := version.NewVersion(name) // nil says enough
	return number
}

// Select returns the position of the version that Terraform takes for a constraint, or -1. That is the highest which
// meets it, and a pre-release only where the constraint names exactly that one.
func Select(versions []string, constraint string) (int, error) {
	var constraints version.Constraints
	if constraint != "" {
		var err error
		if constraints, err = version.NewConstraint(constraint); err != nil {
			return -1, fmt.Errorf("%q is not a version or a constraint such as ~> 2.1", constraint)
		}
	}
	best := -1
	for i, name := range versions {
		number := Number(name)
		if number == nil || !constraints.Check(number) || number.Prerelease() != "" && !slices.ContainsFunc(constraints, isExact) {
			continue
		}
		if best < 0 || number.GreaterThan(Number(versions[best])) {
			best = i
		}
	}
	return best, nil
}

func isExact(constraint *version.Constraint) bool {
	return !strings.ContainsAny(constraint.String(), "<>!")
}
