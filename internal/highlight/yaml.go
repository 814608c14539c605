package highlight

import (
	"slices"
	"strings"
)

var yamlQuotes = &language{quotes: []quote{double, {`'`, `'`, true}}}

func scanYAML(out *markup, code string) {
	// blockOwner is the column of the key or dash whose block scalar is being read, or -1.
	blockOwner := -1
	for line := range strings.Lines(code) {
		content := strings.TrimLeft(line, " ")
		if blockOwner >= 0 && (len(line)-len(content) > blockOwner || content == "\n") {
			out.write(text, line)
			continue
		}
		for strings.HasPrefix(content, "- ") {
			content = content[len("- "):]
		}
		column := len(line) - len(content)
		out.write(plain, line[:column])
		if length := yamlKeyLength(content); length > 0 {
			out.write(key, content[:length])
			out.write(plain, ":")
			content = content[length+1:]
		} else {
			column -= len("- ")
		}
		blockOwner = -1
		if value := strings.TrimSpace(content); strings.HasPrefix(value, "|") || strings.HasPrefix(value, ">") {
			blockOwner = max(column, 0)
		}
		out.write(yamlValueClass(strings.TrimSpace(content)), content)
	}
}

func yamlKeyLength(content string) int {
	length := yamlQuotes.stringLength(content)
	before, _, found := strings.Cut(strings.TrimSuffix(content[length:], "\n")+" ", ": ")
	if !found || strings.HasPrefix(content, "#") || length > 0 && before != "" {
		return 0
	}
	return length + len(before)
}

func yamlValueClass(value string) string {
	switch {
	case value == "" || value == "[]" || value == "{}":
		return plain
	case value[0] == '#':
		return comment
	case slices.Contains(constants, value), strings.Trim(value, "-.0123456789") == "":
		return number
	case strings.HasPrefix(value, "${") && strings.Index(value, "}") == len(value)-1:
		return name
	}
	return text
}
