package term

import (
	"regexp/syntax"

	"formwork/internal/model"
)

// Term is a pointer to one of the structs in this file. Unless a field's comment says otherwise, a term
// inside another is not deferred and not nullable. A term may stand in several places of a tree.
//
//sumtype:decl
type Term interface {
	Type() *Type
	isTerm()
}

// Typed gives a term its type.
type Typed struct{ Is *Type }

// Type implements Term.
func (t Typed) Type() *Type { return t.Is }

// Null is null. Its type is nullable or dynamic.
type Null struct{ Typed }

// Bool is true or false.
type Bool struct {
	Typed
	Value bool
}

// Numeral is a number in JSON's notation. One of NumberKind may have the digits of an integer.
type Numeral struct {
	Typed
	Text string
}

// String is literal text.
type String struct {
	Typed
	Text string
}

// Pattern is a regular expression, which stands only among a Call's arguments. Package pattern spells it.
type Pattern struct {
	Typed
	Syntax *syntax.Regexp
}

// List has items of its type's Element.
type List struct {
	Typed
	Items []Term
}

// Map has values of its type's Element. Literal keys differ. Of other keys that are equal, the last wins.
type Map struct {
	Typed
	Entries []Entry
}

// Entry is a row of a Map.
type Entry struct{ Key, Value Term }

// Construct makes a record, with one value for each of its fields, in order.
type Construct struct {
	Typed
	Values []Term
}

// Template joins texts. It is deferred exactly when one of its parts is, and may then be printed as the SDK's interpolation.
type Template struct {
	Typed
	Parts []Term
}

// Read is the value of a binding.
type Read struct {
	Typed
	Binding *Binding
}

// Output is an output of a resource, and so deferred. The Property may be model.IDOutput or model.URNOutput.
type Output struct {
	Typed
	Of       Term
	Property *model.Property
}

// StackOutput is an output of the stack that a stack reference names. It is deferred and dynamic.
type StackOutput struct {
	Typed
	Of   Term
	Name string
}

// Export is an output of a component, of the type that the component gives it.
type Export struct {
	Typed
	Of     Term
	Output *Binding
}

// Field reads an SDK's object. Of may be nullable only in the body of an Apply with IsPath, and null then gives null.
type Field struct {
	Typed
	Of       Term
	Property *model.Property
}

// Member reads a record.
type Member struct {
	Typed
	Of    Term
	Field *RecordField
}

// Index reads a list by an integer or a map by text, and fails where there is no such item, also for a negative position.
// In the body of an Apply with IsPath, Of may be nullable or dynamic, the key is a literal, and a missing item need not fail.
type Index struct {
	Typed
	Of, Key Term
	// Exists is true where the item is known to be there.
	Exists bool
}

// Operator is what an Operation does.
type Operator string

// The operators.
const (
	Not      Operator = "!"
	Negate   Operator = "negate"
	IsNull   Operator = "== null" // takes anything nullable or dynamic
	NotNull  Operator = "!= null"
	And      Operator = "&&" // does not look at the second operand where the first decides
	Or       Operator = "||"
	OrElse   Operator = "??" // the first operand is nullable or dynamic, and the second, which is looked at only for null, has the result's type
	Equal    Operator = "==" // takes primitives of one kind, of which the first may be nullable
	NotEqual Operator = "!="
	Less     Operator = "<" // this and those below take two integers or two numbers
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
	Plus     Operator = "+" // arithmetic is an Operation only for whole values; for others it is a Call
	Minus    Operator = "-"
	Times    Operator = "*"
	Rest     Operator = "%" // only for a position and a positive literal, where all languages agree
)

// Operation has one operand or two.
type Operation struct {
	Typed
	Operator Operator
	Operands []Term
}

// Conditional evaluates only the branch that is chosen. Both have its type, which may be any.
type Conditional struct {
	Typed
	If, Then, Else Term
}

