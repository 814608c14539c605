// Package unroll rewrites a project so that Pulumi YAML can say it, which has no loops, conditions or modules.
//
// Each instance becomes a resource of its own. Each part of an expression ends in one of three ways:
//
//   - It stays live if YAML can spell it, as it can a reference or a join. Pulumi then works it out when it deploys.
//   - Otherwise it is worked out here, from the variables' values in force. That fixes those variables, and a warning names them.
//   - If that is not possible either, it is refused, and the value that needs it is left out with an error.
//
// A secret counts as unknown, so none is ever written out.
package unroll

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
)

// Bounds on the work for one project, with all the modules that it calls.
const (
	// stepsPerProject comes on top of what checking the project has taken.
	stepsPerProject = 2_000_000
	// valueSteps is what a value of the new project costs, as it is then mapped, lowered and printed.
	valueSteps = 40
	// operationSteps is what it costs to hand one operation to the evaluator.
	operationSteps = 12
	// roundSteps pays for the names that a loop binds for each item.
	roundSteps = 2
	// stepsPerOperation keeps one costly call from using up the budget of all others.
	stepsPerOperation = 500_000
	// maxInstances is for one resource, call or block.
	maxInstances = 1000
	// maxChain is how many items deep a value is followed.
	maxChain = 200
)

// Unrolled is a project with no expression, repetition or call of a module that is at hand.
type Unrolled struct {
	Scope *model.Scope
	// Diagnostics speak of the original project.
	Diagnostics []model.Diagnostic

	// Fixed holds the paths of the variables whose values the new project takes for granted.
	Fixed []model.Path

	// origins holds where each item and each value that has moved was written, by the text of its new path.
	origins map[string]origin
}

type origin struct {
	path model.Path
	// isWhole means that nothing inside the value is written at a place of its own.
	isWhole bool
}

// Origin returns the place in the original project of one in the unrolled project.
func (u *Unrolled) Origin(path model.Path) model.Path {
	for end := len(path); end > 0; end-- {
		if from, hasMoved := u.origins[path[:end].String()]; hasMoved && from.isWhole {
			return from.path
		} else if hasMoved {
			return from.path.Join(path[end:])
		}
	}
	return path
}

// unroller builds the new project.
type unroller struct {
	*Unrolled
	project   *model.Project
	schemas   model.Schemas
	evaluator *expr.Evaluator
	code      *hclfile.Cache
	// written holds the assumptions of each value that is in the new project.
	written []*assumptions
	// stateNames holds the type and the logical name of each resource so far.
	stateNames map[[2]string]bool
	// reported holds the path and the message of each diagnostic so far.
	reported map[[2]string]bool
	// workspace is the variable that stands for Terraform's, where the project has none of its own.
	workspace *model.Variable
	// instances counts those made so far, and chain the items that are being followed one inside the other.
	instances int
	chain     int
}

// Project unrolls the project that info is about. The original stays as it is.
func Project(info *check.Info) *Unrolled {
	original := info.Scope
	if !needsUnrolling(original.Project) && info.History().IsEmpty() {
		return &Unrolled{Scope: original}
	}
	u := &unroller{
		Unrolled: &Unrolled{origins: map[string]origin{}}, project: original.Project.Copy(), schemas: original.Schemas, stateNames: map[[2]string]bool{},
		reported: map[[2]string]bool{}, code: &info.Cache.Code,
		evaluator: &expr.Evaluator{Budget: expr.NewBudget(stepsPerProject), Files: info.Files, Functions: info.Functions},
	}
	u.evaluator.Proceed = info.Proceed
	u.schemas.ByType = maps.Clone(u.schemas.ByType)
	u.project.Variables, u.project.Locals, u.project.Resources, u.project.Outputs = nil, nil, nil, nil
	root := u.newModule(info, nil)
	u.project.Kept = slices.DeleteFunc(slices.Clone(u.project.Kept), root.history.Holds)
	root.addResources()
	root.addOutputs()
	root.addLocals()
	root.addVariables(u.reportFixed())
	u.Scope = model.NewScope(link.Respell(u.project), u.schemas)
	return u.Unrolled
}

