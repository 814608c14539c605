package secrets

import (
	"strings"

	"formwork/internal/model"
)

// kind says how the place of a node carries over to its children.
type kind uint8

const (
	literal   kind = iota // text, a number or a truth value that is written out
	list                  // the children are its items
	object                // the children are its fields or rows, each with a key
	either                // it is any of its children, or a merger of them
	computed              // it is made from all of its children, in a shape of its own
	unrelated             // the children only steer what it is, as a condition or a file's path does
	marked                // the children are declared secret
	selection             // it lies at steps inside its one child
	source                // it is source text, which is parsed when a search gets there
	reference             // it lies at steps inside an item, or inside a kept declaration
)

// node is a value, an HCL expression or a piece of YAML, reduced to where its text ends up.
type node struct {
	kind     kind
	key      string
	children []*node
	// hasAnyKey marks a child of an object whose key is worked out.
	hasAnyKey bool
	isBlock   bool
	// harmless is set for an object that holds only literals and outlasts the search.
	harmless *harmlessPlace

	// A reference has an item, or else the name of a declaration.
	item  model.ItemID
	text  string
	steps model.Path

	// written is the value that a literal is, or the source text that it stands in.
	written *model.Value
	scalar  model.Kind
	// label is the name that a literal stands under in source text.
	label string
	// isPart marks the text between the references of a template.
	isPart bool
	// span is where a literal stands in source text.
	span
}

type span struct{ start, end int }

var (
	anyItem = model.Step{Index: model.EveryIndex, IsIndex: true}
	// anyMember is the step to a loop's key. In a set the key is the item itself. A map's keys are never taken for secrets.
	anyMember = model.Step{Index: model.EveryIndex - 1, IsIndex: true}
)

func newNode(k kind, children ...*node) *node { return &node{kind: k, children: children} }

func selected(from *node, steps ...model.Step) *node {
	return &node{kind: selection, children: []*node{from}, steps: steps}
}

// keyed wraps a child, since nodes are shared.
func keyed(key string, child *node) *node {
	return &node{kind: either, key: key, children: []*node{child}}
}

func (n *node) isLiteral() bool {
	return n.kind == literal || n.kind == either && len(n.children) == 1 && n.children[0].isLiteral()
}

// isTemplate reports whether n is text with references in it, which starts with text.
func (n *node) isTemplate() bool {
	return len(n.children) > 1 && n.children[0].kind == literal && n.children[0].isPart
}

// each visits the nodes inside n that are not yet seen, as loops share them.
func (n *node) each(seen map[*node]bool, visit func(*node)) {
	if seen[n] {
		return
	}
	seen[n] = true
	visit(n)
	for _, child := range n.children {
		child.each(seen, visit)
	}
}

// maxSeparator is the most punctuation that only separates a template's references, as `://` does.
const maxSeparator = 3

func isSeparator(text string) bool {
	text = strings.Join(strings.Fields(text), "")
	return len(text) <= maxSeparator && !strings.ContainsFunc(text, isWordCharacter)
}

// fromValue returns the node of a value.
func fromValue(v *model.Value) *node { return fromValueBy(v, fromValue) }

// fromValueBy is fromValue, with the nodes of the values inside v made by inner.
func fromValueBy(v *model.Value, inner func(*model.Value) *node) *node {
	if v == nil {
		return newNode(unrelated)
	}
	n := &node{kind: unrelated, children: make([]*node, 0, v.Len())}
	for _, item := range v.Items {
		n.children = append(n.children, inner(item))
	}
	switch v.Kind {
	case model.Unset, model.Null:
	case model.Bool, model.Number, model.String:
		n.kind, n.text, n.scalar, n.written = literal, v.Text, v.Kind, v
	case model.List:
		n.kind = list
	case model.Map:
		n.kind = object
		isRepeated := v.IsRepeatedBlock()
		for _, entry := range v.Entries {
			child := inner(entry.Value)
			if isRepeated && model.IsBlockSetting(entry.Key) {
				child = newNode(unrelated, child)
			}
			child.key = entry.Key
			n.children = append(n.children, child)
		}
	case model.Reference:
		n.kind, n.item, n.text, n.steps = reference, v.Target[0].Item, v.Target[0].Key, v.Target[1:]
	case model.Template:
		for _, part := range n.children {
			part.isPart = true
		}
		return fromTemplate(n.children)
	case model.Call:
		return fromCall(v.Text, n.children)
	case model.Source:
		n.kind, n.written = source, v
	}
	return n
}

func fromCall(function string, arguments []*node) *node {
	switch function {
	case model.ToBase64, model.FromBase64, model.SHA1:
		// A blank here would still give a value, so a variable takes the text's place.
		arguments[0].isPart = true
	case model.Secret, model.SecretValue:
		return newNode(marked, arguments...)
	case model.Join, model.JoinWith, model.Split, model.Select:
		return newNode(computed, newNode(unrelated, arguments[0]), arguments[1])
	}
	if model.TakesFile(function) || function == model.ResourceName || function == model.ResourceToken {
		return newNode(unrelated, arguments...)
	}
	return newNode(computed, arguments...)
}
