package hcl

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// count = var.replicas
func (t *translator) repeatArgument(repeat *program.Repeat) *member {
	return &member{path: repeat.Over.Info().Path, name: repeat.Argument, value: t.value(plain, repeat.Over), opening: true}
}

// repeated wraps a block's fields:
//
//	dynamic "ingress" {
//	  for_each = var.ports
//	  content { … }
//	}
func (t *translator) repeated(name string, repeat *program.Repeat, fields object) *block {
	dynamic, content := newBlock("dynamic", name), newBlock("content")
	dynamic.add(t.repeatArgument(repeat))
	if repeat.Iterator != "" {
		dynamic.add(&member{name: "iterator", value: code(toIdentifier(repeat.Iterator)), opening: true})
	}
	content.object = fields
	dynamic.add(&member{value: content})
	return dynamic
}

// validation { condition = var.size > 0 … }
func (t *translator) validation(validation program.Validation) *member {
	declaration := newBlock("validation")
	add := func(name string, e program.Expr) {
		if e != nil {
			declaration.add(&member{path: e.Info().Path, name: name, value: t.value(plain, e)})
		}
	}
	add(model.ConditionKey, validation.Condition)
	add(model.MessageKey, validation.Message)
	return &member{path: validation.Path, value: declaration}
}

// hasRepeat reports whether a value needs block syntax for a `dynamic` inside it, even where it could be an argument.
func hasRepeat(e program.Expr) (has bool) {
	program.Walk(e, func(inner program.Expr) {
		object, isObject := inner.(*program.Object)
		has = has || isObject && object.Repeat != nil
	})
	return has
}
