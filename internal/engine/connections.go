package engine

import (
	"slices"

	"formwork/internal/catalog"
	"formwork/internal/catalog/recipefile"
	"formwork/internal/connect"
	"formwork/internal/edit"
	"formwork/internal/model"
)

// Connection is a way to let one of a project's resources use another.
type Connection struct {
	recipefile.Connection
	// User is the path of the resource that needs the other. Used is the path of that other, or nil when it is to be added.
	User, Used model.Path
}

// maxConnections keeps the list of a large project short enough to send.
const maxConnections = 200

// Connections lists the connections that the project allows.
// Those that involve the item come first, and those to an existing resource come before those to a new one.
func (j *Job) Connections(types *catalog.Catalog, item model.Path) ([]Connection, error) {
	known, err := types.Recipes()
	if err != nil {
		return nil, err
	}
	byType := map[string][]model.Path{}
	for i, resource := range j.Scope.Project.Resources {
		if !resource.IsExisting() && !resource.Inputs.IsOpaque() && resource.RepeatedBy() == "" {
			byType[resource.Type] = append(byType[resource.Type], model.ItemPath(model.ResourcesKey, i))
		}
	}
	// The ranks are: of the item, of the item to a new resource, of others, and of others to a new resource.
	var ranked [4][]Connection
	for _, connection := range known.Connections {
		targets := slices.Clip(byType[connection.Target])
		if connection.New.Text != "" {
			targets = append(targets, nil)
		}
		for _, client := range nearest(byType[connection.Client], item) {
			for _, target := range nearest(targets, item) {
				rank := 2
				if slices.Equal(client, item) || target != nil && slices.Equal(target, item) {
					rank = 0
				}
				if target == nil {
					rank++
				}
				if len(ranked[rank]) < maxConnections && !slices.Equal(client, target) {
					ranked[rank] = append(ranked[rank], Connection{connection, client, target})
				}
			}
		}
	}
	all := slices.Concat(ranked[:]...)
	return all[:min(len(all), maxConnections)], nil
}

// nearest cuts a list of candidates to maxConnections.
// It always keeps the item, and the last entry, which may be the nil that stands for a new resource.
func nearest(items []model.Path, item model.Path) []model.Path {
	var kept []model.Path
	for i, other := range items {
		if i < maxConnections || i == len(items)-1 || slices.Equal(other, item) {
			kept = append(kept, other)
		}
	}
	return kept
}

// Connect returns the project with the connection made, and what that changed.
func (j *Job) Connect(types *catalog.Catalog, connection Connection) (project *model.Project, changes []connect.Change, err error) {
	project = j.Scope.Project
	pair := connect.Pair{Client: connection.User, Target: connection.Used, Inherit: connection.Inherit}
	if pair.TargetIsNew = pair.Target == nil || connect.IsUnfinished(j.Scope, pair.Target); pair.Target == nil {
		name := edit.Numbered(connection.Name, project)
		project, pair.Target = edit.AddResource(project, model.Resource{Name: name, Type: connection.Target})
		changes = append(changes, connect.Change{Kind: connect.Added, Place: name + " (" + connection.Target + ")"})
	}
	steps := []recipefile.Code{connection.Terraform}
	if pair.TargetIsNew && connection.New.Text != "" {
		steps = slices.Insert(steps, 0, connection.New)
	}
	for _, code := range steps {
		pattern, err := LoadCode(types, code)
		if err != nil {
			return nil, nil, err
		}
		var more []connect.Change
		project, more = connect.Apply(model.NewScope(project, j.Scope.Schemas), pattern.Scope, pair)
		changes = append(changes, more...)
	}
	problems, err := j.problemsAdded(types, project)
	return project, append(changes, problems...), err
}

// problemsAdded lists the problems that the connected project has and this one does not.
// It leaves out missing values, which package connect has listed already.
func (j *Job) problemsAdded(types *catalog.Catalog, connected *model.Project) (changes []connect.Change, _ error) {
	after, err := Open(types, &model.Document{Project: connected})
	known := map[string]bool{}
	for _, d := range j.validated() {
		known[d.Path.String()+d.Message] = true
	}
	for _, d := range after.validated() {
		if !known[d.Path.String()+d.Message] && !d.Missing {
			changes = append(changes, connect.Change{Kind: connect.Check, Place: connected.Place(d.Path), Detail: d.Message})
		}
	}
	return changes, err
}

// LoadCode is Load for the code of a recipe or a connection.
func LoadCode(types *catalog.Catalog, code recipefile.Code) (*Job, error) {
	document, err := types.ReadCode(code)
	return opened(types, document, err)
}

// LoadRecipe returns a recipe as a project with its name, or nil when the catalog has no such recipe.
func LoadRecipe(types *catalog.Catalog, name string) (*Job, error) {
	known, err := types.Recipes()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(known.Recipes, func(recipe recipefile.Recipe) bool { return recipe.Name == name })
	if i < 0 {
		return nil, nil
	}
	job, err := LoadCode(types, known.Recipes[i].Terraform)
	if err == nil {
		job.Scope.Project.Name, job.Scope.Project.Description = name, known.Recipes[i].Description
	}
	return job, err
}
