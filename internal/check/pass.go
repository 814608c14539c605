package check

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/english"
	"formwork/internal/expr"
	"formwork/internal/model"
)

type mode int

const (
	literally mode = iota
	typesOnly
	withValues
)

// pass works out a project's items in one mode.
type pass struct {
	*Info
	mode      mode
	evaluator *expr.Evaluator
	// given returns what the module's call gives a variable. It is nil for the project itself.
	given func(variable string) (result, bool)
	// isUncertain marks the call of a module that may have no instance at all.
	isUncertain bool
	// isUncalled marks the call of a module that is known to have no instance, and so has no values.
	isUncalled bool
	// records holds the record of each item. The zero key is for the project's kept blocks.
	records map[itemKey]*record
}

// itemKey identifies an item by its position, since a project that was built in code may have no IDs.
type itemKey struct {
	section string
	index   int
}

func keyOf(item model.Path) itemKey { return itemKey{item.Section(), item.ItemIndex()} }

func (i *Info) newPass(m mode) *pass {
	evaluator := &expr.Evaluator{Budget: i.budget, Infers: m != literally, Files: i.Files, Functions: i.Functions}
	return &pass{Info: i, mode: m, evaluator: evaluator, records: map[itemKey]*record{}}
}

// result is what a value comes to, and where it came from.
type result struct {
	expr.Result
	origins []origin
	// doubt is set when it rests on the schema of another version than the project uses.
	doubt string
	// readsNull is set when a null went into it, so that an unknown value may well be one.
	readsNull bool
}

// origin is one source of a value, such as a variable's default.
type origin struct {
	// words complete the sentence "The value comes from …".
	words string
	// input is set where that is an input of the module's call.
	input      string
	isResource bool
}

// maxOrigins is how many places a message names.
const maxOrigins = 4

func known(v cty.Value) result { return result{Result: expr.Result{Value: v}} }

func unknown(t cty.Type, gap expr.Gap) result {
	return result{Result: expr.Result{Value: cty.UnknownVal(t), Gap: gap}}
}

// The gaps, beside those of package expr.
const (
	atDeployment  expr.Gap = "it depends on a value that is known only at deployment"
	fromElsewhere expr.Gap = "it depends on another deployment's output"
	afterAnError  expr.Gap = "it depends on a value that has an error"
	inACircle     expr.Gap = "it depends on itself"
	notTerraform  expr.Gap = "it depends on code that Formwork keeps as written"
)

// absorb notes that r was made from other.
func (r *result) absorb(other result) {
	r.Sensitive, r.doubt = r.Sensitive || other.Sensitive, cmp.Or(r.doubt, other.doubt)
	r.readsNull = r.readsNull || other.readsNull
	for _, o := range other.origins {
		if len(r.origins) < maxOrigins && !slices.Contains(r.origins, o) {
			r.origins = append(slices.Clip(r.origins), o)
		}
	}
}

// usable returns the result for use by other expressions. An error becomes an unknown value, so that it is reported only where it arises.
func (r result) usable() result {
	if r.Err != nil {
		r.Result = expr.Unknown(afterAnError)
	}
	return r
}

// record is what one pass has found in one item.
type record struct {
	// result is what a reference to the item gives.
	result
	instances []*Instance
	// facts holds what each expression came to, by the text of its path.
	facts    map[string][]fact
	findings []finding
	// reads holds the items that it rests on.
	reads map[itemKey]bool
	// isConcluded is set once its conditions and kept settings have been looked at too.
	isConcluded bool
}

// fact is what an expression comes to in one instance.
type fact struct {
	result
	frame *frame
	// isHidden keeps the value out of messages and previews.
	isHidden bool
}

// finding is a problem that one pass has met.
type finding struct {
	model.Diagnostic
	// isCertain is false inside an instance that may not exist.
	isCertain bool
	// isStatic marks a problem that exists whatever the values are. isWhole marks the verdict of a variable's validation.
	isStatic, isWhole bool
	doubt             string
	// circumstances follow the message, and say for which values it holds.
	circumstances string
}

// frame is where an expression stands: in which instance of an item, and of the blocks around it.
type frame struct {
	item   model.Path
	record *record
	// names holds `count`, `each`, `self` and the iterators.
	names map[string]result
	// key identifies the instance, as in `["a"]`.
	key         string
	isUncertain bool
	results     map[*model.Value]result
}

// inner returns the frame for one repetition, in which a name stands for the current item.
func (f *frame) inner(name string, current result, key string, isCertain bool) *frame {
	names := map[string]result{name: current}
	for outer, r := range f.names {
		if outer != name {
			names[outer] = r
		}
	}
	return &frame{item: f.item, record: f.record, names: names, key: f.key + key, isUncertain: f.isUncertain || !isCertain}
}

// maxFindings bounds those of one item, which each of its instances may repeat.
const maxFindings = 200

func (f *frame) find(d model.Diagnostic, r result) {
	if len(f.record.findings) < maxFindings {
		d.Input = inputAmong(r.origins)
		f.record.findings = append(f.record.findings, finding{Diagnostic: d, isCertain: !f.isUncertain, doubt: r.doubt, circumstances: circumstances(f.key, "", r.origins)})
	}
}

// record returns what the pass makes of an item. One that is still being worked out gives an unknown value.
func (p *pass) record(item model.Path) *record {
	key := keyOf(item)
	if r := p.records[key]; r != nil {
		return r
	}
	r := &record{result: unknown(cty.DynamicPseudoType, inACircle), facts: map[string][]fact{}}
	if p.chain >= maxChain {
		r.Gap = expr.TooCostly
		return r
	}
	p.records[key] = r
	p.chain++
	f := &frame{item: item, record: r, isUncertain: p.isUncertain}
	switch _, value := p.Scope.Project.Item(item); item.Section() {
	case model.VariablesKey:
		r.result = p.variable(f)
	case model.ResourcesKey:
		r.instances = p.instances(f)
		r.result = result{}
	default:
		p.inspectValue(*value, anywhere, model.ValuePath(item), f)
		r.result = p.named(item, p.value(*value, f))
	}
	r.Sensitive = r.Sensitive || p.Secrets().Holders[*p.Scope.Project.ID(item)]
	p.chain--
	return r
}

// named returns what a local or an output gives to those that read it.
func (p *pass) named(item model.Path, r result) result {
	if r = r.usable(); len(r.origins) == 0 && p.mode == withValues && r.Value.IsKnown() {
		r.origins = []origin{{words: p.Scope.Address(item).String()}}
	}
	return r
}

func inputAmong(origins []origin) string {
	for _, o := range origins {
		if o.input != "" {
			return o.input
		}
	}
	return ""
}

// circumstances returns the sentence that says in which instance a value is what it is, and why. Each part may be empty.
func circumstances(key, value string, origins []origin) string {
	var places []string
	for _, o := range origins {
		if o.words != "" && !slices.Contains(places, o.words) {
			places = append(places, o.words)
		}
	}
	start := " The value"
	if key != "" {
		start = " In the instance " + key + ", the value"
	}
	switch {
	case value != "" && places != nil:
		return start + " is " + value + ", from " + english.Series(places, "and") + "."
	case value != "":
		return start + " is " + value + "."
	case places != nil:
		return start + " comes from " + english.Series(places, "and") + "."
	case key != "":
		return " This is so in the instance " + key + "."
	}
	return ""
}
