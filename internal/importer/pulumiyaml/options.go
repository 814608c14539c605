package pulumiyaml

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

var optionNames = map[string]string{
	"dependsOn": model.DependsOn, "protect": model.Protect, "ignoreChanges": model.IgnoreChanges,
	"deleteBeforeReplace": model.CreateBeforeDestroy, "import": model.ImportID, "provider": model.Provider, "parent": model.Parent,
	"customTimeouts": model.Timeouts, "retainOnDelete": model.RetainOnDelete, "aliases": model.Aliases, "version": model.PluginVersion,
}

// options reads the options that a project can hold for a resource of that type, and keeps the others as source text.
func (r *reader) options(item model.Path, resource *model.Resource, typeName string, start, mapping *yaml.Node) {
	offered := offeredOptions(typeName)
	others := &yaml.Node{Kind: yaml.MappingNode}
	r.mark(model.OptionsPath(item), start)
	for key, node := range yamlnode.Pairs(mapping) {
		option := optionNames[key.Value]
		if offered.Property(option) == nil || resource.Options.Field(option) != nil || !r.fitsOption(option, node) {
			others.Content = append(others.Content, key, node)
			continue
		}
		v := r.value(model.OptionsPath(item).Key(option), key, node)
		if option == model.CreateBeforeDestroy {
			*v = *model.NewBool(v.Text != "true")
		}
		for i := 0; option == model.Aliases && i < v.Len(); i++ {
			v.Items[i] = v.Items[i].Field(model.NameKey)
		}
		resource.Options = resource.Options.With(model.Path{}.Key(option), v)
	}
	if len(others.Content) > 0 {
		r.keep(item, &resource.Kept, start, others)
	}
}

// offeredOptions lists a type's options by its name alone, so that no schema has to be loaded.
func offeredOptions(typeName string) *model.Definition {
	return (&model.Schema{Type: typeName, Lookup: model.NamesFunction(typeName)}).Options()
}

func (r *reader) fitsOption(option string, node *yaml.Node) bool {
	written := yamlnode.Literal(node)
	reads := func(v *model.Value, kind model.Kind) bool {
		parsed, err := model.ParseInterpolated(v.Text)
		if !v.Is(model.String) || err != nil || !parsed.Is(kind) {
			return false
		}
		// A variable can stand for a resource, which a project's local cannot.
		return kind != model.Reference || !r.isOpaque(parsed.Target[0].Key) && r.names[parsed.Target[0].Key] != localValue
	}
	allRead := func(kind model.Kind) bool {
		return written.Is(model.List) && !slices.ContainsFunc(written.Items, func(item *model.Value) bool { return !reads(item, kind) })
	}
	switch option {
	case model.DependsOn:
		return allRead(model.Reference)
	case model.IgnoreChanges:
		return allRead(model.String)
	case model.ImportID, model.PluginVersion:
		return reads(written, model.String)
	case model.Provider, model.Parent:
		return reads(written, model.Reference)
	case model.Timeouts:
		return written.Is(model.Map) && !slices.ContainsFunc(written.Entries, func(entry model.Entry) bool {
			return !slices.Contains(model.TimeoutKeys, entry.Key) || !reads(entry.Value, model.String)
		})
	case model.Aliases:
		return written.Is(model.List) && !slices.ContainsFunc(written.Items, func(alias *model.Value) bool {
			return alias.Len() != 1 || alias.Field(model.NameKey) == nil || !reads(alias.Field(model.NameKey), model.String)
		})
	}
	return written.Is(model.Bool)
}

// existing reads a `get` that has only an ID.
func (r *reader) existing(item model.Path, resource *model.Resource, key, get *yaml.Node) {
	if get.Kind != yaml.MappingNode || len(get.Content) != 2 || get.Content[0].Value != "id" || resource.IsExisting() {
		r.keep(item, &resource.Kept, key, get)
		return
	}
	id := r.value(model.OptionsPath(item).Key(model.ExistingID), get.Content[0], get.Content[1])
	resource.Options = resource.Options.With(model.Path{}.Key(model.ExistingID), id)
}
