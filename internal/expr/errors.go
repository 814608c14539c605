package expr

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"
)

func failure(subject hcl.Range, summary, detail string) hcl.Diagnostics {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &subject}}
}

const hidden = " The reason is not shown, because it may quote a sensitive value."

// discreetDetails holds, by the summary of an HCL error, a detail to show instead of one that may quote a secret key or value.
var discreetDetails = map[string]string{
	"Duplicate object key":                  "Two items of this 'for' expression give the same key. To group them, put ... after the value.",
	"Inconsistent conditional result types": "The true and false results must have consistent types.",
}

// firstError returns the first error in a form that is safe to show, or nil. Unlike HCL's own diagnostics, it holds no values.
func (r *run) firstError(diagnostics hcl.Diagnostics, whole hcl.Range) *hcl.Diagnostic {
	i := slices.IndexFunc(diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })
	if i < 0 {
		return nil
	}
	found := diagnostics[i]
	subject, detail := whole, found.Detail
	if s := found.Subject; s != nil && s.Start.Byte >= whole.Start.Byte && s.End.Byte <= whole.End.Byte {
		subject = *s
	}
	if call, isCall := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](found); isCall {
		detail = r.callDetail(call, detail)
	} else if discreet, mayQuote := discreetDetails[found.Summary]; mayQuote && r.sensitive {
		detail = discreet
	} else if strings.Contains(detail, "panic in function") {
		detail = "The result is not a number." // as for 0 / 0
	}
	return failure(subject, found.Summary, detail)[0]
}

// callDetail returns the detail for a failed call, which it hides if the expression has read any secret.
// Checking only the arguments would not do: inside a loop, the items of a sensitive collection carry no mark.
func (r *run) callDetail(call hclsyntax.FunctionCallDiagExtra, detail string) string {
	refusal := "The function " + call.CalledFunctionName() + " cannot take these arguments."
	cause := call.FunctionCallError()
	if _, isPanic := errors.AsType[function.PanicError](cause); isPanic {
		return refusal // in place of a stack trace
	}
	// A wrong count or type quotes only the names of the function and the parameter.
	isAboutTypes := cause == nil && (strings.HasPrefix(detail, "Function ") || strings.Count(detail, `"`) <= 2)
	if r.sensitive && !isAboutTypes {
		return refusal + hidden
	}
	return detail
}
