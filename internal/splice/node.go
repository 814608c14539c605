// Package splice makes an edit in a person's own file, and changes no other bytes.
//
// It works on three trees of the same kind: before and after are the generated code without and with the edit, and own is
// the person's text. Only where before and after differ is own changed, so the person's layout and comments survive.
//
// A subpackage for each language reads and writes its syntax.
package splice

import (
	"slices"
	"strings"
)

// Kind says what a Node holds.
type Kind uint8

// The kinds of node.
const (
	Leaf Kind = iota
	List
	Map
)

// Node is a value, with the entry or the item that it is written in.
type Node struct {
	Kind Kind
	Key  string
	// Meaning is what Same compares. For a leaf it is the value.
	// For a list or a map it is what surrounds the children, such as a function's name.
	Meaning  string
	Children []*Node
	// Parent holds the entry in its file.
	Parent *Node
	// Hidden holds the other places that write this entry and have no effect, such as the one that an override file replaces.
	Hidden []*Node
	// IsShared marks a map in which the person's text can have entries that generated code lacks.
	// It is therefore emptied, and never removed.
	IsShared bool

	// File is nil for a node that is written nowhere.
	File *File
	// The entry starts at From, and its key ends at KeyEnd. The value lies between Start and End, and its children between Open and Close.
	From, KeyEnd, Start, End, Open, Close int
	// Syntax is for the language's own use.
	Syntax any
}

// Child returns the entry with that key, or nil. The receiver may be nil.
func (n *Node) Child(key string) *Node {
	for i := 0; n != nil && i < len(n.Children); i++ {
		if n.Children[i].Key == key {
			return n.Children[i]
		}
	}
	return nil
}

// fewEntries is how many are sooner searched one by one than indexed.
const fewEntries = 16

// index finds the entries of a map that does not change meanwhile. Asking for each in turn takes linear time.
type index struct {
	node  *Node
	byKey map[string]*Node
}

// indexOf takes a node that may be nil.
func indexOf(n *Node) index {
	if n == nil || len(n.Children) <= fewEntries {
		return index{node: n}
	}
	byKey := make(map[string]*Node, len(n.Children))
	for _, child := range slices.Backward(n.Children) {
		byKey[child.Key] = child
	}
	return index{n, byKey}
}

func (x index) child(key string) *Node {
	if x.byKey == nil {
		return x.node.Child(key)
	}
	return x.byKey[key]
}

// Add appends a child that is written in n.
func (n *Node) Add(child *Node) {
	child.Parent, n.Children = n, append(n.Children, child)
}

// Walk visits n and all inside it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// Override adds an entry to a map that is written in several places. It hides an earlier one with its key.
func (n *Node) Override(child *Node) {
	i := slices.IndexFunc(n.Children, func(earlier *Node) bool { return earlier.Key == child.Key })
	if i < 0 {
		n.Children = append(n.Children, child)
		return
	}
	child.Hidden = append(child.Hidden, n.Children[i])
	n.Children[i] = child
}

// Same reports whether two values are equal, with their entries in one order.
func Same(a, b *Node) bool {
	return a.Kind == b.Kind && a.Meaning == b.Meaning &&
		slices.EqualFunc(a.Children, b.Children, func(x, y *Node) bool { return x.Key == y.Key && Same(x, y) })
}

// Match returns the entry of own that corresponds to a key of generated code, or nil.
// Pulumi reads some keys in any case, so another casing matches too, unless before has that as a key of its own.
func Match(own, before *Node, key string) *Node {
	return index{node: own}.match(index{node: before}, key)
}

func (x index) match(before index, key string) *Node {
	if exact := x.child(key); exact != nil || x.node == nil {
		return exact
	}
	for _, child := range x.node.Children {
		if len(child.Key) == len(key) && strings.EqualFold(child.Key, key) && before.child(child.Key) == nil {
			return child
		}
	}
	return nil
}

func emptyLike(n *Node) *Node { return &Node{Kind: n.Kind, Key: n.Key, Meaning: n.Meaning} }
