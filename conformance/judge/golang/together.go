package golang

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// The compiler needs about 30 MB for each thousand lines of an SDK package, so programs that reach
// more lines than this are built apart from the rest, a resource at a time.
const hugeProgram = 60_000

var buildingHuge sync.Mutex

func buildTogether(ctx context.Context, batch judge.Batch, trials []*trial) error {
	w, err := newWorkspace(ctx, batch)
	if err != nil {
		return err
	}
	var ordinary []*trial
	hugeByType := map[string][]*trial{}
	for _, t := range trials {
		if w.sdk.Reach(t.syntax...).Lines() <= hugeProgram {
			ordinary = append(ordinary, t)
			continue
		}
		resourceType := t.Scope.Project.Resources[0].Type
		hugeByType[resourceType] = append(hugeByType[resourceType], t)
	}
	for _, huge := range hugeByType {
		buildingHuge.Lock()
		err := w.build(ctx, huge)
		buildingHuge.Unlock()
		if err != nil {
			return err
		}
	}
	return w.build(ctx, ordinary)
}

// build checks each program alone and links those that pass into one binary.
func (w *workspace) build(ctx context.Context, trials []*trial) error {
	exports, err := w.compileSDKs(ctx, trials)
	if err != nil {
		return err
	}
	if trials = standing(trials); len(trials) == 0 {
		return nil
	}
	config := types.Config{
		GoVersion: strings.Join(strings.Fields(goDirective), ""),
		Importer: importer.ForCompiler(trials[0].files, "gc", func(path string) (io.ReadCloser, error) {
			if exports[path] == "" {
				return nil, errors.New("no SDK has this package")
			}
			return os.Open(exports[path])
		}),
	}

	folder := "runner/" + trials[0].ID
	binary := filepath.Join(w.dir, trials[0].ID+".exe")
	files, cases := map[string][]byte{}, ""
	for _, t := range trials {
		renames, err := t.typeCheck(config)
		if err != nil {
			t.fail(judge.Check, err)
			continue
		}
		t.binary = binary
		for name, text := range t.mocked(runnerModule+"/mocks", renames...) {
			files[folder+"/"+t.ID+"-"+name] = text
		}
		cases += fmt.Sprintf("case %q: main_%s()\n", t.ID, t.ID)
	}
	if cases == "" {
		return nil
	}
	files[folder+"/judge-main.go"] = []byte("package main\nimport \"os\"\nfunc main() {\nswitch os.Args[1] {\n" + cases + "}\n}\n")
	if err := toolbox.WriteFiles(w.dir, files); err != nil {
		return err
	}
	_, err = w.runGo(ctx, "build", stripped, "-o", binary, "./"+folder)
	return err
}

// typeCheck returns the renames that let the program share its package with the others.
func (t *trial) typeCheck(config types.Config) ([]replacement, error) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	checked, err := config.Check("main", t.files, t.syntax, info)
	if err != nil {
		return nil, err
	}
	if checked.Name() != "main" || checked.Scope().Lookup("main") == nil {
		return nil, errors.New("this is not package main with a function main")
	}
	maps.Copy(info.Uses, info.Defs)
	var renames []replacement
	for name, object := range info.Uses {
		if object != nil && object.Parent() == checked.Scope() {
			renames = append(renames, replacement{name, name.Name + "_" + t.ID})
		}
	}
	return renames, nil
}
