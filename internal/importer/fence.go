package importer

import (
	"bytes"
	"regexp"
	"slices"
)

var (
	openingFence = regexp.MustCompile("^[ \t]*(?:`{3,}|~{3,})[^`]*$")
	closingFence = regexp.MustCompile("^[ \t]*(?:`{3,}|~{3,})\\s*$")
)

// withoutFence returns the code in a Markdown fence, as it comes from a chat or a README. The lines
// around it are left empty, so that each line of code keeps its number. Other text is returned as it is.
func withoutFence(text []byte) []byte {
	if !bytes.Contains(text, []byte("```")) && !bytes.Contains(text, []byte("~~~")) {
		return text
	}
	lines := slices.Collect(bytes.Lines(text))
	first := slices.IndexFunc(lines, openingFence.Match)
	if first < 0 || !opensCode(lines[:first], lines[first]) {
		return text
	}
	// The last fence closes it, since a heredoc may hold fences of its own.
	end := len(lines)
	for i := first + 1; i < len(lines); i++ {
		if closingFence.Match(lines[i]) {
			end = i
		}
	}
	if slices.ContainsFunc(lines[end:], mayBeCode) {
		end = len(lines)
	}
	return append(bytes.Repeat([]byte("\n"), first+1), bytes.Join(lines[first+1:end], nil)...)
}

// opensCode reports whether a fence opens the code, as opposed to standing inside it: in a comment, a heredoc or a YAML text.
func opensCode(before [][]byte, fence []byte) bool {
	if fence[0] == ' ' || fence[0] == '\t' {
		return len(bytes.TrimSpace(bytes.Join(before, nil))) == 0
	}
	return !slices.ContainsFunc(before, mayBeCode)
}

func mayBeCode(line []byte) bool {
	return terraformBlock().Match(line) || programSection.Match(line) || bytes.Contains(line, []byte("/*")) || bytes.Contains(line, []byte("<<"))
}
