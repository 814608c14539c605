package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

// Demands holds what the uses of variables and lookups ask of their declarations, which come first. A pass over
// a project that adds one is stale, and is done again. They only grow, so the passes come to an end.
type Demands struct {
	IsStale bool
	// CallsAtOnce lets a lookup be called at once. Beside Pulumi's own types it is not set, since their references take every lookup for an output.
	CallsAtOnce bool
	variables   map[demandKey]*demand
	// atOnce holds the root module's lookups that a count or a for_each needs, by the text of their paths.
	atOnce map[string]bool
	// hasFewerOutputs means that this pass has added to those.
	hasFewerOutputs bool
	steps           int
}

type demandKey struct{ module, variable string }

type demand struct {
	// shapes and isDeferred are what the calls of a module give the variable.
	shapes     []*Shape
	isDeferred bool
	// isNeededEarly means that a count or a for_each reads it.
	isNeededEarly bool
	// isDynamic is for a variable with no type that turns out to be used as more than text.
	isDynamic bool
}

// NewDemands returns none.
func NewDemands() *Demands {
	return &Demands{variables: map[demandKey]*demand{}, atOnce: map[string]bool{}}
}

func (d *Demands) of(module, variable string) *demand {
	key := demandKey{module, variable}
	if d.variables[key] == nil {
		d.variables[key] = &demand{}
	}
	return d.variables[key]
}

func (d *Demands) raise(flag *bool) {
	d.IsStale, *flag = d.IsStale || !*flag, true
}

func (d *Demands) callAtOnce(lookup string) {
	if !d.atOnce[lookup] {
		d.atOnce[lookup], d.IsStale, d.hasFewerOutputs = true, true, true
	}
}

// BeginPass forgets which arguments were outputs, if fewer may be now.
func (d *Demands) BeginPass() {
	for _, variable := range d.variables {
		variable.isDeferred = variable.isDeferred && !d.hasFewerOutputs
	}
	d.IsStale, d.hasFewerOutputs = false, false
}

// supply says how a lookup or an argument could be a plain value instead of an output. Its needs have to be plain too,
// and demand asks the next pass for that. One with no demand always stays an output.
type supply struct {
	needs  []term.Term
	demand func()
}

// needEarly asks for all that a term waits for to be there at once, if that is only lookups and arguments.
func (t *Translator) needEarly(of term.Term) {
	var demands []func()
	seen, isPossible := map[*term.Binding]bool{}, true
	for waiting := []term.Term{of}; len(waiting) > 0; waiting = waiting[1:] {
		term.Walk(waiting[0], func(inner term.Term) {
			_, isOutput := inner.(*term.Output)
			_, isExport := inner.(*term.Export)
			read, isRead := inner.(*term.Read)
			if isOutput || isExport && inner.Type().Deferred {
				isPossible = false
			} else if isRead && !seen[read.Binding] {
				seen[read.Binding] = true
				if found, isSupply := t.supplies[read.Binding]; isSupply {
					waiting, demands = append(waiting, found.needs...), append(demands, found.demand)
				} else if definition := t.definitions[read.Binding]; definition != nil {
					waiting = append(waiting, definition)
				}
			}
		})
	}
	if isPossible && !slices.ContainsFunc(demands, func(demand func()) bool { return demand == nil }) {
		for _, demand := range demands {
			demand()
		}
	}
}
