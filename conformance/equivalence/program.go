package equivalence

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/encoding"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/config"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"go.yaml.in/yaml/v3"

	"formwork/conformance/judge"
	"formwork/conformance/realcode/source"
	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// written is what `formwork generate` gives for a folder.
type written struct {
	judge.Program
	errors, crash []string
}

func write(types *catalog.Catalog, dir string, targets []string) (map[string]written, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	folder, err := tfconfig.Disk(dir)
	if err != nil {
		return nil, err
	}
	data, err := otherFiles(root.FS())
	if err != nil {
		return nil, err
	}
	job, err := engine.LoadFolder(types, folder)
	problem, isUnreadable := engine.InputProblem(err)
	if err != nil && !isUnreadable {
		return nil, err
	}
	all := map[string]written{}
	for _, target := range targets {
		if isUnreadable {
			all[target] = written{errors: []string{problem.String()}}
			continue
		}
		job.UseFiles(root.FS())
		all[target] = generate(job, target, data)
	}
	return all, nil
}

func generate(job *engine.Job, target string, data []judge.File) (w written) {
	defer func() {
		if failure := recover(); failure != nil {
			_, trace, _ := strings.Cut(string(debug.Stack()), "panic(")
			w.crash = []string{fmt.Sprintf("Formwork crashed: %v\n%.900s", failure, trace)}
		}
	}()
	result := job.Generate(target)
	for _, problem := range job.Locate(append(job.Check(), result.Diagnostics...)) {
		if problem.Severity == model.Error {
			w.errors = append(w.errors, fmt.Sprintf("%s:%d: %s: %s", problem.File, problem.Line, problem.Place, problem.Message))
		}
	}
	w.Project, w.Scope, w.Data = job.Scope.Project.Slug(), job.Scope, data
	for _, generated := range result.Files {
		// A file that the download only carries along is not the program's code.
		if file := (judge.File{Name: generated.Name, Text: generated.Text}); !slices.Contains(data, file) {
			w.Files = append(w.Files, file)
		}
	}
	if len(w.Files) == 0 && w.errors == nil {
		w.crash = []string{"Formwork gave neither code nor an error"}
	}
	return w
}

// otherFiles returns all in and below a folder but its Terraform code.
func otherFiles(folder fs.FS) (files []judge.File, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".terraform"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || source.IsRead(entry.Name()):
			return nil
		}
		content, err := fs.ReadFile(folder, name)
		files = append(files, judge.File{Name: name, Text: string(content)})
		return err
	})
	return files, err
}

// defaultSettings are those of the default providers, by keys such as aws:region.
type defaultSettings struct {
	values map[string]any
	// secrets are the keys that the README leaves to the user.
	secrets []string
}

var secretCommand = regexp.MustCompile(`(?m)^pulumi config set --secret (?:-- )?'?([^\s']+)`)

// configure does what the README asks: it takes the stack's file, sets the required variables, and sets the secrets
// that the original has in its variables files.
func configure(program *judge.Program, o *original) (defaultSettings, error) {
	files := map[string]string{}
	for _, file := range program.Files {
		files[file.Name] = file.Text
	}
	var manifest struct{ Config map[string]any }
	var stack struct{ Config config.Map }
	if err := yaml.Unmarshal([]byte(files["Pulumi.yaml"]), &manifest); err != nil {
		return defaultSettings{}, err
	}
	if err := encoding.YAML.Unmarshal([]byte(files["Pulumi.dev.yaml"]), &stack); err != nil {
		return defaultSettings{}, err
	}
	defaults, texts := defaultSettings{values: map[string]any{}}, map[string]string{}
	for key, entry := range manifest.Config {
		if value, isWrapped := asMap(entry)["value"]; isWrapped {
			entry = value
		}
		defaults.values[key] = asText(entry)
	}
	for key, value := range stack.Config {
		text, err := value.Value(config.NopDecrypter)
		if err != nil {
			return defaults, err
		}
		if key.Namespace() == program.Project {
			texts[key.Name()] = text
		} else {
			defaults.values[key.String()] = text
		}
	}
	values := maps.Clone(o.invented)
	for _, match := range secretCommand.FindAllStringSubmatch(files["README.md"], -1) {
		defaults.secrets = append(defaults.secrets, match[1])
		if given, isGiven := o.given[match[1]]; isGiven && !given.IsNull() {
			values[match[1]] = given
		}
	}
	for name, value := range values {
		text, err := settingText(value)
		if texts[name] = text; err != nil {
			return defaults, err
		}
	}
	program.Config = nil
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		program.Config = append(program.Config, judge.Setting{Name: name, Text: texts[name], Secret: slices.Contains(defaults.secrets, name)})
	}
	return defaults, nil
}

func settingText(value cty.Value) (string, error) {
	if value.Type() == cty.String {
		return value.AsString(), nil
	}
	text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return string(text), err
}