func needsUnrolling(project *model.Project) (needs bool) {
	for _, item := range project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		for _, path := range model.Values(item) {
			project.ValueAt(path).Walk(func(v *model.Value) { needs = needs || v.IsHCL() || v.IsRepeatedBlock() })
		}
	}
	return needs || slices.ContainsFunc(project.Outputs, func(o model.NamedValue) bool { return hclfile.KeptArgument(o.Kept, sensitiveKey) == "true" }) ||
		slices.ContainsFunc(project.Variables, func(v model.Variable) bool { return isOnlyTerraforms(&v) }) ||
		slices.ContainsFunc(project.Resources, func(r model.Resource) bool { return r.RepeatedBy() != "" || r.IsModule() })
}

const sensitiveKey = "sensitive"

func (m *module) addOutputs() {
	for i, output := range m.scope.Project.Outputs {
		item, added := model.ItemPath(model.OutputsKey, i), model.ItemPath(model.OutputsKey, len(m.project.Outputs))
		// The importer keeps the mark as text where it cannot tell that the value is text.
		if hclfile.KeptArgument(output.Kept, sensitiveKey) == "true" {
			output.Value, output.Kept = model.NewCall(model.SecretValue, output.Value), model.NewMap(output.Kept...).With(model.Path{}.Key(sensitiveKey), nil).Entries
		}
		if output.Value = m.rewrite(output.Value, anywhere, nil, move{model.ValuePath(item), model.ValuePath(added)}); output.Value != nil {
			m.origins[added.String()], m.project.Outputs = origin{path: item}, append(m.project.Outputs, output)
		}
	}
}

// addLocals keeps the locals that YAML can spell as they are. The others have been written out where they are used.
func (m *module) addLocals() {
	for i, local := range m.scope.Project.Locals {
		if item := model.ItemPath(model.LocalsKey, i); m.isPlainItem(item) {
			m.origins[model.ItemPath(model.LocalsKey, len(m.project.Locals)).String()] = origin{path: item}
			m.project.Locals = append(m.project.Locals, local)
		}
	}
}

// addVariables adds all the variables but those that were fixed and that nothing reads any more. Setting such a one would only seem to change something.
func (m *module) addVariables(fixed map[string]bool) {
	isRead := map[model.Step]bool{}
	for _, holder := range append(m.project.Items(model.Sections...), nil) {
		m.project.Contents(holder).Walk(func(v *model.Value) {
			if v.Is(model.Reference) {
				isRead[identity(v.Target[0])] = true
			}
			for _, mention := range v.Mentions {
				isRead[model.Step{Item: mention.Item}] = true
			}
		})
	}
	leftOut := map[string]bool{}
	for i, variable := range m.scope.Project.Variables {
		item := model.ItemPath(model.VariablesKey, i)
		if fixed[m.scope.Address(item).String()] {
			m.Fixed = append(m.Fixed, item)
		}
		if m.isPlainItem(item) && (isRead[identity(m.scope.Handle(item))] || !fixed[m.scope.Address(item).String()]) {
			m.origins[model.ItemPath(model.VariablesKey, len(m.project.Variables)).String()] = origin{path: item}
			m.project.Variables = append(m.project.Variables, variable)
		} else {
			leftOut[variable.Name] = true
		}
	}
	m.avoidNames(leftOut)
	if m.workspace != nil {
		m.origins[model.ItemPath(model.VariablesKey, len(m.project.Variables)).String()] = origin{isWhole: true}
		m.project.Variables = append(m.project.Variables, *m.workspace)
	}
}

// avoidNames renames each local or resource that has the name of a variable which is left out. A stack may still set that variable, which would hide the other.
func (u *unroller) avoidNames(names map[string]bool) {
	for _, item := range u.project.Items(model.LocalsKey, model.ResourcesKey) {
		if own, _ := u.project.Item(item); names[*own] && *u.project.ID(item) != 0 {
			if item.InResource() {
				resource := u.project.ResourceAt(item)
				resource.LogicalName = resource.StateName()
			}
			*own += "_" + strings.TrimSuffix(item.Section(), "s")
		}
	}
}

// identity returns a key that is the same for all references to one item. It is the name where a project was built without IDs.
func identity(handle model.Step) model.Step {
	if handle.Item != 0 {
		return model.Step{Item: handle.Item}
	}
	return model.Step{Key: handle.Key}
}
