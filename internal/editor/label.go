package editor

import (
	"strings"
	"unicode"

	"formwork/internal/codegen/naming"
)

var acronyms = func() map[string]string {
	spelled := map[string]string{}
	for word := range strings.FieldsSeq("ACL AI AMI API ARN ARNs ASG AWS CA CIDR CORS CPU DB DNS EC2 ECS FQDN GCP GPU HTTP HTTPS IAM ID IDs IP IPs IPv4 IPv6 JSON KMS OIDC OS SKU SQL SSH SSL TCP TLS TTL UDP URI URL URLs VM VMSS VNet VPC WinRM YAML") {
		spelled[strings.ToLower(word)] = word
	}
	return spelled
}()

// words splits `daprAIKey` or `dapr_ai_key` into dapr, ai and key.
func words(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && (i+2 < len(letters) || letters[i+1] != 's')
		if i > 0 && unicode.IsUpper(letter) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(letter))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
}

// label spells `managedEnvironmentId` as `Managed environment ID`.
func label(name string) string {
	parts := words(name)
	for i, word := range parts {
		if spelled, ok := acronyms[word]; ok {
			parts[i] = spelled
		}
	}
	return naming.UpperFirst(strings.Join(parts, " "))
}