// Each says what a loop goes over.
type Each struct {
	// Count is an integer. With it Value counts from zero, and there is no Key.
	Count Term
	// Over is a list, whose Key is the position, or a map, which is gone through in the order of its keys' code points.
	Over Term
	// Key and Value are nil where nothing reads them.
	Key, Value *Binding
	// If, when set, picks the rounds that count. Alone, with neither Count nor Over, it means one round or none.
	If Term
}

// Loop makes a list of each round's Item, which may be of any type. With a Key it makes a map, and fails for a key that comes twice.
type Loop struct {
	Typed
	Each
	ItemKey, Item Term
	// Groups collects the items of each key in a list.
	Groups bool
	// KeysDiffer is true where no key can come twice.
	KeysDiffer bool
}

// Call calls one of Functions.
type Call struct {
	Typed
	Function  string
	Arguments []Term
}

// Convert gives a value another type, and never looks inside a collection. These are all that occur:
//
//	T         → nullable T, dynamic, deferred T    the same value
//	nullable  → not nullable                       fails for null, unless IsSafe
//	integer   → number, text
//	number    → integer, text                      fails for a fraction; all digits, never an exponent
//	boolean   → text                               "true" or "false"
//	text      → integer, number, boolean           as Terraform reads them, and fails for other text
//	text      → an SDK's enum of texts             the same text
//	dynamic   → text, integer, number, boolean     as above; fails for anything else
//	dynamic   → list or map of dynamic             a record becomes a map; fails for anything else
//
// In the last seven rows the target may be nullable if the value may be null, and null then stays null.
type Convert struct {
	Typed
	Of Term
	// IsSafe says that the value is known to have the type already, so that only the compiler needs telling.
	IsSafe bool
}

// Try is the first of its attempts that does not fail. Each has its type, and the last may fail.
type Try struct {
	Typed
	Attempts []Term
}

// Can reports whether a term of any type evaluates without failing.
type Can struct {
	Typed
	Of Term
}

// Await binds the value that a deferred term comes to. The binding may go unread, where the wait is only there for the order of deployment.
type Await struct {
	Output  Term
	Binding *Binding
}

// Apply computes Body once all its Awaits are known, of which it has at least one. Body is not deferred, and may be nullable.
type Apply struct {
	Typed
	Awaits []Await
	Body   Term
	// IsPath says that there is one Await, and that Body is only Fields and Indexes with literal keys on it.
	// SDKs may have a shorter way to write that.
	IsPath bool
}

// All turns a list or a map of deferred values into a deferred one. An emitter may pass Of itself to an input that takes such a collection.
type All struct {
	Typed
	Of Term
}

// Secret marks a value, deferred or not, as a secret, and is deferred.
type Secret struct {
	Typed
	Of Term
}

// Unsecret takes the mark of a secret off a deferred value.
type Unsecret struct {
	Typed
	Of Term
}

func (*Null) isTerm()        {}
func (*Bool) isTerm()        {}
func (*Numeral) isTerm()     {}
func (*String) isTerm()      {}
func (*Pattern) isTerm()     {}
func (*List) isTerm()        {}
func (*Map) isTerm()         {}
func (*Construct) isTerm()   {}
func (*Template) isTerm()    {}
func (*Read) isTerm()        {}
func (*Output) isTerm()      {}
func (*StackOutput) isTerm() {}
func (*Export) isTerm()      {}
func (*Field) isTerm()       {}
func (*Member) isTerm()      {}
func (*Index) isTerm()       {}
func (*Operation) isTerm()   {}
func (*Conditional) isTerm() {}
func (*Loop) isTerm()        {}
func (*Call) isTerm()        {}
func (*Convert) isTerm()     {}
func (*Try) isTerm()         {}
func (*Can) isTerm()         {}
func (*Apply) isTerm()       {}
func (*All) isTerm()         {}
func (*Secret) isTerm()      {}
func (*Unsecret) isTerm()    {}
