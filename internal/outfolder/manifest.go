package outfolder

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"formwork/internal/codegen/source"
)

// ManifestName is the file in which a folder lists what Formwork wrote there.
const ManifestName = source.ManifestName

const manifestVersion = 1

type manifest struct {
	Version int `json:"formworkManifest"`
	// HadErrors marks code from a project with errors, which other such code may replace.
	HadErrors bool `json:"hadErrors,omitempty"`
	// Files holds each file's checksum by its name.
	Files map[string]string `json:"files"`
}

func checksum(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

// isInside reports whether a name leads to a file of the folder other than the manifest.
func isInside(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "." && !strings.EqualFold(name, ManifestName)
}

// readManifest returns an empty manifest for a folder that has none.
func readManifest(root *os.Root) (manifest, error) {
	info, err := root.Lstat(ManifestName)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return manifest{}, nil
	case err != nil:
		return manifest{}, err
	case !info.Mode().IsRegular():
		return manifest{}, errors.New("it is not a plain file")
	}
	data, err := root.ReadFile(ManifestName)
	if err != nil {
		return manifest{}, err
	}
	var m manifest
	if err := json.Unmarshal(data, &m); m.Version > manifestVersion {
		return manifest{}, fmt.Errorf("it has version %d, from a newer Formwork", m.Version)
	} else if err != nil || m.Version != manifestVersion {
		return manifest{}, errors.New("it is damaged")
	}
	for name := range m.Files {
		if !isInside(name) {
			return manifest{}, fmt.Errorf("it lists %q, which is not a file inside the folder", name)
		}
	}
	return m, nil
}

func (m manifest) text() string {
	data, _ := json.MarshalIndent(m, "", "  ") // text and numbers cannot fail
	return string(data) + "\n"
}
