package editor

import (
	"slices"

	"formwork/internal/blueprint"
	"formwork/internal/model"
)

// OutlineSection lists the items of one kind.
type OutlineSection struct {
	Title string
	Items []OutlineItem
	// AddLabel names the button that adds to the project's Section, with AddType for a resource. It is empty where there is none.
	AddLabel, Section, AddType string
	// AddQuery, when set, has the button search the catalog.
	AddQuery string
	// Folds is true for a section that can be closed, and Tally counts its problems while it is.
	Folds, IsClosed bool
	Tally           Tally
	// Modules are the folders of the project's own files.
	Modules []OutlineModule
	// ValuesFiles are the choices of the switch that is all of this section.
	ValuesFiles []Option
}

// OutlineItem is a resource, variable, local or output.
type OutlineItem struct {
	Path, Name, Detail string
	// FullName is what the palette calls it, which tells it from its namesakes.
	FullName string
	Selected bool
	Tally    Tally
	File     string
}

func (e *Editor) outline() []OutlineSection {
	resources := OutlineSection{Title: "Resources", Section: model.ResourcesKey, AddLabel: "Add resource"}
	deployment := OutlineSection{Title: "Deployment", Section: model.ResourcesKey, AddType: model.DeploymentType}
	state := OutlineSection{Title: "State"}
	if e.target == model.HCLSource && len(e.project.Backends()) == 0 {
		state.AddLabel, state.AddQuery = "Add state backend", "provider:"+string(model.TerraformBackend)+" "+e.likelyBackend()
	}
	wantsDeployment := e.target == model.InfraManager
	for i, item := range e.outlineItems(model.ResourcesKey) {
		if resource := &e.project.Resources[i]; resource.IsDeployment() {
			item.Name, item.FullName, item.Detail = "Infra Manager", "Infra Manager", resource.Inputs.Field(blueprint.IDSetting).Literal()
			deployment.Items = append(deployment.Items, item)
		} else if resource.IsBackend() {
			item.Name, item.FullName = "Backend", "the state backend"
			state.Items = append(state.Items, item)
		} else {
			resources.Items, wantsDeployment = append(resources.Items, item), wantsDeployment || resource.IsModule()
		}
	}
	if wantsDeployment && len(deployment.Items) == 0 {
		deployment.AddLabel = "Add deployment"
	}
	return e.arranged(slices.DeleteFunc([]OutlineSection{
		resources,
		deployment,
		{Title: "Variables", Items: e.outlineItems(model.VariablesKey), Section: model.VariablesKey, AddLabel: "Add variable"},
		{Title: "Locals", Items: e.outlineItems(model.LocalsKey), Section: model.LocalsKey, AddLabel: "Add local"},
		{Title: "Outputs", Items: e.outlineItems(model.OutputsKey), Section: model.OutputsKey, AddLabel: "Add output"},
		state,
		{Title: "Source text", Items: e.outlineKept()},
	}, func(section OutlineSection) bool { return len(section.Items) == 0 && section.AddLabel == "" }))
}

var backendByProvider = map[string]string{"aws": "s3", "azurerm": "azurerm", "google": "gcs"}

// likelyBackend is the one in the project's own cloud, or "".
func (e *Editor) likelyBackend() string {
	for _, resource := range e.project.Resources {
		if schema := e.schemas.ByType[resource.SchemaKey()]; schema != nil && schema.Terraform != nil && backendByProvider[schema.Terraform.Provider.Name] != "" {
			return backendByProvider[schema.Terraform.Provider.Name]
		}
	}
	return ""
}

// updatedOutline follows an edit of text, which in the outline changes only tallies and a deployment's ID.
func (e *Editor) updatedOutline(previous []OutlineSection, changed map[string]bool) []OutlineSection {
	if e.selected.InResource() && e.project.ResourceAt(e.selected).IsDeployment() {
		return e.outline()
	}
	sections := slices.Clone(previous)
	for s := range sections {
		for i, item := range previous[s].Items {
			if changed[item.Path] {
				sections[s].Items = slices.Clone(sections[s].Items)
				sections[s].Items[i].Tally = e.problems.within[item.Path]
				sections[s].Tally = tallyOf(sections[s])
			}
		}
	}
	return sections
}

func (e *Editor) outlineItems(section string) []OutlineItem {
	var items []OutlineItem
	for _, item := range e.project.Items(section) {
		name, _ := e.project.Item(item)
		path := item.String()
		items = append(items, OutlineItem{
			Path: path, Name: *name, FullName: e.scope.Handle(item).Key, Detail: model.TokenName(e.typeOf(item)), Selected: slices.Equal(item, e.selected), Tally: e.problems.within[path],
			File: e.project.FileOf(item),
		})
	}
	return items
}

// outlineKept leads to the imported blocks and sections that no form holds.
func (e *Editor) outlineKept() []OutlineItem {
	var items []OutlineItem
	files := e.filesOfKept()
	for _, entry := range e.project.Kept {
		path := model.Path{}.Key(model.KeptKey).Key(entry.Key).String()
		items = append(items, OutlineItem{Path: path, Name: entry.Key, FullName: entry.Key, Tally: e.problems.within[path], File: files[entry.Key]})
	}
	return items
}
