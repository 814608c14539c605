package reference

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// Supporting is an object or an enum.
type Supporting struct {
	Anchor, Name string
	// Path says where it is first used, if its name alone does not.
	Path        string
	Description HTML
	Fields      Fields
	Members     []Member
}

// Member is one of an enum. Name is empty where code has only the value.
type Member struct {
	Name, Value string
	Description HTML
}

// reached is an object or an enum, as it was first met.
type reached struct {
	*model.Definition
	isInput      bool
	anchor, path string
	// page counts from 1.
	page int
}

// bytesPerPage is about how much HTML the supporting types of one page may have.
const bytesPerPage = 1_100_000

// findTypes lists the types that the fields name, and those that these name in turn. The nearest go on the first page.
func (w *writer) findTypes() {
	w.reachFields(&reached{Definition: &w.schema.Definition, isInput: true}, w.schema.Properties)
	w.reachFields(&reached{Definition: &w.schema.Definition}, w.ownOutputs())
	w.pages = 1
	for i, bytes := 0, 0; i < len(w.reached); i++ {
		next := w.reached[i]
		w.reachFields(next, next.Properties)
		if bytes > 0 && bytes+next.bytes() > bytesPerPage {
			w.pages, bytes = w.pages+1, 0
		}
		next.page, bytes = w.pages, bytes+next.bytes()
	}
}

func (w *writer) reachFields(owner *reached, properties []*model.Property) {
	for _, property := range inDeclaredOrder(properties) {
		if name := w.nameOf(owner.Definition, property, owner.isInput); name != "" {
			w.reach(property.Type, owner.isInput)
			if inner := w.byToken[property.Type.Innermost().Token]; inner != nil && inner.path == "" && inner.Token != w.schema.Token {
				inner.path = owner.pathOf(name)
			}
		}
	}
}

func (w *writer) reach(t *model.Type, isInput bool) {
	if t.Element != nil {
		w.reach(t.Element, isInput)
	}
	for _, member := range t.Members {
		w.reach(member, isInput)
	}
	if (t.Kind == model.ObjectType || t.Kind == model.EnumType) && w.byToken[t.Token] == nil {
		found := &reached{Definition: w.schema.Definitions[t.Token], isInput: isInput}
		found.anchor = w.freeAnchor("type." + cmp.Or(w.anchorNames[place{token: t.Token}], found.Name()))
		w.byToken[t.Token], w.reached = found, append(w.reached, found)
	}
}

func (r *reached) pathOf(field string) string { return strings.TrimPrefix(r.path+"."+field, ".") }

// bytes guesses how much HTML the type has. Each row repeats its anchor, in its own ID and in its links.
func (r *reached) bytes() int {
	const markup, anchorsInARow = 240, 4
	row := markup + anchorsInARow*len(r.anchor) + len(r.path)
	bytes := row*(1+len(r.Properties)) + markup*len(r.Values) + len(r.Description)
	for _, property := range r.Properties {
		bytes += len(property.Description)
	}
	for _, member := range r.Values {
		bytes += len(member.Description)
	}
	return bytes
}

// pageWith returns the page that has the anchor of a type or of one of its fields, or 0.
func (w *writer) pageWith(anchor string) int {
	for _, r := range w.reached {
		if anchor == r.anchor || strings.HasPrefix(anchor, r.anchor+".") {
			return r.page
		}
	}
	return 0
}

func (w *writer) linkTo(r *reached) string {
	if r.page == w.page {
		return "#" + r.anchor
	}
	return w.queryOf(r.page) + "#" + r.anchor
}

func (w *writer) queryOf(page int) string {
	if page == 1 {
		return "?target=" + w.target
	}
	return "?target=" + w.target + "&page=" + strconv.Itoa(page)
}

// pager returns a link to each page of types, with no URL for this one. It is empty where one page has them all.
func (w *writer) pager() (links []Link) {
	for page := 1; page <= w.pages && w.pages > 1; page++ {
		link := Link{Text: strconv.Itoa(page)}
		if page != w.page {
			link.URL = w.queryOf(page) + "#types"
		}
		links = append(links, link)
	}
	return links
}

// supportingTypes lists those of this page.
func (w *writer) supportingTypes() (listed []Supporting) {
	namesakes := map[string]int{}
	for _, r := range w.reached {
		if r.page == w.page {
			supporting := w.supporting(r)
			listed = append(listed, supporting)
			namesakes[supporting.Name]++
		}
	}
	for i := range listed {
		// Where types are spread over pages, each says where it is used.
		if namesakes[listed[i].Name] == 1 && w.pages == 1 {
			listed[i].Path = ""
		}
	}
	slices.SortStableFunc(listed, func(a, b Supporting) int { return cmp.Compare(a.Anchor, b.Anchor) })
	return listed
}

func (w *writer) supporting(r *reached) Supporting {
	supporting := Supporting{
		Anchor: r.anchor, Name: w.spelling.Named(w.schema, r.Definition, r.isInput), Path: r.path,
		Description: w.markdown(r.Description), Fields: w.fields(r, r.Properties),
	}
	for i := range r.Values {
		member := &r.Values[i]
		listed := Member{Value: literal(member.Value), Description: w.markdown(member.Description)}
		if w.spelling.Member != nil {
			listed.Name = w.spelling.Member(r.Definition, member)
		}
		supporting.Members = append(supporting.Members, listed)
	}
	return supporting
}
