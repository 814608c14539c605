package program

import (
	"cmp"
	"regexp"
	"strings"

	"formwork/internal/model"
)

var notInToken = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9-]+`)

// guessSchema stands in for an unknown type, so that the resource's inputs are still printed.
func guessSchema(typeName string) *model.Schema {
	if name, isModule := strings.CutPrefix(typeName, model.ModulePrefix); isModule {
		return model.NewModuleSchema(name, model.DefaultModuleSource(name))
	}
	parts := strings.Split(typeName, ":")
	for i, part := range parts {
		part, _, _ = strings.Cut(part, "/")
		parts[i] = cmp.Or(notInToken.ReplaceAllString(part, ""), "unknown")
	}
	module := "index"
	if len(parts) > 2 {
		module = parts[1]
	}
	schema := &model.Schema{Type: typeName, Package: model.Package{Name: parts[0]}, Lookup: model.NamesFunction(typeName)}
	schema.Token = parts[0] + ":" + module + ":" + strings.ReplaceAll(parts[len(parts)-1], "-", "")
	if module != "index" {
		schema.Module = module
	}
	return schema
}
