package model

// Form is what a module's formwork.yaml says beyond its fields' own labels, order and rules.
// Its expressions are Terraform's, and read the call's inputs as `var.NAME`.
type Form struct {
	// Name is the expression for the call's name, and File that for the path of the file which holds the call. Either may be empty.
	Name string `json:"name,omitempty"`
	File string `json:"file,omitempty"`
	// Repository is where a change is proposed, or nil.
	Repository *Repository `json:"repository,omitempty"`
}

// Repository is a Git repository on a site that has a page for a new file.
type Repository struct {
	// Site is GitHub or GitLab.
	Site string `json:"site"`
	// URL is the repository's web address.
	URL    string `json:"url"`
	Branch string `json:"branch"`
}

// The sites.
const (
	GitHub = "github"
	GitLab = "gitlab"
)
