package editor

import (
	"cmp"
	"slices"

	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

const noVersion = "No version"

// versionSetting returns a call's Version, or nil where its source has none.
func (b settingRows) versionSetting(call *model.Resource) *Field {
	f := b.textSetting(b.selected.Key(model.VersionKey), "Version", "Which of the registry's versions to take, such as ~> 9.0.")
	from := b.scope.SourceOf(call)
	git, isGit := gitaddress.Parse(from)
	isRegistry := modulesource.IsRegistry(from)
	module := cmp.Or(b.schema.TerraformModule, &model.ModuleInfo{})
	hasChoice := slices.ContainsFunc(module.CatalogVersions, func(version string) bool { return version != "" }) && (call.Source == "" || isGit || isRegistry)
	if !hasChoice && !isRegistry && call.Version == "" {
		return nil
	}
	if hasChoice && !b.memory[f.Path].other {
		asked := call.Version
		if isGit && call.Source != "" {
			asked = git.Ref
		} else if asked == "" && call.Source == "" {
			asked = module.CatalogVersion
		}
		b.offerVersions(f, module, asked, isRegistry)
	}
	f.Changes = b.changesSinceMove(call)
	return f
}

// offerVersions makes a Version a choice among the catalog's, and what the call asks for now.
func (b settingRows) offerVersions(f *Field, module *model.ModuleInfo, asked string, takesConstraint bool) {
	f.Control, f.IsSet, f.Help = SelectControl, true, ""
	for i, version := range module.CatalogVersions {
		choice := model.NewString(version)
		option := Option{Value: optionOf(choice), Label: cmp.Or(version, noVersion), Selected: version == asked}
		if i == 0 && len(module.CatalogVersions) > 1 {
			option.Label += " (newest)"
		}
		f.choices, f.Options = append(f.choices, choice), append(f.Options, option)
	}
	if !slices.Contains(module.CatalogVersions, asked) {
		current := Option{Value: "current", Label: cmp.Or(asked, noVersion), Selected: true}
		if module.Unmet == "" && !b.isLoading(b.selected) {
			current.Label += " (gives " + cmp.Or(module.CatalogVersion, "the one with none") + ")"
		}
		f.Options = slices.Insert(f.Options, 0, current)
	}
	if takesConstraint {
		f.Options = append(f.Options, Option{Value: otherOption, Label: "A constraint…"})
	}
}

func isCallsVersion(path model.Path) bool {
	return path.IsPart() && path.InResource() && path.Part() == model.VersionKey
}
