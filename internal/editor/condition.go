package editor

import (
	"formwork/internal/check"
	"formwork/internal/model"
)

// truth is what a field's condition comes to. From blank on, the field is withheld.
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
		isOpaque := false
		info.Scope.ResourceAt(call).Inputs.Field(name).Walk(func(v *model.Value) { isOpaque = isOpaque || v.IsOpaque() })
		if isOpaque {
			return unknown
		}
	}
	return blank
}
