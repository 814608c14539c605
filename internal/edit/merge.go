package edit

import (
	"cmp"
	"fmt"
	"slices"

	"formwork/internal/link"
	"formwork/internal/model"
)

// ClashError refuses to merge two projects that keep different source text under one key.
type ClashError struct{ Key string }

func (e *ClashError) Error() string {
	return fmt.Sprintf("both projects keep %s as source text", e.Key)
}

// Merge adds everything in one project to another, and lists the new names of the items that had to get one.
// A reference that had no item in its own project points at what the other one has under that name.
func Merge(project, added *model.Project) (_ *model.Project, renamed []string, err error) {
	project, added = link.Bind(project), link.Bind(added)
	if isEmpty := len(project.Items(model.Sections...))+len(project.Kept) == 0; isEmpty && project.Own == nil {
		project.Own = added.Own
	} else {
		added = added.WithoutFiles()
	}
	if added.Kept, err = newKept(project, added.Kept); err != nil {
		return nil, nil, err
	}
	before := added.Copy()
	renamed = giveFreeNames(added, project)
	added = renameDeploymentValues(before, added)
	takeModules(project, added)
	if len(project.Items(model.Sections...)) == 0 {
		project.Name, project.Description = cmp.Or(added.Name, project.Name), cmp.Or(added.Description, project.Description)
	}
	if added.Own != nil && added.Own.Language == model.YAMLSource {
		project.Name, project.Description = added.Name, added.Description // another would be written into the file
	}
	project.Variables = append(project.Variables, added.Variables...)
	project.Locals = append(project.Locals, added.Locals...)
	project.Resources = append(project.Resources, added.Resources...)
	project.Outputs = append(project.Outputs, added.Outputs...)
	for _, provider := range added.Locked {
		if !slices.ContainsFunc(project.Locked, func(own model.LockedProvider) bool { return own.Source == provider.Source }) {
			project.Locked = append(slices.Clip(project.Locked), provider)
		}
	}
	project.Kept = slices.Concat(project.Kept, added.Kept)
	return link.Bind(project), renamed, nil
}

// newKept returns the added blocks that the project does not keep already.
// A kept block cannot be renamed, so two different ones with one key are an error.
func newKept(project *model.Project, added []model.Entry) (kept []model.Entry, err error) {
	own, scope := model.NewMap(project.Kept...), model.NewScope(project, model.Schemas{})
	for _, entry := range added {
		path, _ := model.ParsePath(entry.Key) // a key that is no path is no address
		address, steps := path.Address()
		namesItems := slices.ContainsFunc(entry.Value.Mentions, func(m model.Mention) bool { return m.Item != 0 })
		isAddress := steps > 0 && steps == len(path) && address.Prefix+"." != model.ProviderPrefix
		switch other := own.Field(entry.Key); {
		case other == nil && (!isAddress || scope.At(address) == nil):
			kept = append(kept, entry)
		case other == nil || other.Text != entry.Value.Text || other.Language != entry.Value.Language || namesItems:
			return nil, &ClashError{entry.Key}
		}
	}
	return kept, nil
}

// giveFreeNames renames each item of added whose name or address clashes with one in the project.
func giveFreeNames(added, project *model.Project) (renamed []string) {
	addresses, names, pulumiNames := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, item := range project.Items(model.Sections...) {
		name, _ := project.Item(item)
		address := project.Address(item)
		addresses[address.String()] = true
		if !item.InOutput() {
			names[*name], pulumiNames[*name] = true, pulumiNames[*name] || address.Prefix == ""
		}
	}
	for _, kept := range link.KeptNames(project.Kept, model.HCLSource) {
		addresses[kept] = true
	}
	for _, kept := range link.KeptNames(project.Kept, model.YAMLSource) {
		names[kept], pulumiNames[kept] = true, true
	}
	for _, item := range added.Items(model.Sections...) {
		name, _ := added.Item(item)
		address := added.Address(item)
		sharesName := !item.InOutput() && (pulumiNames[*name] || address.Prefix == "" && names[*name])
		sharesAddress := address.Prefix != "" && addresses[address.String()]
		if sharesName || sharesAddress {
			*name = Numbered(*name, project, added)
			renamed = append(renamed, *name)
		}
		if sharesAddress && item.InResource() {
			added.ResourceAt(item).LogicalName = ""
		}
	}
	return renamed
}
