package secrets

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

//go:embed names.txt
var namesFile string

// nameRule is a line of names.txt. An exception has the level plain.
type nameRule struct {
	holder string
	level  level
}

type nameTable struct {
	byName  map[string][]nameRule
	holders map[string]bool
}

var names = sync.OnceValue(func() nameTable {
	table := nameTable{map[string][]nameRule{}, map[string]bool{}}
	for line := range strings.Lines(namesFile) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rule := nameRule{level: named}
		if rest, isException := strings.CutPrefix(line, "!"); isException {
			line, rule.level = rest, plain
		} else if rest, coversAll := strings.CutSuffix(line, ".*"); coversAll {
			line, rule.level = rest, whole
		}
		if holder, name, hasHolder := strings.Cut(line, "."); hasHolder {
			line, rule.holder = name, holder
			table.holders[holder] = table.holders[holder] || rule.level != plain
		}
		table.byName[line] = append(table.byName[line], rule)
	}
	return table
})

// levelByName says how secret a name is inside its holder.
func levelByName(holder, name string) level {
	found := plain
	for end := snakeCase(name); end != ""; _, end, _ = strings.Cut(end, "_") {
		for _, rule := range names().byName[end] {
			switch {
			case rule.holder != "" && !strings.HasSuffix("_"+snakeCase(holder), "_"+rule.holder):
			case rule.level == plain:
				return plain
			default:
				found = max(found, rule.level)
			}
		}
	}
	return found
}

// pointerWords end the name of what says where a secret is kept, or what it is for.
var pointerWords = []string{"arn", "arns", "id", "ids", "name", "names", "alias", "path", "file", "link", "uri", "url", "ref", "version", "type", "key_ring"}

// isPointerName reports whether the last key of a path is such a name.
func isPointerName(path model.Path) bool {
	name := "_" + snakeCase(lastKey(path))
	return slices.ContainsFunc(pointerWords, func(word string) bool { return strings.HasSuffix(name, "_"+word) })
}

// lastKey returns "" for a path of only positions.
func lastKey(path model.Path) string {
	for _, step := range slices.Backward(path) {
		if !step.IsIndex {
			return step.Key
		}
	}
	return ""
}

// isHolder reports whether some names are secret only inside this one.
func isHolder(name string) bool {
	for end := snakeCase(name); end != ""; _, end, _ = strings.Cut(end, "_") {
		if names().holders[end] {
			return true
		}
	}
	return false
}

func snakeCase(name string) string {
	// Most keys are so already, and every key of a map is looked up.
	if !strings.ContainsFunc(name, func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') }) {
		return name
	}
	return strings.Join(suggest.Words(name), "_")
}

func isWordCharacter(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// sameName reports whether two keys can be one field's names in Terraform and in Pulumi.
func sameName(a, b string) bool {
	isSameInitial := a != "" && b != "" && strings.EqualFold(a[:1], b[:1])
	return a == b || isSameInitial && strings.TrimSuffix(snakeCase(a), "s") == strings.TrimSuffix(snakeCase(b), "s")
}

// levelOfRow says how secret the `value` of an object is by the `name` beside it, as in a container's environment.
func levelOfRow(row *node) level {
	for _, field := range row.children {
		if field.key != model.NameKey || !field.isLiteral() {
			continue
		}
		for field.kind != literal {
			field = field.children[0]
		}
		return levelByName("", field.text)
	}
	return plain
}
