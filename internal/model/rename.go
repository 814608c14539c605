package model

import (
	"regexp"
	"slices"
)

// RenameReferences makes every reference to one name a reference to another, in kept YAML too.
// It replaces the project's values, and leaves the old ones as they were.
func (p *Project) RenameReferences(from, to string) {
	// A run of dollars is taken whole, because only an odd one starts a reference.
	inSource := regexp.MustCompile(`\$+\{` + regexp.QuoteMeta(Path{}.Key(from).String()) + `[.\[}]`)
	r := renamer{from: from, to: to, inSource: inSource}
	for _, item := range p.Items(Sections...) {
		for _, path := range Values(item) {
			_, value := p.Item(path)
			*value = r.value(*value)
		}
	}
	for i := range p.Resources {
		p.Resources[i].Kept = r.value(NewMap(p.Resources[i].Kept...)).Entries
	}
	p.Kept = r.value(NewMap(p.Kept...)).Entries
}

type renamer struct {
	from, to string
	inSource *regexp.Regexp
}

func (r renamer) value(v *Value) *Value {
	switch {
	case v.Is(Reference) && v.Target[0].Key == r.from:
		return NewReference(Path{}.Key(r.to).Join(v.Target[1:]))
	case v.Is(Source) && v.Language == YAMLSource:
		return &Value{Kind: Source, Language: v.Language, Text: r.inSource.ReplaceAllStringFunc(v.Text, r.source)}
	}
	for i := range v.Len() {
		step := Step{Index: i, IsIndex: true}
		if renamed := r.value(v.Child(step)); renamed != v.Child(step) {
			v = v.With(Path{step}, renamed)
		}
	}
	return v
}

func (r renamer) source(match string) string {
	dollars := slices.Index([]byte(match), '{')
	if dollars%2 == 0 {
		return match
	}
	return match[:dollars+1] + Path{}.Key(r.to).String() + match[len(match)-1:]
}
