package secrets

import (
	"slices"

	"formwork/internal/model"
)

// trial is an item's value with something that was set aside back in its place.
type trial struct {
	// at is where the aside belongs.
	at    model.Path
	aside *model.Value
	// root is nil when there is no such place. Nothing then says that the aside is no secret.
	root *model.Value
}

func trialsOf(project *model.Project) (trials []trial) {
	for _, item := range project.Items(model.Sections...) {
		for _, aside := range *project.SetAsideBy(item) {
			_, root := project.Item(item.Join(aside.At))
			trials = appendTrials(trials, item, *root, aside)
		}
	}
	return trials
}

func appendTrials(trials []trial, item model.Path, root *model.Value, aside model.Aside) []trial {
	t := trial{at: item.Join(aside.At), aside: aside.Value}
	if t.root = root.With(aside.At[1:], aside.Value); !t.at.HasPrefix(model.ValuePath(t.at)) || t.root.At(aside.At[1:]) != aside.Value {
		t.root = nil
	}
	trials = append(trials, t)
	for _, inner := range aside.Inside {
		trials = appendTrials(trials, item, t.root, inner)
	}
	return trials
}

// tryAsides gives each local and variable what it has set aside, and returns a copy of each resource and output with that back in place.
func (s *search) tryAsides() (resources []model.Resource, outputs []model.NamedValue) {
	project := s.scope.Project
	for _, t := range s.trials {
		switch i := t.at.ItemIndex(); {
		case t.root == nil:
			s.walk(fromValue(t.aside), secretPlace(""))
		case model.InOptions(t.at):
			s.walk(fromValue(t.root), destination{})
		case t.at.InResource():
			resources = append(resources, project.Resources[i])
			resources[len(resources)-1].Inputs = t.root
		case t.at.InOutput():
			outputs = append(outputs, project.Outputs[i])
			outputs[len(outputs)-1].Value = t.root
		default:
			owner := s.namedItems[t.at.Item().String()]
			owner.values = append(owner.values, fromValue(t.root))
		}
	}
	return resources, outputs
}

// placesSetAside names the fields that have a secret set aside.
func (s *search) placesSetAside() (places []string) {
	written := s.byValue()
	for _, t := range s.trials {
		isSecret := false
		t.aside.Walk(func(v *model.Value) { isSecret = isSecret || written[v] != nil })
		if isSecret {
			places = append(places, s.scope.Project.Place(t.at)+" (set aside)")
		}
	}
	return places
}

// withoutBlanks drops the asides that have nothing left.
func withoutBlanks(asides []model.Aside) []model.Aside {
	asides = slices.DeleteFunc(slices.Clone(asides), func(aside model.Aside) bool { return !aside.Value.IsSet() })
	for i := range asides {
		asides[i].Inside = withoutBlanks(asides[i].Inside)
	}
	return asides
}
