package model

import (
	"regexp"
	"slices"
	"strings"
)

// RenameReferences makes every reference to one name a reference to another, in kept source too.
// It replaces the project's values, and leaves the old ones as they were.
func (p *Project) RenameReferences(from, to string) {
	// A run of dollars is taken whole, because only an odd one starts a reference.
	inSource := regexp.MustCompile(`\$+\{` + regexp.QuoteMeta(Path{}.Key(from).String()) + `[.\[}]`)
	r := renamer{from: from, to: to, inSource: inSource}
	scope := NewScope(p, Schemas{})
	item := scope.Named(to)
	if item == nil {
		item = scope.Named(from)
	}
	if item != nil && (item[0].Key != ResourcesKey || p.Resources[item[1].Index].LogicalName == "") {
		prefix := p.addressPrefix(item)
		r.relabel = scope.relabeller(p.addressFor(prefix, from), p.addressFor(prefix, to).Label)
	}
	p.rewrite(r)
}

// SetLogicalName changes what the state calls a resource. Kept HCL, which uses that name, follows.
func (p *Project) SetLogicalName(item Path, name string) {
	scope, resource := NewScope(p, Schemas{}), &p.Resources[item[1].Index]
	from := scope.Address(item)
	resource.LogicalName = name
	p.rewrite(renamer{relabel: scope.relabeller(from, scope.Address(item).Label)})
}

// relabeller takes a Pulumi type to be any Terraform type under which nothing else has the label.
func (s *Scope) relabeller(from Address, to string) func(Address) string {
	return func(address Address) string {
		isPulumis := from.Prefix == "" && address.Label == from.Label && strings.Contains(address.Prefix, "_")
		if address == from || isPulumis && s.At(address) == nil && !s.Project.isFixed(address) {
			return to
		}
		return address.Label
	}
}

func (p *Project) rewrite(r renamer) {
	for _, item := range p.Items(Sections...) {
		for _, path := range Values(item) {
			_, value := p.Item(path)
			*value = r.value(*value)
		}
	}
	for _, holder := range append(p.Items(Sections...), nil) {
		kept := p.KeptBy(holder)
		*kept = r.value(NewMap(*kept...)).Entries
	}
}

// renamer leaves references and YAML alone without inSource, and HCL without relabel.
type renamer struct {
	from, to string
	inSource *regexp.Regexp
	relabel  func(Address) string
}

func (r renamer) value(v *Value) *Value {
	switch {
	case v.Is(Source) && v.Language == HCLSource && r.relabel != nil:
		return &Value{Kind: Source, Language: v.Language, Text: Readdress(v.Text, r.relabel)}
	case r.inSource == nil:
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
