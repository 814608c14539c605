package program

import (
	"fmt"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// Expr is a lowered value: a pointer to one of the structs in this file. The lint holds that each
// switch on an Expr names them all.
//
//sumtype:decl
type Expr interface {
	Info() *Node
	isExpr()
}

func (*Null) isExpr()      {}
func (*Bool) isExpr()      {}
func (*Number) isExpr()    {}
func (*String) isExpr()    {}
func (*Enum) isExpr()      {}
func (*List) isExpr()      {}
func (*Map) isExpr()       {}
func (*Object) isExpr()    {}
func (*Reference) isExpr() {}
func (*Template) isExpr()  {}
func (*Call) isExpr()      {}
func (*JSON) isExpr()      {}
func (*FileText) isExpr()  {}
func (*Secret) isExpr()    {}
func (*Join) isExpr()      {}
func (*Local) isExpr()     {}
func (*Source) isExpr()    {}
func (*Computed) isExpr()  {}
func (*Repeated) isExpr()  {}
func (*When) isExpr()      {}
func (*Awaited) isExpr()   {}

// Part is an Expr that can stand inside a Template.
//
//sumtype:decl
type Part interface {
	Expr
	isPart()
}

func (*String) isPart()    {}
func (*Reference) isPart() {}
func (*Local) isPart()     {}

// Unexpected is what to panic with for a node that lowering never puts in that place. Printing
// anything for it would give code that means something else.
func Unexpected(e Expr) error {
	return fmt.Errorf("unexpected %T at %s", e, e.Info().Path)
}

// Node is what every expression knows about itself.
type Node struct {
	Path model.Path
	// Slot is the type that the place declares. It may be a union, Any or JSON.
	Slot *model.Type
	// Type is the member of Slot that the value has, and is never a union. In an untyped slot, and
	// for a value of the wrong type, it is the value's own: a primitive, list<any> or map<any>.
	// For a Reference it is the type that the place takes the value as, which may be Any.
	Type *model.Type
}

// Info implements Expr.
func (n *Node) Info() *Node { return n }

// Null is an explicit null. Its Type is the first alternative of its Slot.
type Null struct{ Node }

// Bool is true or false.
type Bool struct {
	Node
	Value bool
}

// Number is a number in JSON's notation. An integer's Text is digits with an optional minus sign.
type Number struct {
	Node
	Text string
}

// String is literal text.
type String struct {
	Node
	Text string
}

// Enum is a member of an enum.
type Enum struct {
	Node
	Definition *model.Definition
	Member     *model.EnumValue
}

// List is a list of Type.Element.
type List struct {
	Node
	Items []Expr
}

// Map is a map of Type.Element. Its keys differ and are never re-cased.
type Map struct {
	Node
	Entries []Entry
}

// Entry is a row of a Map.
type Entry struct {
	Key   string
	Value Expr
}

// Object is a resource's inputs or a value of a named object type.
type Object struct {
	Node
	Definition *model.Definition
	// Fields are the ones that are set: the required ones, then the rest, each by name.
	Fields []Field
	Repeat *Repeat
}

// Field is a set property of an Object. A field that the schema lacks has a made-up Property of
// type Any, whose Name can be any text.
type Field struct {
	Property *model.Property
	Value    Expr
}

// Reference reads a variable or a resource's output.
//
// Reference, Template, Join and FileText are what the form and Pulumi YAML hold. Unlike terms they have a Pulumi schema's own types,
// such as enums, unions and JSON, and YAML and HCL print them. Terraform's expressions become a Computed in a programming language.
type Reference struct {
	Node
	// Exactly one of Variable and Resource is set.
	Variable *Variable
	Resource *Resource
	// Read is how a programming language gets at the value. YAML and HCL follow the Steps instead.
	Read term.Term
	// Steps lead from there to the value. A resource's first step has a Property. A step whose
	// Property is not Required may yield nothing. Resource.Schema defines the steps' tokens.
	Steps []model.Access
	// From is the type that the last step yields. Where it differs from Type, the value needs
	// converting: an integer to a number, an enum to its primitive, or Any to anything.
	// A primitive that fills a place for text is wrapped in a Template instead.
	From *model.Type
	// Deferred is true for a resource's output or a secret variable, which SDKs wrap in an Output.
	Deferred bool
	// Secret is true for a secret variable, and for an output that its schema calls secret.
	Secret bool
	// OfStack is true when the first step is the name of another stack's output, which SDKs read with a method. YAML has no such step.
	OfStack bool
}

// MayBeUnset reports whether e reads a variable that is Optional.
func MayBeUnset(e Expr) bool {
	reference, isReference := e.(*Reference)
	return isReference && reference.Variable != nil && reference.Variable.Optional
}

// Template is text made of Strings, References and Locals. No two Strings are neighbours.
type Template struct {
	Node
	Parts []Part
	// Deferred is true when any part is.
	Deferred bool
}

// Call makes an asset or an archive. Function is one of model.Functions. In YAML and HCL it may also be
// another of those, and where that takes two arguments, Argument is a List of them.
type Call struct {
	Node
	Function string
	Argument Expr
}

// JSON is the text of a JSON document. Its Document is untyped, and can hold any expression that gives plain data.
type JSON struct {
	Node
	Document Expr
	// Exact asks for the text that Terraform and Pulumi YAML write: compact, with sorted keys, plain numbers and <, > and & escaped.
	Exact bool
}

// FileText is the text of a file, in UTF-8. Its path, File, is never deferred, and starts at the project's folder.
type FileText struct {
	Node
	File Expr
	// InWorkingFolder matters only to Terraform, where a called module has another folder.
	InWorkingFolder bool
}

// Secret is text that the deployment must treat as a secret.
type Secret struct {
	Node
	Text Expr
}

// Join joins a list of texts with a separator. Items is a List or a Reference.
type Join struct {
	Node
	Separator string
	Items     Expr
}

// Local is a use of a local, in a target that declares those. Value is what it stands for here,
// or an empty Source when the local is source text.
type Local struct {
	Node
	// Item is the local's own path.
	Item, Target model.Path
	Value        Expr
}

// Source is code in the target's own language, to be written back unchanged.
// Source in another language is lowered to a String, with an error.
type Source struct {
	Node
	Text     string
	Mentions []model.Mention
}

// Computed is a value that a programming language works out. Its Term has the type that the SDK gives Type, which is a primitive,
// or a list or a map of those. The Term may be deferred. It may be nullable if it is the whole value of an optional Field, which
// null then leaves unset. If Type is untyped, the Term may have any type that can become dynamic, but holds a record only as a dynamic value.
type Computed struct {
	Node
	Term term.Term
}

// Repeated stands only among the Items of a List, for one Item in each round. Its terms are never deferred.
type Repeated struct {
	Node
	Each term.Each
	Item Expr
}

// IsRepeated reports whether a List's item stands for one in each round of a loop.
func IsRepeated(item Expr) bool {
	_, isRepeated := item.(*Repeated)
	return isRepeated
}

// When is the whole value of an optional Field, which stays unset unless If is true. If is never deferred.
type When struct {
	Node
	If    term.Term
	Value Expr
	// Else, when set, is an Object or a When that fills the field otherwise. With it the field may be a required one.
	Else Expr
}

// Awaited is the whole value of a Field, and builds its Value once the Awaits are known.
// The Value is a List, an Object or a When, and nothing in it is deferred.
type Awaited struct {
	Node
	Awaits []term.Await
	Value  Expr
}

// AsTerm returns the text that a String or a Computed stands for.
func AsTerm(text Expr) term.Term {
	if computed, isComputed := text.(*Computed); isComputed {
		return computed.Term
	}
	return term.NewString(text.(*String).Text)
}
