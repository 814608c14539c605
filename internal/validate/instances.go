package validate

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/model"
)

// instances judges what the resource's expressions come to, in each of its instances.
func (c *checker) instances(root model.Path) {
	var said map[[2]string]bool
	written := c.scope.ResourceAt(c.item).Inputs
	instances := c.info.Instances(c.item)
	isSupposed := len(instances) == 0 && c.info.Module == nil && slices.ContainsFunc(c.schema.Rules, func(rule model.Rule) bool { return rule.FromTeam })
	if isSupposed {
		instances = c.info.Supposed(c.item)
	}
	for _, instance := range instances {
		// In a called module, teams' rules wait for the instances, since many resources there have none.
		if instance.Inputs == written && c.info.Module == nil || c.isOverBudget() {
			return
		}
		if said == nil {
			said = map[[2]string]bool{}
			for _, d := range c.diagnostics {
				said[[2]string{d.Path.String(), d.Message}] = true
			}
		}
		for _, d := range c.judged(cmp.Or(instance.Inputs, model.NewMap()), root) {
			// Nothing of it is deployed, so only what breaks a team's rule whatever the variables are counts.
			if isSupposed && (!d.IsTeams || d.Gap != "") {
				continue
			}
			trace := instance.Trace(d.Path)
			key := [2]string{trace.Written.String(), d.Message}
			if !said[key] && (d.IsTeams || !c.hasErrorAt(trace)) {
				said[key] = true
				c.diagnostics = append(c.diagnostics, c.traced(d, trace))
			}
		}
	}
}

// judged checks the inputs of one instance against the schema and the rules.
func (c *checker) judged(inputs *model.Value, root model.Path) []model.Diagnostic {
	inner := &checker{scope: c.scope, info: c.info, schema: c.schema, item: c.item, spent: c.spent, isInstance: true}
	inner.object(&c.schema.Definition, inputs, root)
	// Warnings about how a value is written have already been given for the written value.
	inner.diagnostics = slices.DeleteFunc(inner.diagnostics, func(d model.Diagnostic) bool { return d.Severity == model.Warning && d.Fix == nil })
	inner.rules(inputs, root)
	inner.excuseExternal(root)
	c.spent = inner.spent
	return inner.diagnostics
}

// hasErrorAt reports whether the written value already has an error, or any part of it if it is an expression.
func (c *checker) hasErrorAt(trace check.Trace) bool {
	return slices.ContainsFunc(c.diagnostics, func(d model.Diagnostic) bool {
		return d.Severity == model.Error && !d.IsTeams && (slices.Equal(d.Path, trace.Written) || trace.IsComputed && d.Path.HasPrefix(trace.Written))
	})
}

// traced moves a diagnostic about an instance to the field where the value is written, and adds where the value came from.
func (c *checker) traced(d model.Diagnostic, trace check.Trace) model.Diagnostic {
	// A repeated block that has no instance is traced to its collection.
	if trace.Written.Last().Key == model.BlockForEach && d.Missing {
		d = d.After("This gives no block, and " + d.Path[min(model.PartSteps, len(d.Path)):].String() + " is needed. ")
	}
	inside := d.Path[min(len(trace.Written), len(d.Path)):]
	d.Path, d.Input = trace.Written, trace.Input
	if d.Gap == model.UndecidedRuleGap {
		if trace.Gap != "" {
			d.Message = strings.Replace(d.Message, unknownValue, trace.Gap, 1)
		}
		return d
	}
	if trace.IsComputed {
		if trace.IsSecret {
			d = c.withoutReason(d)
		}
		if key := inside.Last().Key; key != "" && !trace.IsSecret && !strings.Contains(d.Message, key) {
			d.Message = key + ": " + d.Message
		}
		d.Missing, d.Fix = false, nil
	}
	d = d.Under(trace.Circumstances)
	if !trace.IsCertain && !d.IsTeams && d.Severity == model.Error {
		d.Severity, d.Missing = model.Warning, false
		d.Message += " It passes only if there turns out to be no such instance."
	}
	return d
}

// withoutReason replaces a message that may quote the value.
func (c *checker) withoutReason(d model.Diagnostic) model.Diagnostic {
	if !d.Missing && !slices.ContainsFunc(c.schema.Rules, func(rule model.Rule) bool { return rule.Message == d.Message }) {
		d.Message, d.Fix = "This value is not allowed here. It is secret, so the reason is not shown.", nil
	}
	return d
}

// hideSecretLocals hides the reason in messages about references to secret locals.
// Such a reference was checked as if the local's text stood in its place, so a message may quote that text.
func (c *checker) hideSecretLocals() {
	for i, d := range c.diagnostics {
		if v := c.scope.Project.ValueAt(d.Path); v.Is(model.Reference, model.Template) && c.scope.ExpandAll(v).IsScalar() && c.info.IsHidden(d.Path) {
			c.diagnostics[i] = c.withoutReason(d)
		}
	}
}

// expressions adds the problems that package check has found, except those that repeat one which the item has already.
func (c *checker) expressions() {
	own := len(c.diagnostics)
	for _, d := range c.info.Problems(c.item) {
		if !slices.ContainsFunc(c.diagnostics[:own], func(said model.Diagnostic) bool { return c.covers(said, d) }) {
			c.diagnostics = append(c.diagnostics, d)
		}
	}
}

// covers reports whether what has been said of a value makes a problem from package check needless.
func (c *checker) covers(said, problem model.Diagnostic) bool {
	if problem.Within != nil || said.IsTeams {
		return false
	}
	isInArgument := problem.Path.HasPrefix(said.Path) && c.scope.Project.ValueAt(said.Path).Is(model.Call)
	if !said.Path.HasPrefix(problem.Path) && !isInArgument {
		return false
	}
	isAboutType := said.Gap == "" && strings.HasPrefix(said.Message, "Must be")
	return said.Severity == model.Error || problem.Severity == model.Warning && isAboutType
}
