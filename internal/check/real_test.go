package check_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// eachExpression visits the expressions inside a value, with the paths that the checker has for them.
func eachExpression(schema *model.Schema, v *model.Value, path model.Path, visit func(model.Path, *model.Value)) {
	if v.IsHCL() {
		visit(path, v)
	}
	for i := range v.Len() {
		inner := path.Index(i)
		isFields := len(path) == 3 && path[0].Key == model.ResourcesKey || model.InValidations(path) || schema != nil && schema.TypeAt(path[3:]) != nil && schema.TypeAt(path[3:]).Kind == model.ObjectType
		if v.Is(model.Map) && isFields {
			inner = path.Key(v.Entries[i].Key)
		}
		eachExpression(schema, v.Child(model.Step{Index: i, IsIndex: true}), inner, visit)
	}
}

// TestRealCodeHasTypes lists the expressions under FORMWORK_REAL that have neither a type nor a known value.
func TestRealCodeHasTypes(t *testing.T) {
	root := os.Getenv("FORMWORK_REAL")
	if root == "" {
		t.Skip("FORMWORK_REAL names no folder of Terraform repositories")
	}
	var folders []string
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".tf" && !slices.Contains(folders, filepath.Dir(path)) {
			folders = append(folders, filepath.Dir(path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var all, untyped, alsoByField int
	for _, name := range folders {
		folder, _ := tfconfig.Disk(name) // it was just walked
		job, err := engine.LoadFolder(builtIn, folder)
		if err != nil {
			continue
		}
		if job.UseFiles(os.DirFS(name)); job.Unchecked().TooCostly > 0 {
			t.Errorf("%s is over budget", name)
		}
		for _, item := range job.Scope.Project.Items(model.Sections...) {
			var schema *model.Schema
			if item[0].Key == model.ResourcesKey {
				schema = job.Scope.Schemas.ByType[job.Scope.ResourceAt(item).Type]
			}
			for _, path := range slices.DeleteFunc(model.Values(item), func(path model.Path) bool { return path[0].Key == model.VariablesKey && !model.InValidations(path) }) {
				eachExpression(schema, job.Scope.Project.ValueAt(path), path, func(path model.Path, v *model.Value) {
					if all++; job.Expressions().IsUntyped(path) {
						if untyped++; schema == nil || path[2].Key != model.InputsKey || schema.TypeAt(path[3:]) == nil || schema.TypeAt(path[3:]).IsUntyped() {
							alsoByField++
						}
						t.Logf("%s %s: %.200q", name[len(root):], job.Scope.Project.Place(path), v.Text)
					}
				})
			}
		}
	}
	t.Logf("%d of %d expressions in %d folders have no type, and %d of those get none from their field either", untyped, all, len(folders), alsoByField)
}
