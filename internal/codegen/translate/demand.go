package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

// Demands holds what the uses of variables and lookups need of their declarations. A declaration is translated before its uses,
// so a pass that learns of a new need is stale, and is done again. Needs are only ever added, so the passes come to an end.
type Demands struct {
	IsStale bool
	// CallsAtOnce lets a lookup be called in the form that blocks, and so give a plain value. It is false for a project
	// with any of Pulumi's own types, because their references take every lookup for an output.
	CallsAtOnce bool
	variables   map[demandKey]*demand
	// atOnce holds the root module's lookups that a count or a for_each needs, by the text of their paths.
	atOnce map[string]bool
	// hasFewerOutputs means that this pass has added to atOnce.
	hasFewerOutputs bool
	steps           int
}

type demandKey struct{ module, variable string }

type demand struct {
	// shapes are those of the values that the calls of a module give the variable.
	shapes []*Shape
	// isDeferred means that a call gives it an output.
	isDeferred bool
	// isNeededEarly means that a count or a for_each reads it.
	isNeededEarly bool
	// isDynamic is for a variable with no type that turns out to be used as more than text.
	isDynamic bool
}

// NewDemands returns the demands before the first pass, which are none.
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

// raise sets one of the flags of a demand. The pass is stale if that is news.
func (d *Demands) raise(flag *bool) {
	d.IsStale, *flag = d.IsStale || !*flag, true
}

func (d *Demands) callAtOnce(lookup string) {
	if !d.atOnce[lookup] {
		d.atOnce[lookup], d.IsStale, d.hasFewerOutputs = true, true, true
	}
}

// BeginPass starts a pass. If the last one has made a lookup plain, it forgets which arguments were outputs, since fewer may be now.
func (d *Demands) BeginPass() {
	for _, variable := range d.variables {
		variable.isDeferred = variable.isDeferred && !d.hasFewerOutputs
	}
	d.IsStale, d.hasFewerOutputs = false, false
}

// supply says how a lookup or an argument could be a plain value instead of an output.
type supply struct {
	// needs are the terms that have to be plain first, such as a lookup's inputs.
	needs []term.Term
	// demand asks the next pass for the plain value. It is nil for what always stays an output.
	demand func()
}

// needEarly asks the next pass to make plain values of all the outputs that a term waits for.
// It asks for nothing if one of them must stay an output, as a resource's attribute or a secret must.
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
