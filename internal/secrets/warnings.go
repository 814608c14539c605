package secrets

import (
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/model"
)

const (
	// exposed is in every warning of a secret, and tells those from the other diagnostics.
	exposed = "for anyone to read"
	// NotWritten starts a target's warning that its files lack a secret, which goes on to say how to set it.
	NotWritten = "A secret is not written to the stack's settings."
)

func warning(project *model.Project, secret Secret) model.Diagnostic {
	path := secret.Path
	isVariable := path.InVariable() && path.IsPart()
	isMarked := isVariable && project.Variables[path.ItemIndex()].Secret
	switch {
	case isMarked && path.Part() == model.DefaultKey:
		return model.Warningf(path, "A default is written in the code %s. Remove it, and set the secret when you deploy.", exposed).WithFix("Remove the default", nil)
	case isMarked:
		return model.Warningf(path, "This secret is stored as plain text %s. Remove it, and set it when you deploy.", exposed).WithFix("Remove the value", nil)
	case isVariable:
		return model.Warningf(path, "This is used as a secret, and is written %s. Remove it, make the variable secret, and set it when you deploy.", exposed)
	case path.IsPart() && path.Part() == model.SourceKey:
		return model.Warningf(path, "This address has credentials %s. Remove them, and sign in where Terraform runs.", exposed)
	case len(secret.Names) > 0:
		return model.Warningf(path, "A secret is written here %s, in %s. Use a secret variable with no default instead.", exposed, english.Series(secret.Names, "and"))
	}
	return model.Warningf(path, "This secret is written in the code %s. Use a secret variable instead.", exposed)
}

// Advised leaves one warning for each secret. Where a target says how to set it, the check's warning takes
// those words and keeps its fix, and the target's own is dropped.
func Advised(checks, ofTarget []model.Diagnostic) (advised, rest []model.Diagnostic) {
	advised, unadvised := slices.Clone(checks), map[string]int{}
	for i, d := range checks {
		if d.Severity == model.Warning && strings.Contains(d.Message, exposed) {
			unadvised[d.Path.String()] = i
		}
	}
	for _, d := range ofTarget {
		if i, isWarned := unadvised[d.Path.String()]; isWarned && strings.HasPrefix(d.Message, NotWritten) {
			advised[i].Message = d.Message
			delete(unadvised, d.Path.String())
		} else {
			rest = append(rest, d)
		}
	}
	return advised, rest
}
