package hcl

import (
	"path"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

func isCall(resource *program.Resource) bool { return resource.Schema.TerraformModule != nil }

func isBundled(call *program.Resource) bool {
	module := call.Schema.TerraformModule
	return module.Bundled && path.Clean(call.Source) == path.Clean(module.Source)
}

func isRelative(source string) bool {
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// call returns the `module` block:
//
//	module "network" {
//	  source = "./modules/network"
//
//	  name = "main"
//	}
func (t *translator) call(call *program.Resource) *block {
	declaration := newBlock("module", t.names.label(call.Path))
	declaration.add(&member{path: call.Path.Key(model.SourceKey), name: "source", value: code(quote(call.Source)), opening: true})
	if call.Version != "" {
		version := &member{path: call.Path.Key(model.VersionKey), name: "version", value: code(quote(call.Version)), opening: true}
		if !modulesource.IsRegistry(call.Source) {
			version.leftOut = true
			t.report(model.Errorf(version.path, "Terraform takes a version only for a module from a registry, so it is only a comment in this code. A Git source names its version with ?ref=."))
		}
		declaration.add(version)
	}
	declaration.members[len(declaration.members)-1].endsGroup = true
	t.fields(valueContext{resource: call, mapping: sameNames}, call.Inputs, &declaration.object, true)
	return declaration
}

func (t *translator) calls() []*program.Resource {
	return slices.DeleteFunc(slices.Clone(t.program.Resources), func(resource *program.Resource) bool { return !isCall(resource) })
}

// bundledFiles returns the files of the modules that come with the download, each once.
func (t *translator) bundledFiles() []source.File {
	var files []source.File
	seen := map[string]bool{}
	for _, call := range t.calls() {
		if !isBundled(call) || seen[call.Schema.Type] {
			continue
		}
		seen[call.Schema.Type] = true
		for _, file := range call.Schema.TerraformModule.Files {
			files = append(files, source.File{Name: path.Join(call.Source, file.Name), Text: file.Text})
		}
	}
	return files
}

// missingFolders lists the relative sources that the download has nothing at.
func (t *translator) missingFolders() []string {
	var folders []string
	for _, call := range t.calls() {
		module := call.Schema.TerraformModule
		isInPlace := module.InPlace && call.Source == module.Source
		if isRelative(call.Source) && !isBundled(call) && !isInPlace && !slices.Contains(folders, call.Source) {
			folders = append(folders, call.Source)
		}
	}
	return folders
}
