package mapping

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// A programming language works out Terraform's expressions under Terraform's own names, so they pass through the
// mapping as they are. Each is wrapped in source text of this language, which later steps do not look into.
const wrapperLanguage = "terraform"

func wrapped(v *model.Value) *model.Value {
	return &model.Value{Kind: model.Source, Language: wrapperLanguage, Items: []*model.Value{v}}
}

// IsWrapped reports whether a translated value is an expression that still speaks of the original project.
func IsWrapped(v *model.Value) bool { return v.Is(model.Source) && v.Language == wrapperLanguage }

// Unwrapped returns the expression that a value wraps, or else the value.
func Unwrapped(v *model.Value) *model.Value {
	if IsWrapped(v) {
		return v.Items[0]
	}
	return v
}

// Computes reports whether a target is a programming language.
func Computes(target string) bool {
	return target != model.YAMLSource && !model.IsTerraformTarget(target)
}

// IsAllTerraform reports whether a project has none of Pulumi's own types, functions or source text.
func IsAllTerraform(scope *model.Scope) bool {
	hasPulumiType := func(r model.Resource) bool {
		if r.IsModule() || r.IsSetup() {
			return false
		} else if schema := scope.Schemas.For(&r); schema != nil {
			return schema.TerraformKind == ""
		}
		return strings.Contains(r.Type, ":")
	}
	if slices.ContainsFunc(scope.Project.Resources, hasPulumiType) {
		return false
	}
	hasPulumiValue := false
	for _, item := range scope.Project.Items(model.Sections...) {
		scope.Project.Contents(item).Walk(func(v *model.Value) {
			hasPulumiValue = hasPulumiValue || v.Is(model.Source) && !v.IsHCL() || v.IsAssetCall()
		})
	}
	return !hasPulumiValue
}

// isExpression reports whether a value is left as it is, for package translate. In a project with any of Pulumi's own types,
// that is so only for the values that lowering has no node for.
func (t *Translation) isExpression(v *model.Value) bool {
	if !t.computes || !v.IsOpaque() || v.Is(model.Source) && !v.IsHCL() {
		return false
	}
	// Each language has its own way to write a document, and to mark a secret, around the expressions inside.
	if v.Is(model.Call) && (v.Text == model.Secret || v.Text == model.ToJSON && v.Items[0].Is(model.List, model.Map)) {
		return false
	}
	needsIt := t.isAllTerraform
	v.Walk(func(inner *model.Value) {
		needsIt = needsIt || inner.IsHCL() || isOnlyAnExpression(inner) || inner.Is(model.Reference) && t.isOnlyTerraforms(t.original.ItemOf(inner.Target))
	})
	return needsIt
}

// isOnlyAnExpression is true of a call that lowering has no node for, so that it has to be translated as Terraform's function.
func isOnlyAnExpression(v *model.Value) bool {
	hasNode := []string{model.ToJSON, model.ReadFile, model.ReadWorkingFile, model.Secret, model.Join, model.ResourceName, model.ResourceToken}
	return v.Is(model.Call) && !v.IsAssetCall() && !slices.Contains(hasNode, v.Text)
}

// isOnlyTerraforms is true of a local that could not be replaced by its value, a variable of any type, and a module's call.
func (t *Translation) isOnlyTerraforms(item model.Path) bool {
	project := t.original.Project
	switch {
	case item == nil:
		return false
	case item.InLocal():
		return project.Locals[item.ItemIndex()].Value.IsHCL()
	case item.InVariable():
		return project.VariableAt(item).Type == model.OtherType
	}
	return t.original.ResourceAt(item).IsModule()
}
