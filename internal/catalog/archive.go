package catalog

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/model"
)

// An added package is one zip file, so that it is replaced in one step. It holds a listing and a
// slice per type, so that nobody has to load the package whole.
const (
	archiveExtension = ".zip"
	archiveVersion   = 1
	listingEntry     = "package.json"
)

type storedListing struct {
	Format int `json:"formworkCatalog"`
	*Listing
	Bridge pulumi.Bridge `json:"bridge,omitzero"`
}

func sliceEntry(token string) string { return "types/" + url.QueryEscape(token) + ".json" }

func buildArchive(p *openPackage) (*bytes.Buffer, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	write := func(name string, content any) error {
		entry, err := writer.Create(name)
		if err != nil {
			return err
		}
		return json.NewEncoder(entry).Encode(content)
	}
	if err := write(listingEntry, storedListing{archiveVersion, p.Listing, p.bridge}); err != nil {
		return nil, err
	}
	for _, entry := range p.Entries {
		schema, err := p.slice(entry.Token)
		if err != nil {
			return nil, err
		}
		if err := write(sliceEntry(entry.Token), schema); err != nil {
			return nil, err
		}
	}
	return &archive, writer.Close()
}

func openArchive(path string) (*openPackage, error) {
	stored := storedListing{Listing: &Listing{}}
	if err := readEntry(path, listingEntry, &stored); err != nil {
		return nil, err
	}
	if stored.Format != archiveVersion {
		return nil, fmt.Errorf("%s: this release reads version %d of catalog files, not %d; upgrade Formwork", path, archiveVersion, stored.Format)
	}
	return newOpenPackage(stored.Listing, stored.Bridge, func(token string) (*model.Schema, error) {
		schema := &model.Schema{}
		return schema, readEntry(path, sliceEntry(token), schema)
	}), nil
}

// readEntry opens the archive anew each time, because Windows cannot replace a file that is open.
func readEntry(path, name string, into any) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s cannot be read (%w); add the package again, or delete the file", path, err)
		}
	}()
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
