package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// Scan finds what looks like a mention in source text, without binding any. Some will turn out to name no item, such as `each.value`.
func Scan(language, text string) []model.Mention {
	switch language {
	case model.HCLSource:
		return withoutOtherNames(text, scanHCL(text))
	case model.YAMLSource:
		return scanYAML(text)
	}
	return nil
}

func scanHCL(text string) (mentions []model.Mention) {
	if !strings.Contains(text, ".") {
		return nil
	}
	// A heredoc's last word needs its line end. Text that is no HCL still gives tokens.
	tokens, _ := hclsyntax.LexConfig([]byte(text+"\n"), "", hcl.InitialPos)
	for i, token := range tokens {
		if !startsAddress(tokens, i) {
			continue
		}
		if address, isAddress := model.ParseAddress(dottedWords(tokens[i:])); isAddress {
			start := token.Range.Start.Byte
			if strings.HasPrefix(text[start:], address.String()) {
				mentions = append(mentions, model.Mention{Start: start, End: start + len(address.String())})
			}
		}
	}
	return mentions
}

// startsAddress reports whether the i-th token is the first word of a dotted name, or follows `resource.`.
func startsAddress(tokens hclsyntax.Tokens, i int) bool {
	if tokens[i].Type != hclsyntax.TokenIdent || isResourceWord(tokens, i) {
		return false
	}
	followsDot := i > 0 && tokens[i-1].Type == hclsyntax.TokenDot
	return !followsDot || isResourceWord(tokens, i-2)
}

// resourcePrefix may stand before any resource's type.
const resourcePrefix = "resource."

func isResourceWord(tokens hclsyntax.Tokens, i int) bool {
	return i >= 0 && string(tokens[i].Bytes)+"." == resourcePrefix && (i == 0 || tokens[i-1].Type != hclsyntax.TokenDot)
}

// dottedWords returns the first three words of a dotted name, which is enough for any address.
func dottedWords(tokens hclsyntax.Tokens) []string {
	words := []string{string(tokens[0].Bytes)}
	for i := 2; i < min(len(tokens), 5) && tokens[i-1].Type == hclsyntax.TokenDot && tokens[i].Type == hclsyntax.TokenIdent; i += 2 {
		words = append(words, string(tokens[i].Bytes))
	}
	return words
}

var (
	// A run of dollars is taken whole, because only an odd one starts a reference.
	yamlReference = regexp.MustCompile(`(\$+)\{(\["(?:[^"\\\n]|\\.)*"\]|[^.\[\]{}"\s]+)`)
	pulumiOwn     = regexp.MustCompile(`^pulumi\.(cwd|organization|project|rootDirectory|stack)\}`)
	topLevelKey   = regexp.MustCompile(`(?m)^["']?([^\s#"'-][^\n"']*?)["']?:(?:\s|$)`)
)

func scanYAML(text string) (mentions []model.Mention) {
	for _, match := range yamlReference.FindAllStringSubmatchIndex(text, -1) {
		if dollars, start := match[3]-match[2], match[4]; dollars%2 == 1 && !pulumiOwn.MatchString(text[start:]) {
			mentions = append(mentions, model.Mention{Start: start, End: match[5]})
		}
	}
	return mentions
}

// KeptNames lists what source text can name beside the items: the addresses of kept Terraform
// blocks, and the keys of kept Pulumi configuration.
func KeptNames(kept []model.Entry, language string) []string {
	var names []string
	for _, entry := range kept {
		switch {
		case entry.Value.Language != language:
		case language == model.HCLSource:
			names = append(names, entry.Key)
		case slices.Contains([]string{"config", "configuration"}, entry.Key):
			for _, match := range topLevelKey.FindAllStringSubmatch(entry.Value.Text, -1) {
				names = append(names, match[1])
			}
		}
	}
	return names
}
