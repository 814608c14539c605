package inframanager

import (
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/source"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

const blueprintFolder = "blueprint"

func (d *deployment) deployModule(item model.Path) {
	call := d.scope.ResourceAt(item)
	d.addInputs(d.literal(d.scope.ExpandAll(call.Inputs), model.ValuePath(item), byKey))
	from, schema := d.scope.SourceOf(call), d.scope.Schemas.For(call)
	found := &survey{}
	if schema != nil && schema.TerraformModule != nil {
		d.checkNames(schema.PropertyNames())
		found = surveyOf(call.Type+"'s ", schema.TerraformModule.Files)
	}
	d.checkNoBackend(item.Key(model.TypeKey), found)
	d.checkVersion(found.needs)
	isBundled := schema != nil && schema.TerraformModule != nil && schema.TerraformModule.Bundled && call.Source == ""
	switch git, isGit := gitaddress.Parse(from); {
	case isBundled && !d.source.Field(blueprint.GitSetting).IsSet():
		d.folder = blueprintFolder
		for _, file := range schema.TerraformModule.Files {
			d.rootFiles = append(d.rootFiles, source.File{Name: blueprintFolder + "/" + file.Name, Text: file.Text})
		}
	case d.source.IsSet():
	case isGit:
		d.source = blueprint.SourceIn(git)
	default:
		d.folder = from
	}
}

func (d *deployment) deployRootModule(root source.Result) {
	d.folder, d.diagnostics = blueprintFolder, append(d.diagnostics, root.Diagnostics...)
	var own []model.ModuleFile
	for _, file := range root.Files {
		if !strings.Contains(file.Name, "/") {
			own = append(own, model.ModuleFile{Name: file.Name, Text: file.Text})
		}
		if file.HoldsValues || file.Name != "README.md" && !strings.HasSuffix(file.Name, ".tfvars") {
			file.Name = blueprintFolder + "/" + file.Name
			d.rootFiles = append(d.rootFiles, file)
		}
	}
	if d.source.Field(blueprint.GitSetting).IsSet() {
		d.report(model.Warningf(d.path.Key(blueprint.SourceSetting), "This project needs the root module in %s/. Commit it there first, or unset the source to upload it.", blueprintFolder))
	}
	d.checkModuleSources()
	if len(root.Files) == 0 {
		return
	}
	found := surveyOf(blueprintFolder+"/", own)
	d.checkNoBackend(d.backendPath(), found)
	d.checkVersion(append(found.needs, d.modulesNeeds()...))
	var declared []string
	for _, variable := range found.variables {
		declared = append(declared, variable.name)
		if !variable.hasValue && d.external.Field(variable.name) == nil && d.settings.Field(blueprint.InputValues).Field(variable.name) == nil {
			d.report(model.Errorf(d.path.Key(blueprint.InputValues), "The variable %s has no default. Give it an input value or an external value.", variable.name))
		}
	}
	d.checkNames(declared)
}

// modulesNeeds returns what the called modules ask of Terraform, as far as their files are known.
func (d *deployment) modulesNeeds() []requirement {
	var needs []requirement
	seen := map[string]bool{}
	for _, call := range d.scope.Project.Resources {
		if schema := d.scope.Schemas.For(&call); schema != nil && schema.TerraformModule != nil && !seen[call.SchemaKey()] {
			seen[call.SchemaKey()] = true
			needs = append(needs, surveyOf(call.Type+"'s ", schema.TerraformModule.Files).needs...)
		}
	}
	return needs
}

// backendPath returns where the project keeps a backend or a cloud block.
func (d *deployment) backendPath() model.Path {
	if backends := d.scope.Project.Backends(); len(backends) > 0 {
		return backends[0]
	}
	return d.path
}

// checkModuleSources finds calls of modules that lie outside what is uploaded.
func (d *deployment) checkModuleSources() {
	for i := range d.scope.Project.Resources {
		call := &d.scope.Project.Resources[i]
		from := d.scope.SourceOf(call)
		inside := blueprintFolder + "/" + strings.TrimPrefix(from, "./") + "/"
		if modulesource.IsLocal(from) && !slices.ContainsFunc(d.rootFiles, func(file source.File) bool { return strings.HasPrefix(file.Name, inside) }) {
			d.report(model.Warningf(model.ItemPath(model.ResourcesKey, i).Key(model.SourceKey),
				"Only %s/ is uploaded, and it lacks %s. Copy the module into it, or use a source in Git.", blueprintFolder, from))
		}
	}
}

func (d *deployment) checkNames(declared []string) {
	for _, values := range []*model.Value{d.settings.Field(blueprint.InputValues), d.external} {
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

func (d *deployment) checkNoBackend(path model.Path, root *survey) {
	for _, backend := range root.backends {
		d.report(model.Errorf(path, "%s. Remove it: Infrastructure Manager keeps the state itself.", backend))
	}
}
