package hcl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

func (t *translator) reference(r *program.Reference) code {
	expression, listOfOne := t.traversal(r)
	if listOfOne {
		return "one(" + expression + ")"
	}
	return expression
}

// traversal spells a reference. It also reports whether Terraform holds the value in a list of one.
func (t *translator) traversal(r *program.Reference) (expression code, listOfOne bool) {
	if r.Variable != nil && r.Variable.BuiltIn != "" {
		return t.builtIn(r.Variable), false
	}
	if r.Variable != nil {
		return code("var." + cmp.Or(t.names.label(r.Variable.Path), r.Variable.Name) + t.plainSteps(r.Path, r.Steps)), false
	}
	output, exists := outputOf(r)
	if !exists {
		return t.unreadable(r), false
	}
	terraform := r.Resource.Schema.Terraform
	spelled := t.names.address(r.Resource) + accessors(output.At)
	if terraform.Response != nil && output.Name() == terraform.Response.Attribute {
		t.responsePaths[r.Resource] = append(t.responsePaths[r.Resource], responsePath(output.At[1:], r.Steps[1:]))
		spelled += t.plainSteps(r.Path, r.Steps[1:])
		// Terraform cannot know that a response repeats a secret.
		if t.secrets.in(r) {
			spelled = "sensitive(" + spelled + ")"
		}
		return code(spelled), false
	}

	field, holder := output, r.Steps[0].Type
	for _, step := range r.Steps[1:] {
		if mapping.IsSet(field) && mapping.HoldsOne(field, holder) {
			spelled = "one(" + spelled + ")"
		} else if mapping.HoldsOne(field, holder) {
			spelled += "[0]"
		}
		if field.Collection == model.TerraformSet && step.IsIndex {
			t.report(model.Warningf(r.Path, "Terraform holds this list as a set, in an order of its own, so position %d may be another item than the one entered there.", step.Index))
			spelled = "tolist(" + spelled + ")"
		}
		field = model.TerraformField{}
		if step.Property == nil {
			spelled += t.plainSteps(r.Path, []model.Access{step})
		} else if field, exists = terraform.Field(holder.Token, step.Key); exists {
			spelled += accessors(field.At)
		} else {
			return t.unreadable(r), false
		}
		holder = step.Type
	}
	return code(spelled), mapping.HoldsOne(field, holder)
}

// builtIn spells what Terraform has in place of one of Pulumi's own values.
func (t *translator) builtIn(variable *program.Variable) code {
	switch variable.BuiltIn {
	case model.StackName:
		return "terraform.workspace"
	case model.ProjectName:
		return code(quote(t.program.Name))
	case model.WorkingDirectory, model.RootDirectory:
		return "abspath(path.root)"
	}
	standIn := t.standIn(variable.Name, "Stands in for "+variable.BuiltIn+".", stringType, false)
	t.report(model.Warningf(variable.Path, "Terraform has no %s, so this code asks for it as the variable %q.", variable.BuiltIn, standIn.Name))
	return code("var." + standIn.Name)
}

// outputOf returns the mapping of the output that a reference to a resource starts with, and whether Terraform has it.
func outputOf(r *program.Reference) (model.TerraformField, bool) {
	if !isMapped(r.Resource) || isSettings(r.Resource) || r.Steps[0].Property == model.URNOutput {
		return model.TerraformField{}, false
	}
	field, exists := r.Resource.Schema.Terraform.Output(r.Resource.Schema.Token, r.Steps[0].Key)
	if source := r.Resource.DataSource; source != nil {
		exists = exists && slices.ContainsFunc(source.Outputs, func(output *model.Property) bool { return output.Name == field.Name() })
	}
	return field, exists
}

func accessors(path model.Path) string {
	var spelled strings.Builder
	for _, step := range path {
		spelled.WriteString(accessor(step.Key))
	}
	return spelled.String()
}

// plainSteps spells steps that need no mapping.
func (t *translator) plainSteps(at model.Path, steps []model.Access) string {
	var spelled strings.Builder
	for _, step := range steps {
		switch {
		case step.IsIndex:
			spelled.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Property != nil:
			spelled.WriteString(accessor(step.Key))
		default:
			t.checkNormalForm(at, step.Key)
			spelled.WriteString("[" + quote(step.Key) + "]")
		}
	}
	return spelled.String()
}

// responsePath is the part of a response to ask for. Such a path cannot go into a list or a map.
func responsePath(start model.Path, steps []model.Access) string {
	for _, step := range steps {
		if step.Property == nil {
			break
		}
		start = start.Key(step.Key)
	}
	return start.String()
}

// unreadable stands a variable in for an output that Terraform lacks, so that the rest still runs.
func (t *translator) unreadable(r *program.Reference) code {
	target := model.Path{}.Key(r.Resource.Name)
	for _, step := range r.Steps {
		target = append(target, step.Step)
	}
	variable := t.standIn(target.String(), "Stands in for "+target.String()+".", r.From, t.secrets.in(r))
	reason := strconv.Quote(r.Resource.Name) + " is left out"
	if source := r.Resource.DataSource; isMapped(r.Resource) && source != nil {
		reason = source.Type + " has no such output"
	} else if isMapped(r.Resource) {
		reason = "Formwork knows no such output in " + describe(r.Resource.Schema)
	}
	t.report(model.Errorf(r.Path, "This code asks for %s as the variable %q, because %s.", target, variable.Name, reason))
	return code("var." + variable.Name)
}
