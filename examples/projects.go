package examples

import (
	"embed"
	"path"
	"strings"
)

//go:embed *.yaml *.json
var projects embed.FS

// Names lists the example projects.
func Names() []string {
	entries, _ := projects.ReadDir(".") // the folder is embedded
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))
	}
	return names
}

// Project returns an example, as a Pulumi YAML program or a project file.
func Project(name string) (text []byte, found bool) {
	for _, extension := range []string{".yaml", ".json"} {
		if text, err := projects.ReadFile(name + extension); err == nil {
			return text, true
		}
	}
	return nil, false
}
