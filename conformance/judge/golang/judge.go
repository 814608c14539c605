// Package golang judges the go target.
package golang

import (
	"context"
	"errors"

	"formwork/conformance/judge"
)

// Judge implements judge.Judge.
type Judge struct{}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description { return judge.Description{} }

// Judge implements judge.Judge.
func (Judge) Judge(context.Context, judge.Batch) ([]judge.Verdict, error) {
	return nil, errors.New("this target has no judge yet")
}
