package harvest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

var (
	// setItem is how the plugin framework names an item of a set: by all of its content.
	setItem      = regexp.MustCompile(`(?s)\[Value\(.*?\)\]`)
	position     = regexp.MustCompile(`\[[^\[\]]*\]|\.\d+\b`)
	dottedPath   = regexp.MustCompile(`\w+(?:\[0\])?(?:\.\w+(?:\[0\])?)+`)
	word         = regexp.MustCompile(`\w+`)
	nonsenseMark = regexp.MustCompile(`zq(\d+)x|\b1900(\d{6})\b`)
)

// read sorts the probe's errors into relations among fields and complaints about values.
func (p *probe) read() {
	p.complaints = map[*field][]string{}
	slices.SortStableFunc(p.diagnostics, func(a, b tfjson.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail))
	})
	for _, d := range p.diagnostics {
		located := p.located(d.Range)
		if p.readRelations(setItem.ReplaceAllString(d.Detail, ""), located) {
			continue
		}
		message := setItem.ReplaceAllString(strings.TrimSuffix(d.Summary+": "+d.Detail, ": "), "")
		for _, f := range p.blame(message, located) {
			if !slices.Contains(p.complaints[f], message) {
				p.complaints[f] = append(p.complaints[f], message)
			}
		}
	}
	p.diagnostics = nil
}

// located returns the argument whose value the range covers. Other ranges only say that the place is unknown.
func (p *probe) located(at *tfjson.Range) *field {
	if at.Start.Line < 1 || at.Start.Line > len(p.lines) {
		return nil
	}
	if f := p.lines[at.Start.Line-1]; f != nil && f.kind != objectKind && at.Start.Column > len(f.name) && at.End.Byte > at.Start.Byte {
		return f
	}
	return nil
}

// maxLocatedDepth is how deep an error's place can be trusted. Further down, the plugin SDK's paths
// share memory, and an error lands on whichever neighbour was checked last.
const maxLocatedDepth = 3

// blame returns the fields that a message is about. When in doubt it returns none, which can only make rules more lenient.
func (p *probe) blame(message string, located *field) []*field {
	if located != nil && located.depth() <= maxLocatedDepth {
		return []*field{located}
	}
	if mark := nonsenseMark.FindStringSubmatch(message); mark != nil {
		if id, err := strconv.Atoi(mark[1] + mark[2]); err == nil && id < len(p.fields) && p.present[p.fields[id]] {
			return p.fields[id : id+1]
		}
	}
	for _, path := range dottedPath.FindAllString(message, -1) {
		if f := p.resolve(path); p.present[f] {
			return []*field{f}
		}
	}
	words := word.FindAllString(message, -1)
	var named, quoted []*field
	for _, f := range p.fields {
		if !p.present[f] || f.kind != objectKind && !f.isObscured() || !slices.Contains(words, f.name) {
			continue
		}
		if f.kind == objectKind {
			if f.parent == p.root && strings.Contains(message, "Attribute "+f.name+" list ") {
				return []*field{f}
			}
			continue
		}
		named = append(named, f)
		if text := p.valueOf(f).String(); strings.HasSuffix(message, "got "+text) {
			quoted = append(quoted, f)
		}
	}
	if len(named) == 1 && !strings.Contains(message, "got ") {
		return named
	}
	// Namesakes with the same value are taken to fail alike, but every text field is tried empty.
	if len(quoted) > 1 && p.valueOf(quoted[0]).text == "" {
		return nil
	}
	return quoted
}

// resolve finds a field by a path such as `rule.0.action` or `rule[0].action.<.name`, where `<` goes up.
func (s *survey) resolve(path string) *field {
	f := s.root
	for name := range strings.SplitSeq(position.ReplaceAllString(path, ""), ".") {
		if name == "<" {
			f = f.parent
		} else {
			f = f.child(name)
		}
		if f == nil {
			return nil
		}
	}
	return f
}
