package unroll

import (
	"formwork/internal/history"
	"formwork/internal/model"
)

// maxAliases bounds the aliases of one instance. Each earlier name of a module call around it multiplies them.
const maxAliases = 1000

func (in *instance) stateKey() history.Key {
	return history.Key{Text: in.key, IsSet: in.declared.RepeatedBy() != ""}
}

// stateName is the same as in the programming languages, so a stack can move between them.
func (in *instance) stateName(label string) string {
	name := history.Name{Label: label, Key: in.stateKey()}.String()
	if call := in.module.call; call != nil {
		return call.stateName(call.declared.StateName()) + "-" + name
	}
	return name
}

// allStateNames returns the name that an instance has in the state, and then each that it may have had before.
// It returns none if they are too many.
func (in *instance) allStateNames() (all []string) {
	r, key := in.module.repetitionOf(in.item), in.stateKey()
	own := []string{history.Name{Label: in.declared.StateName(), Key: key}.String()}
	for _, rename := range r.renames {
		own = append(own, history.Name{Label: rename.Label, Key: key}.String())
	}
	for _, move := range r.moves[key] {
		own = append(own, move.From.String())
	}
	if in.module.call == nil {
		return own
	}
	outer := in.module.call.allStateNames()
	if len(outer)*len(own) > maxAliases {
		return nil
	}
	for _, prefix := range outer {
		for _, name := range own {
			all = append(all, prefix+"-"+name)
		}
	}
	return all
}

// aliases returns the list of an instance's earlier names.
func (in *instance) aliases() *model.Value {
	// stepsPerAlias stands for what lowering and printing will do with each.
	const stepsPerAlias = 200
	list, m := model.NewList(), in.module
	if in.declared.IsExisting() || m.schemaOf(in.declared).Options().Property(model.Aliases) == nil {
		return list
	}
	names := in.allStateNames()
	if len(names) == 0 || len(names) > 1 && !m.evaluator.Spend(stepsPerAlias*len(names)) {
		m.report(model.LeftOutf(in.item, "The earlier names of this are left out of this code, because they are too many."))
		return list
	}
	for _, name := range names[1:] {
		list.Items = append(list.Items, model.NewString(name))
	}
	return list
}

// importID returns nil for an instance that is not imported.
func (in *instance) importID() *model.Value {
	if in.declared.RepeatedBy() == "" {
		return in.declared.Options.Field(model.ImportID)
	}
	for _, imported := range in.module.history.Imports(in.item) {
		if imported.Key == in.stateKey() {
			return model.NewString(imported.ID)
		}
	}
	return nil
}
