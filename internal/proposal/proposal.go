// Package proposal takes a form's result to GitHub's or GitLab's own page for a file, where the person is signed in.
// It only writes addresses, so Formwork holds no credential.
package proposal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/english"
	"formwork/internal/gitrepo"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// Options are what a page puts in the place of a module's definition.
type Options struct {
	Repository model.Repository
	// File is a template in Terraform's syntax, without its quotes.
	File string
}

// Change is what could be proposed.
type Change struct {
	// Info knows the Item, whose inputs name the file. For a file that exists, it has the inputs as they were.
	Info *check.Info
	Item model.Path
	// Scope is the project as it is, and Text its code.
	Scope *model.Scope
	Text  string
	// Name is the file's when nothing else names it.
	Name              string
	Exists, IsAsItWas bool
	Problems          []model.Diagnostic
}

// Proposal has one of Refusal, Address and Page.
type Proposal struct {
	// Site, Repository and Branch tell the reader where it goes.
	Site       string `json:"site"`
	Repository string `json:"-"`
	Branch     string `json:"-"`
	Exists     bool   `json:"-"`

	Refusal string `json:"refusal,omitempty"`
	// Address opens the page for a new file, filled in.
	Address string `json:"address,omitempty"`
	// Page is where to paste the Text, and Note says why that is needed.
	Page string `json:"page,omitempty"`
	Text string `json:"text,omitempty"`
	Note string `json:"note,omitempty"`
}

func (c *Change) form() *model.Form {
	scope := c.Info.Scope
	return cmp.Or(scope.Schemas.For(scope.ResourceAt(c.Item)).Form(), &model.Form{})
}

// Path returns the file's path in the repository, or "" while the inputs do not tell it.
func (c *Change) Path(options Options) (string, error) {
	expression := c.form().File
	if options.File != "" {
		expression = hclfile.QuotedTemplate(options.File)
	} else if expression == "" {
		return c.Name, nil
	}
	switch path, err := c.Info.OfInputs(c.Item, expression); {
	case err != nil:
		return "", fmt.Errorf("file: %s gives no path: %w", expression, err)
	case path == nil:
		return "", nil
	case !path.IsScalar() || !gitrepo.IsFilePath(path.Text):
		return "", fmt.Errorf("file: %q is no path of a file inside a repository", path.Text)
	default:
		return path.Text, nil
	}
}

// Propose returns nil when there is no repository. Its error is a mistake in the options or the definition.
func (c *Change) Propose(options Options) (*Proposal, error) {
	r, err := repositoryOf(options.Repository, *cmp.Or(c.form().Repository, &model.Repository{}))
	if r == nil {
		return nil, err
	}
	p := &Proposal{Site: r.label, Repository: r.address.Host + r.address.Path, Branch: r.branch, Exists: c.Exists}
	path, err := c.Path(options)
	if p.Refusal = c.refusal(path, err); p.Refusal != "" {
		return p, nil
	}
	switch address := r.newFile(path, c.Text); {
	case c.Exists:
		p.Page, p.Text, p.Note = r.editFile(path), c.Text, "Paste it over the text that you started from. The link assumes that this is in "+path+"."
	case len(address) > maxAddress:
		p.Page, p.Text, p.Note = r.newFile(path, ""), c.Text, "It is too long for a link to carry, so paste it into the empty file."
	default:
		p.Address = address
	}
	return p, nil
}

func (c *Change) refusal(path string, pathError error) string {
	var blanks, errors int
	for _, d := range c.Problems {
		if d.Severity == model.Error && d.Missing {
			blanks++
		} else if d.Severity == model.Error {
			errors++
		}
	}
	_, places := new(secrets.Finder).ForOthers(c.Scope)
	slices.Sort(places)
	switch {
	case len(places) > 0:
		return "The text holds a secret (" + english.Series(slices.Compact(places), "and") + "), which would stay in the browser's history and in the repository. Clear it, or make it a variable."
	case errors > 0:
		return "Correct " + english.Count(errors, "error") + " first."
	case blanks > 0:
		return "Fill in " + english.Count(blanks, "required field") + " first."
	case pathError != nil:
		return "The file has no usable path (" + strings.TrimPrefix(pathError.Error(), "file: ") + ")."
	case path == "":
		return "The file's path is not known, since it depends on a secret or on a value from elsewhere. Copy the text instead."
	case c.IsAsItWas:
		return "Nothing has been changed yet."
	}
	return ""
}
