package secrets

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

// search follows every secret place back to the text that is written for it.
type search struct {
	*Finder
	scope  *model.Scope
	trials []trial
	// named are what references lead to. namedItems holds those of items by the text of their paths.
	named      []*namedValue
	namedItems map[string]*namedValue
	items      map[model.ItemID]*namedValue
	resources  map[model.ItemID]*model.Resource
	declared   map[string]*namedValue
	owners     map[*declaration]*namedValue
	documents  []*document
	parsed     map[*model.Value]*document

	queue  []visit
	seen   map[visitKey]bool
	visits map[*node]int
	// each holds the collections of the resource that is being walked.
	each  *node
	found map[*node]traits
	// isAllSecret holds those that were found for their place, and not just for a password inside them.
	isAllSecret  map[*node]bool
	repositories []*model.Value
	// finds counts how often a literal was met in a secret place.
	finds       int
	hasNewTrees bool
	// secretReads remembers the answers of readsSecret.
	secretReads map[*node]bool
}

// namedValue is a local or a variable.
type namedValue struct {
	name                 string
	isSecret, isVariable bool
	// values are a local's value, or a variable's default and the value that it is given.
	values []*node
	// rows are the deployment's input values for a variable.
	rows []*node
	// isUsedAsSecret is set when some of it ends up in a secret place.
	isUsedAsSecret bool
	// secretParts lead from it to each part that is all of the value of a place named like a secret.
	secretParts []model.Path
}

type visit struct {
	*node
	destination
	each *node
}

type visitKey struct {
	*node
	traits
	firstType *model.Type
	via       string
	each      *node
}

// Locals that each use the one before in two ways would double the work at every step. Past these
// bounds all of a value counts as secret.
const (
	maxVisits = 256
	maxVia    = 32
)

// later queues the visit of a node that several others may lead to, such as a local's value.
// It is visited once for each different destination.
func (s *search) later(n *node, p destination, each *node) {
	if s.visits[n] > maxVisits || len(p.via) > maxVia {
		p = destination{traits: traits{level: whole, isDoubtful: true}}
	}
	key := visitKey{node: n, traits: p.traits, via: p.via.String(), each: each}
	if len(p.types) > 0 {
		key.firstType = p.types[0]
	}
	// Where all text counts as secret, one visit serves every field that reads the same local.
	isAllSecret := p.level == whole && len(p.types) <= 1 && p.takesText() || len(p.types) == 0 && p.level != plain
	if isAllSecret {
		key.name, key.schema, key.firstType = "", nil, nil
	}
	if !s.seen[key] {
		s.seen[key], s.queue = true, append(s.queue, visit{n, p, each})
		s.visits[n]++
	}
}

func (s *search) finish() {
	for i := 0; i < len(s.queue); i++ {
		next := s.queue[i]
		s.each = next.each
		s.walk(next.node, next.destination)
	}
	s.queue, s.each = nil, nil
}

func (s *search) walk(n *node, p destination) {
	switch n.kind {
	case literal:
		s.literal(n, p)
	case list:
		s.list(n, p)
	case object:
		s.objectUnlessHarmless(n, p)
	case either:
		s.walkAll(n, p)
	case computed:
		s.computed(n, p)
	case unrelated:
		s.walkAll(n, destination{})
	case marked:
		s.walkAll(n, secretPlace(p.name))
	case source:
		s.walk(s.read(n.written, asValue).root, p)
	case selection:
		if s.leadsToSecret(p) {
			p.via = n.steps.Join(p.via)
			s.later(n.children[0], p, s.each)
		} else {
			s.later(n.children[0], destination{}, s.each)
		}
	case reference:
		if s.leadsToSecret(p) {
			p.via = n.steps.Join(p.via)
			s.follow(n, p)
		}
	}
}

