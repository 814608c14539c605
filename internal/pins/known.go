package pins

import "strings"

// bridgedFrom holds the Terraform provider behind some well-known Pulumi packages.
// It serves advice when the catalog has only one of the two.
var bridgedFrom = map[string]string{
	"aws": "hashicorp/aws", "azure": "hashicorp/azurerm", "azuread": "hashicorp/azuread", "gcp": "hashicorp/google",
	"random": "hashicorp/random", "tls": "hashicorp/tls", "vault": "hashicorp/vault",
	"cloudflare": "cloudflare/cloudflare", "docker": "kreuzwerker/docker", "github": "integrations/github", "harness": "harness/harness",
}

// KnownEditions lists the providers that the catalog knows through the Pulumi package that is built from them.
var KnownEditions = []string{"google-beta"}

// LikelyProviderSource returns the address of the provider that a Pulumi package is known to bridge, or "".
func LikelyProviderSource(pulumiPackage string) string { return bridgedFrom[pulumiPackage] }

// LikelyPulumiPackage returns the name that a Pulumi package which bridges the provider would have.
func LikelyPulumiPackage(provider string) string {
	for name, source := range bridgedFrom {
		if strings.HasSuffix(source, "/"+provider) {
			return name
		}
	}
	return provider
}
