package secrets

import (
	"path"
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

var (
	// secretFolders hold credentials, state, or copies of everything.
	secretFolders = []string{".git", ".hg", ".svn", ".terraform", ".pulumi", ".ssh", ".aws", ".azure", ".gnupg", ".kube", ".docker"}
	secretFiles   = []string{
		".env", ".env.*", "*.env", ".envrc", "*.tfstate", "*.tfstate.*", "*.tfplan", "tfplan", ".terraformrc", "terraform.rc", "*.tfrc.json", "*.tfbackend",
		"*.key", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.ppk", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
		".netrc", ".npmrc", ".pypirc", ".git-credentials", ".htpasswd", ".pgpass", "credentials", "credentials.json", "kubeconfig", "secret*.json", "secret*.y*ml",
	}
)

// IsSecretFile reports whether a file or a folder is taken to hold secrets, by its path with forward slashes.
func IsSecretFile(name string) bool {
	name = strings.ToLower(name)
	return model.IsValuesFile(name) || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(secretFolders, part) }) ||
		slices.ContainsFunc(secretFiles, func(pattern string) bool {
			matches, _ := path.Match(pattern, path.Base(name)) // the patterns are well formed
			return matches
		})
}

// HoldsPrivateKey reports whether a file's text has one in PEM's form, as a service account's JSON does too.
func HoldsPrivateKey(text string) bool { return privateKey().MatchString(text) }

var privateKey = lazy.Regexp(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(\s|\\[rn])+[A-Za-z0-9+/]`)
