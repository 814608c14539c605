package editor

import (
	"formwork/internal/check"
	"formwork/internal/model"
)

// truth is what the condition of a form's field comes to. The field is hidden for blank and for fails.
type truth int

const (
	holds truth = iota
	// unknown waits for a value that only the deployment knows.
	unknown
	// blank waits for an input that has yet to be filled in, or to be put right.
	blank
	fails
)

func truthOf(info *check.Info, call model.Path, field model.FormField) truth {
	switch v, err := info.OfInputs(call, field.When); {
	case err != nil:
		return blank
	case v.Literal() == "true":
		return holds
	case v.IsSet():
		return fails
	}
	for _, name := range field.Reads {
		if info.Scope.ResourceAt(call).Inputs.Field(name).Contains((*model.Value).IsOpaque) {
			return unknown
		}
	}
	return blank
}
