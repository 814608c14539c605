package tfcondition_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
	"formwork/internal/sample"
	"formwork/internal/tfcondition"
	"formwork/internal/tfcondition/conditiontest"
	"formwork/internal/tfconfig"
)

// TestSurvey reports on the modules in the repositories under FORMWORK_MODULES, with every input filled in.
func TestSurvey(t *testing.T) {
	root := os.Getenv("FORMWORK_MODULES")
	if root == "" {
		t.Skip("FORMWORK_MODULES names no folder of modules")
	}
	repositories, err := os.ReadDir(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, repository := range repositories {
		var all, unchecked, ruled int
		for folder, files := range modulesUnder(t, filepath.Join(root, repository.Name())) {
			schema, err := tfmodule.Read(model.Module{Name: "m", Files: files})
			if err != nil {
				t.Logf("%s: %v", folder, err)
				continue
			}
			config, _ := tfconfig.Load(tfconfig.Stored(files)) // it has been read
			for _, rules := range tfcondition.RulesByCondition(config) {
				if all++; len(rules) > 0 {
					ruled++
				}
			}
			project := sample.Project(schema, true)
			project.Modules = []model.Module{{Name: "m", Files: files}}
			for _, d := range conditiontest.Evaluated(t, project) {
				if places, _, isUnchecked := strings.Cut(d.Message, " unchecked, "); isUnchecked {
					unchecked += strings.Count(places, ":")
					t.Logf("%s: %s", folder, d.Message)
				}
			}
		}
		t.Logf("%s: %d conditions, %d evaluated, %d with rules", repository.Name(), all, all-unchecked, ruled)
	}
}

func modulesUnder(t *testing.T, root string) map[string][]model.ModuleFile {
	t.Helper()
	modules := map[string][]model.ModuleFile{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(strings.TrimSuffix(path, ".json"), ".tf") {
			return err
		}
		text, err := os.ReadFile(path)
		modules[filepath.Dir(path)] = append(modules[filepath.Dir(path)], model.ModuleFile{Name: entry.Name(), Text: string(text)})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return modules
}
