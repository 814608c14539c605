package catalog

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/english"
	"formwork/internal/model"
)

// IsBridgeMetadata reports whether a file is named as the bridge's metadata is, plain or gzipped.
func IsBridgeMetadata(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, ".gz"), pulumi.MetadataFile)
}

// metadataBeside returns the metadata of that package which lies in the folder, or nil.
func metadataBeside(dir, name string) (*pulumi.Metadata, error) {
	for _, file := range []string{pulumi.MetadataFile, pulumi.MetadataFile + ".gz"} {
		path := filepath.Join(dir, file)
		text, err := readText(path)
		var metadata *pulumi.Metadata
		if err == nil {
			metadata, err = pulumi.ParseMetadata(text)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, pulumi.ErrNoNames):
		case err != nil:
			return nil, inFile(path, err)
		case metadata.Package == name:
			return metadata, nil
		}
	}
	return nil, nil
}

// addMetadata keeps the names inside the package's archive, so that they go when it is replaced:
// another version may give the same Terraform type another token.
func (c *Catalog) addMetadata(text []byte) (string, error) {
	metadata, err := pulumi.ParseMetadata(text)
	if err != nil {
		return "", err
	}
	name := metadata.Package + archiveExtension
	path := filepath.Join(c.dir, pulumiFolder, name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("this is the metadata of the Pulumi package %s; add that package with it", metadata.Package)
	}
	stored, err := readListing(archiveOnDisk(path, "package"))
	if err != nil {
		return "", err
	}
	stored.Bridge = *stored.Bridge.With(metadata)
	archive, err := withListing(path, stored)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s for %s", english.Count(len(metadata.Tokens), "Terraform name"), metadata.Package), c.store(pulumiFolder, name, archive)
}

// withListing copies the archive at path, but for its listing.
func withListing(path string, listing storedListing) (*bytes.Buffer, error) {
	original, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer original.Close()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range original.File {
		if file.Name != listingEntry {
			err = errors.Join(err, writer.Copy(file))
		}
	}
	return &archive, errors.Join(err, writeListing(writer, listing), writer.Close())
}

// AddPackage puts a Pulumi package into the catalog, given the text of its schema.
func (c *Catalog) AddPackage(text []byte, version string) (string, error) {
	if c.dir == "" {
		return "", errNoFolder
	}
	return c.addPulumi(text, version, "")
}

// Pairs describes each added Pulumi package that has its Terraform provider in the catalog.
func (c *Catalog) Pairs() ([]string, error) {
	current, err := c.current()
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, p := range current.pairs() {
		if p.isDerived {
			continue
		}
		count, resources := 0, 0
		for _, entry := range p.bridged.Entries {
			if entry.Lookup || model.IsProviderType(entry.Token) {
				continue
			}
			if partner, err := p.names.Partner(entry.Token); err != nil {
				return nil, err
			} else if partner != "" {
				count++
			}
			resources++
		}
		lines = append(lines, fmt.Sprintf("%s %s with %s %s (%d of %s)",
			p.bridged.Name, p.bridged.Version, p.provider.Source, p.provider.Version, count, english.Count(resources, "resource")))
	}
	return lines, nil
}
