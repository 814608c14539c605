// Package hcl judges the hcl target. OpenTofu applies each program, unedited, against stand-in
// providers that run in this process, and the state that it writes is the verdict.
//
// The Harness stand-in serves the real provider's schema from the corpus. The azapi one serves the
// arguments that azapi documents, and holds each request to Resource Manager's schema from the corpus.
// Expected names come from those schemas, never from Formwork's mappings.
package hcl

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"formwork/conformance/judge"
)

const tofuVersion = "1.11.5"

// Judge implements judge.Translator.
type Judge struct{}

var _ judge.Translator = Judge{}

// loadClouds returns the stand-ins for real providers. Harness needs the corpus.
var loadClouds = sync.OnceValues(func() ([]cloud, error) {
	corpus := os.Getenv("FORMWORK_CORPUS")
	if corpus == "" {
		return []cloud{&azure{}}, nil
	}
	a, azureErr := loadAzure(corpus)
	h, harnessErr := loadHarness(corpus)
	return []cloud{a, h}, errors.Join(azureErr, harnessErr)
})

func cloudsFor(program judge.Program) ([]cloud, error) {
	clouds, err := loadClouds()
	return append([]cloud{mirror{program}}, clouds...), err
}

// Describe implements judge.Judge.
func (Judge) Describe() judge.Description {
	description := judge.Description{
		Tools:   []string{"OpenTofu " + tofuVersion + " (it holds text only in Unicode form NFC, so that is what is expected; Formwork warns where it differs)"},
		StandIn: "the harness and azapi providers, which check shapes against the corpus's Harness and Resource Manager schemas",
	}
	if os.Getenv("FORMWORK_CORPUS") == "" {
		description.StandIn = "the azapi provider; without the corpus, request bodies are compared but not checked against a schema"
	}
	description.StandIn += "; and a provider and mapping for the test schemas, which have none"
	return description
}

// Judge implements judge.Judge.
func (Judge) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	prefix, err := batch.Cache.Conda(ctx, "opentofu="+tofuVersion)
	if err != nil {
		return nil, err
	}
	verdicts := make([]judge.Verdict, len(batch.Programs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, program := range batch.Programs {
		group.Go(func() (err error) {
			t := tofu{binary: filepath.Join(prefix, "bin", "tofu"), dir: filepath.Join(batch.Scratch, program.ID)}
			verdicts[i], err = judgeProgram(ctx, t, program)
			return err
		})
	}
	return verdicts, group.Wait()
}

func judgeProgram(ctx context.Context, t tofu, program judge.Program) (judge.Verdict, error) {
	if len(program.Files) == 0 {
		return judge.Verdict{Failed: judge.Check, Message: "there are no files"}, nil
	}
	clouds, err := cloudsFor(program)
	if err != nil {
		return judge.Verdict{}, err
	}
	var stop func()
	if t.providers, stop, err = serve(ctx, clouds); err != nil {
		return judge.Verdict{}, err
	}
	defer stop()

	names := pairNames(program)
	if err := errors.Join(program.Write(t.dir), t.setVariables(names.values(program))); err != nil {
		return judge.Verdict{}, err
	}
	if err := t.run(ctx, "apply", "-auto-approve", "-input=false"); err != nil {
		if invalid := t.run(ctx, "validate"); invalid != nil {
			return failure(judge.Verdict{}, judge.Check, invalid)
		}
		return failure(judge.Verdict{}, judge.Run, err)
	}
	deployment, err := readState(t.dir, clouds, names)
	if err != nil {
		return judge.Verdict{}, err
	}
	verdict := judge.Verdict{Deployment: deployment}
	if err := t.run(ctx, "fmt", "-check"); err != nil {
		return failure(verdict, judge.Format, err)
	}
	return verdict, nil
}

// failure blames the program, unless OpenTofu did not run at all.
func failure(verdict judge.Verdict, stage judge.Stage, err error) (judge.Verdict, error) {
	if _, ran := errors.AsType[*exec.ExitError](err); !ran {
		return verdict, err
	}
	verdict.Failed, verdict.Message = stage, err.Error()
	return verdict, nil
}
