package java

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/judge/driver"
	"formwork/conformance/judge/engine"
	"formwork/conformance/toolbox"
)

// The published SDK that downloaded projects are built on. Mirrors of Maven Central may lack the
// built-in catalog's version, and the examples use nothing that differs between the two.
const (
	publishedPackage = "azure-native"
	publishedVersion = "2.10.0"
)

var pinnedVersion = regexp.MustCompile(`(<artifactId>` + publishedPackage + `</artifactId>\s*<version>)[^<]+`)

// asDownloaded builds and runs each project with the Maven goals that Pulumi's CLI uses.
func asDownloaded(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	verdicts := make([]judge.Verdict, len(batch.Programs))
	for i, program := range batch.Programs {
		dir := filepath.Join(batch.Scratch, program.ID)
		program.Files = slices.Clone(program.Files)
		for j, file := range program.Files {
			if file.Name == "pom.xml" {
				program.Files[j].Text = pinnedVersion.ReplaceAllString(file.Text, "${1}"+publishedVersion)
			}
		}
		if err := program.Write(dir); err != nil {
			return nil, err
		}
		var err error
		if verdicts[i], err = deploy(ctx, dir, program); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

func deploy(ctx context.Context, dir string, program judge.Program) (judge.Verdict, error) {
	config, err := json.Marshal(driver.Config(program))
	if err != nil {
		return judge.Verdict{}, err
	}
	mocks, err := engine.Start(program)
	if err != nil {
		return judge.Verdict{}, err
	}
	var verdict judge.Verdict
	for _, step := range []struct {
		stage judge.Stage
		goal  string
	}{{judge.Check, "compile"}, {judge.Run, "exec:java"}} {
		command := toolbox.Command(ctx, dir, "mvn", "--batch-mode", "--quiet", step.goal)
		command.Env = append(command.Env,
			"MAVEN_OPTS="+os.Getenv("MAVEN_OPTS")+" "+strings.Join(quickStart, " "),
			"PULUMI_MONITOR="+mocks.Address, "PULUMI_ENGINE="+mocks.Address, "PULUMI_DRY_RUN=false",
			"PULUMI_PROJECT="+program.Project, "PULUMI_STACK="+judge.Stack, "PULUMI_CONFIG="+string(config))
		if _, failure := toolbox.Output(command); failure != nil {
			verdict.Failed, verdict.Message = step.stage, failure.Error()+mocks.Errors()
			break
		}
	}
	verdict.Deployment = mocks.Stop()
	return verdict, nil
}
