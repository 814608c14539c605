package reference

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"

	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// shareFragment returns the end of a share link that holds the project, from its # on.
func shareFragment(project *model.Project) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(projectfile.Compact(project)) // writing to memory cannot fail
	_ = writer.Close()
	return "#v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}
