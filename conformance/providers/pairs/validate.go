package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/conformance/providers/message"
	"formwork/conformance/suite"
	"formwork/internal/codegen"
	"formwork/internal/model"
)

// validate asks the real provider. A sample of all inputs has some that exclude each other, so
// only its structure must be right; the other cases may have no error at all.
func (p *pair) validate(ctx context.Context) error {
	var failures []error
	clean := 0
	for _, c := range p.cases {
		result := codegen.Generate(c.Scope, "hcl")
		for _, d := range result.Diagnostics {
			if d.Severity == model.Error && strings.Contains(d.Message, "knows no such field") {
				fmt.Println("    only in Pulumi:", c.Scope.Project.Place(d.Path))
			} else if d.Severity == model.Error {
				return fmt.Errorf("%s: %s", c.ID(), d.Message)
			}
		}
		said, err := p.errorsIn(ctx, result.Files[0].Text)
		if err != nil {
			return err
		}
		if len(said) == 0 {
			clean++
		}
		for _, text := range said {
			if c.Group == suite.Own || !strings.HasSuffix(c.Name, "/all") || message.IsStructural(text) || message.IsCrash(text) {
				failures = append(failures, fmt.Errorf("%s: %s", c.ID(), text))
				break
			}
		}
	}
	fmt.Printf("%s, hcl: %d of %d passed, %d with no error at all\n", p.name, len(p.cases)-len(failures), len(p.cases), clean)

	wrong := strings.Replace(codegen.Generate(p.cases[0].Scope, "hcl").Files[0].Text, "\" {\n", "\" {\n  no_such_argument = 1\n", 2)
	if said, err := p.errorsIn(ctx, wrong); err != nil || len(said) == 0 || !message.IsStructural(said[0]) {
		failures = append(failures, err, errors.New("a program that is wrong on purpose was not refused"))
	}
	return errors.Join(failures...)
}

func (p *pair) errorsIn(ctx context.Context, text string) (said []string, err error) {
	text = strings.Replace(text, `"hashicorp/`, `"`+mirrorHost+`hashicorp/`, 1)
	diagnostics, err := p.workspace.Validate(ctx, map[string][]byte{"main.tf": []byte(text)})
	for _, d := range diagnostics {
		if d.Severity == tfjson.DiagnosticSeverityError {
			said = append(said, message.Of(d))
		}
	}
	return said, err
}
