package expr

import (
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/lazy"
)

const (
	// bytesPerStep is how much text costs one step.
	bytesPerStep = 16
	// pairsPerStep is how many of the comparisons that unifying types makes cost one step.
	pairsPerStep = 128
	// maxBits bounds the binary exponent of a number, a little past what a project can hold.
	maxBits = 1400
	// setFactor is how many times more it costs to walk a set than a list, since cty sorts the set on each walk.
	setFactor = 8
	// keySteps pays for a key, since each walk of a map or an object sorts them.
	keySteps = 2
	// numberSteps pays for spelling a number in decimal, as comparing and converting may.
	numberSteps = 8
	// fractionSteps is the same for a number that is not whole, whose 512 bits all need spelling.
	fractionSteps = 64
)

// hugeNumber matches text that HCL would convert to a number with millions of digits.
var hugeNumber = lazy.Regexp(`^[+-]?[0-9.]+[eEpP][+-]?0*[1-9][0-9]{3,}$|^[+-]?[0-9.]{1000}`)

// holdsHugeNumber reports whether v holds such text. The caller must have paid for walking v.
// Hashes and IDs can look like huge numbers too, so ask only where text is converted to a number.
func holdsHugeNumber(v cty.Value) bool {
	for _, part := range cty.DeepValues(v) {
		if part, _ = part.Unmark(); part.Type() == cty.String && part.IsKnown() && !part.IsNull() && hugeNumber().MatchString(part.AsString()) {
			return true
		}
	}
	return false
}

// Budget counts down the steps that evaluation may still take. The same work always costs the same.
type Budget struct {
	left int
	// Proceed, if set, is told of the steps now and then. Once it reports false, the budget is spent for good.
	Proceed func(steps int) bool
	untold  int
	// IsStopped says that this has happened.
	IsStopped bool
}

const stepsPerTelling = 20_000

// NewBudget returns a budget of so many steps.
func NewBudget(steps int) *Budget { return &Budget{left: steps} }

// Spend takes steps from the budget, and reports whether it had them. Once it has not, it never has again.
func (b *Budget) Spend(steps int) bool {
	// Work that cannot be paid for is not done, but asking for it takes a step.
	if steps <= b.left {
		b.untold += steps
	} else {
		b.untold++
	}
	if b.left = max(b.left-steps, -1); b.untold >= stepsPerTelling && b.Proceed != nil && !b.IsStopped {
		b.IsStopped, b.untold = !b.Proceed(b.untold), 0
	}
	return !b.Exhausted()
}

// Exhausted reports whether more was asked for than there was.
func (b *Budget) Exhausted() bool { return b.left < 0 || b.IsStopped }

// Lend runs work with at most that many of the budget's steps, so that one costly expression leaves some for the others.
func (b *Budget) Lend(steps int, work func()) {
	kept := max(b.left-steps, 0)
	b.left -= kept
	work()
	if kept > 0 {
		b.left = kept + max(b.left, 0)
	}
}

// size is what a walk over a value found.
type size struct {
	values              int
	hasUnknown, hasMark bool
	// hasHugeNumber means a number that would take too long to spell.
	hasHugeNumber bool
}

// Paid returns the result once a walk over its value is paid for. The walk also notes any mark.
func (b *Budget) Paid(r Result) Result {
	if r.Sensitive = b.weigh(r.Value).hasMark || r.Sensitive; b.Exhausted() {
		r.Value, r.Gap = cty.DynamicVal, TooCostly
	}
	return r
}

// weigh walks a value and pays for each part, also where parts are shared. It stops as soon as the budget is exhausted.
func (b *Budget) weigh(v cty.Value) (found size) {
	b.walk(v, 1, &found)
	return found
}

func (b *Budget) walk(v cty.Value, factor int, found *size) {
	found.values++
	if v.IsMarked() {
		v, _ = v.Unmark()
		found.hasMark = true
	}
	switch t := v.Type(); {
	case !b.Spend(factor):
	case !v.IsKnown() || v.IsNull():
		found.hasUnknown = found.hasUnknown || !v.IsKnown()
		b.walkType(t, found)
	case t == cty.String:
		b.Spend(factor * len(v.AsString()) / bytesPerStep)
	case t == cty.Number:
		number := v.AsBigFloat()
		if !number.IsInt() {
			b.Spend(factor * fractionSteps)
		}
		exponent := number.MantExp(nil)
		bits := max(exponent, -exponent)
		b.Spend(factor * (numberSteps + min(bits, maxBits)/8))
		found.hasHugeNumber = found.hasHugeNumber || bits > maxBits
	case t == cty.Bool, t.IsCapsuleType():
	case v.LengthInt() == 0:
		b.walkType(t, found)
	default:
		if t.IsSetType() {
			factor *= setFactor
		}
		for items := v.ElementIterator(); !b.Exhausted() && items.Next(); {
			key, item := items.Element()
			if t.IsMapType() || t.IsObjectType() {
				b.Spend(factor * (keySteps + len(key.AsString())/bytesPerStep))
			}
			b.walk(item, factor, found)
		}
	}
}

// walkType pays for the type of a null, unknown or empty value, since that type can still be huge.
func (b *Budget) walkType(t cty.Type, found *size) {
	var inner []cty.Type
	switch {
	case t.IsCollectionType():
		inner = append(inner, t.ElementType())
	case t.IsTupleType():
		inner = t.TupleElementTypes()
	case t.IsObjectType():
		for _, attribute := range t.AttributeTypes() {
			inner = append(inner, attribute)
		}
	}
	found.values += len(inner)
	for i := 0; i < len(inner) && b.Spend(1); i++ {
		b.walkType(inner[i], found)
	}
}

// affordsConversion pays for finding a common type of the values. cty compares their parts in pairs, so the cost is quadratic.
func (b *Budget) affordsConversion(values ...cty.Value) bool {
	count := 0
	for _, v := range values {
		count += b.weigh(v).values
	}
	return b.affordsPairs(count)
}

func (b *Budget) affordsPairs(values int) bool { return b.Spend(values * values / pairsPerStep) }
