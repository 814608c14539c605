package suite

import (
	"errors"
	"slices"

	"formwork/internal/model"
)

// Control is a program that is wrong for its case.
type Control struct {
	// Printed is the project to generate code from, in place of the case's.
	Printed *model.Scope
	// Garbage is appended to the main file.
	Garbage string
	// Refused says that the checker must refuse the program. Otherwise it must run, and differ.
	Refused bool
}

// controls spoils the first example that has a secret, in one way for each thing that is checked.
func controls(examples []Case) ([]Case, error) {
	i := slices.IndexFunc(examples, func(c Case) bool { return hasSecret(c.Scope.Project) && firstText(c.Scope.Project) != nil })
	if i < 0 {
		return nil, errors.New("the negative controls need an example with a secret variable and a text input")
	}
	scope := examples[i].Scope
	text := firstText(scope.Project)
	control := func(name string, c Control, spoil func(*model.Project)) Case {
		project := cloneProject(scope.Project)
		spoil(project)
		c.Printed = model.NewScope(project, scope.Schemas)
		return Case{Group: Controls, Name: name, Scope: scope, Control: &c}
	}
	return []Case{
		control("changed-text", Control{}, func(p *model.Project) {
			p.Resources[0].Inputs = p.Resources[0].Inputs.With(text, model.NewString(p.Resources[0].Inputs.At(text).Text+"x"))
		}),
		control("changed-name", Control{}, func(p *model.Project) {
			p.Resources[0].LogicalName = "other"
		}),
		control("lost-secret", Control{}, func(p *model.Project) {
			// All of them, since one that stayed secret could make the whole input so.
			for i := range p.Variables {
				p.Variables[i].Secret = false
			}
		}),
		control("wrong-type", Control{Refused: true}, func(p *model.Project) {
			p.Resources[0].Inputs = p.Resources[0].Inputs.With(text, model.NewList(model.NewMap()))
		}),
		control("broken-syntax", Control{Garbage: "\n]) \"unclosed\n", Refused: true}, func(*model.Project) {}),
	}, nil
}

func hasSecret(project *model.Project) bool {
	return slices.ContainsFunc(project.Variables, func(v model.Variable) bool { return v.Secret })
}

// firstText returns the path of a literal text among the first resource's inputs.
func firstText(project *model.Project) model.Path {
	for _, entry := range project.Resources[0].Inputs.Entries {
		if entry.Value.Is(model.String) {
			return model.Path{}.Key(entry.Key)
		}
	}
	return nil
}

// cloneProject copies the lists of items. Values are shared, as nothing changes them in place.
func cloneProject(project *model.Project) *model.Project {
	clone := *project
	clone.Variables, clone.Resources = slices.Clone(project.Variables), slices.Clone(project.Resources)
	clone.Locals, clone.Outputs = slices.Clone(project.Locals), slices.Clone(project.Outputs)
	return &clone
}
