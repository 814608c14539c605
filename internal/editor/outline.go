package editor

import (
	"slices"

	"formwork/internal/blueprint"
	"formwork/internal/model"
)

// outliner builds the list of the project's items that stands beside the form.
type outliner struct{ *session }

// OutlineSection lists the items of one kind.
type OutlineSection struct {
	Title string
	Items []OutlineItem
	// AddLabel is the label of the button that adds an item to Section, or "" when there is no button.
	// AddType is the type of the resource that it adds.
	AddLabel, Section, AddType string
	// AddQuery, when set, has the button search the catalog.
	AddQuery string
	// Folds is true for a section that can be closed, and Tally counts its problems while it is.
	Folds, IsClosed bool
	Tally           Tally
	// Modules are the folders of the project's own files.
	Modules []OutlineModule
	// ValuesFiles is set for the section that only chooses the variables file.
	ValuesFiles []Option
}

// OutlineItem is a resource, variable, local or output.
type OutlineItem struct {
	Path, Name, Detail string
	// FullName is the name in the command palette. It differs from Name where several items share that.
	FullName string
	Selected bool
	Tally    Tally
	File     string
}

func (o outliner) outline() []OutlineSection {
	resources := OutlineSection{Title: "Resources", Section: model.ResourcesKey, AddLabel: "Add resource"}
	deployment := OutlineSection{Title: "Deployment", Section: model.ResourcesKey, AddType: model.DeploymentType}
	state := OutlineSection{Title: "State"}
	if o.target == model.HCLSource && len(o.project.Backends()) == 0 {
		state.AddLabel, state.AddQuery = "Add state backend", "provider:"+string(model.TerraformBackend)+" "+o.likelyBackend()
	}
	wantsDeployment := o.target == model.InfraManager
	for i, item := range o.outlineItems(model.ResourcesKey) {
		if resource := &o.project.Resources[i]; resource.IsDeployment() {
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
	return o.arranged(slices.DeleteFunc([]OutlineSection{
		resources,
		deployment,
		{Title: "Variables", Items: o.outlineItems(model.VariablesKey), Section: model.VariablesKey, AddLabel: "Add variable"},
		{Title: "Locals", Items: o.outlineItems(model.LocalsKey), Section: model.LocalsKey, AddLabel: "Add local"},
		{Title: "Outputs", Items: o.outlineItems(model.OutputsKey), Section: model.OutputsKey, AddLabel: "Add output"},
		state,
		{Title: "Source text", Items: o.outlineKept()},
	}, func(section OutlineSection) bool { return len(section.Items) == 0 && section.AddLabel == "" }))
}

var backendByProvider = map[string]string{"aws": "s3", "azurerm": "azurerm", "google": "gcs"}

// likelyBackend is the one in the project's own cloud, or "".
func (o outliner) likelyBackend() string {
	for _, resource := range o.project.Resources {
		if schema := o.schemas.For(&resource); schema != nil && schema.Terraform != nil && backendByProvider[schema.Terraform.Provider.Name] != "" {
			return backendByProvider[schema.Terraform.Provider.Name]
		}
	}
	return ""
}

// updatedOutline returns the outline after literal text was edited. That can change only the counts of problems and a deployment's ID.
func (o outliner) updatedOutline(previous []OutlineSection, changed map[string]bool) []OutlineSection {
	if o.selected.InResource() && o.project.ResourceAt(o.selected).IsDeployment() {
		return o.outline()
	}
	sections := slices.Clone(previous)
	for s := range sections {
		for i, item := range previous[s].Items {
			if changed[item.Path] {
				sections[s].Items = slices.Clone(sections[s].Items)
				sections[s].Items[i].Tally = o.problems.within[item.Path]
				sections[s].Tally = tallyOf(sections[s])
			}
		}
	}
	return sections
}

func (o outliner) outlineItems(section string) []OutlineItem {
	var items []OutlineItem
	for _, item := range o.project.Items(section) {
		name, _ := o.project.Item(item)
		path := item.String()
		items = append(items, OutlineItem{
			Path: path, Name: *name, FullName: o.scope.Handle(item).Key, Detail: model.TokenName(o.typeOf(item)), Selected: slices.Equal(item, o.selected), Tally: o.problems.within[path],
			File: o.project.FileOf(item),
		})
	}
	return items
}

// outlineKept leads to the imported blocks and sections that no form holds.
func (o outliner) outlineKept() []OutlineItem {
	var items []OutlineItem
	files := o.filesOfKept()
	for _, entry := range o.project.Kept {
		path := model.Path{}.Key(model.KeptKey).Key(entry.Key).String()
		items = append(items, OutlineItem{Path: path, Name: entry.Key, FullName: entry.Key, Tally: o.problems.within[path], File: files[entry.Key]})
	}
	return items
}
