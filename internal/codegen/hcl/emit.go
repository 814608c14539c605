// Package hcl prints a program as a Terraform root module, which OpenTofu reads too.
//
// Terraform arranges a resource differently from its Pulumi schema, so the program is first
// translated, by each schema's model.TerraformMapping, to the small syntax tree of syntax.go.
package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// translator holds what is learned about a program while it is translated.
type translator struct {
	program *program.Program
	names   *names
	secrets secrets
	// isBare leaves out what the project does not say, as its own files have or lack that by choice.
	isBare bool
	// isPart also leaves out a `terraform` block that is empty.
	isPart bool
	// What the translated values turned out to need.
	standIns        []*program.Variable
	dataLabels      map[string]string
	requiredVersion string
	responsePaths   map[*program.Resource][]string

	diagnostics []model.Diagnostic
	reported    map[[2]string]bool
}

// Emit returns the root module. Its main file is complete by itself, but for the modules that it calls and its variables' values.
func Emit(p *program.Program) source.Result { return (&translator{}).emit(p) }

// EmitBare is Emit with no requirements and no providers' blocks but the project's own.
func EmitBare(p *program.Program) source.Result { return (&translator{isBare: true}).emit(p) }

// EmitPart returns one file, to add to a root module that has its own requirements and providers.
func EmitPart(p *program.Program) source.Result {
	result := (&translator{isBare: true, isPart: true}).emit(p)
	result.Files = result.Files[:1]
	return result
}

func (t *translator) emit(p *program.Program) source.Result {
	t.program, t.requiredVersion = p, model.CommonTerraformVersion
	t.secrets, t.reported, t.dataLabels, t.responsePaths = secrets{}, map[[2]string]bool{}, map[string]string{}, map[*program.Resource][]string{}
	t.names = newNames(p, t.report)
	if nothingToWrite(p) && !t.isBare {
		for _, resource := range p.Resources {
			t.reportUnmapped(resource)
		}
		return source.Result{Diagnostics: t.diagnostics}
	}

	// Each part is translated before those that declare what it needs.
	resources, outputs, locals := t.resources(), t.outputs(), t.locals()
	t.finishAll(resources)
	settings, resources := t.settingsFirst(resources)
	parts := slices.Concat(
		t.providers(), settings, t.keptUnder(true, providerKind), t.variables(), t.keptUnder(true, model.VariableAddress), locals, t.data(),
		resources, t.keptUnder(false, terraformKind, providerKind, model.VariableAddress, model.KeptValues), t.moves(), t.imports(), outputs)

	w := source.NewWriter(indent)
	w.Comment("#", p.Description)
	for _, part := range parts {
		w.Gap()
		printMember(w, part)
	}
	main := w.File("main.tf")
	// Formatting changes only the spaces within lines, so the spans stay right.
	main.Text = string(hclwrite.Format([]byte(main.Text)))
	tfvars := t.tfvarsFiles()
	return source.Result{Files: slices.Concat([]source.File{main}, t.valuesFile(), []source.File{t.readme(tfvars)}, tfvars, t.bundledFiles()), Diagnostics: t.diagnostics}
}

// nothingToWrite reports whether the whole program rests on resources that have no mapping.
func nothingToWrite(p *program.Program) bool {
	standsAlone := func(output *program.Output) bool {
		alone := true
		program.Walk(output.Value, func(e program.Expr) {
			if reference, ok := e.(*program.Reference); ok && reference.Resource != nil {
				alone = false
			}
		})
		return alone
	}
	return len(p.Resources) > 0 && len(p.Kept) == 0 && !slices.ContainsFunc(p.Resources, isMapped) && !slices.ContainsFunc(p.Outputs, standsAlone)
}

// isMapped reports whether Terraform has a block for the resource.
func isMapped(resource *program.Resource) bool {
	if resource.Schema.Terraform == nil || !isExisting(resource) {
		return resource.Schema.Terraform != nil
	}
	argument, _ := idArgument(resource)
	return argument != ""
}

func (t *translator) report(diagnostic model.Diagnostic) {
	if key := [2]string{diagnostic.Path.String(), diagnostic.Message}; !t.reported[key] {
		t.reported[key], t.diagnostics = true, append(t.diagnostics, diagnostic)
	}
}
