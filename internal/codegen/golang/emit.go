// Package golang prints a program for Pulumi's Go SDK.
package golang

import (
	"maps"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// project is what the files of a program share.
type project struct {
	packages map[string]namedPackage
	// types holds the names at the package's level, which all start with a capital.
	types     *naming.Scope
	names     map[*term.Binding]string
	records   map[*term.Record]structType
	arguments map[*program.Component]structType
	// isRead matters since Go refuses a variable that nothing reads.
	isRead map[*term.Binding]bool
	// keepsSDKType holds the locals whose output has a type of the SDK's, where goType says only pulumi.Output.
	keepsSDKType map[*term.Binding]bool
	// isPointedAt holds the results of lookups that are called at once.
	isPointedAt map[*term.Binding]bool
	helpers     map[string]bool
	// borrowed are the helpers and standard packages that the code calls, which nothing that it has declared may hide.
	borrowed, declared map[string]bool
	reserved           []string
	// mayFail says that the function which is being printed may panic with an error.
	mayFail     bool
	diagnostics []model.Diagnostic
}

// printer prints one file.
type printer struct {
	*project
	*source.Writer
	block
	// before takes hoisted statements while Writer is in the middle of one. It is nil between statements.
	before  *source.Writer
	imports *imports
	// sdk spells the types of the resource whose inputs are being printed.
	sdk sdk
	// failure starts the statement that returns an error.
	failure string
	// hoists counts the times that statements were hoisted.
	hoists     int
	keyLines   []keyLine
	needsGofmt bool
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	// A person's `index` or `path` keeps its name unless the code turns out to need that word.
	shared := newProject(p, nil)
	result := shared.emit(p)
	for word := range shared.borrowed {
		if shared.declared[word] {
			return newProject(p, slices.Collect(maps.Keys(shared.borrowed))).emit(p)
		}
	}
	return result
}

func newProject(root *program.Program, reserved []string) *project {
	p := &project{
		types: naming.NewScope(naming.Pascal), names: map[*term.Binding]string{}, records: map[*term.Record]structType{},
		arguments: map[*program.Component]structType{}, isRead: map[*term.Binding]bool{}, keepsSDKType: map[*term.Binding]bool{},
		isPointedAt: map[*term.Binding]bool{}, helpers: map[string]bool{}, borrowed: map[string]bool{}, declared: map[string]bool{},
	}
	resources := p.noteReads(root)
	for _, component := range root.Components {
		p.nameComponent(component)
		resources = append(resources, p.noteReads(component.Body)...)
	}
	p.packages, p.reserved = namePackages(resources), append(reservedWords(), reserved...)
	for _, named := range p.packages {
		p.reserved = append(p.reserved, named.identifier)
	}
	return p
}

// noteReads returns the resources that come from an SDK.
func (p *project) noteReads(prog *program.Program) (resources []*program.Resource) {
	prog.WalkTerms(func(t term.Term) {
		if read, isRead := t.(*term.Read); isRead {
			p.isRead[read.Binding] = true
		}
	})
	for _, statement := range prog.Statements {
		resource, isResource := statement.(*program.Resource)
		if !isResource {
			continue
		}
		options := &resource.Options
		for _, other := range slices.Concat(options.DependsOn, options.Providers, []*program.Resource{options.Provider, options.Parent}) {
			if other != nil {
				p.isRead[other.Binding] = true
			}
		}
		if resource.Component == nil {
			resources = append(resources, resource)
		}
	}
	return resources
}

func (p *project) emit(root *program.Program) source.Result {
	versions := map[string]string{runtimeModule: runtimeVersion}
	file := func(name string, write func(*printer)) source.File {
		pr := p.newPrinter()
		write(pr)
		maps.Copy(versions, pr.imports.requirements())
		return pr.formattedFile(name)
	}
	// A name with an underscore could end as a test's does, or as that of a file for one system.
	var others []source.File
	fileNames := naming.NewScope(packageIdentifier, "main", "helpers")
	for _, component := range root.Components {
		others = append(others, file(fileNames.Declare(p.names[component.Binding], "component")+".go", func(pr *printer) { pr.component(component) }))
	}
	files := append([]source.File{file("main.go", func(pr *printer) { pr.main(root) })}, others...)
	if len(p.helpers) > 0 {
		files = append(files, p.helperFile())
	}
	files = append(files, moduleFile(root, versions), scaffold.PulumiManifest(root, "go"), scaffold.PulumiReadme(root, scaffold.UsedVariables(root), "go mod tidy"))
	return source.Result{Files: files, Diagnostics: p.diagnostics}
}

func (p *project) newPrinter() *printer {
	pr := &printer{
		project: p, Writer: source.NewWriter("\t"), block: block{identifiers: naming.NewScope(naming.Camel, p.reserved...)},
		imports: &imports{packages: p.packages, used: map[string]bool{pulumiImport: true}}, failure: "return ",
	}
	pr.sdk = pr.sdkOf(&model.Schema{})
	return pr
}

func (p *printer) sdkOf(schema *model.Schema) sdk { return sdk{schema: schema, imports: p.imports} }

func (p *project) readOnes(variables []*program.Variable) []*program.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(variable *program.Variable) bool { return !p.isRead[variable.Binding] })
}

// main prints the body first, since that decides how it is run.
func (p *printer) main(root *program.Program) {
	p.recordTypes(root.Records)
	p.under("func main()", func() {
		body, closing := p.forked(nil, func() { p.Indented(func() { p.run(root) }) }), "})"
		p.Write("pulumi.Run(")
		if p.mayFail {
			p.Write(p.need("checkedRun"), "(")
			closing += ")"
		}
		p.Line("func(ctx *pulumi.Context) error {")
		p.join(body, 0)
		p.Line(closing)
	})
}

func (p *printer) run(root *program.Program) {
	variables, paragraph := p.readOnes(slices.Concat(root.BuiltIns, root.Variables)), p.Paragraphs()
	p.nameItems(variables, root.Statements)
	for _, variable := range variables {
		paragraph()
		p.Span(variable.Path, func() { p.hinted(variable.Name, func() { p.variable(variable) }) })
	}
	p.statements(root.Statements, paragraph)
	paragraph()
	p.sdk = p.sdkOf(&model.Schema{})
	for _, output := range root.Outputs {
		p.exporting(output, func() {
			p.comment(output.Comment)
			p.statement(func() { p.output(output) })
		})
	}
	p.Line("return nil")
}

// gofmt takes a comment that starts with `+build` for a build constraint, wherever it stands, and
// moves it to the top of the file.
var buildConstraint = lazy.Regexp(`((?:^|[\n\r\x{85}\x{2028}\x{2029}])[\pZ\pC]*)\+build\b`)

func (p *printer) comment(text string) {
	p.Comment("//", buildConstraint().ReplaceAllString(text, `$1\+build`))
}

func (p *project) warn(path model.Path, message string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, message, args...))
}

func (p *project) refuse(path model.Path, message string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, message, args...))
}
