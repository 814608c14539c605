package editor

import (
	"cmp"
	"strings"

	"formwork/internal/model"
	"formwork/internal/naming"
	"formwork/internal/suggest"
)

var acronyms = func() map[string]string {
	spelled := map[string]string{}
	for word := range strings.FieldsSeq("ACL AI AMI API ARN ARNs ASG AWS CA CIDR CORS CPU DB DNS EC2 ECS FQDN GCP GPU HTTP HTTPS IAM ID IDs IP IPs IPv4 IPv6 JSON KMS OIDC OS SKU SQL SSH SSL TCP TLS TTL UDP URI URL URLs VM VMSS VNet VPC WinRM YAML") {
		spelled[strings.ToLower(word)] = word
	}
	return spelled
}()

// label spells `managedEnvironmentId` as `Managed environment ID`.
func label(name string) string {
	parts := suggest.Words(name)
	for i, word := range parts {
		if spelled, ok := acronyms[word]; ok {
			parts[i] = spelled
		}
	}
	return naming.UpperFirst(strings.Join(parts, " "))
}

// singular names one item of a list, from the list's label. A word that it cannot be sure of stays as it is.
func singular(plural string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ases", "ases"}, {"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(plural, ending[0]); found {
			return stem + ending[1]
		}
	}
	return plural
}

func labelOf(property *model.Property) string { return cmp.Or(property.Title, label(property.Name)) }
