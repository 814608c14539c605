package tfconfig

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/textfile"
)

// ErrNoFiles means that nothing given is Terraform configuration.
var ErrNoFiles = errors.New("there is no .tf or .tofu file, nor the JSON form of one, so this is not a Terraform module")

// File is a file directly in a module's folder. Pasted text has no Name, and is read as configuration.
type File struct {
	Name string
	Data []byte
}

func sizeOf(files []File) (size int) {
	for _, file := range files {
		size += len(file.Data)
	}
	return size
}

// piecesOf counts those of a module's files, and fails where there are too many to parse.
func piecesOf(files []File) (pieces int, err error) {
	size := 0
	for _, file := range files {
		if size += len(file.Data); size > model.MaxModuleSize {
			return 0, errorIn(file.Name, fmt.Sprintf("A module's files may take at most %d MB together. Split it.", model.MaxModuleSize>>20))
		}
		count, offset := model.Pieces(file.Data, model.MaxPieces-pieces)
		if pieces += count; pieces > model.MaxPieces {
			return 0, hclfile.InFile(file.Name, textfile.ErrorAt(file.Data, offset, model.TooManyPieces))
		}
	}
	return pieces, nil
}

// Reads reports whether a file of that name is part of a root module, or defines the form of one that it calls.
func Reads(name string) bool {
	return IsConfiguration(name) || model.IsAutomaticValues(name) || name == LockFile || name == model.FormFile
}

// Holds is Reads plus the variables files that count only when they are chosen.
func Holds(name string) bool {
	return Reads(name) || model.IsValuesFile(name) && !strings.HasPrefix(name, ".")
}

// IsConfiguration reports whether a file of that name holds a module's blocks.
func IsConfiguration(name string) bool {
	_, extension := splitName(name)
	return extension != "" && !strings.HasPrefix(name, ".")
}

// StandsAlone reports whether a file of that name is configuration, and not an override.
func StandsAlone(name string) bool { return IsConfiguration(name) && !isOverride(name) }

// IsForOpenTofu reports whether a file of that name is configuration that Terraform itself passes over.
func IsForOpenTofu(name string) bool {
	_, extension := splitName(name)
	return strings.HasPrefix(extension, ".tofu")
}

// splitName splits off the extension of a configuration file. For any other file the extension is empty.
func splitName(name string) (stem, extension string) {
	for _, extension := range []string{".tf", ".tf.json", ".tofu", ".tofu.json"} {
		if stem, found := strings.CutSuffix(name, extension); found {
			return stem, extension
		}
	}
	return name, ""
}

func isOverride(name string) bool {
	stem, _ := splitName(name)
	return model.IsOverride(stem)
}

// inReadingOrder takes files sorted by name, and returns the configuration with its overrides last.
func inReadingOrder(files []File) (read []File, replaced []string) {
	names := map[string]bool{}
	for _, file := range files {
		names[file.Name] = true
	}
	var overrides []File
	for _, file := range files {
		stem, extension := splitName(file.Name)
		switch {
		case file.Name != "" && !IsConfiguration(file.Name):
		case strings.HasPrefix(extension, ".tf") && names[stem+".tofu"+extension[len(".tf"):]]:
			replaced = append(replaced, file.Name)
		case isOverride(file.Name):
			overrides = append(overrides, file)
		default:
			read = append(read, file)
		}
	}
	return slices.Concat(read, overrides), replaced
}

// InReadingOrder returns the files that Terraform reads, in its order, from those of a root module sorted by name.
// A later file overrides an earlier one.
func InReadingOrder(files []File) (configuration, values []File) {
	configuration, _ = inReadingOrder(files)
	return configuration, valuesFiles(files)
}

// AsNative returns a file's text in HCL's native syntax, translating it from JSON if need be.
func AsNative(file File) string {
	kind := configurationFile
	if model.IsValuesFile(file.Name) {
		kind = valuesFile
	}
	source, err := parseFile(file, kind)
	if err != nil {
		return string(file.Data) // for the caller's parser to refuse
	}
	return string(source.Text)
}

func errorIn(name, message string) error {
	return hclfile.ErrorAt(hcl.Range{Filename: name}, "%s", message)
}
