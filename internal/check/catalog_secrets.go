package check

import (
	"slices"

	"formwork/internal/secrets"
)

// IsWithheld reports whether this is a catalog's module with a secret written in its code, which no visitor may get.
// The default of a sensitive variable does not count, since generated code leaves that to the call.
func (i *Info) IsWithheld() bool {
	if i.Module == nil || !i.Module.IsFromCatalog {
		return false
	}
	if i.Module.isWithheld == nil {
		i.Module.isWithheld = new(slices.ContainsFunc(new(secrets.Finder).Find(i.Scope), func(secret secrets.Secret) bool {
			isDefault := secret.Path.InVariable() && i.Scope.Project.VariableAt(secret.Path).Secret
			return !isDefault && !secret.IsDoubtful
		}))
	}
	return *i.Module.isWithheld
}
