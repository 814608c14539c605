package engine

import (
	"archive/zip"
	"io"
	"time"

	"formwork/internal/codegen/source"
)

// zipTime is fixed, so that one project always gives the same bytes.
var zipTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// WriteZip writes the files into one folder of an archive.
func WriteZip(w io.Writer, folder string, files []source.File) error {
	archive := zip.NewWriter(w)
	for _, file := range files {
		header := &zip.FileHeader{Name: folder + "/" + file.Name, Method: zip.Deflate, Modified: zipTime}
		header.SetMode(file.Permissions())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(entry, file.Text); err != nil {
			return err
		}
	}
	return archive.Close()
}
