package validate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sync"

	"formwork/internal/check"
	"formwork/internal/model"
)

// calledModules reports at a call what goes wrong inside the module, with the values that the call gives it.
func (c *checker) calledModules() {
	said := map[string]bool{}
	add := func(called *check.Info, instance *check.Instance, d model.Diagnostic) {
		key := d.Path.String() + d.Gist()
		if said[key] {
			return
		}
		if d, isShown := c.atCall(called.Module, instance, d); isShown {
			said[key] = true
			c.diagnostics = append(c.diagnostics, d)
		}
	}
	instances := c.info.Instances(c.item)
	for _, instance := range instances {
		if instance.Called != nil {
			for _, d := range items(instance.Called) {
				add(instance.Called, instance, d)
			}
		}
	}
	// Terraform validates a module even where it has no instance.
	if called := c.info.Called(c.item); called != nil && called.Module.Folder != "" {
		verdicts := &called.Module.Verdicts
		if verdicts.Structure == nil {
			verdicts.Structure = sync.OnceValue(func() []model.Diagnostic { return gravest(Structure(called.Scope)) })
			verdicts.Uncalled = sync.OnceValue(func() []model.Diagnostic { return gravest(items(called.WithoutInstances())) })
		}
		found := verdicts.Structure()
		if len(instances) == 0 {
			found = slices.Concat(found, verdicts.Uncalled())
		}
		for _, d := range found {
			add(called, nil, d)
		}
	}
}

// atCall turns a diagnostic from inside a called module into one at the call, and reports whether to show it. The instance may be nil.
func (c *checker) atCall(module *check.Module, instance *check.Instance, d model.Diagnostic) (_ model.Diagnostic, isShown bool) {
	isValidation := d.Input != "" && d.Path.InVariable()
	isOwn := module.Folder != "" && (d.Severity == model.Error || d.Gap != "")
	// We may have only some files of other people's modules. So a problem there counts only if the call's inputs cause it.
	if !isValidation && !d.IsTeams && !isOwn && (d.Input == "" || d.Severity != model.Error) {
		return d, false
	}
	if d.At == nil && !isValidation {
		at := module.Locate(d.Path)
		at.File = path.Join(module.Folder, at.File)
		d = d.After(fmt.Sprintf("In %s:%d, %s: ", at.File, at.Line, module.Place(d.Path)))
		if module.Folder != "" && d.Input == "" {
			d.At = &at
		}
	}
	input := d.Input
	d.Path, d.Input, d.Within, d.Fix, d.Missing = model.ValuePath(c.item), "", nil, nil, false
	if input != "" {
		d.Path = d.Path.Key(input)
	}
	if instance != nil {
		if d.Input = instance.Trace(d.Path).Input; instance.Key() != "" {
			d = d.Under(" This is so in " + c.scope.Address(c.item).String() + instance.Key() + ".")
		}
	}
	// A common form of validation has also become one of the module's rules, which may have reported the same already.
	return d, !isValidation || !slices.ContainsFunc(c.diagnostics, func(said model.Diagnostic) bool {
		return said.Path.HasPrefix(d.Path) && said.Gist() == d.Gist()
	})
}

// maxRepeated bounds the problems of a module's own that each of its calls repeats.
const maxRepeated = 20

// gravest keeps errors before gaps, and those before other warnings.
func gravest(diagnostics []model.Diagnostic) []model.Diagnostic {
	if len(diagnostics) > maxRepeated {
		slices.SortStableFunc(diagnostics, func(a, b model.Diagnostic) int {
			return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.Gap, a.Gap))
		})
	}
	return diagnostics[:min(len(diagnostics), maxRepeated)]
}
