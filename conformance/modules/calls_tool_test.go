package modules_test

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// callRunner is a program that evaluates modules. Their modules are local and have no providers, so nothing is downloaded.
type callRunner struct {
	*testing.T
	binary, dir string
}

// withEachRunner tests under OpenTofu, and under the Terraform that Infrastructure Manager runs by default.
func withEachRunner(t *testing.T, test func(r callRunner)) {
	for program, release := range map[string]string{"tofu": "opentofu=1.11.5", "terraform": "terraform=1.5.7"} {
		t.Run(program, func(t *testing.T) {
			cache, err := toolbox.OpenCache()
			if err != nil {
				t.Fatal(err)
			}
			prefix, err := cache.Conda(t.Context(), release)
			if err != nil {
				t.Fatal(err)
			}
			test(callRunner{t, filepath.Join(prefix, "bin", program), t.TempDir()})
		})
	}
}

func (r callRunner) try(args ...string) (string, error) {
	command := toolbox.Command(r.Context(), r.dir, r.binary, args...)
	command.Env = slices.DeleteFunc(command.Env, func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+os.DevNull, "TF_CLI_ARGS=-no-color", "TF_INPUT=0")
	return toolbox.Output(command)
}

func (r callRunner) run(args ...string) string {
	r.Helper()
	output, err := r.try(args...)
	if err != nil {
		r.Fatal(err)
	}
	return output
}

// download generates the project and unpacks it, with its modules put where the README says.
func (r callRunner) download(project *model.Project) (source.Result, []model.Diagnostic) {
	r.Helper()
	schemas, err := catalog.Open("").SchemasFor(project)
	if err != nil || len(schemas.Unreadable) > 0 {
		r.Fatal(err, schemas.Unreadable)
	}
	scope := model.NewScope(project, schemas)
	result := codegen.Generate(scope, "hcl")
	files := map[string][]byte{}
	for _, file := range result.Files {
		files[file.Name] = []byte(file.Text)
	}
	for _, module := range project.Modules {
		for _, file := range module.Files {
			files["modules/"+module.Name+"/"+file.Name] = []byte(file.Text)
		}
	}
	if err := toolbox.WriteFiles(r.dir, files); err != nil {
		r.Fatal(err)
	}
	r.run("get")
	return result, slices.Concat(validate.Project(scope), result.Diagnostics)
}

// outputs applies the root module in a folder of the download, and returns what it exports.
func (r callRunner) outputs(folder string, options ...string) map[string]any {
	r.Helper()
	r.run(append([]string{"-chdir=" + folder, "apply", "-auto-approve"}, options...)...)
	values := map[string]any{}
	for name, output := range exactJSON(r.T, r.run("-chdir="+folder, "output", "-json")).(map[string]any) {
		values[name] = output.(map[string]any)["value"]
	}
	return values
}

// exactNumber is a fraction in lowest terms, so that equal numbers are equal however they were written.
type exactNumber string

func exactJSON(t *testing.T, text string) any {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return withExactNumbers(decoded)
}

func withExactNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		number, _ := new(big.Rat).SetString(string(v))
		return exactNumber(number.RatString())
	case []any:
		for i := range v {
			v[i] = withExactNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withExactNumbers(v[key])
		}
	}
	return v
}

func typedValue(t *testing.T, text string) *model.Value {
	t.Helper()
	v := &model.Value{}
	if err := json.Unmarshal([]byte(text), v); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}
