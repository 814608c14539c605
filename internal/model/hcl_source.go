package model

import (
	"regexp"
	"strings"

	"formwork/internal/lazy"
)

// Kept HCL names things by their Terraform addresses. The browser follows renames there and cannot
// link a parser, so this file has just enough of one to tell code from text and comments.

const hclWord = `[\pL_][\pL\pN\pM_-]*`

var (
	hclDottedWords = lazy.Regexp(`^` + hclWord + `(?:\.` + hclWord + `){0,2}`)
	hclHeredoc     = lazy.Regexp(`^<<-?(` + hclWord + `)\r?\n`)
	hclComment     = regexp.MustCompile(`^(?:(?:#|//).*|/\*(?s:.*?)(?:\*/|$))`)
)

// Readdress returns HCL in which each address has the label that relabel gives it.
func Readdress(text string, relabel func(Address) string) string {
	var result strings.Builder
	copied := 0
	scanAddresses(text, func(address Address, end int) {
		result.WriteString(text[copied:end-len(address.Label)] + relabel(address))
		copied = end
	})
	return result.String() + text[copied:]
}

// AddressesIn lists what may be addresses in HCL. Some are not, such as `each.value`.
func AddressesIn(text string) []Address {
	var addresses []Address
	scanAddresses(text, func(address Address, _ int) { addresses = append(addresses, address) })
	return addresses
}

// hclScanner knows what closes each brace, quote and heredoc that is open.
type hclScanner struct {
	text    string
	closers []string
}

func scanAddresses(text string, found func(address Address, end int)) {
	s := &hclScanner{text: text, closers: []string{"}"}}
	for i := 0; i < len(text); {
		if closer := s.closers[len(s.closers)-1]; closer != "}" {
			i += s.inText(i, closer)
			continue
		}
		words := hclDottedWords().FindString(text[i:])
		if address, isAddress := ParseAddress(strings.Split(words, ".")); isAddress && (i == 0 || text[i-1] != '.') {
			found(address, i+len(address.String()))
		}
		if words == "" {
			i += s.inCode(text[i:])
		}
		i += len(words)
	}
}

// inCode returns the length of what starts there, which is no word.
func (s *hclScanner) inCode(rest string) int {
	switch rest[0] {
	case '"':
		s.closers = append(s.closers, `"`)
	case '{':
		s.closers = append(s.closers, "}")
	case '}':
		s.close()
	case '#', '/':
		return max(1, len(hclComment.FindString(rest)))
	case '<':
		if opening := hclHeredoc().FindStringSubmatch(rest); opening != nil {
			s.closers = append(s.closers, opening[1])
			return len(opening[0])
		}
	}
	return 1
}

func (s *hclScanner) inText(i int, closer string) int {
	rest, isQuoted := s.text[i:], closer == `"`
	if !isQuoted && s.text[i-1] == '\n' {
		if line, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(line) == closer {
			s.close()
			return len(line)
		}
	}
	switch {
	case strings.HasPrefix(rest, "$${"), strings.HasPrefix(rest, "%%{"):
		return 3
	case strings.HasPrefix(rest, "${"), strings.HasPrefix(rest, "%{"):
		s.closers = append(s.closers, "}")
		return 2
	case isQuoted && rest[0] == '\\':
		return 2
	case isQuoted && rest[0] == '"':
		s.close()
	}
	return 1
}

func (s *hclScanner) close() { s.closers = s.closers[:max(1, len(s.closers)-1)] }
