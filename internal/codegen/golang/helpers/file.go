package helpers

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"
)

// helper: expandHome

// expandHome takes a leading ~ for the home folder.
func expandHome(name string) string {
	rest, found := strings.CutPrefix(name, "~")
	if !found {
		return name
	}
	if rest != "" && rest[0] != '/' && rest[0] != '\\' {
		fail("%q names another user's home folder", name)
	}
	return filepath.Join(must(os.UserHomeDir()), rest)
}

// helper: absolutePath

func absolutePath(name string) string {
	return filepath.ToSlash(must(filepath.Abs(name)))
}

// helper: readBytes

func readBytes(name string) string {
	return string(must(os.ReadFile(expandHome(name))))
}

// helper: readFile

func readFile(name string) string {
	text := readBytes(name)
	if !utf8.ValidString(text) {
		fail("%s is not UTF-8 text", name)
	}
	return text
}

// helper: fileExists

func fileExists(name string) bool {
	info, err := os.Stat(expandHome(name))
	if errors.Is(err, os.ErrNotExist) {
		return false
	}
	if !must(info, err).Mode().IsRegular() {
		fail("%s is not a regular file", name)
	}
	return true
}

// helper: fileSet

// fileSet lists the files in a folder whose names match a pattern, which may have *, **, ?, [a-z] and {a,b}.
func fileSet(folder, pattern string) []string {
	if parts := regexp.MustCompile(`^(.*)\{([^{}]*)\}(.*)$`).FindStringSubmatch(pattern); parts != nil {
		var names []string
		for choice := range strings.SplitSeq(parts[2], ",") {
			names = append(names, fileSet(folder, parts[1]+choice+parts[3])...)
		}
		return sortedSet(names)
	}
	return sortedSet(matchingFiles(folder, ".", strings.Split(path.Clean(strings.ReplaceAll(pattern, "[!", "[^")), "/")))
}

func matchingFiles(folder, name string, steps []string) (names []string) {
	if len(steps) == 0 {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
			return []string{name}
		}
		return nil
	}
	switch steps[0] {
	case "..":
		return matchingFiles(folder, path.Join(name, ".."), steps[1:])
	case "**":
		names = matchingFiles(folder, name, steps[1:])
	}
	entries, _ := os.ReadDir(filepath.Join(folder, name)) // what is no folder holds no files
	for _, entry := range entries {
		if inside := path.Join(name, entry.Name()); steps[0] == "**" {
			names = append(names, matchingFiles(folder, inside, steps)...)
		} else if must(path.Match(steps[0], entry.Name())) {
			names = append(names, matchingFiles(folder, inside, steps[1:])...)
		}
	}
	return names
}

// helper: templateFile

// templateFile puts a value in the place of each ${name} in a file.
func templateFile(name string, values map[string]string) string {
	directives := regexp.MustCompile(`\$\$\{|%%\{|\$\{\s*[\pL_][\pL\pN_-]*\s*\}|[$%]\{`)
	return directives.ReplaceAllStringFunc(readFile(name), func(directive string) string {
		switch directive {
		case "$${", "%%{":
			return directive[1:]
		case "${", "%{":
			fail("%s has a directive that is not a plain ${name}", name)
		}
		return valueAt(values, strings.TrimSpace(directive[2:len(directive)-1]))
	})
}
