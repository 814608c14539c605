package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// The runner decodes %25, and in a property also %3A and %2C. Line ends are gone by then, as all control characters are.
var (
	commandData     = strings.NewReplacer("%", "%25")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub prints the workflow commands that annotate files in GitHub Actions.
func writeGitHub(w io.Writer, r *report) error {
	out, top := bufio.NewWriter(w), repositoryTop()
	for _, found := range r.findings {
		properties := "title=Formwork"
		if file, isInside := found.below(top); isInside {
			line := max(found.Line, 1)
			properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", commandProperty.Replace(forLog(file)), line, max(found.EndLine, line))
			// GitHub takes columns only within one line.
			if found.EndLine == line {
				properties += fmt.Sprintf(",col=%d,endColumn=%d", found.Column, found.EndColumn)
			}
		}
		// The job's log shows only the message, so that names the place too.
		message := fmt.Sprintf("%s:%d:%d: %s", displayName(found.path), found.Line, found.Column, found.Sentence())
		_, _ = fmt.Fprintf(out, "::%s %s::%s\n", found.Severity, properties, commandData.Replace(forLog(message))) // Flush reports a failure
	}
	return out.Flush()
}
