package clouds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/judge/csharp"
	"formwork/conformance/judge/golang"
	"formwork/conformance/judge/java"
	"formwork/conformance/judge/python"
	"formwork/conformance/judge/typescript"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
	"formwork/internal/codegen"
	"formwork/internal/model"
)

// Judges has the judge of each of Pulumi's targets.
var Judges = map[string]judge.Judge{
	"yaml": yaml.Judge{}, "typescript": typescript.Judge{}, "python": python.Judge{}, "go": golang.Judge{}, "csharp": csharp.Judge{}, "java": java.Judge{},
}

// IsPublished reports whether a registry serves the package's SDK for the target, at the built-in version.
func IsPublished(target, packageName string) bool {
	return target == "typescript" || target == "python" || target == "go" && (packageName == "aws" || packageName == "gcp")
}

// Bench runs programs with the real toolchains.
type Bench struct {
	Cache toolbox.Cache
	// Schemas is the folder of the derived schemas, as NAME.schema.json. SDKs that are not published are generated from them.
	Schemas string
}

// Trial is a project's code in one target, and what became of it.
type Trial struct {
	judge.Program
	Diagnostics []model.Diagnostic
	Verdict     judge.Verdict
}

// NewTrial generates a project's code.
func NewTrial(scope *model.Scope, target string, config []judge.Setting) *Trial {
	generated := codegen.Generate(scope, target)
	t := &Trial{Program: judge.Program{Project: scope.Project.Slug(), Config: config, Scope: scope}, Diagnostics: generated.Diagnostics}
	for _, file := range generated.Files {
		t.Files = append(t.Files, judge.File{Name: file.Name, Text: file.Text})
	}
	return t
}

// Run gives each trial its verdict, from one batch. A program's layout is not held against it.
func (b Bench) Run(ctx context.Context, target string, trials []*Trial) (err error) {
	if Judges[target] == nil {
		return fmt.Errorf("%q is not one of Pulumi's targets", target)
	}
	batch := judge.Batch{Cache: b.Cache, AnyLayout: true}
	var written []*Trial
	for i, t := range trials {
		if t.ID = "p" + strconv.Itoa(i); len(t.Files) == 0 {
			t.Verdict = judge.Verdict{Failed: judge.Check, Message: "no program was written"}
			continue
		}
		written, batch.Programs = append(written, t), append(batch.Programs, t.Program)
	}
	if len(written) == 0 {
		return nil
	}
	if err := b.addSDKs(&batch, target); err != nil {
		return err
	}
	if batch.Scratch, err = os.MkdirTemp("", "formwork-clouds-"); err != nil {
		return err
	}
	defer os.RemoveAll(batch.Scratch)
	verdicts, err := Judges[target].Judge(ctx, batch)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for i, t := range written {
		if t.Verdict = verdicts[i]; t.Verdict.Failed == judge.Format {
			t.Verdict.Failed, t.Verdict.Message = "", ""
		}
	}
	return nil
}

func (b Bench) addSDKs(batch *judge.Batch, target string) error {
	tokens := map[judge.Release]map[string][]string{}
	for _, program := range batch.Programs {
		for _, schema := range program.Scope.Schemas.ByType {
			if twin := schema.Pulumi; twin != nil {
				release := judge.Release{Name: twin.Package.Name, Version: twin.Package.Version}
				if tokens[release] == nil {
					tokens[release] = map[string][]string{}
				}
				tokens[release][twin.Token] = nil
			}
		}
	}
	for _, release := range slices.SortedFunc(maps.Keys(tokens), func(a, b judge.Release) int { return strings.Compare(a.Name, b.Name) }) {
		if IsPublished(target, release.Name) {
			batch.Published = append(batch.Published, release)
			continue
		}
		source, err := sdk.Load(filepath.Join(b.Schemas, release.Name+".schema.json"), "")
		if err != nil {
			return err
		}
		if source.Spec.Version != release.Version {
			return fmt.Errorf("%s holds the schema of %s %s, and %s is built in", b.Schemas, release.Name, source.Spec.Version, release.Version)
		}
		pruned, err := source.Prune(tokens[release])
		if err != nil {
			return err
		}
		batch.Packages = append(batch.Packages, pruned)
	}
	return nil
}
