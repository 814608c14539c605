package clouds

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"formwork/conformance/expect"
	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/engine"
	"formwork/internal/model"
)

// Surroundings makes up the configuration, outputs and files that an imported project's code runs on.
// It works from the project's YAML, in which types and names are Pulumi's.
func Surroundings(types *catalog.Catalog, scope *model.Scope) (_ expect.Expectation, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("no mocks could be made: %v", failure)
		}
	}()
	generated := codegen.Generate(scope, model.YAMLSource)
	i := max(0, slices.IndexFunc(generated.Files, func(file source.File) bool { return file.Name == "Main.yaml" }))
	job, err := engine.Load(types, []byte(generated.Files[i].Text))
	if err != nil {
		return expect.Expectation{}, err
	}
	return expect.Of(job.Scope), nil
}

// SampleTrial generates an imported project's code. Code with an error is not run.
func SampleTrial(scope *model.Scope, target string, surroundings expect.Expectation) *Trial {
	t := NewTrial(scope, target, surroundings.Config)
	if t.Mocks = surroundings.Mocks; model.HasErrors(t.Diagnostics) {
		t.Files = nil
		return t
	}
	for _, file := range surroundings.Files {
		if filepath.IsLocal(file.Name) {
			t.Files = append(t.Files, file)
		}
	}
	return t
}

// SampleFaults says why a sample's code is not whole, or did not run and register each resource.
func SampleFaults(t *Trial) (faults []string) {
	project := t.Scope.Project
	for _, d := range t.Diagnostics {
		if d.Severity == model.Error {
			faults = append(faults, "error at "+project.Place(d.Path)+": "+d.Message)
		}
	}
	if faults != nil {
		return faults
	}
	if t.Verdict.Failed != "" {
		return []string{string(t.Verdict.Failed) + ": " + strings.TrimSpace(t.Verdict.Message)}
	}
	missing := 0
	for _, resource := range project.Resources {
		if schema := t.Scope.Schemas.ByType[resource.SchemaKey()]; schema != nil && schema.TerraformKind == model.TerraformResource {
			missing++
		}
	}
	for _, resource := range t.Verdict.Resources {
		if !strings.HasPrefix(resource.Type, model.PulumiProviderPrefix) {
			missing--
		}
	}
	if missing != 0 {
		faults = append(faults, fmt.Sprintf("the project has %d resources more than were registered", missing))
	}
	return faults
}
