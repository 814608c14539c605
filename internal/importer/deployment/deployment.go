// Package deployment reads an Infrastructure Manager Deployment, or a bare TerraformBlueprint, from JSON.
package deployment

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
)

const blueprintKey = "terraformBlueprint"

var (
	blueprintKeys = []string{blueprint.GitSetting, blueprint.GCSSetting, blueprint.InputValues, blueprint.ExternalValues}
	// outputOnly are the fields that the service writes and a request cannot set.
	outputOnly = strings.Fields("createTime updateTime state stateDetail latestRevision errorCode deleteResults deleteBuild deleteLogs tfErrors errorLogs lockState tfVersion")
	// enums spells the values of each enum by their numbers. The first means "not set".
	enums = map[string][]string{
		"quotaValidation": {"QUOTA_VALIDATION_UNSPECIFIED", "ENABLED", "ENFORCED"},
		"sourceType":      {"PROVIDER_SOURCE_UNSPECIFIED", "SERVICE_MAINTAINED"},
	}

	// Where the project has the module's call and the deployment's settings.
	callPath     = model.ItemPath(model.ResourcesKey, 0)
	settingsPath = model.ValuePath(model.ItemPath(model.ResourcesKey, 1))
)

// Is reports whether a JSON document is a deployment or a blueprint.
func Is(root *model.Value) bool {
	return root.Is(model.Map) && slices.ContainsFunc(root.Entries, func(entry model.Entry) bool {
		return camel(entry.Key) == blueprintKey || slices.Contains(blueprintKeys, camel(entry.Key))
	})
}

var underscored = regexp.MustCompile(`_[a-z]`)

// camel turns the proto's name of a field into its JSON name.
func camel(key string) string {
	return underscored.ReplaceAllStringFunc(key, func(match string) string { return strings.ToUpper(match[1:]) })
}

type reader struct {
	inputs, settings *model.Value
	diagnostics      []model.Diagnostic
	// origins holds the place in the file of each value that moved.
	origins map[*model.Value]model.Path
}

// Read returns a project of a module call and a deployment. locate finds a place in the file.
func Read(root *model.Value, locate func(model.Path) model.Position) *model.Document {
	r := &reader{inputs: model.NewMap(), settings: model.NewMap(), origins: map[*model.Value]model.Path{}}
	r.fields(root, nil)
	source, name := moduleOf(r.settings.Field(blueprint.SourceSetting))
	r.dropRepeatedSource(source)
	project := &model.Project{
		Name: cmp.Or(r.settings.Field(blueprint.IDSetting).Literal(), name),
		Resources: []model.Resource{
			{Name: name, Type: model.ModulePrefix + name, Source: source, Inputs: r.inputs},
			{Name: "deployment", Type: model.DeploymentType, Inputs: r.settings},
		},
	}
	if name == project.Resources[1].Name {
		project.Resources[0].Name = "blueprint"
	}
	return &model.Document{Project: project, Diagnostics: r.diagnostics, Locate: func(path model.Path) model.Position {
		var origin model.Path
		if _, value := project.Item(path); value != nil {
			for end := model.PartSteps; end <= len(path); end++ {
				if moved, known := r.origins[(*value).At(path[:end].Field())]; known {
					origin = moved.Join(path[end:])
				}
			}
		}
		return locate(origin)
	}}
}

// fields reads the fields of a deployment and of its blueprint alike.
func (r *reader) fields(object *model.Value, at model.Path) {
	for _, entry := range object.Entries {
		key, v, origin := camel(entry.Key), entry.Value, at.Key(entry.Key)
		switch name, isName := blueprint.ParseDeploymentName(v.Literal()); {
		case v.Is(model.Null), slices.Contains(outputOnly, key):
		case key == blueprintKey && v.Is(model.Map):
			r.fields(v, origin)
		case key == "name" && isName:
			r.add(r.settings, blueprint.ProjectSetting, model.NewString(name.Project), origin)
			r.add(r.settings, blueprint.LocationSetting, model.NewString(name.Location), origin)
			r.add(r.settings, blueprint.IDSetting, model.NewString(name.ID), origin)
		case key == blueprint.GitSetting || key == blueprint.GCSSetting:
			r.add(r.section(blueprint.SourceSetting, origin), key, message(v), origin)
		case key == blueprint.InputValues && v.Is(model.Map):
			r.unwrap(r.inputs, model.ValuePath(callPath), "inputValue", v, origin)
		case key == blueprint.ExternalValues && v.Is(model.Map):
			r.unwrap(r.section(key, origin), settingsPath.Key(key), "deploymentSource", v, origin)
		case key == "providerConfig":
			r.add(r.settings, key, message(v), origin)
		default:
			r.add(r.settings, key, enum(key, v), origin)
		}
	}
}

