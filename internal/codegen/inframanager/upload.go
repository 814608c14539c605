package inframanager

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"formwork/internal/blueprint"
)

// uploadsTo returns the source in Cloud Storage that the download's root module has to get to, or "".
func (d *deployment) uploadsTo() string {
	if d.folder == "" {
		return ""
	}
	return d.source.Field(blueprint.GCSSetting).Literal()
}

func isStorageFolder(address string) bool {
	return strings.HasPrefix(address, "gs://") && !strings.HasSuffix(address, ".zip") && !strings.Contains(address, "#")
}

// chooseUploadFolder points the source at a folder inside it that is named for the root module's contents.
// Terraform reads every file in a folder, so an upload must be alone there, and the person's folder may hold
// other things. A new name also makes google_config_deployment notice that the code has changed.
func (d *deployment) chooseUploadFolder() {
	folder := d.uploadsTo()
	if !isStorageFolder(folder) {
		return
	}
	contents := sha256.New()
	for _, file := range d.rootFiles {
		_, _ = fmt.Fprintf(contents, "%q %d\n%s", file.Name, len(file.Text), file.Text) // a hash takes everything
	}
	d.source.Field(blueprint.GCSSetting).Text = fmt.Sprintf("%s/formwork-%x", strings.TrimRight(folder, "/"), contents.Sum(nil)[:8]) // literal made this copy
}

// upload returns the command that puts a root module of ours where the source says that it is.
func (d *deployment) upload() (commands []string, obstacle string) {
	switch destination := d.uploadsTo(); {
	case destination == "":
		return nil, ""
	case !isStorageFolder(destination):
		return nil, "The script uploads " + blueprintFolder + "/ as a folder, so the source must be a gs:// folder and not a zip file."
	default:
		// The folder keeps its name when the person edits the files by hand.
		return []string{"gcloud storage rsync --recursive --checksums-only --delete-unmatched-destination-objects " + blueprintFolder + " " + shellescape.Quote(destination)}, ""
	}
}
