package equivalence

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/clouds"
	"formwork/conformance/judge"
	"formwork/conformance/runner"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

// programsPerBatch weighs reading the SDKs again against what an interrupted run loses.
const programsPerBatch = 150

var (
	cloudPackages = []string{"aws", "azure", "gcp"}
	smallPackages = []string{"archive", "azuread", "null", "random", "tls"}
)

// runAll gives each trial its verdict, from the store or else from the toolchain.
func (j Judge) runAll(ctx context.Context, target string, trials []*trial) error {
	root, err := toolbox.RepositoryRoot()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc([]string{"yaml", "hcl", "typescript", "python", "golang", "csharp", "java"}, func(folder string) bool { return strings.HasPrefix(folder, target) })
	all, err := runner.OpenStore(j.Cache, target, filepath.Join(root, "conformance", "judge"), others)
	if err != nil {
		return err
	}
	store := func(t *trial) *runner.Store {
		var releases []string
		for _, source := range t.original.packages() {
			releases = append(releases, source.Spec.Name, source.Spec.Version)
		}
		return all.For(releases...)
	}
	byCloud := map[string][]*trial{}
	for _, t := range trials {
		stored := store(t).Load(t.result.Program)
		if stored == nil {
			byCloud[t.original.clouds()] = append(byCloud[t.original.clouds()], t)
			continue
		}
		// The store keeps numbers as text, and a judge gives floats.
		text, err := json.Marshal(stored)
		if err = errors.Join(err, json.Unmarshal(text, &t.verdict)); err != nil {
			return err
		}
	}
	for _, cloud := range slices.Sorted(maps.Keys(byCloud)) {
		for batch := range slices.Chunk(byCloud[cloud], programsPerBatch) {
			if j.Progress != nil {
				j.Progress(fmt.Sprintf("%s: running %d programs, from %s", target, len(batch), batch[0].result.Name))
			}
			if err := j.runBatch(ctx, target, batch); err != nil {
				return err
			}
			for _, t := range batch {
				if err := store(t).Save(t.result.Program, t.verdict); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (o *original) packages() (sources []*sdk.Source) {
	for _, in := range o.instances {
		if !slices.Contains(sources, in.source) {
			sources = append(sources, in.source)
		}
	}
	return sources
}

// kinds lists the code's types, those with no instance too.
func (o *original) kinds() []string { return Kinds(o.tree...) }

func (o *original) clouds() (names string) {
	for _, name := range cloudPackages {
		if slices.ContainsFunc(o.kinds(), func(kind string) bool { return packageOf(kind) == name }) {
			names += name
		}
	}
	return names
}

func (j Judge) runBatch(ctx context.Context, target string, trials []*trial) (err error) {
	batch, kinds := judge.Batch{Cache: j.Cache}, []string(nil)
	for i, t := range trials {
		program := t.result.Program
		program.ID = "p" + strconv.Itoa(i)
		batch.Programs, kinds = append(batch.Programs, program), append(kinds, t.original.kinds()...)
	}
	if err := j.addSDKs(&batch, target, kinds); err != nil {
		return err
	}
	if batch.Scratch, err = os.MkdirTemp("", "formwork-translations-"); err != nil {
		return err
	}
	defer os.RemoveAll(batch.Scratch)
	verdicts, err := clouds.Judges[target].Judge(ctx, batch)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for i, t := range trials {
		t.verdict = &verdicts[i]
	}
	return nil
}

// addSDKs asks for the same SDKs as other batches wherever it can, since each new choice is built or installed anew.
func (j Judge) addSDKs(batch *judge.Batch, target string, kinds []string) error {
	isUsed := func(name string) bool {
		return slices.ContainsFunc(kinds, func(kind string) bool { return packageOf(kind) == name })
	}
	for _, name := range slices.Concat(cloudPackages, smallPackages) {
		// All that npm serves to a batch is one installation.
		if !isUsed(name) && (target != "typescript" || !slices.ContainsFunc(cloudPackages, isUsed) && slices.Contains(cloudPackages, name)) {
			continue
		}
		source, err := j.Partners.source(name)
		if err != nil {
			return err
		}
		if source == nil {
			continue
		}
		if clouds.IsPublished(target, name) {
			batch.Published = append(batch.Published, judge.Release{Name: name, Version: source.Spec.Version})
			continue
		}
		pruned, err := j.Partners.prune(source, slices.Concat(kinds, j.SDKTypes))
		if err != nil {
			return err
		}
		batch.Packages = append(batch.Packages, pruned)
	}
	return nil
}

// prune keeps a small package whole, and of a large one all that may be a partner of the types.
func (p *Partners) prune(source *sdk.Source, kinds []string) (*sdk.Package, error) {
	if len(source.Spec.Resources) < 20 {
		return source.Whole()
	}
	kept := map[string][]string{providerPrefix + source.Spec.Name: nil}
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
		if packageOf(kind) != source.Spec.Name {
			continue
		}
		candidates, err := p.candidates(kind)
		if err != nil {
			return nil, err
		}
		for token := range candidates {
			kept[token] = slices.Sorted(maps.Keys(source.Spec.Resources[token].Properties))
		}
	}
	return source.Prune(kept)
}
