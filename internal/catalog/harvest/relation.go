package harvest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

type relationKind int

const (
	atMostOne relationKind = iota
	atLeastOne
	requires // the first field needs the second
)

// relation is a claim about which fields may be set together.
type relation struct {
	kind   relationKind
	fields []*field
	// stated is false for a guess, which is dropped unless it is confirmed.
	stated, tested, confirmed bool
}

func (r relation) equals(other relation) bool {
	return r.kind == other.kind && slices.Equal(r.fields, other.fields)
}

// rivalry is a set of fields that are joined by conflicts, directly or not.
type rivalry struct{ fields []*field }

type wording int

const (
	conflict wording = iota
	tooMany          // of a group that may well need one
	tooFew
	firstNeedsRest
	secondNeedsFirst
	together
)

// relationPhrases have groups of comma-separated paths. The plugin SDK's start with the field, which it then skips.
var relationPhrases = []struct {
	wording
	*regexp.Regexp
}{
	{conflict, regexp.MustCompile(`^"(\S+)": conflicts with (\S+)$`)},
	{tooMany, regexp.MustCompile("^\"(\\S+)\": only one of `(.*?)` can be specified")},
	{tooFew, regexp.MustCompile("^\"(\\S+)\": one of `(.*)` must be specified")},
	{firstNeedsRest, regexp.MustCompile("^\"(\\S+)\": all of `(.*)` must be specified")},
	{conflict, regexp.MustCompile(`^Attribute "(.+)" cannot be specified when "(.+)" is specified\.?$`)},
	{conflict, regexp.MustCompile(`^These attributes cannot be configured together: \[(.*)\]$`)},
	{tooMany, regexp.MustCompile(`^\d+ attributes specified when (?:one \(and only one\)|at most one|only one) of \[(.*)\]`)},
	{tooFew, regexp.MustCompile(`^No attribute specified when one \(and only one\) of \[(.*)\] is required`)},
	{tooFew, regexp.MustCompile(`^At least one (?:attribute out of|of these attributes must be configured:) \[(.*)\]`)},
	{tooFew, regexp.MustCompile(`^Block (\S+) must have a configuration value`)},
	{tooFew, regexp.MustCompile(`^The argument "(\S+\.\S+)" is required, but no definition`)}, // a member of an object type
	{tooMany, exactlyOne},
	{secondNeedsFirst, regexp.MustCompile(`^Attribute "(.+)" must be specified when "(.+)" is specified\.?$`)},
	{together, regexp.MustCompile(`^These attributes must be configured together: \[(.*)\]$`)},
}

// exactlyOne is said of too many and too few alike.
var exactlyOne = regexp.MustCompile(`^Exactly one of these attributes must be configured: \[(.*)\]$`)

// readRelations records what an error's detail says about the presence of fields, if it is about that.
func (p *probe) readRelations(detail string, located *field) bool {
	for _, phrase := range relationPhrases {
		match := phrase.FindStringSubmatch(detail)
		if match == nil {
			continue
		}
		fields, complete := p.resolveAll(strings.Split(strings.Join(match[1:], ","), ","))
		if skipped := p.resolve(match[1]); detail[0] == '"' && skipped != nil {
			p.skipped = append(p.skipped, skipped)
		}
		switch said := phrase.wording; {
		case len(fields) == 0 || !complete && said != tooMany && said != conflict:
		case phrase.Regexp == exactlyOne && !slices.ContainsFunc(fields, func(f *field) bool { return p.present[f] }):
			p.state(atLeastOne, fields...)
		case said == tooMany && located != nil && !slices.Contains(fields, located) && detail[0] != '"' && phrase.Regexp != exactlyOne:
			p.interpret(said, append(fields, located)) // the framework may leave out the field that has the validator
		default:
			p.interpret(said, fields)
		}
		return true
	}
	return false
}

func (p *probe) interpret(said wording, fields []*field) {
	switch said {
	case conflict:
		p.state(atMostOne, fields...)
	case tooMany:
		p.state(atMostOne, fields...)
		p.learn(newRelation(atLeastOne, fields))
	case tooFew:
		p.state(atLeastOne, fields...)
	case secondNeedsFirst:
		p.state(requires, fields[len(fields)-1], fields[0])
	case firstNeedsRest, together:
		for i, f := range fields {
			for _, needed := range fields {
				if i == 0 || said == together {
					p.state(requires, f, needed)
				}
			}
		}
	}
}

// resolveAll returns the distinct fields in order, with the one that a relative path starts from.
func (s *survey) resolveAll(paths []string) (fields []*field, complete bool) {
	complete = true
	for _, path := range paths {
		start, _, _ := strings.Cut(path, ".<")
		for _, f := range []*field{s.resolve(start), s.resolve(path)} {
			if complete = complete && f != nil; f != nil && !slices.Contains(fields, f) {
				fields = append(fields, f)
			}
		}
	}
	return fields, complete
}

func newRelation(kind relationKind, fields []*field) relation {
	if kind != requires {
		fields = slices.SortedFunc(slices.Values(fields), func(a, b *field) int { return cmp.Compare(a.id, b.id) })
	}
	return relation{kind: kind, fields: fields}
}

func (p *probe) state(kind relationKind, fields ...*field) {
	if kind == atMostOne && len(fields) < 2 || kind == requires && (fields[1].holds(fields[0]) || fields[1].required && fields[1].parent.holds(fields[0])) {
		return
	}
	r := newRelation(kind, fields)
	r.stated = true
	p.relations = append(p.relations, r)
	p.learn(r)
}

func (s *survey) learn(r relation) {
	if known := s.find(r); known != nil {
		known.stated = known.stated || r.stated
		return
	}
	s.relations = append(s.relations, &r)
	switch r.kind {
	case requires:
		r.fields[0].needs = append(r.fields[0].needs, r.fields[1])
	case atMostOne:
		joined := &rivalry{}
		for _, f := range r.fields {
			members := []*field{f}
			if f.rivals == joined {
				continue
			} else if f.rivals != nil {
				members = f.rivals.fields
			}
			for _, member := range members {
				member.rivals, joined.fields = joined, append(joined.fields, member)
			}
		}
	}
}

func (s *survey) find(r relation) *relation {
	if i := slices.IndexFunc(s.relations, func(known *relation) bool { return known.equals(r) }); i >= 0 {
		return s.relations[i]
	}
	return nil
}
