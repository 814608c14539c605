package terraform

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"errors"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/model"
)

// reportJSONObjects warns about source text that was translated from JSON without a schema, since we had to guess which
// objects are blocks.
func (r *reader) reportJSONObjects() {
	r.eachSource(func(path model.Path, v *model.Value) {
		d := r.declared[path.Last().Key]
		isUnsorted := d != nil && d.unknown != "" || strings.HasPrefix(v.Text, dynamicBlock+" ")
		if isUnsorted && r.files.IsJSON(r.places.Locate(path).File) && objectArgument.MatchString(v.Text) {
			r.diagnostics = append(r.diagnostics, model.Warningf(path, "JSON does not say which objects are blocks, so all in this source text are written as arguments. Check them."))
		}
	})
}

var objectArgument = regexp.MustCompile(`= \[?\s*\{`)

// note warns about a place in a file that the project has no path for.
func (r *reader) note(where hcl.Range, message string) {
	position := r.files.Position(where)
	r.diagnostics = append(r.diagnostics, model.Diagnostic{Severity: model.Warning, Message: message, At: &position})
}

// reportFiles names the files that do not count, and what Terraform would refuse in variables and outputs.
func (r *reader) reportFiles() {
	for _, name := range r.files.Replaced {
		message := "This file is left out, as OpenTofu does when there is a .tofu file of the same name."
		r.diagnostics = append(r.diagnostics, model.Diagnostic{Severity: model.Warning, Message: message, At: &model.Position{File: name, Line: 1, Column: 1}})
	}
	for _, variable := range r.files.Variables {
		r.reportError(variable.Err)
	}
	for _, output := range r.files.Outputs {
		r.reportError(output.Err)
	}
}

func (r *reader) reportError(err error) {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		r.diagnostics = append(r.diagnostics, model.Diagnostic{Severity: model.Error, Message: syntax.Message, At: &syntax.Position})
	}
}

// reportEmptySettings only warns, because `validate` passes over an empty provider block. A plan does not.
func (r *reader) reportEmptySettings(block *hclsyntax.Block) {
	if block.Type != string(model.TerraformSettings) || !isEmpty(block.Body) {
		return
	}
	for _, name := range r.providers[block.Labels[0]].Blocks {
		r.note(block.TypeRange, "No plan succeeds until this block has "+name+" {} inside it. Generated code has that.")
	}
}

// reportSyntax names a block that is written as an argument, and an argument that is written as a block.
func (r *reader) reportSyntax(s shape, f field) {
	if f.property == nil || s.TerraformKind == "" && s.TerraformModule == nil || r.files.IsJSON(f.start.Filename) {
		return
	}
	position := r.files.Position(f.start)
	wrong := model.Diagnostic{Severity: model.Error, At: &position}
	switch {
	case f.blocks == nil && f.mapped.Block:
		wrong.Message = fmt.Sprintf("%s is a block, not an argument. Write %[1]s { … }, with no equals sign.", f.name)
	case f.blocks != nil && !f.mapped.Block && !s.mapping.TakesBlocksToo(f.property.Type):
		wrong.Message = fmt.Sprintf("%s is an argument, not a block. Write %[1]s = …, with an equals sign.", f.name)
	default:
		return
	}
	r.diagnostics = append(r.diagnostics, wrong)
}
