package clouds

import (
	"strings"

	"github.com/pulumi/inflector"
)

func letters(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// SameWords reports whether two names differ only in casing and underscores.
func SameWords(terraform, pulumi string) bool { return letters(terraform) == letters(pulumi) }

// OtherNumber reports whether Pulumi's name is the plural or the singular of Terraform's.
func OtherNumber(terraform, pulumi string) bool {
	return SameWords(terraform+"s", pulumi) || SameWords(inflector.Pluralize(terraform), pulumi) || SameWords(inflector.Singularize(terraform), pulumi)
}

// TokenFact says what the words of a Terraform type do not explain of a token, if anything.
// Where the type ends in the token's name, that is only which module its other words stand for.
func TokenFact(typeName, token string) string {
	provider, words, _ := strings.Cut(typeName, "_")
	parts := strings.Split(token, ":")
	if len(parts) != 3 {
		return "token\t" + typeName + "\t" + token
	}
	module, _, _ := strings.Cut(parts[1], "/")
	service, endsInName := strings.CutSuffix(letters(words), letters(parts[2]))
	switch {
	case endsInName && (service == module || service == ""):
		return ""
	case endsInName:
		return "module\t" + provider + " " + service + "\t" + parts[0] + ":" + module
	}
	return "token\t" + typeName + "\t" + parts[0] + ":" + module + ":" + parts[2]
}
