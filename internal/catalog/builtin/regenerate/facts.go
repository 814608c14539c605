package main

import (
	"bytes"
	"embed"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed facts
var factFiles embed.FS

// facts is what the SDKs that we read do not say of a package. docs/architecture.md describes the keys.
type facts struct {
	Version         string   `yaml:"version"`
	Provider        string   `yaml:"provider"`
	ProviderVersion string   `yaml:"providerVersion"`
	StandsInFor     []string `yaml:"standsInFor"`
	// Digests are the SHA-256 sums of the downloads, by their registries' clients.
	Digests struct{ Pip, Npm string } `yaml:"digests"`
	// Tokens holds the short Pulumi type of each Terraform type that matching gets wrong, or "" for none.
	Tokens   map[string]string            `yaml:"tokens"`
	Former   map[string]string            `yaml:"former"`
	Renames  map[string]map[string]string `yaml:"renames"`
	Defaults map[string]string            `yaml:"defaults"`
	CSharp   struct {
		Namespaces []string                     `yaml:"namespaces"`
		Names      map[string]map[string]string `yaml:"names"`
	} `yaml:"csharp"`
}

func packageNames() (names []string) {
	files, _ := factFiles.ReadDir("facts") // it is embedded
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	return names
}

func readFacts(name string) (*facts, error) {
	text, err := factFiles.ReadFile("facts/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	decoder, known := yaml.NewDecoder(bytes.NewReader(text)), &facts{}
	decoder.KnownFields(true)
	return known, decoder.Decode(known)
}
