// Package driver holds what the judges of compiled languages share: each builds its SDKs once, and
// then has one process, its driver, compile and run all of a batch's programs.
package driver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// Run starts a driver with two more arguments: the file of programs, as a JSON list, and the file
// that it appends verdicts to, one a line. A program that ends the driver fails, and a new driver
// takes the rest. Each program is also in a folder of its own, beside the files that it reads.
func Run(batch judge.Batch, command func() *exec.Cmd) ([]judge.Verdict, error) {
	input, output := filepath.Join(batch.Scratch, "programs.json"), filepath.Join(batch.Scratch, "verdicts.jsonl")
	for _, program := range batch.Programs {
		if err := program.Write(filepath.Join(batch.Scratch, program.ID)); err != nil {
			return nil, err
		}
	}
	var verdicts []judge.Verdict
	for len(verdicts) < len(batch.Programs) {
		programs, err := json.Marshal(requests(batch.Scratch, batch.Programs[len(verdicts):]))
		if err = errors.Join(err, os.WriteFile(input, programs, 0o644), os.RemoveAll(output)); err != nil {
			return nil, err
		}
		process := command()
		process.Args = append(process.Args, input, output)
		_, crash := toolbox.Output(process)
		lines, err := os.ReadFile(output)
		if err != nil {
			return nil, errors.Join(crash, err)
		}
		for decoder := json.NewDecoder(bytes.NewReader(lines)); decoder.More(); {
			var verdict judge.Verdict
			if err := decoder.Decode(&verdict); err != nil {
				return nil, errors.Join(crash, err)
			}
			verdicts = append(verdicts, verdict)
		}
		if len(verdicts) < len(batch.Programs) {
			verdicts = append(verdicts, judge.Verdict{Failed: judge.Run, Message: fmt.Sprint("the process ended: ", crash)})
		}
	}
	return verdicts, nil
}

type request struct {
	Project string            `json:"project"`
	Stack   string            `json:"stack"`
	Folder  string            `json:"folder"`
	Files   []judge.File      `json:"files"`
	Config  map[string]string `json:"config"`
	Mocks   []judge.Mock      `json:"mocks"`
}

func requests(scratch string, programs []judge.Program) []request {
	list := make([]request, len(programs))
	for i, program := range programs {
		// Drivers get empty lists and maps, never null.
		mocks := append([]judge.Mock{}, program.Mocks...)
		for j, mock := range mocks {
			if mock.Outputs == nil {
				mocks[j].Outputs = map[string]any{}
			}
			mocks[j].Arguments, mocks[j].Writes = append([]string{}, mock.Arguments...), append([]judge.File{}, mock.Writes...)
		}
		list[i] = request{program.Project, judge.Stack, filepath.Join(scratch, program.ID), program.Files, Config(program), mocks}
	}
	return list
}

// Config returns a program's settings by their full keys.
func Config(program judge.Program) map[string]string {
	config := map[string]string{}
	for _, setting := range program.Config {
		if strings.Contains(setting.Name, ":") {
			config[setting.Name] = setting.Text
		} else {
			config[program.Project+":"+setting.Name] = setting.Text
		}
	}
	return config
}

// Sources lists the files under dir that have the extension.
func Sources(dir, extension string) ([]string, error) {
	var files []string
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			files = append(files, path)
		}
		return err
	})
	return files, err
}

// Digest names embedded sources by their content.
func Digest(sources fs.FS) (string, error) {
	var parts []string
	err := fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(sources, path)
		parts = append(parts, path, string(text))
		return err
	})
	return toolbox.Key(parts...), err
}
