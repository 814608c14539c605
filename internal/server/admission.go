package server

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
)

// Every request starts at once. One that turns out to be costly goes on only when it has one of a few turns,
// since each may take hundreds of megabytes. Cost is counted in engine's steps.
const (
	costlySteps   = 300_000
	costlyAtOnce  = 2
	stepsPerPiece = 10
	bytesPerStep  = 4
	// maxBody is more than any route takes. Each refuses for itself what is too large.
	maxBody = 4 * importer.MaxSize
)

// turn is a request's place among the costly ones.
type turn struct {
	ctx    context.Context
	turns  chan struct{}
	spent  int
	isHeld bool
}

// proceed counts work that is about to be done, and waits if that makes the request costly. It reports false once the caller has gone.
func (t *turn) proceed(steps int) bool {
	if t.spent += steps; t.spent > costlySteps && !t.isHeld && t.turns != nil {
		select {
		case t.turns <- struct{}{}:
			t.isHeld = true
		case <-t.ctx.Done():
		}
	}
	return t.ctx.Err() == nil
}

// end gives the turn back for good.
func (t *turn) end() {
	if t.isHeld {
		<-t.turns
	}
	t.isHeld, t.turns = false, nil
}

const turnKey, bodyKey = "turn", "body"

// bodyOf returns the request's body. Of one that is larger than a file may be, it returns just enough to be refused.
func bodyOf(c echo.Context) []byte {
	body := c.Get(bodyKey).([]byte)
	return body[:min(len(body), importer.MaxSize+1)]
}

// errGone answers a caller that is no longer there, for the log's sake.
var errGone = echo.NewHTTPError(http.StatusRequestTimeout, "The request was given up.")

// admit holds a turn only while the server works. A client that is slow to send or to read holds none.
func admit() echo.MiddlewareFunc {
	turns, arriving := make(chan struct{}, costlyAtOnce), &uploads{}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			body, err := arriving.read(c.Response(), request)
			if err != nil {
				return echo.NewHTTPError(http.StatusBadRequest, "The request's body ended early.")
			}
			// Forms are parsed from the request, and all else takes these bytes as they are.
			request.Body = io.NopCloser(bytes.NewReader(body))
			c.Set(bodyKey, body)
			t := &turn{ctx: request.Context(), turns: turns}
			defer t.end()
			c.Response().Before(t.end)
			c.Set(turnKey, t)
			if err := beforeReading(c, body); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// beforeReading counts what parsing a text will cost.
func beforeReading(c echo.Context, text []byte) error {
	if pieces, _ := model.Pieces(text, costlySteps); !c.Get(turnKey).(*turn).proceed(pieces*stepsPerPiece + len(text)/bytesPerStep) {
		return errGone
	}
	return nil
}

// paced has a job's work count towards its request's cost, and stop when the caller has gone.
func paced(c echo.Context, job *engine.Job, err error) (*engine.Job, error) {
	if err == nil && !job.Pace(c.Get(turnKey).(*turn).proceed) {
		return nil, errGone
	}
	return job, err
}
