package secrets

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// PublicLines returns the lines of a file that hold no secret, without their ends. Beside the secrets that the
// file itself shows, it looks for the known ones. The language is Terraform's, or else YAML's for YAML and JSON alike.
func PublicLines(language string, file model.OwnFile, known []string) map[string]bool {
	linesOf := func(text string) map[string]bool {
		lines := map[string]bool{}
		for line := range strings.Lines(text) {
			lines[strings.TrimRight(line, "\r\n")] = true
		}
		return lines
	}
	var finder Finder
	finder.files.age()
	safe, _ := finder.folderWithout(language, ".", []model.OwnFile{file}, known)
	public, unblanked := linesOf(safe[0].Text), linesOf(blanked(file.Text, known))
	for line := range public {
		holdsKnown := slices.ContainsFunc(known, func(secret string) bool { return len(secret) >= shortestWord && strings.Contains(line, secret) })
		if holdsKnown || !unblanked[line] || holdsPassword(line) {
			delete(public, line)
		}
	}
	return public
}

// shortestUnquoted is the length from which a secret is not also a word of an ordinary sentence.
const shortestUnquoted = 12

// Redactor returns what takes the known secrets out of a diagnostic's message that quotes them.
func Redactor(known []string) *strings.Replacer {
	var pairs []string
	// The longest goes first, since one secret may start with another.
	for _, secret := range slices.SortedFunc(slices.Values(known), func(a, b string) int { return len(b) - len(a) }) {
		if quoted := strconv.Quote(secret); len(secret) < shortestUnquoted {
			pairs = append(pairs, quoted, `"…"`)
		} else {
			pairs = append(pairs, quoted[1:len(quoted)-1], "…", secret, "…")
		}
	}
	return strings.NewReplacer(pairs...)
}
