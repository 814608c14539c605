package translate

import "slices"

// Translates reports whether a function of Terraform's has a translation.
func Translates(name string) bool {
	_, isListed := functions[name]
	return isListed || slices.Contains([]string{"try", "can", "nonsensitive"}, name)
}
