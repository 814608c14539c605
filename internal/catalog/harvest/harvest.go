// Package harvest finds the rules that a provider enforces but leaves out of its schema. It has
// `validate` judge probe values, reads the claims in the errors, and tests each claim with more probes.
package harvest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/english"
	"formwork/internal/model"
)

// Workspace validates configurations that use the provider, as a *tofu.Workspace does.
type Workspace interface {
	Validate(ctx context.Context, files map[string][]byte) ([]tfjson.Diagnostic, error)
}

// Rules returns the rules of a provider's resources and data sources, by type. The source is the
// provider's address as the workspace knows it. The same provider always gives the same rules.
func Rules(ctx context.Context, workspace Workspace, source string, schema *tfjson.ProviderSchema, progress func(string)) (map[string][]model.Rule, error) {
	if progress == nil {
		progress = func(string) {}
	}
	surveys := slices.Concat(newSurveys("resource", schema.ResourceSchemas), newSurveys("data", schema.DataSourceSchemas))
	judge := runner{workspace: workspace, source: source, progress: progress}
	for round := 1; ; round++ {
		var probes []*probe
		for _, s := range surveys {
			probes = append(probes, s.pack()...)
		}
		if len(probes) == 0 {
			break
		}
		progress(fmt.Sprintf("Probing %s: round %d, %s", path.Base(source), round, english.Count(len(probes), "probe")))
		if err := judge.run(ctx, probes); err != nil {
			return nil, fmt.Errorf("probing %s: %w", source, err)
		}
		for _, s := range surveys {
			s.digest()
		}
	}
	rules := map[string][]model.Rule{}
	for _, s := range surveys {
		if found := slices.Concat(s.rules, s.relationRules()); len(found) > 0 {
			slices.SortStableFunc(found, func(a, b model.Rule) int { return cmp.Compare(a.At.String(), b.At.String()) })
			rules[s.typeName()] = found
		}
	}
	return rules, nil
}

// survey is the search for one type's rules.
type survey struct {
	mode, name string
	root       *field
	fields     []*field // by id
	vast       bool

	waiting []*question
	probes  []*probe // of this round
	rounds  int
	// crashed is set once a probe has brought the provider down. The type is then asked nothing more.
	crashed bool

	rules     []model.Rule
	relations []*relation
	paired    map[[2]*field]bool
}

func newSurveys(mode string, schemas map[string]*tfjson.Schema) []*survey {
	var surveys []*survey
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		if schemas[name] == nil || schemas[name].Block == nil {
			continue
		}
		s := &survey{mode: mode, name: name, paired: map[[2]*field]bool{}}
		s.readFields(schemas[name].Block)
		for _, f := range s.fields {
			s.inquire(f)
		}
		surveys = append(surveys, s)
	}
	return surveys
}

func (s *survey) typeName() string {
	if s.mode == "data" {
		return "data." + s.name
	}
	return s.name
}

// maxAttempts bounds how often a question is put while errors about other fields hide its answer.
const maxAttempts = 5

// digest hands each question of the round its answer, which may raise more questions.
func (s *survey) digest() {
	if len(s.probes) == 0 {
		return
	}
	s.rounds++
	for _, p := range s.probes {
		if p.failed = p.failed || s.crashed; !p.failed {
			p.read()
		}
	}
	for _, p := range s.probes {
		for _, q := range p.questions {
			q.attempts++
			switch hidden := p.hides(q.subject); {
			case hidden && q.attempts < maxAttempts:
				q.rough = false
				s.ask(q)
			case q.then != nil && (hidden || p.failed):
				q.then(answer{})
			case q.then != nil:
				q.then(answer{given: true, complaints: p.complaints[q.subject], relations: p.relations, skipped: p.skipped})
			}
		}
	}
	if s.rounds == 1 && !s.vast {
		s.varyPresence()
	}
	s.testRelations()
	for s.crashed && len(s.waiting) > 0 {
		q := s.waiting[0]
		if s.waiting = s.waiting[1:]; q.then != nil {
			q.then(answer{})
		}
	}
}
