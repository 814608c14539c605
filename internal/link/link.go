// Package link keeps references pointing at their items. Files spell a reference as a name or an
// address. Reading binds that spelling to an item's ID, and from then on the spelling follows the item.
package link

import (
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

// Read gives IDs to the items of a project that has just been read, and binds its references.
// It changes the values in place, because readers use a value's pointer to remember where it was written.
// The schemas are needed only for source text that names a Pulumi resource by its Terraform address.
func Read(project *model.Project, schemas model.Schemas) {
	for _, item := range project.Items(model.Sections...) {
		if id := project.ID(item); *id == 0 {
			*id = model.NewItemID()
		}
	}
	l := newLinker(project, schemas, true)
	for _, holder := range append(project.Items(model.Sections...), nil) {
		project.Contents(holder).Walk(func(v *model.Value) {
			if linked := l.value(v); linked != v {
				*v = *linked
			}
		})
	}
	rewriteAsides(project, l.value)
}

// Bind ties each reference that has no item yet to the item that it names now.
func Bind(project *model.Project) *model.Project {
	return Rewrite(project, newLinker(project, model.Schemas{}, true).value)
}

// Respell updates each reference to its item's current name, and marks it as deleted when that item is gone.
func Respell(project *model.Project) *model.Project {
	return Rewrite(project, newLinker(project, model.Schemas{}, false).value)
}

// Value returns a value that was typed with its references bound.
func Value(scope *model.Scope, v *model.Value) *model.Value {
	return v.Replaced((&linker{scope: scope, binds: true}).value)
}

// Rewrite returns the project with change applied to each leaf value, also in kept settings and in what is set aside.
func Rewrite(project *model.Project, change func(*model.Value) *model.Value) *model.Project {
	project = project.Copy()
	for _, item := range project.Items(model.Sections...) {
		for _, path := range model.Values(item) {
			_, root := project.Item(path)
			*root = (*root).Replaced(change)
		}
	}
	for _, holder := range append(project.Items(model.Sections...), nil) {
		if kept := project.KeptBy(holder); len(*kept) > 0 {
			*kept = model.NewMap(*kept...).Replaced(change).Entries
		}
	}
	rewriteAsides(project, change)
	return project
}

func rewriteAsides(project *model.Project, change func(*model.Value) *model.Value) {
	for _, item := range project.Items(model.Sections...) {
		if asides := project.SetAsideBy(item); len(*asides) > 0 {
			*asides = model.ReplacedAsides(*asides, change)
		}
	}
}

type linker struct {
	scope *model.Scope
	binds bool
	// kept holds the KeptNames of each language. These never lead to an item, even to one with the same name.
	kept map[string]map[string]bool
}

func newLinker(project *model.Project, schemas model.Schemas, binds bool) *linker {
	return &linker{scope: model.NewScope(project, schemas), binds: binds}
}

func (l *linker) value(v *model.Value) *model.Value {
	if v.Is(model.Reference) {
		return l.reference(v)
	} else if v.Is(model.Source) {
		return l.source(v)
	}
	return v
}

func (l *linker) reference(v *model.Value) *model.Value {
	target := v.Target
	if l.binds {
		target = l.scope.Bound(target)
	}
	first := target[0]
	if item := l.scope.WithID(first.Item); item != nil {
		first = l.scope.Handle(item)
	} else if first.Item != 0 {
		first.Item = model.Deleted
	}
	if first == v.Target[0] {
		return v
	}
	return model.NewReference(model.Path{first}.Join(target[1:]))
}

func (l *linker) source(v *model.Value) *model.Value {
	if isScanned := len(v.Mentions) > 0 && v.Mentions[0].End > v.Mentions[0].Start; l.binds && !isScanned {
		v = l.scanned(v)
	}
	return v.Respelled(func(m model.Mention, spelling string) (model.Mention, string) {
		if m.Item == 0 && l.binds {
			if item := l.spelledBy(v.Language, spelling); item != nil {
				m.Item = *l.scope.Project.ID(item)
			}
		}
		item := l.scope.WithID(m.Item)
		m.Handle = ""
		if item == nil {
			if m.Item != 0 {
				m.Item = model.Deleted
			}
			return m, spelling
		}
		spelling = l.spell(v.Language, item, spelling)
		// A project file is read with no schemas, so there a Pulumi resource has no address.
		if !slices.Equal(l.spelledBy(v.Language, spelling), item) || v.Language == model.HCLSource && l.scope.Project.Address(item).Prefix == "" {
			m.Handle = l.scope.Handle(item).Key
		}
		return m, spelling
	})
}

// scanned finds the mentions in source text. A mention for which the project file stored a handle is bound to that item.
func (l *linker) scanned(v *model.Value) *model.Value {
	mentions := Scan(v.Language, v.Text)
	if len(mentions)+len(v.Mentions) == 0 {
		return v
	}
	for _, stated := range v.Mentions {
		i, found := slices.BinarySearchFunc(mentions, stated.Start, func(m model.Mention, start int) int { return m.Start - start })
		if !found {
			continue
		}
		mentions[i].Item = model.Deleted
		if item := l.scope.Named(stated.Handle); item != nil && stated.Item != model.Deleted {
			mentions[i].Item = *l.scope.Project.ID(item)
		}
	}
	return &model.Value{Kind: model.Source, Language: v.Language, Text: v.Text, Mentions: mentions}
}

// spelledBy returns the item that source text means by a spelling, or nil.
func (l *linker) spelledBy(language, spelling string) model.Path {
	path, err := model.ParsePath(spelling)
	if err != nil || len(path) == 0 {
		return nil
	}
	if language == model.YAMLSource {
		if l.isKept(language, path[0].Key) {
			return nil
		}
		return l.scope.Named(path[0].Key)
	}
	if address, steps := path.Address(); steps > 0 && !l.isKept(language, spelling) {
		return l.scope.At(address)
	}
	return nil
}

func (l *linker) isKept(language, name string) bool {
	if l.kept == nil {
		l.kept = map[string]map[string]bool{}
	}
	if l.kept[language] == nil {
		l.kept[language] = map[string]bool{}
		for _, kept := range KeptNames(l.scope.Project.Kept, language) {
			l.kept[language][kept] = true
		}
	}
	return l.kept[language][name]
}

var plainName = lazy.Regexp(`^[\pL\pN_][\pL\pN_-]*$`)

// spell returns how source text should name an item now. It keeps the old spelling, before, when the new one would break the syntax.
func (l *linker) spell(language string, item model.Path, before string) string {
	if language == model.YAMLSource {
		name, _ := l.scope.Project.Item(item)
		// Any other name could end the quotes around it, or the reference itself.
		if plainName().MatchString(*name) {
			return *name
		}
		return before
	}
	address := l.scope.Project.Address(item)
	for _, spelling := range []string{address.String(), WithLabel(before, address.Label)} {
		if spelling == before || slices.Equal(scanHCL(spelling), []model.Mention{{End: len(spelling)}}) {
			return spelling
		}
	}
	return before
}

// WithLabel returns a spelled address with another label.
func WithLabel(address, label string) string {
	return address[:strings.LastIndexByte(address, '.')+1] + label
}

// Retried binds the mentions of deleted items to the items that have those names now. It returns nil when that changes nothing.
func Retried(scope *model.Scope, source *model.Value) *model.Value {
	l := &linker{scope: scope}
	retried := source.Respelled(func(m model.Mention, spelling string) (model.Mention, string) {
		if m.Item != model.Deleted {
			return m, spelling
		}
		if item := l.spelledBy(source.Language, spelling); item != nil {
			m.Item = *scope.Project.ID(item)
		} else if name := strings.Trim(spelling, `["]`); l.isKept(source.Language, name) {
			m.Item = 0
		}
		return m, spelling
	})
	if retried == source {
		return nil
	}
	return retried
}

// Unspellable lists the IDs of the items whose names the project's YAML source text cannot hold.
func Unspellable(scope *model.Scope) (ids []model.ItemID) {
	for _, holder := range append(scope.Project.Items(model.Sections...), nil) {
		scope.Project.Contents(holder).Walk(func(v *model.Value) {
			for _, m := range v.Mentions {
				item := scope.WithID(m.Item)
				if item == nil || v.Language != model.YAMLSource {
					continue
				}
				name, _ := scope.Project.Item(item)
				if spelled, _ := model.ParsePath(v.Spelling(m)); spelled.Last().Key != *name || *name == "pulumi" {
					ids = append(ids, m.Item)
				}
			}
		})
	}
	return ids
}
