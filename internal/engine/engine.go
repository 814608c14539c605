// Package engine runs a file through the importer, the validator and the generator, for the CLI and the server alike.
package engine

import (
	"errors"
	"io/fs"
	"slices"
	"sync"

	"formwork/internal/blueprint"
	"formwork/internal/carry"
	"formwork/internal/catalog"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/check"
	"formwork/internal/codegen"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/english"
	"formwork/internal/expr/funcs/large"
	"formwork/internal/importer"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
	"formwork/internal/validate"
)

// Job is a project with its schemas.
type Job struct {
	Scope    *model.Scope
	types    *catalog.Catalog
	document *model.Document
	// folder is the root module's, where that is on disk. files is what its expressions may read.
	folder tfconfig.Folder
	files  fs.FS
	// carrying says where the files that generated code reads come from.
	carrying  carry.Options
	info      func() *check.Info
	validated func() []model.Diagnostic
	// parsed keeps what the check has parsed, for Secrets.
	parsed  *check.Cache
	proceed func(steps int) bool
}

// Load reads a file in any format. Its error is about the file when InputProblem says so, and else about the catalog.
func Load(types *catalog.Catalog, data []byte) (*Job, error) {
	document, err := importer.Read(types, data)
	return opened(types, document, err)
}

// LoadFile is Load for a file whose extension may tell its format. The valueFiles are as for importer.ReadFile.
func LoadFile(types *catalog.Catalog, file importer.File, valueFiles ...importer.File) (*Job, error) {
	document, err := importer.ReadFile(types, file, valueFiles...)
	return opened(types, document, err)
}

// LoadModule is Load for the files of a Terraform module.
func LoadModule(types *catalog.Catalog, files []importer.File) (*Job, error) {
	document, err := importer.ReadModule(types, files)
	return opened(types, document, err)
}

// LoadFolder is Load for a Terraform root module with its local modules. The valueFiles are as for tfconfig.Load.
func LoadFolder(types *catalog.Catalog, folder tfconfig.Folder, valueFiles ...importer.File) (*Job, error) {
	document, err := importer.ReadFolder(types, folder, valueFiles...)
	job, err := opened(types, document, err)
	if job != nil {
		job.folder = folder
	}
	return job, err
}

func opened(types *catalog.Catalog, document *model.Document, err error) (*Job, error) {
	if err == nil && document.OnlyModule {
		_, err = CheckModule(document.Project.Modules[0])
	}
	if err != nil {
		return nil, err
	}
	return Open(types, document)
}

// CheckModule returns the names of a pasted module's inputs, or why it gives no form, as a problem in the input.
func CheckModule(module model.Module) (inputs []string, err error) {
	schema, err := tfmodule.Read(module)
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		if len(module.Files) == 1 {
			syntax.File = "" // its name was made up
		}
		return nil, syntax
	}
	if err != nil {
		return nil, err
	}
	if len(schema.Properties) == 0 {
		return nil, &model.SyntaxError{Position: model.Position{Line: 1, Column: 1}, Message: "This has no variable blocks. Use Import for other code."}
	}
	return schema.PropertyNames(), nil
}

// InterfaceInputs names the module's inputs when what was read is only a module's interface.
func (j *Job) InterfaceInputs() []string {
	if !j.document.OnlyModule {
		return nil
	}
	return j.Scope.Schemas.ByType[j.Scope.Project.Resources[0].SchemaKey()].PropertyNames()
}

// Notation returns the problems in how the file was written, such as a repeated key. They cannot be found again from the project.
func (j *Job) Notation() []Problem { return j.Locate(j.document.Diagnostics) }

// LostComments returns a warning about the comments that were dropped in reading, and false when there are none.
func (j *Job) LostComments() (Problem, bool) {
	lost := j.document.LostComments
	if len(lost) == 0 {
		return Problem{}, false
	}
	message := "Code that is added to a project keeps the comments above its items and inside source text. It lost " + english.Count(len(lost), "other comment") + ", starting here."
	return Problem{Severity: model.Warning, Message: message, Position: lost[0]}, true
}

