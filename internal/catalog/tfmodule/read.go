// Package tfmodule reads the schema of a Terraform module from the text of its files.
//
// That text also comes from browsers, so its size and nesting are bounded and whatever is evaluated has a budget.
package tfmodule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/catalog/formfile"
	"formwork/internal/english"
	"formwork/internal/hclfile"
	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/tfcondition"
	"formwork/internal/tfconfig"
)

// ErrName is wrapped by the error for a name that a module cannot have.
var ErrName = errors.New("a module's name has up to 100 letters, digits and _.- and starts with neither . nor -")

// A name is also that of a file and a folder.
var usableName = lazy.Regexp(`^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$`)

// CheckName says what is wrong with a module's name, if anything.
func CheckName(name string) error {
	if !usableName().MatchString(name) {
		return fmt.Errorf("%w, so it cannot be %q", ErrName, name)
	}
	return nil
}

// Read returns the module's schema. What is wrong inside a file comes back as an *model.SyntaxError.
func Read(module model.Module) (*model.Schema, error) {
	if err := CheckName(module.Name); err != nil {
		return nil, err
	}
	files, err := cleanFiles(module.Files)
	if err != nil {
		return nil, err
	}
	config, err := tfconfig.Load(tfconfig.Stored(files))
	if err != nil {
		return nil, err
	}
	schema := model.NewModuleSchema(module.Name, cmp.Or(module.Source, model.DefaultModuleSource(module.Name)))
	schema.TerraformModule.Files = files
	schema.TerraformModule.IsInterface = !slices.ContainsFunc(config.Blocks(), func(block *hclsyntax.Block) bool {
		return slices.Contains([]string{"resource", "data", "module", "locals"}, block.Type)
	})
	for _, variable := range config.Variables {
		if err := addVariable(config, schema, variable); err != nil {
			return nil, err
		}
	}
	for _, output := range config.Outputs {
		if output.Err != nil {
			return nil, output.Err
		}
		schema.Outputs = append(schema.Outputs, propertyOf(output.Declaration))
	}
	tfconfig.SortProperties(schema.Properties)
	tfconfig.SortProperties(schema.Outputs)
	schema.Description = fmt.Sprintf("A Terraform module with %s and %s.", english.Count(len(schema.Properties), "input"), english.Count(len(schema.Outputs), "output"))
	applyReadme(schema, files)
	if err := applyMetadata(schema, files); err != nil {
		return nil, err
	}
	schema.Rules = append(schema.Rules, tfcondition.Rules(config, schema)...)
	protectSecrets(config, schema)
	if text, isDefined := textOf(files, model.FormFile); isDefined {
		if err := formfile.Apply([]byte(text), schema, calledModule(files)); err != nil {
			return nil, hclfile.InFile(model.FormFile, err)
		}
		// The module's own source says where this copy of it is.
		schema.TerraformModule.Source = cmp.Or(module.Source, schema.TerraformModule.Source)
	}
	return schema, nil
}

// ReadCalled is Read for a module that a project holds. Terraform does not read formwork.yaml, so a fault there leaves the module without its form, and is noted.
func ReadCalled(module model.Module) (*model.Schema, error) {
	schema, err := Read(module)
	if err == nil && !modulesource.IsRegistry(schema.TerraformModule.Source) {
		schema.TerraformModule.Version = "" // it is that of the published module, and not of this copy
	}
	fault, isSyntax := errors.AsType[*model.SyntaxError](err)
	if !isSyntax || fault.File != model.FormFile {
		return schema, err
	}
	module.Files = slices.DeleteFunc(slices.Clone(module.Files), func(file model.ModuleFile) bool { return file.Name == model.FormFile })
	if schema, err = Read(module); err == nil {
		schema.TerraformModule.FormFault = fault.Error()
	}
	return schema, err
}
