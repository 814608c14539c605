// Package mapping knows how Terraform and a Pulumi package that bridges it hold the same resource:
// the shapes of its fields, the paths into them, and a whole project in the other one's names.
package mapping

import (
	"slices"

	"formwork/internal/model"
)

// Translation is a project in the names of one tool, as far as its types are paired.
type Translation struct {
	Scope       *model.Scope
	Diagnostics []model.Diagnostic

	original *model.Scope
	origins  origins
	// slots holds the types of the inputs that each variable fills, by the text of its path.
	slots map[string][]*model.Type
	// files holds the new paths of the assets and archives that stand for Terraform's file names.
	files []model.Path
	// inDocument is set while the parts of a JSON document are translated.
	inDocument bool
	// computes is set for a programming language. With isAllTerraform too, no reference is translated or replaced.
	computes, isAllTerraform bool
}

// For translates a project for a target. The original stays as it is.
func For(original *model.Scope, target string) *Translation {
	t := &Translation{Scope: original, original: original, slots: map[string][]*model.Type{}}
	t.computes = Computes(target)
	t.isAllTerraform = t.computes && IsAllTerraform(original)
	has := func(is func(*model.Schema) bool) bool {
		return slices.ContainsFunc(original.Project.Resources, func(r model.Resource) bool { return is(original.Schemas.For(&r)) })
	}
	if target == model.HCLSource && has(isBridged) {
		t.toTerraform()
	} else if target != model.HCLSource && (t.computes || has(isPaired)) {
		t.toPulumi()
	}
	return t
}

func (t *Translation) report(path model.Path, format string, args ...any) {
	t.Diagnostics = append(t.Diagnostics, model.Errorf(path, format, args...))
}

// Release names a Pulumi type with its package's version.
func Release(twin *model.Schema) string { return twin.Type + " " + twin.Package.Version }
