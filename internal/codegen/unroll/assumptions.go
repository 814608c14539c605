package unroll

import (
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/model"
)

// reportFixed warns at each expression that fixed something, and returns the names of all that was fixed.
func (u *unroller) reportFixed() map[string]bool {
	all, byPath := map[string]bool{}, map[string]*assumptions{}
	var order []*assumptions
	walkAssumptions(u.written, func(at *assumptions) {
		key := at.module.location() + at.path.String()
		if byPath[key] == nil {
			byPath[key] = &assumptions{module: at.module, path: at.path, summary: at.summary}
			order = append(order, byPath[key])
		}
		byPath[key].fix(at.fixed...)
	})
	for _, at := range order {
		words := at.summary
		if len(at.fixed) > 0 {
			if words == "" {
				words = "Pulumi YAML cannot work this out, so its value is written out."
			}
			words += " That fixes " + english.Series(at.fixed, "and") + ": generate the code again after a change."
		}
		if words != "" {
			at.module.report(model.Warningf(at.path, "%s", words))
		}
		for _, name := range at.fixed {
			all[name] = true
		}
	}
	return all
}

// assumptions records what was taken for granted to work out the expression at one path.
type assumptions struct {
	module *module
	path   model.Path
	// summary is the warning for a loop that was written out, or "".
	summary string
	// fixed names the variables, attributes and files whose present values were used.
	fixed []string
	// uses holds the assumptions of the locals and other values that the expression reads.
	uses []*assumptions
}

func (p *assumptions) fix(names ...string) { p.fixed = union(p.fixed, names) }

func union(a, b []string) []string {
	for _, name := range b {
		if !slices.Contains(a, name) {
			a = append(slices.Clip(a), name)
		}
	}
	return a
}

func (p *assumptions) use(other *assumptions) {
	if !slices.Contains(p.uses, other) {
		p.uses = append(p.uses, other)
	}
}

// walkAssumptions visits each of all, and each that those use, once.
func walkAssumptions(all []*assumptions, visit func(*assumptions)) {
	seen := map[*assumptions]bool{}
	for waiting := slices.Clone(all); len(waiting) > 0; waiting = waiting[1:] {
		if at := waiting[0]; !seen[at] {
			seen[at], waiting = true, append(waiting, at.uses...)
			visit(at)
		}
	}
}

// filePrefix starts the name of a file among what is fixed.
const filePrefix = "the file "

// hasFixed reports whether the expression, or one that it reads, fixed anything, and whether that includes a file.
func (p *assumptions) hasFixed() (anything, file bool) {
	walkAssumptions([]*assumptions{p}, func(at *assumptions) {
		anything = anything || len(at.fixed) > 0
		file = file || slices.ContainsFunc(at.fixed, func(name string) bool { return strings.HasPrefix(name, filePrefix) })
	})
	return anything, file
}
