package pulumiyaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// optionNames is keyed in lower case, as the runtime reads these in any case.
var optionNames = map[string]string{
	"dependson": model.DependsOn, "protect": model.Protect, "ignorechanges": model.IgnoreChanges,
	"deletebeforereplace": model.CreateBeforeDestroy, "import": model.ImportID,
}

// options reads those that a project holds, and keeps the others.
func (r *reader) options(item model.Path, resource *model.Resource, start, mapping *yaml.Node) {
	others := &yaml.Node{Kind: yaml.MappingNode}
	r.mark(model.OptionsPath(item), start)
	for key, node := range yamlnode.Pairs(mapping) {
		option := optionNames[strings.ToLower(key.Value)]
		if option == "" || resource.Options.Field(option) != nil || !r.fitsOption(option, node) {
			others.Content = append(others.Content, key, node)
			continue
		}
		v := r.value(model.OptionsPath(item).Key(option), key, node)
		if option == model.CreateBeforeDestroy {
			*v = *model.NewBool(v.Text != "true")
		}
		resource.Options = resource.Options.With(model.Path{}.Key(option), v)
	}
	if len(others.Content) > 0 {
		r.keep(item, &resource.Kept, start, others)
	}
}

func (r *reader) fitsOption(option string, node *yaml.Node) bool {
	written := yamlnode.Literal(node)
	reads := func(v *model.Value, kind model.Kind) bool {
		parsed, err := model.ParseInterpolated(v.Text)
		return v.Is(model.String) && err == nil && parsed.Is(kind) && (kind != model.Reference || !r.opaque[parsed.Target[0].Key])
	}
	allRead := func(kind model.Kind) bool {
		return written.Is(model.List) && !slices.ContainsFunc(written.Items, func(item *model.Value) bool { return !reads(item, kind) })
	}
	switch option {
	case model.DependsOn:
		return allRead(model.Reference)
	case model.IgnoreChanges:
		return allRead(model.String)
	case model.ImportID:
		return reads(written, model.String)
	}
	return written.Is(model.Bool)
}

// existing reads a `get` that has only an ID.
func (r *reader) existing(item model.Path, resource *model.Resource, key, get *yaml.Node) {
	if get.Kind != yaml.MappingNode || len(get.Content) != 2 || !strings.EqualFold(get.Content[0].Value, "id") || resource.IsExisting() {
		r.keep(item, &resource.Kept, key, get)
		return
	}
	id := r.value(model.OptionsPath(item).Key(model.ExistingID), get.Content[0], get.Content[1])
	resource.Options = resource.Options.With(model.Path{}.Key(model.ExistingID), id)
}
