package program

import "formwork/internal/model"

// Repeat says how a resource or a block is repeated. Only HCL has one.
type Repeat struct {
	// Argument is `count` or `for_each`.
	Argument string
	Over     Expr
	// Iterator is a block's own name for the current item, or "".
	Iterator string
}

// Validation is a condition on a variable's value. Only HCL has any.
type Validation struct {
	Path               model.Path
	Condition, Message Expr
}

func (l *lowerer) resourceRepeat(declared *model.Resource, options model.Path) *Repeat {
	option := declared.RepeatedBy()
	if option == "" || l.translator != nil {
		return nil
	}
	return l.repeat(model.RepeatOptions[option], declared.Options.Field(option), options.Key(option))
}

func (l *lowerer) blockRepeat(block *model.Value, path model.Path) *Repeat {
	if !block.IsRepeatedBlock() || l.translator != nil {
		return nil
	}
	repeat := l.repeat("for_each", block.Field(model.BlockForEach), path.Key(model.BlockForEach))
	if repeat != nil {
		repeat.Iterator = block.Iterator("")
	}
	return repeat
}

func (l *lowerer) repeat(argument string, over *model.Value, path model.Path) *Repeat {
	switch {
	case l.language != model.HCLSource:
		l.diagnostics = append(l.diagnostics, model.LeftOutf(path, "%q is left out of this code, because Formwork can only write it back as hcl. Add it by hand.", argument))
		return nil
	case !over.IsSet():
		// Terraform refuses null here, so code with a blank cannot be deployed by mistake.
		over = model.NewNull()
	}
	return &Repeat{Argument: argument, Over: l.value(untypedSchema, model.Any, over, path)}
}

func (l *lowerer) validations(declared *model.Value, path model.Path) (all []Validation) {
	if l.translator != nil {
		return nil
	} else if declared.Len() > 0 && l.language != model.HCLSource {
		l.diagnostics = append(l.diagnostics, model.Warningf(path, "The validations are left out of this code, because they have a meaning only in Terraform."))
		return nil
	}
	for i := range declared.Len() {
		at := path.Index(i)
		field := func(key string) Expr {
			if v := declared.At(model.Path{}.Index(i).Key(key)); v.IsSet() {
				return l.value(untypedSchema, model.Any, v, at.Key(key))
			}
			return nil
		}
		all = append(all, Validation{at, field(model.ConditionKey), field(model.MessageKey)})
	}
	return all
}
