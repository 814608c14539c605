package terraform

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// reportUndeclared warns once of each variable, local, module or resource that is in none of the files.
func (r *reader) reportUndeclared() {
	reported := map[string]bool{}
	for _, m := range r.undeclared {
		if !reported[m.address] {
			reported[m.address] = true
			r.note(m.where, m.address+" is not declared here, so what uses it is kept as source text. Open all the module's files together.")
		}
	}
}

// reportJSONObjects warns where source text that was JSON has objects which no schema has sorted out.
func (r *reader) reportJSONObjects() {
	r.eachSource(func(path model.Path, v *model.Value) {
		d := r.declared[path.Last().Key]
		isUnsorted := d != nil && d.unknown != "" || strings.HasPrefix(v.Text, dynamicBlock+" ")
		if isUnsorted && r.files.named(r.places.Locate(path).File).origins != nil && objectArgument.MatchString(v.Text) {
			r.diagnostics = append(r.diagnostics, model.Warningf(path, "JSON does not say which objects are blocks, so all in this source text are written as arguments. Check them."))
		}
	})
}

var objectArgument = regexp.MustCompile(`= \[?\s*\{`)

// note warns about a place in a file that the project has no path for.
func (r *reader) note(where hcl.Range, message string) {
	position := r.files.position(where)
	r.diagnostics = append(r.diagnostics, model.Diagnostic{Severity: model.Warning, Message: message, At: &position})
}

func (r *reader) errorAt(where hcl.Range, format string, args ...any) error {
	return r.files.named(where.Filename).restore(hclfile.ErrorAt(where, format, args...))
}