// Open finds the schemas of a project that has been read.
func Open(types *catalog.Catalog, document *model.Document) (*Job, error) {
	schemas, err := types.SchemasFor(document.Project)
	link.Read(document.Project, schemas)
	j := &Job{Scope: model.NewScope(document.Project, schemas), types: types, document: document, parsed: &check.Cache{}}
	j.info = sync.OnceValue(func() *check.Info {
		return check.New(j.Scope, check.Surroundings{Files: j.files, Functions: large.Functions, Modules: j.modules(), Cache: j.parsed, Proceed: j.proceed})
	})
	j.validated = sync.OnceValue(j.validate)
	return j, err
}

// stepsPerValue is about what checking and writing one of a project's values costs, beside a step of evaluation.
const stepsPerValue = 50

// Pace tells proceed of the work on the project, in steps: now of what its size will cost, and later of its expressions.
// Proceed may wait, and reports false to have the work given up. Pace returns its first answer. Call it before any check.
func (j *Job) Pace(proceed func(steps int) bool) bool {
	j.proceed = proceed
	return proceed(j.document.Weight * stepsPerValue)
}

// UseFiles lets functions such as file() read the root module's folder. Call it before any check.
func (j *Job) UseFiles(folder fs.FS) { j.files, j.carrying.Folder = folder, folder }

// CarryFrom names the folder from which the files that generated code reads are copied.
// Unlike UseFiles, it does not let expressions read them.
func (j *Job) CarryFrom(folder fs.FS) { j.carrying.Folder = folder }

// ForDisplay says that the code will only be shown, so carried files that are too large to show need not be read.
func (j *Job) ForDisplay() { j.carrying.ForDisplay = true }

func (j *Job) validate() []model.Diagnostic {
	diagnostics := validate.Checked(j.info())
	for i, d := range diagnostics {
		if d.IsUndeclared && d.At == nil && j.document.IsPart {
			diagnostics[i].Severity = model.Warning
			diagnostics[i].Message += " If another file declares it, open all the module's files together."
		}
	}
	return diagnostics
}

// Expressions returns what is known of the project's expressions.
func (j *Job) Expressions() *check.Info { return j.info() }

// Unchecked counts the values that no rule could judge.
func (j *Job) Unchecked() check.Unchecked { return j.info().Unchecked() }

// Check returns the problems that the project has in every target.
func (j *Job) Check() []model.Diagnostic {
	return slices.Concat(j.document.Diagnostics, j.validated())
}

// CheckWithDeployment is like Check. For a project that has a deployment, it adds what Infrastructure Manager would refuse.
func (j *Job) CheckWithDeployment() []model.Diagnostic {
	if deployment, _ := blueprint.Deployment(j.Scope); deployment == nil {
		return j.Check()
	}
	return append(j.Check(), j.Generate(model.InfraManager).Diagnostics...)
}

// BeyondBrowser returns the problems that only show with called modules, files, or functions that the browser lacks.
func (j *Job) BeyondBrowser() []model.Diagnostic {
	all := j.validated()
	if !j.info().ReachedOut() {
		return nil
	}
	known := map[[2]string]bool{}
	for _, d := range validate.Project(j.Scope) {
		known[[2]string{d.Path.String(), d.Message}] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(d model.Diagnostic) bool { return known[[2]string{d.Path.String(), d.Message}] })
}

// Generate returns the code, with the problems that only this target has.
func (j *Job) Generate(target string) source.Result {
	if j.proceed != nil && !j.proceed(0) {
		return source.Result{Diagnostics: []model.Diagnostic{model.Errorf(nil, "The code was given up.")}}
	} else if j.IsOwn(target) {
		return j.writeOwn()
	}
	result := codegen.GenerateFrom(j.info(), target)
	if len(result.Files) == 0 {
		return result
	}
	secretFiles, gitignore := j.secretFiles(target, result.Files), len(result.Files)
	result.Files = append(result.Files, scaffold.Gitignore(target, nil))
	// A project that was made in the form has no folder. Its files are yet to be put beside the code, so none is missing.
	if j.carrying.Folder != nil || j.Scope.Project.Own != nil {
		carried, diagnostics := carry.Files(result, j.carrying)
		result.Files, result.Diagnostics = append(result.Files, carried...), append(result.Diagnostics, diagnostics...)
	}
	for _, file := range result.Files {
		if file.IsSecret {
			secretFiles = append(secretFiles, file.Name)
		}
	}
	result.Files[gitignore] = scaffold.Gitignore(target, secretFiles)
	return result
}
