package secrets

import (
	"slices"
	"strings"

	"formwork/internal/lazy"
)

var userInfo = lazy.Regexp(`^((?:\w+::)?([A-Za-z][\w+.-]*)://)([^/]*)@`)

// signingParameters carry credentials in the addresses that Terraform downloads from.
var signingParameters = []string{"sshkey", "aws_access_key_secret", "sig", "x-amz-signature", "x-goog-signature", "signature"}

// isCredential reports whether a parameter of an address holds one.
func isCredential(name string) bool {
	return slices.Contains(signingParameters, strings.ToLower(name)) || IsSecretName(name)
}

// shortestToken tells a token in the place of a user's name from such a name, for warnings only.
const shortestToken = 20

// withoutCredentials returns a module's address with no password, token or key.
// It is doubtful when all that went was a name, which can be a token.
func withoutCredentials(address string) (safe string, isDoubtful bool) {
	isDoubtful = true
	if match := userInfo().FindStringSubmatch(address); match != nil {
		start, scheme, user, rest := match[1], strings.ToLower(match[2]), match[3], address[len(match[0]):]
		name, _, hasPassword := strings.Cut(user, ":")
		if isDoubtful = !hasPassword && len(name) < shortestToken; strings.HasPrefix(scheme, "http") {
			address = start + rest
		} else {
			address = start + name + "@" + rest
		}
	}
	base, query, _ := strings.Cut(address, "?")
	parameters := strings.Split(query, "&")
	kept := slices.DeleteFunc(slices.Clone(parameters), func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return isCredential(name)
	})
	if len(kept) == len(parameters) {
		return address, isDoubtful
	}
	return strings.TrimSuffix(base+"?"+strings.Join(kept, "&"), "?"), false
}

var (
	// A password stands in a URL, or in a connection string. One that starts with $ or { is a placeholder.
	embeddedPassword = lazy.Regexp(`://[^/\s:@]*:([^/\s@${][^/\s@]*)@|(?i:(?:^|;)\s*(?:password|pwd|accountkey|sharedaccesskey)=([^;\s${][^;\s"']*))`)
	// These stand where a password would: a verb of `format`, a port that parameters follow (`://host:1433;user=me@host`),
	// a shell's substitution, a `<placeholder>`, and bare quotes.
	notAPassword     = lazy.Regexp(`^(%(\[\d+\])?[sv]$|\d{2,5}[;?]\w+=|["']?[$<\x60]|["']+$)`)
	startsAssignment = lazy.Regexp(`^\s*(?i:password|pwd)=`)
)

// passwordsIn returns where a text has passwords.
func passwordsIn(text string) (passwords []span) {
	if !strings.ContainsAny(text, "=@") {
		return nil
	}
	offset := 0
	for line := range strings.Lines(text) {
		// In a script, a line that starts with `password=` is more often code than a connection string.
		if !isScript(text) || strings.Contains(line, "://") || strings.Contains(line, ";") && !startsAssignment().MatchString(line) {
			for _, at := range embeddedPassword().FindAllStringSubmatchIndex(line, -1) {
				// The group of the other alternative is at -1.
				if start, end := max(at[2], at[4]), max(at[3], at[5]); !notAPassword().MatchString(line[start:end]) {
					passwords = append(passwords, span{offset + start, offset + end})
				}
			}
		}
		offset += len(line)
	}
	return passwords
}

// isScript reports whether text has several lines. One that is found for the passwords in it loses only those.
func isScript(text string) bool { return strings.Contains(text, "\n") }

func holdsPassword(text string) bool { return passwordsIn(text) != nil }

// PublicAddress returns a module's address as it may be stored and shown.
func PublicAddress(address string) string {
	safe, _ := withoutCredentials(address)
	return safe
}
