package inframanager

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const blueprintFolder = "blueprint"

func (d *deployment) deployModule(item model.Path) {
	call := &d.scope.Project.Resources[item[1].Index]
	d.addInputs(d.literal(d.scope.ExpandAll(call.Inputs), model.ValuePath(item), byKey))
	from, schema := d.scope.SourceOf(call), d.scope.Schemas.ByType[call.Type]
	if schema != nil && schema.TerraformModule != nil {
		d.checkNames(propertyNames(schema))
		d.checkNoBackend(item, schema.TerraformModule.Files)
	}
	isBundled := schema != nil && schema.TerraformModule != nil && schema.TerraformModule.Bundled && call.Source == ""
	switch git, isGit := model.ParseGitSource(from); {
	case isBundled && !d.source.Field(model.GitSetting).IsSet():
		d.folder = blueprintFolder
		for _, file := range schema.TerraformModule.Files {
			d.blueprint = append(d.blueprint, source.File{Name: blueprintFolder + "/" + file.Name, Text: file.Text})
		}
	case d.source.IsSet():
	case isGit:
		d.source = git.Value()
	default:
		d.folder = from
	}
}

func propertyNames(schema *model.Schema) []string {
	names := make([]string, len(schema.Properties))
	for i, property := range schema.Properties {
		names[i] = property.Name
	}
	return names
}

func (d *deployment) deployRootModule(root source.Result) {
	d.folder, d.diagnostics = blueprintFolder, append(d.diagnostics, root.Diagnostics...)
	for _, file := range root.Files {
		if file.Name != "README.md" && !strings.HasSuffix(file.Name, ".tfvars") {
			file.Name = blueprintFolder + "/" + file.Name
			d.blueprint = append(d.blueprint, file)
		}
	}
	if d.source.Field(model.GitSetting).IsSet() {
		d.report(model.Warningf(d.path.Key(model.SourceSetting), "This project needs the root module in %s/. Commit it there first, or unset the source to upload it.", blueprintFolder))
	}
	d.checkModuleSources()
	if len(root.Files) == 0 {
		return
	}
	var declared []string
	for _, variable := range blocks(root.Files[0].Text, "variable") {
		name := strings.Join(variable.Labels, "")
		declared = append(declared, name)
		if variable.Body.Attributes["default"] == nil && d.external.Field(name) == nil && d.settings.Field(model.InputValues).Field(name) == nil {
			d.report(model.Errorf(d.path.Key(model.InputValues), "The variable %s has no default. Give it an input value or an external value.", name))
		}
	}
	d.checkNames(declared)
}

// checkModuleSources finds calls of modules that lie outside what is uploaded.
func (d *deployment) checkModuleSources() {
	for i := range d.scope.Project.Resources {
		call := &d.scope.Project.Resources[i]
		from := d.scope.SourceOf(call)
		inside := blueprintFolder + "/" + strings.TrimPrefix(from, "./") + "/"
		if model.IsLocalSource(from) && !slices.ContainsFunc(d.blueprint, func(file source.File) bool { return strings.HasPrefix(file.Name, inside) }) {
			d.report(model.Warningf(model.ItemPath(model.ResourcesKey, i).Key(model.SourceKey),
				"Only %s/ is uploaded, and it lacks %s. Copy the module into it, or use a source in Git.", blueprintFolder, from))
		}
	}
}

func (d *deployment) checkNames(declared []string) {
	for _, values := range []*model.Value{d.settings.Field(model.InputValues), d.external} {
		if !values.Is(model.Map) {
			continue
		}
		for _, entry := range values.Entries {
			if !slices.Contains(declared, entry.Key) {
				d.report(model.Warningf(d.paths[entry.Value], "The root module has no variable %q.", entry.Key))
			}
		}
	}
}

func (d *deployment) checkNoBackend(call model.Path, files []model.ModuleFile) {
	for _, file := range files {
		if !strings.HasSuffix(file.Name, ".tf") || !strings.Contains(file.Text, "backend") {
			continue
		}
		for _, settings := range blocks(file.Text, "terraform") {
			if slices.ContainsFunc(settings.Body.Blocks, func(block *hclsyntax.Block) bool { return block.Type == "backend" }) {
				d.report(model.Errorf(call.Key(model.TypeKey), "%s has a backend block. Remove it: Infrastructure Manager keeps the state itself.", file.Name))
			}
		}
	}
}

// blocks lists a file's top-level blocks of one type. The text has been read or written by us before.
func blocks(text, blockType string) []*hclsyntax.Block {
	file, _ := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	return slices.DeleteFunc(file.Body.(*hclsyntax.Body).Blocks, func(block *hclsyntax.Block) bool { return block.Type != blockType })
}
