package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"formwork/internal/engine"
	"formwork/internal/english"
	"formwork/internal/model"
)

const checkHelp = `List the problems in each PATH as file:line:column: severity: message, with the line marked.
A line that holds a secret is not shown.

PATH is a Formwork project, a Pulumi YAML program, a Terraform file or folder, a
module's variables.tf, or an Infrastructure Manager deployment; - is standard input.`

// formats holds the writer of each --format.
var formats = map[string]func(io.Writer, *report) error{"text": writeText, "json": writeJSON, "sarif": writeSARIF, "github": writeGitHub}

// checker holds the flags of check.
type checker struct {
	recursive, strict, asJSON bool
	format                    string
	ruleFiles, valueFiles     []string
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{}
	command := &cobra.Command{
		Use:               "check PATH...",
		Short:             "List the problems in projects, programs and Terraform folders",
		Long:              checkHelp,
		Example:           "  formwork check infra --var-file prod.tfvars\n  formwork check --recursive --strict --rules team.yaml --format github",
		Args:              c.checkCall,
		ValidArgsFunction: completeFiles,
		RunE: a.readingAll(func(command *cobra.Command, paths []string) (err error) {
			if a.types, err = a.types.WithRules(c.ruleFiles, func(warning string) { command.PrintErrln(escaped(warning)) }); err != nil {
				return err
			}
			return c.run(a, command, paths)
		}),
	}
	flags := command.Flags()
	flags.BoolVarP(&c.recursive, "recursive", "r", false, "check each Terraform folder and Pulumi YAML program in and below PATH, by default .")
	flags.BoolVar(&c.strict, "strict", false, "also fail for unknown types, and for team rules that could not be decided")
	flags.StringArrayVar(&c.ruleFiles, "rules", nil, "also apply this rule `file`; may be repeated")
	flags.StringArrayVar(&c.valueFiles, "var-file", nil, "take Terraform variables from this `file`; may be repeated, and the last wins")
	flags.StringVar(&c.format, "format", "text", "print as `F`: text, json, sarif or github")
	flags.BoolVar(&c.asJSON, "json", false, "the same as --format json")
	completeFlag(command, "format", slices.Sorted(maps.Keys(formats))...)
	_, _ = command.MarkFlagFilename("rules"), command.MarkFlagFilename("var-file") // the flags exist
	return command
}

func (c *checker) checkCall(command *cobra.Command, paths []string) error {
	switch {
	case len(paths) == 0 && !c.recursive:
		return errors.New("check takes at least one PATH, or --recursive")
	case formats[c.format] == nil:
		return errors.New("--format must be text, json, sarif or github")
	case c.asJSON && command.Flags().Changed("format") && c.format != "json":
		return errors.New("--json is --format json; give only one of them")
	case c.asJSON:
		c.format = "json"
	}
	return nil
}

func (c *checker) run(a *app, command *cobra.Command, paths []string) error {
	values, err := readValueFiles(c.valueFiles)
	if err != nil {
		return err
	}
	r := &report{showsLines: c.format == "text"}
	if len(paths) == 1 && !c.recursive {
		r.onlyPath = paths[0]
	}
	if c.recursive {
		paths, r.failures = findStacks(paths)
	}
	paths = distinctPaths(paths)
	var children map[string]bool
	if len(paths) > 1 {
		children = calledFolders(paths)
	}
	takesValues := false
	for _, path := range paths {
		in := &input{name: path}
		// A child module's values come from its caller.
		if !children[realPath(path)] {
			in.valueFiles = values
		}
		job, problems, err := a.load(command, in, model.InfraManager, ".")
		if err != nil {
			r.fail(err)
		} else {
			takesValues = takesValues || job == nil || job.Language() == model.HCLSource
			if job != nil {
				problems = job.Locate(job.CheckWithDeployment())
				// Its rules have been tried on the values of each call, which says so itself where they stay undecided.
				if children[realPath(path)] {
					problems = slices.DeleteFunc(problems, func(p engine.Problem) bool { return p.Gap == model.UndecidedRuleGap })
				}
				r.count(job.Unchecked())
			}
			r.add(newFindings(a.types, in, job), problems)
		}
		in.close()
	}
	if len(values) > 0 && len(r.checked) > 0 && !takesValues {
		r.fail(errors.New("--var-file is for Terraform, and none of these paths is that"))
	}
	for _, warning := range a.types.UnusedRules() {
		command.PrintErrln(escaped(warning))
	}
	return c.conclude(command, r)
}

// conclude prints the report, and then what it does not show by itself.
func (c *checker) conclude(command *cobra.Command, r *report) error {
	if len(r.checked) > 0 {
		if err := formats[c.format](command.OutOrStdout(), r); err != nil {
			return err
		}
	}
	if sentence := uncheckedSentence(r.unchecked); sentence != "" && c.format == "text" {
		command.PrintErrln(sentence)
	}
	for _, failure := range r.failures {
		command.PrintErrln("formwork:", escapedError(failure))
	}
	problems, gaps := make([]engine.Problem, len(r.findings)), 0
	for i, found := range r.findings {
		if problems[i] = found.Problem; found.Gap != "" {
			gaps++
		}
	}
	switch {
	case c.strict && gaps > 0:
		return fmt.Errorf("--strict fails for %s about what could not be checked", english.Count(gaps, "warning"))
	case len(r.failures) > 0:
		return errReported
	}
	return verdict(problems)
}
