package main

import (
	"fmt"
	"os"
	"slices"

	"formwork/conformance/judge"
	"formwork/conformance/suite"
)

// planner hands batches to start as it finds them, so that judging overlaps with reading the corpus.
type planner struct {
	options
	repository *suite.Repository
	corpus     []suite.CorpusPackage
	start      func(suite.Batch)
}

func (p *planner) plan() (err error) {
	if dir := os.Getenv(suite.CorpusVariable); dir == "" && p.full {
		return fmt.Errorf("the full run needs the corpus: set %s", suite.CorpusVariable)
	} else if dir == "" {
		fmt.Printf("%s is not set, so no case comes from the corpus.\n", suite.CorpusVariable)
	} else if p.corpus, err = suite.ListCorpus(dir); err != nil {
		return err
	}
	if err := p.offer(p.repository.OnTestSchemas(p.seed, p.random)); err != nil {
		return err
	}
	if err := p.offer(p.repository.OnBuiltInSchemas()); err != nil {
		return err
	}
	for _, target := range p.targets {
		if err := p.planFor(target); err != nil {
			return err
		}
	}
	return p.planCorpus()
}

// offer starts the cases of a batch that the options pick.
func (p *planner) offer(batch suite.Batch, err error) error {
	batch.Cases = slices.DeleteFunc(slices.Clone(batch.Cases), func(c suite.Case) bool {
		return !slices.Contains(p.groups, c.Group) || !p.cases.MatchString(c.ID())
	})
	if err == nil && len(batch.Cases) > 0 {
		p.start(batch)
	}
	return err
}

func (p *planner) planFor(target string) error {
	if translator, ok := judges[target].(judge.Translator); ok {
		if err := p.offer(p.repository.OwnCases(target, translator.Cases())); err != nil {
			return err
		}
	}
	if !slices.Contains(p.groups, suite.Published) {
		return nil
	}
	for _, name := range slices.Backward(judges[target].Describe().Published) {
		batch, found, err := p.repository.AsDownloaded(target, name)
		if i := slices.IndexFunc(p.corpus, func(c suite.CorpusPackage) bool { return c.Name == name }); err == nil && !found && i >= 0 {
			batch, err = p.corpus[i].AsDownloaded(target)
		}
		if err := p.offer(batch, err); err != nil || len(batch.Cases) > 0 && !p.full {
			return err
		}
	}
	return nil
}

func (p *planner) planCorpus() error {
	if !slices.Contains(p.groups, suite.Corpus) && !slices.Contains(p.groups, suite.Lookups) {
		return nil
	}
	packages := slices.DeleteFunc(slices.Clone(p.corpus), func(c suite.CorpusPackage) bool {
		return p.packages != nil && !slices.Contains(p.packages, c.Name)
	})
	if !p.full {
		return p.offer(suite.Sample(packages, p.seed, p.sample))
	}
	for _, c := range packages {
		batches, err := c.All()
		if err != nil {
			return err
		}
		for _, batch := range batches {
			if err := p.offer(batch, nil); err != nil {
				return err
			}
		}
	}
	return nil
}
