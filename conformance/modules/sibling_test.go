package modules_test

import (
	"path/filepath"
	"testing"

	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/outfolder"
)

func TestACalledFolderReachesTheModuleBesideIt(t *testing.T) {
	withEachRunner(t, func(r callRunner) {
		err := toolbox.WriteFiles(r.dir, map[string][]byte{
			"infra/app/main.tf":    []byte("module \"common\" { source = \"../common\" }\noutput \"x\" { value = module.common.x }"),
			"infra/common/main.tf": []byte(`output "x" { value = "from common" }`),
		})
		if err != nil {
			r.Fatal(err)
		}
		types, out := catalog.Open(filepath.Join(r.dir, "catalog")), filepath.Join(r.dir, "stacks", "dev")
		if _, _, err := types.AddModules(r.Context(), filepath.Join(r.dir, "infra", "app"), catalog.ModuleOptions{}); err != nil {
			r.Fatal(err)
		}
		job, err := engine.Load(types, []byte("resources: {app: {type: 'module:app'}}\noutputs: {x: '${app.x}'}"))
		if err != nil {
			r.Fatal(err)
		}
		if err := job.UseLocalModules(types, "hcl", out); err != nil {
			r.Fatal(err)
		}
		if err := outfolder.Write(out, job.Generate("hcl").Files, outfolder.Options{}); err != nil {
			r.Fatal(err)
		}
		r.run("-chdir=stacks/dev", "init")
		if got := r.outputs("stacks/dev")["x"]; got != "from common" {
			r.Errorf("got %v", got)
		}
	})
}