// read parses source text, and notes it for rewriting.
func (s *search) read(text *model.Value, as reading) *document {
	if s.parsed[text] == nil {
		s.parsed[text] = s.document(text, as)
		s.documents = append(s.documents, s.parsed[text])
	}
	return s.parsed[text]
}

func (s *search) walkAll(n *node, p destination) {
	for _, child := range n.children {
		s.walk(child, p)
	}
}

func (s *search) leadsToSecret(p destination) bool {
	return p.level != plain || s.hasSecretInside(p) || p.types == nil && isHolder(p.name)
}

func (s *search) computed(n *node, p destination) {
	// Nothing says which of its parts the rest of the way leads to.
	p.isDoubtful = p.isDoubtful || len(p.via) > 0
	p.isExact = p.isExact && len(p.via) == 0 && len(n.children) == 1
	p.via = nil
	if p.level == named {
		if n.isTemplate() && cloudID().MatchString(n.children[0].text) {
			p = destination{}
		} else {
			p.level = whole
		}
	}
	if p.level != plain && n.isTemplate() && s.onlyFramesSecret(n.children) {
		p.isDoubtful = true
	}
	s.walkAll(n, p)
}

var (
	// vaultPointer is how an App Service setting says where its secret is, or the start of that before a reference.
	vaultPointer = lazy.Regexp(`^@Microsoft\.KeyVault\((SecretUri|VaultName)=[\w:/.;=-]*\)?$`)
	// cloudID starts the name that a cloud has for a key or a secret. Inputs such as encryption_key often take that.
	cloudID = lazy.Regexp(`^(arn:(aws|$)|alias/|projects/|/subscriptions/|https://[\w-]+\.vault\.azure\.net/)`)
	// jsonPath is the way to a value that a state machine gets when it runs.
	jsonPath = lazy.Regexp(`^\$\$?\.[A-Za-z]+(\.[A-Za-z]+)*$`)
)

func (s *search) literal(n *node, p destination) {
	switch {
	case p.level == plain && holdsPassword(n.text):
		p.isDoubtful = false
		s.note(n, p.traits)
		return
	case isHarmless(n, p):
		return
	case p.level == plain && (p.takesText() || !s.hasSecretInside(p)):
		return
	case p.level == plain || len(p.via) > 0:
		p.isDoubtful = true // the text is written where an object with a secret belongs
	}
	s.note(n, p.traits)
	s.isAllSecret[n] = true
}

// note records a secret. Of two reasons for one, that which gives a warning wins.
func (s *search) note(n *node, why traits) {
	s.finds++
	if before, isFound := s.found[n]; !isFound || before.isDoubtful && !why.isDoubtful {
		s.found[n] = why
	}
}

// isHarmless reports whether a literal gives nothing away, even in a secret place.
func isHarmless(n *node, p destination) bool {
	if n.text == "" || n.isPart && isSeparator(n.text) || n.scalar == model.Bool && !p.isDeclared {
		return true
	} else if p.isChoice(n) || vaultPointer().MatchString(n.text) {
		return true
	}
	// A name is weaker evidence than a mark, so the text's own form can outweigh it.
	return p.level == named && (n.text == "true" || n.text == "false" || cloudID().MatchString(n.text) || jsonPath().MatchString(n.text))
}

// passwordsOnly returns where a script has its passwords, or nil when all of the text is secret.
func (s *search) passwordsOnly(n *node) []span {
	if s.isAllSecret[n] || !isScript(n.text) {
		return nil
	}
	return passwordsIn(n.text)
}

func (s *search) list(n *node, p destination) {
	if len(p.via) == 0 || !p.via[0].IsIndex {
		s.walkAll(n, p) // a block is an object to one schema, and a list of one to another
		return
	}
	step := p.via[0]
	p.via = p.via[1:]
	for i, child := range n.children {
		if step == anyItem || step == anyMember || step.Index == i || child.hasAnyKey {
			s.walk(child, p)
		}
	}
}

