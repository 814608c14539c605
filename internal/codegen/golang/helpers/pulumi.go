//go:build ignore

// These need Pulumi's SDK, which only the conformance module has. `make lint` checks them from there.

package helpers

import (
	"errors"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

// helper: asOutput

// asOutput wraps a value as it is, where pulumi.ToOutput would turn a nil slice or map into an empty one.
func asOutput[O pulumi.Output, T any](value T) O {
	return pulumi.Bool(true).ToBoolOutput().ApplyT(func(bool) T { return value }).(O)
}

// helper: awaitList

// awaitList turns outputs of T into one output of []T.
func awaitList[T any, O pulumi.Output](outputs []O) pulumi.Output {
	inputs := make([]any, len(outputs))
	for i, output := range outputs {
		inputs[i] = output
	}
	return pulumi.All(inputs...).ApplyT(func(known []any) []T {
		list := make([]T, len(known))
		for i, item := range known {
			if item != nil {
				list[i] = item.(T)
			}
		}
		return list
	})
}

// helper: awaitMap

// awaitMap turns outputs of T into one output of map[string]T.
func awaitMap[T any, O pulumi.Output](outputs map[string]O) pulumi.Output {
	return awaitList[T](valuesOf(outputs)).ApplyT(func(known any) map[string]T {
		return zipMap(keysOf(outputs), known.([]T))
	})
}

// helper: joinTexts

func joinTexts(texts pulumi.StringArrayInput, separator string) pulumi.StringOutput {
	return texts.ToStringArrayOutput().ApplyT(func(known []string) string {
		return strings.Join(known, separator)
	}).(pulumi.StringOutput)
}

// helper: asID

func asID(text string) pulumi.ID {
	return pulumi.ID(text)
}

// helper: asResources

func asResources[R pulumi.Resource](instances []R) []pulumi.Resource {
	all := make([]pulumi.Resource, len(instances))
	for i, instance := range instances {
		all[i] = instance
	}
	return all
}

// helper: waitFor

// waitFor keeps the program from going on before an output that nothing else reads.
func waitFor(ctx *pulumi.Context, result pulumi.Output) error {
	_, err := internals.UnsafeAwaitOutput(ctx.Context(), result)
	return err
}

// helper: resultOf

// resultOf waits for a lookup that may give secrets, which the SDK's plain function refuses.
func resultOf[T any](ctx *pulumi.Context, call pulumi.Output) (*T, error) {
	result, err := internals.UnsafeAwaitOutput(ctx.Context(), call)
	if err == nil && !result.Known {
		err = errors.New("a lookup's result is needed to count resources, but is not known yet")
	}
	value, _ := result.Value.(T)
	return &value, err
}

// helper: checkedRun

// checkedRun makes a failed expression the program's error.
func checkedRun(run pulumi.RunFunc) pulumi.RunFunc {
	return func(ctx *pulumi.Context) (err error) {
		defer catch(&err)
		return run(ctx)
	}
}
