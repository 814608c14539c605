// Package secrets finds the secrets that a project has written out. The validator warns of them, and
// links and autosaves leave them behind.
//
// Values, HCL and YAML are first reduced to one kind of tree. A search then starts from every secret
// place, and follows references back to the text that ends up there.
package secrets

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Finder remembers the trees of its last searches, so that an edit costs only what it changed. Its zero value is ready.
type Finder struct {
	// Code, if set, spares parsing the texts that others have parsed.
	Code *hclfile.Cache

	values, objects recent[*model.Value, *node]
	sources         recent[sourceKey, *document]
	files           recent[model.ModuleFile, *moduleFile]
	secretsOf       map[*model.Definition][]*model.Property
	former          former
}

type sourceKey struct {
	source *model.Value
	as     reading
}

// recent is a cache that holds only what this search and the one before have asked for.
type recent[K comparable, V any] struct{ now, before map[K]V }

func (r *recent[K, V]) age() { r.before, r.now = r.now, make(map[K]V, len(r.now)) }

func (r *recent[K, V]) get(key K, build func() V) V {
	v, isKnown := r.now[key]
	if isKnown {
		return v
	}
	if v, isKnown = r.before[key]; !isKnown {
		v = build()
	}
	r.now[key] = v
	return v
}

// Secret is a value of the project, or source text, that has secret text in it.
type Secret struct {
	Path model.Path
	// Names are what source text calls the secrets in it.
	Names []string
	// IsDoubtful is set for what is left out to be safe, and gets no warning.
	IsDoubtful bool
}

// Find lists where secrets are written, in the order of the project. It passes over modules' files, and what is set aside.
func (f *Finder) Find(scope *model.Scope) []Secret { return f.searchProject(scope, nil).secrets() }

// maxDefinitions bounds what is remembered of schemas, which a long session can replace many times.
const maxDefinitions = 20_000

func (f *Finder) newSearch() *search {
	if f.secretsOf == nil || len(f.secretsOf) > maxDefinitions {
		f.secretsOf = map[*model.Definition][]*model.Property{}
	}
	return &search{
		Finder: f, namedItems: map[string]*namedValue{}, items: map[model.ItemID]*namedValue{}, declared: map[string]*namedValue{}, owners: map[*declaration]*namedValue{},
		seen: map[visitKey]bool{}, visits: map[*node]int{}, found: map[*node]traits{}, parsed: map[*model.Value]*document{},
		resources: map[model.ItemID]*model.Resource{}, secretReads: map[*node]bool{}, isAllSecret: map[*node]bool{},
	}
}

func (f *Finder) document(source *model.Value, as reading) *document {
	return f.sources.get(sourceKey{source, as}, func() *document { return parse(source, as, f.Code) })
}

// Review is what a check of a project needs to know of its secrets.
type Review struct {
	// Warnings has one for each secret that is written out.
	Warnings []model.Diagnostic
	// Holders are the variables and locals whose values no message may show, whether they are marked secret or not.
	Holders map[model.ItemID]bool

	search *search
}

// Review searches a project once for both.
func (f *Finder) Review(scope *model.Scope) Review {
	s := f.searchProject(scope, nil)
	review := Review{Holders: map[model.ItemID]bool{}, search: s}
	for _, secret := range s.secrets() {
		if !secret.IsDoubtful {
			review.Warnings = append(review.Warnings, warning(scope.Project, secret))
		}
	}
	for id, t := range s.items {
		if t.isSecret || IsSecretName(t.name) || s.holdsFound(newNode(either, slices.Concat(t.values, t.rows)...)) {
			review.Holders[id] = true
		}
	}
	return review
}

// IsGivenSecret reports whether the value that a variable is given holds a secret, whether it is marked as one or not.
func (r *Review) IsGivenSecret(variable model.Path) bool {
	return slices.ContainsFunc(r.Warnings, func(d model.Diagnostic) bool { return d.Path.HasPrefix(variable.Key(model.ValueKey)) })
}

// labels spells for people where the secret is.
func (secret Secret) labels(project *model.Project) []string {
	label := project.Place(secret.Path)
	if secret.Path.IsTopField() && model.IsKept(secret.Path) || secret.Path.IsPart() && secret.Path.Part() == model.SourceKey {
		label += "." + secret.Path.Last().Key
	}
	var labels []string
	for _, name := range secret.Names {
		if !strings.HasSuffix(label, "."+name) {
			labels = append(labels, label+"."+name)
		}
	}
	if len(labels) < max(len(secret.Names), 1) {
		labels = append(labels, label)
	}
	return labels
}
