package golang

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"formwork/conformance/judge"
	"formwork/conformance/judge/golang/shake"
	"formwork/conformance/toolbox"
)

// workspace is a folder with the runner's module and a module for each SDK.
type workspace struct {
	dir string
	sdk *shake.Source
}

func newWorkspace(ctx context.Context, batch judge.Batch) (*workspace, error) {
	w := &workspace{dir: batch.Scratch, sdk: shake.NewSource()}
	runner, err := runnerFiles(ctx, batch.Cache)
	if err != nil {
		return nil, err
	}
	files, work := map[string][]byte{}, goDirective+"use ./runner\n"
	folders, err := sdkFolders(ctx, batch)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		module, err := w.sdk.Add(folder)
		if err != nil {
			return nil, fmt.Errorf("reading the SDK in %s: %w", folder, err)
		}
		files[module+"/go.mod"] = []byte("module " + module + "\n" + goDirective)
		work += "use ./" + module + "\n"
	}
	files["go.work"] = []byte(work)
	if err := errors.Join(toolbox.WriteFiles(w.dir, files), toolbox.WriteFiles(filepath.Join(w.dir, "runner"), runner)); err != nil {
		return nil, err
	}
	return w, w.download(ctx)
}

// sdkFolders generates or fetches each of the batch's SDKs.
func sdkFolders(ctx context.Context, batch judge.Batch) (folders []string, err error) {
	for _, provider := range batch.Packages {
		generated, err := provider.Generate(ctx, batch.Cache, "go")
		if err != nil {
			return nil, err
		}
		folders = append(folders, generated)
	}
	for _, release := range batch.Published {
		module := "github.com/pulumi/pulumi-" + release.Name + "/sdk/" + semver.Major("v"+release.Version) + "@v" + release.Version
		listing, err := toolbox.Output(goCommand(ctx, batch.Scratch, "mod", "download", "-json", module))
		var downloaded struct{ Dir string }
		if err != nil {
			return nil, err
		} else if err := json.Unmarshal([]byte(listing), &downloaded); err != nil {
			return nil, err
		}
		folders = append(folders, filepath.Join(downloaded.Dir, "go", release.Name))
	}
	return folders, nil
}

// download fills the module cache, so that programs build without the network. It must run in the
// workspace, where the go command reads more modules than it does for the runner alone.
func (w *workspace) download(ctx context.Context) error {
	_, err := toolbox.Output(w.command(ctx, "list", "-deps", runnerModule+"/mocks"))
	return err
}

func (w *workspace) command(ctx context.Context, args ...string) *exec.Cmd {
	command := goCommand(ctx, w.dir, args...)
	command.Env = append(command.Env, "GOWORK="+filepath.Join(w.dir, "go.work"))
	return command
}

// runGo runs a go command that builds, without the network.
func (w *workspace) runGo(ctx context.Context, verb string, args ...string) (string, error) {
	command := w.command(ctx, append([]string{verb}, args...)...)
	command.Env = append(command.Env, "GOPROXY=off", "GOMEMLIMIT=14GiB")
	return toolbox.Output(command)
}

// compileSDKs compiles what the programs reach, and returns the export data of each package that
// they import. A program that reaches a declaration which does not compile fails through the SDK's fault.
func (w *workspace) compileSDKs(ctx context.Context, trials []*trial) (map[string]string, error) {
	for {
		var programs []*ast.File
		for _, t := range trials {
			programs = append(programs, t.syntax...)
		}
		if err := toolbox.WriteFiles(w.dir, w.sdk.Files(w.sdk.Reach(programs...))); err != nil {
			return nil, err
		}
		exports, complaints, err := w.listExports(ctx, programs)
		if err != nil || complaints == "" {
			return exports, err
		}
		w.blameSDK(trials, complaints)
		if len(standing(trials)) == len(trials) {
			return nil, fmt.Errorf("the SDK does not compile, and no program reaches the fault:\n%s", complaints)
		}
		trials = standing(trials)
	}
}

func (w *workspace) listExports(ctx context.Context, programs []*ast.File) (exports map[string]string, complaints string, err error) {
	imported := map[string]bool{runnerModule + "/mocks": true}
	for _, program := range programs {
		for _, spec := range program.Imports {
			imported[importPath(spec)] = true
		}
	}
	args := []string{"-e", "-export", "-deps", "-json=ImportPath,Export,Error", "--"}
	listing, err := w.runGo(ctx, "list", slices.AppendSeq(args, maps.Keys(imported))...)
	if err != nil {
		return nil, "", err
	}
	exports = map[string]string{}
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var listed struct {
			ImportPath, Export string
			Error              *struct{ Err string }
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, "", err
		}
		exports[listed.ImportPath] = listed.Export
		if listed.Error != nil && w.sdk.HasPackage(listed.ImportPath) {
			complaints += listed.Error.Err + "\n"
		}
	}
	return exports, complaints, nil
}

var compilerMessage = regexp.MustCompile(`(?m)^(\S+\.go):([0-9]+):.*$`)

func (w *workspace) blameSDK(trials []*trial, complaints string) {
	messages := compilerMessage.FindAllStringSubmatch(complaints, -1)
	for _, t := range trials {
		reached := w.sdk.Reach(t.syntax...)
		for _, message := range messages {
			if line, _ := strconv.Atoi(message[2]); reached.Covers(filepath.ToSlash(message[1]), line) {
				t.fail(judge.Check, errors.New(message[0]))
				t.verdict.SDKFault = true
				break
			}
		}
	}
}