func (r *reader) add(object *model.Value, key string, v *model.Value, origin model.Path) {
	if v != nil {
		object.Entries = append(object.Entries, model.Entry{Key: key, Value: v})
		r.origins[v] = origin
	}
}

func (r *reader) section(key string, origin model.Path) *model.Value {
	if !r.settings.Field(key).Is(model.Map) {
		r.add(r.settings, key, model.NewMap(), origin)
	}
	return r.settings.Entries[slices.IndexFunc(r.settings.Entries, func(e model.Entry) bool { return e.Key == key && e.Value.Is(model.Map) })].Value
}

// unwrap copies a map whose values the API wraps, as in `{"inputValue": 1}`, and removes the wrapping.
// A value that is not wrapped is reported, and kept as it is.
func (r *reader) unwrap(into *model.Value, path model.Path, wrapper string, values *model.Value, at model.Path) {
	for _, entry := range values.Entries {
		v, origin := entry.Value, at.Key(entry.Key)
		if v.Is(model.Map) && v.Len() == 1 && camel(v.Entries[0].Key) == wrapper {
			v = v.Entries[0].Value
		} else {
			r.diagnostics = append(r.diagnostics, model.Errorf(path.Key(entry.Key), `This must be written as {"%s": …}.`, wrapper))
		}
		if into != r.inputs {
			v = message(v)
		}
		r.add(into, entry.Key, v, origin)
	}
}

// message reads an object whose keys belong to the API, and so may be respelled, unlike a person's own keys.
func message(v *model.Value) *model.Value {
	if !v.Is(model.Map) {
		return v
	}
	result := model.NewMap()
	for _, entry := range v.Entries {
		if value := enum(camel(entry.Key), entry.Value); value != nil && !value.Is(model.Null) {
			result.Entries = append(result.Entries, model.Entry{Key: camel(entry.Key), Value: value})
		}
	}
	return result
}

// enum returns the name of an enum's value, nil for the one that means "not set", and any other value as it is.
func enum(key string, v *model.Value) *model.Value {
	for number, name := range enums[key] {
		if v.Literal() != name && !v.SameScalar(model.NewInteger(number)) {
			continue
		}
		if number == 0 {
			return nil
		}
		return model.NewString(name)
	}
	return v
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// moduleOf returns the source for a `module` block, and the name that `formwork add` gives a module from there.
func moduleOf(source *model.Value) (address, name string) {
	if git, isGit := blueprint.GitIn(source); isGit {
		name = git.ModuleName()
	} else if object, found := strings.CutPrefix(source.Field(blueprint.GCSSetting).Literal(), "gs://"); found {
		unversioned, _, _ := strings.Cut(object, "#")
		name = strings.TrimSuffix(path.Base(unversioned), ".zip")
	}
	name = cmp.Or(strings.Trim(notInName.ReplaceAllString(name, "-"), "-"), "blueprint")
	return cmp.Or(blueprint.ModuleSource(source), model.DefaultModuleSource(name)), name
}

// dropRepeatedSource removes the deployment's source when the module's address says the same. The deployment then follows its module.
func (r *reader) dropRepeatedSource(address string) {
	git, _ := gitaddress.Parse(address)
	source := r.settings.Field(blueprint.SourceSetting)
	stated, _ := blueprint.GitIn(source)
	isAllOfIt := source.Len() == 1 && source.Field(blueprint.GitSetting).Len() == blueprint.SourceIn(git).Field(blueprint.GitSetting).Len()
	if stated == git && isAllOfIt && strings.Contains(git.Repo, "://") {
		r.settings = r.settings.With(model.Path{}.Key(blueprint.SourceSetting), nil)
	}
}
