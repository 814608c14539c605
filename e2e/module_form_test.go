package e2e

import "testing"

// The call is added before its schema has come, so the code has to be asked for twice.
func TestAnAddedCallGetsItsFormsFixedValues(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application?target=hcl")
	v.click("Add resource")
	v.write("module:example-service")
	v.press("Enter")
	v.sees("#code-lines", `egress = "PRIVATE_RANGES_ONLY"`)
}
