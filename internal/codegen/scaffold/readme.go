// Package scaffold writes the files that surround generated source: the README and Pulumi's manifest.
package scaffold

import (
	"regexp"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
)

// Step is one thing to do, with its shell commands. Callers quote what goes into the commands.
type Step struct {
	Text     string
	Commands []string
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&]")

// Paragraph returns Markdown that reads as the text does.
func Paragraph(text string) string {
	return markdownSyntax.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

// Readme lists the steps that deploy the program. A step with no commands is left out.
func Readme(p *program.Program, steps ...Step) source.File {
	w := source.NewWriter("    ")
	w.Line("# ", p.Name)
	if p.Description != "" {
		w.Gap()
		w.Line(Paragraph(p.Description))
	}
	for _, step := range steps {
		if len(step.Commands) == 0 {
			continue
		}
		script := strings.Join(step.Commands, "\n")
		fence := "```"
		for strings.Contains(script, fence) {
			fence += "`"
		}
		w.Gap()
		w.Line(step.Text)
		w.Gap()
		w.Line(fence, "sh")
		w.Line(script)
		w.Line(fence)
	}
	return w.File("README.md")
}