func (s *search) object(n *node, p destination) {
	if len(p.via) == 0 {
		for _, child := range n.children {
			inner := s.field(p, n, child.key)
			if child.key == model.ValueKey {
				byName := levelOfRow(n)
				inner.level, inner.isExact = max(inner.level, byName), inner.isExact || byName != plain
			}
			s.walk(child, inner)
		}
		return
	}
	step := p.via[0]
	p.via = p.via[1:]
	// One schema's list of one block is another's object, so `a[0].b` may mean this object's b.
	standsForList := step.IsIndex && len(p.via) > 0 && !p.via[0].IsIndex &&
		slices.ContainsFunc(n.children, func(child *node) bool { return sameName(p.via[0].Key, child.key) })
	if standsForList {
		s.later(n, p, s.each)
	}
	for _, child := range n.children {
		if standsForList && child.isLiteral() {
			continue
		}
		if mayLeadTo(step, child) {
			s.walk(child, p)
		}
	}
}

// mayLeadTo reports whether a step into an object can pick that field.
func mayLeadTo(step model.Step, field *node) bool {
	switch {
	case step == anyItem, field.hasAnyKey:
		return true
	case step.IsIndex:
		return strconv.Itoa(step.Index) == field.key
	}
	return sameName(step.Key, field.key)
}

// eachSteps lead from a collection to what the two references to its current item read.
var eachSteps = map[string]model.Step{"value": anyItem, "key": anyMember}

func (s *search) follow(n *node, p destination) {
	if t := s.namedBy(n); t != nil {
		s.reach(t, p)
		return
	} else if resource := s.resources[n.item]; resource != nil {
		s.throughResource(resource, p)
		return
	}
	iterator, part, _ := strings.Cut(n.text, ".")
	step, isEach := eachSteps[part]
	if !isEach || s.each == nil {
		return
	}
	p.via = model.Path{step}.Join(p.via)
	for _, collection := range s.each.children {
		if collection.key == iterator {
			s.later(collection, p, s.each)
		}
	}
}

// throughResource follows an attribute back to the input that it repeats. It does so only for the very secret,
// since a secret is often put together from attributes that are none, such as a database's name and port.
func (s *search) throughResource(resource *model.Resource, p destination) {
	if !p.isExact || len(p.via) == 0 || p.via[0].IsIndex || isPointerName(p.via) {
		return
	}
	input := p.via[0].Key
	if input == "output" && resource.Inputs.Field(input) == nil {
		input = "input" // as in Terraform's own resource for holding a value
	}
	if p.via = p.via[1:]; resource.Inputs.Field(input) != nil {
		s.later(s.tree(resource.Inputs.Field(input)), p, nil)
	}
}

func (s *search) namedBy(n *node) *namedValue {
	if n.item != 0 {
		return s.items[n.item]
	}
	return s.declared[n.text]
}

func (s *search) reach(t *namedValue, p destination) {
	t.isUsedAsSecret = t.isUsedAsSecret || p.level != plain || s.hasSecretInside(p)
	if p.isExact && !p.isDoubtful {
		t.secretParts = append(t.secretParts, p.via)
	}
	for _, value := range t.values {
		s.later(value, p, nil)
	}
	p.isDoubtful = p.isDoubtful || t.isSecret // the deployment's own check warns of those
	for _, row := range t.rows {
		s.later(row, p, nil)
	}
}

// holdsFound reports whether a secret is written inside the node.
func (s *search) holdsFound(n *node) (holds bool) {
	if len(s.found) == 0 {
		return false
	}
	n.each(map[*node]bool{}, func(inner *node) {
		_, isFound := s.found[inner]
		holds = holds || isFound || inner.kind == source && s.holdsFound(s.read(inner.written, asValue).root)
	})
	return holds
}

func (s *search) hasWrittenValue(t *namedValue) bool {
	return t != nil && s.holdsFound(newNode(either, t.values...))
}
