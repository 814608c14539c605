package program

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/history"
	"formwork/internal/model"
)

// The keys of settings that a project keeps as HCL, and that are translated for a programming language.
const (
	sensitiveKey    = "sensitive"
	dependsOnKey    = "depends_on"
	preconditionKey = "precondition"
)

// isTranslated reports whether the code has what a kept setting says, so that it is not left out.
// holder is a path into the item or the project that keeps the setting.
func (l *lowerer) isTranslated(holder model.Path, key string) bool {
	if isProjects := holder.Part() == ""; isProjects || l.translator == nil {
		// The project's manifest names the packages.
		return strings.HasPrefix(key, "terraform.required_providers")
	}
	switch key {
	case model.TypeKey, "nullable", model.DescriptionKey, sensitiveKey, model.ProvidersKey:
		return true
	case dependsOnKey:
		return holder.InResource()
	}
	word, _, _ := strings.Cut(strings.TrimPrefix(key, "lifecycle."), ".")
	isRepeated := holder.InResource() && l.module.Original.ResourceAt(holder).RepeatedBy() != ""
	return word == preconditionKey && !isRepeated
}

// keptDependencies reads a depends_on that was kept as source text, because it names instances or spells its resources in an unusual way.
func (l *lowerer) keptDependencies(item model.Path, isLookup bool) (resources []*Resource) {
	text, path := hclfile.KeptArgument(l.module.Original.ResourceAt(item).Kept, dependsOnKey), item.Key(model.KeptKey).Key(dependsOnKey)
	if text == "" {
		return nil
	}
	parsed, _ := hclfile.ExpressionIn(text) // what does not parse is no list
	list, isList := parsed.(*hclsyntax.TupleConsExpr)
	isWhole := isList && !isLookup
	for i := 0; isWhole && i < len(list.Exprs); i++ {
		resource := l.resourceNamed(list.Exprs[i])
		if isWhole = resource != nil; isWhole {
			resources = l.withDependency(resources, resource, path)
		}
	}
	if !isWhole {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(path, "In Pulumi only a resource can wait, and only for other resources, so this is not whole. List just those."))
	}
	return resources
}

func (l *lowerer) resourceNamed(e hclsyntax.Expression) *Resource {
	words := strings.Split(hclfile.Scalar(e).Literal(), ".")
	if traversal, problems := hcl.AbsTraversalForExpr(e); !problems.HasErrors() {
		words = []string{traversal.RootName()}
		for _, step := range traversal[1:] {
			words = append(words, expr.StepName(step))
		}
	}
	if words[0] == string(model.TerraformResource) {
		words = words[1:]
	}
	address, _ := model.ParseAddress(words)
	return l.resources[l.module.Original.At(address).String()]
}

// deploysNothing lists the HCL that describes, checks or sets up Terraform itself.
var deploysNothing = []string{"check", "description", "nullable", "precondition", "terraform", model.KeptValues, "type", "validation"}

// kept returns the kept entries that are in the target's language. It reports each of the others that is not translated either.
func (l *lowerer) kept(path model.Path, entries []model.Entry) []model.Entry {
	var kept []model.Entry
	for _, entry := range entries {
		if entry.Value.Language == l.language {
			kept = append(kept, entry)
			continue
		}
		if l.isTranslated(path, entry.Key) {
			continue
		}
		lost := model.LeftOutf(path.Key(entry.Key),
			"%q is left out of this code, because Formwork can only write it back as %s. Add it by hand.", entry.Key, entry.Value.Language)
		if word, _, _ := strings.Cut(entry.Key, "."); entry.Value.Language == model.HCLSource && (slices.Contains(deploysNothing, word) || word == dependsOnKey && path.InOutput()) {
			lost = model.Warningf(lost.Path, "%q is left out of this code, because it has a meaning only in Terraform.", entry.Key)
		}
		l.diagnostics = append(l.diagnostics, lost)
	}
	return kept
}

// withoutHistory takes the `moved` and `import` blocks out of a project's kept entries, in Pulumi's targets.
// It reports each one that does not become an option.
func (l *lowerer) withoutHistory(kept []model.Entry) (others []model.Entry) {
	if !l.isPulumi() {
		return kept
	}
	for _, entry := range kept {
		if refusal, isHistory := history.Refusal(entry); !isHistory {
			others = append(others, entry)
		} else if l.history == nil || !l.history.Holds(entry) {
			l.diagnostics = append(l.diagnostics, refusal)
		}
	}
	return others
}
