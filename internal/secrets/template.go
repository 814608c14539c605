package secrets

import (
	"slices"
	"strings"

	"formwork/internal/lazy"
)

// hole stands for a reference in a template's outline. To passwordsIn it is a placeholder.
const hole = "${}"

var (
	// These match the text before a reference that gives a password, and that gives any named parameter.
	beforePassword  = lazy.Regexp(`://[^/\s:@]*:$`)
	beforeParameter = lazy.Regexp(`(?:^|[?&;])\s*([\w-]+)=$`)
	beforeToken     = lazy.Regexp(`^(?i:bearer|basic|token) $`)
	// writtenParameter matches a parameter of a URL or a connection string whose value has text.
	writtenParameter = lazy.Regexp(`(?:^|[?&;])\s*([\w-]+)=(?:\$\{\})*[^$&;]`)
)

// Longer templates are scripts and documents, and no addresses.
const (
	maxAddressParts  = 40
	maxAddressLength = 2000
)

// fromTemplate returns the node of text with references in it.
//
// In "postgres://admin:${var.password}@db/shop" the reference is the secret, and the text around it is none.
// In "postgres://${var.user}:hunter2@db/shop" the text has a password, though no one piece of it shows that.
func fromTemplate(parts []*node) *node {
	whole := newNode(computed, parts...)
	if len(parts) > maxAddressParts {
		return whole
	}
	outline, starts := outlineOf(parts)
	if len(outline) > maxAddressLength || strings.Contains(outline, "\n") || !strings.ContainsAny(outline, "=@ ") {
		return whole
	}
	if passwords := passwordsIn(outline); passwords != nil {
		whole.children = slices.Clone(parts)
		for i, part := range parts {
			if slices.ContainsFunc(passwords, func(password span) bool { return password.start < starts[i+1] && starts[i] < password.end }) {
				whole.children[i] = newNode(marked, part)
			}
		}
		return whole
	}
	if hasWrittenCredential(outline) {
		return whole
	}
	address, hasCredential := newNode(computed), false
	for i, part := range parts {
		switch before, after := outline[:starts[i]], outline[starts[i+1]:]; {
		case part.kind == literal:
			part = newNode(unrelated, part)
		case strings.HasPrefix(after, "@") && beforePassword().MatchString(before):
			part, hasCredential = newNode(marked, part), true
		case isCredentialBetween(before, after):
			hasCredential = true
		default:
			part = newNode(unrelated, part)
		}
		address.children = append(address.children, part)
	}
	if hasCredential {
		return address
	}
	return whole
}

// outlineOf returns a template's text with a hole for each reference, and where each part starts there. One more start is its end.
func outlineOf(parts []*node) (outline string, starts []int) {
	var text strings.Builder
	for _, part := range parts {
		starts = append(starts, text.Len())
		if part.kind == literal {
			text.WriteString(part.text)
		} else {
			text.WriteString(hole)
		}
	}
	return text.String(), append(starts, text.Len())
}

// isCredentialBetween reports whether what stands between two texts is all of a secret parameter, or of a header's token.
func isCredentialBetween(before, after string) bool {
	if parameter := beforeParameter().FindStringSubmatch(before); parameter != nil {
		return isCredential(parameter[1]) && (after == "" || after[0] == '&' || after[0] == ';')
	}
	return after == "" && beforeToken().MatchString(before)
}

// fromFormat returns the node of a call of `format` whose verbs stand where an address has its credentials, or else nil.
func fromFormat(arguments []*node) *node {
	if len(arguments) < 2 || arguments[0].kind != literal {
		return nil
	}
	texts := formatVerb().Split(arguments[0].text, -1)
	if len(texts) != len(arguments) || strings.Contains(arguments[0].text, "%[") {
		return nil
	}
	// These pieces only give the outline. None stands for itself in the source text, so none may be found.
	parts := []*node{{kind: literal, text: texts[0]}}
	for i, argument := range arguments[1:] {
		parts = append(parts, newNode(either, argument), &node{kind: literal, text: texts[i+1]})
	}
	address := newNode(computed)
	for i, part := range fromTemplate(parts).children {
		if isText := i%2 == 0; isText && part.kind != unrelated {
			return nil
		} else if !isText {
			address.children = append(address.children, part)
		}
	}
	return address
}

var (
	startsURL = lazy.Regexp(`^[A-Za-z][\w+.:-]*://`)
	// jsonField matches a field of JSON text, and its value if that is a hole or text.
	jsonField = lazy.Regexp(`"([\w-]+)"\s*:\s*(\$\{\}|"[^"]*")`)
)

// onlyFramesSecret reports whether a template is a URL or a JSON document whose references most likely give all that is secret in it.
func (s *search) onlyFramesSecret(parts []*node) bool {
	outline, _ := outlineOf(parts)
	if startsURL().MatchString(outline) {
		return !hasWrittenCredential(outline) && (strings.HasSuffix(outline, hole) || slices.ContainsFunc(parts, s.readsSecret))
	}
	hasCredential := false
	for _, field := range jsonField().FindAllStringSubmatch(outline, -1) {
		if IsSecretName(field[1]) && strings.Trim(field[2], `"`) != hole {
			return false
		}
		hasCredential = hasCredential || IsSecretName(field[1])
	}
	return hasCredential
}

// hasWrittenCredential reports whether an address has text in a parameter that holds one.
func hasWrittenCredential(outline string) bool {
	return slices.ContainsFunc(writtenParameter().FindAllStringSubmatch(outline, -1), func(match []string) bool { return isCredential(match[1]) })
}
