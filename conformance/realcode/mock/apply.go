// Package mock plans or applies Terraform code under `tofu test`, with mock providers that have the real
// providers' schemas.
//
// OpenTofu's own mock_provider gives every resource of a type the same computed values, which would
// hide a swapped reference, and has the real provider reject them as malformed IDs.
package mock

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
	"formwork/conformance/reattach"
	"formwork/conformance/toolbox"
)

// A remembered state is only good for the mocks that made it.
//
//go:embed *.go
var ownSource embed.FS

// World is all that stays the same between applying an original and applying what was printed from it.
type World struct {
	Tofu opentofu.Tofu
	// Root is the repository, which holds the original's folder.
	Root     string
	Original *source.Module
	// Schemas has each provider's schema by source address, and Releases names them for the cache.
	Schemas  map[string]*tfjson.ProviderSchema
	Releases string
	// Validators has the real providers that judge a plan's values, by source address.
	Validators map[string]Validator
}

// Outcome is a state, or the errors that prevented one.
type Outcome struct {
	State  State
	Errors []string
}

// Apply applies code in the original's place.
func (w World) Apply(ctx context.Context, code *source.Module) (Outcome, error) {
	if reason := reachesOut(code); reason != "" {
		return Outcome{Errors: []string{reason}}, nil
	}
	key, err := w.key(w.Original)
	if err != nil {
		return Outcome{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(code.Files)) {
		key = append(key, name, string(code.Files[name]))
	}
	return opentofu.Remember(ctx, w.Tofu, "state", key, func() (outcome Outcome, err error) {
		err = w.with(ctx, w.applying(code), func(session *opentofu.Session, scratch string) error {
			var printed []byte
			if printed, outcome.Errors, err = apply(ctx, session, scratch); printed != nil {
				outcome.State, err = readState(printed)
			}
			return err
		})
		return outcome, err
	})
}

func (w World) key(modules ...*source.Module) ([]string, error) {
	key := []string{w.Releases}
	for _, module := range modules {
		digest, err := opentofu.Digest(module.Dir)
		if err != nil {
			return nil, err
		}
		key = append(key, digest)
	}
	own, _ := fs.Glob(ownSource, "*.go")
	for _, name := range own {
		content, _ := ownSource.ReadFile(name)
		key = append(key, string(content))
	}
	return key, nil
}

// reachesOut names what OpenTofu itself would run or fetch, whatever the providers are.
func reachesOut(code *source.Module) string {
	if len(code.All("module")) > 0 {
		return "it has a module call"
	}
	return runsOutside(code)
}

// runsOutside is reachesOut apart from module calls.
func runsOutside(code *source.Module) string {
	if slices.ContainsFunc(code.All("resource", "removed"), func(item source.Item) bool { return item.Field("provisioner") != nil }) {
		return "it has a provisioner"
	}
	return readsOutside(code)
}

// readsOutside names what OpenTofu itself would fetch even for a plan.
func readsOutside(code *source.Module) string {
	for _, item := range code.All("data", "check", "terraform") {
		reason := ""
		item.Walk(func(n *source.Node) {
			if n.Kind == source.Body && strings.HasPrefix(n.Name, "terraform_remote_state ") {
				reason = "it reads a remote state"
			}
		})
		switch {
		case item.Labels[0] == "terraform_remote_state":
			return "it reads a remote state"
		case item.Block == "terraform" && item.Labels[0] == "encryption":
			return "it encrypts its state"
		case reason != "":
			return reason
		}
	}
	return ""
}

// stage is what OpenTofu is given.
type stage struct {
	modules   []staged
	invented  map[string]string
	providers map[string]tfprotov6.ProviderServer
	standIn   func(hclsyntax.Node) string
}

// staged is code, with further files, in the place of a folder of the original. The first is the root module.
type staged struct {
	dir   string
	code  *source.Module
	added map[string][]byte
}

func (w World) applying(code *source.Module) stage {
	added := map[string][]byte{testFile: []byte("run \"apply\" {}\n"), overrideFile: addresses(code, "")}
	servers := map[string]tfprotov6.ProviderServer{}
	for address, schema := range w.Schemas {
		servers[address] = addressed(schema, namesRead(w.Original), code)
	}
	return stage{[]staged{{w.Original.Dir, code, added}}, variables(w.Original, ""), servers, steadied}
}

func (w World) with(ctx context.Context, s stage, run func(session *opentofu.Session, scratch string) error) error {
	scratch, err := os.MkdirTemp("", "formwork-mock-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := s.write(scratch, w.Root); err != nil {
		return err
	}
	setting, stop, err := reattach.Serve(ctx, s.providers)
	if err != nil {
		return err
	}
	defer stop()
	session, err := w.Tofu.Start(Likeness(scratch, w.Root, w.Original.Dir), nil)
	if err != nil {
		return err
	}
	defer session.Close()
	session.Env = []string{"TF_REATTACH_PROVIDERS=" + setting}
	for name, value := range s.invented {
		session.Env = append(session.Env, fmt.Sprintf("TF_VAR_%s=%s", name, value))
	}
	return run(session, scratch)
}

func (s stage) write(scratch, root string) error {
	var dirs []string
	for _, module := range s.modules {
		dirs = append(dirs, module.dir)
	}
	if err := Surround(scratch, root, dirs...); err != nil {
		return err
	}
	for _, module := range s.modules {
		applied, err := files(module.code, s.invented, s.standIn)
		if err != nil {
			return err
		}
		maps.Copy(applied, module.added)
		if err := toolbox.WriteFiles(Likeness(scratch, root, module.dir), applied); err != nil {
			return err
		}
	}
	return nil
}

// addressed returns a mock with only the types that the code uses. Loading a cloud's whole schema would take seconds.
func addressed(schema *tfjson.ProviderSchema, read map[string]bool, code ...*source.Module) *provider {
	p := &provider{settings: schema.ConfigSchema.Block, resources: map[string]*tfjson.SchemaBlock{}, dataSources: map[string]*tfjson.SchemaBlock{}, read: read}
	for _, module := range code {
		for _, item := range module.All("resource", "data") {
			from, into := schema.ResourceSchemas, p.resources
			if item.Block == "data" {
				from, into = schema.DataSourceSchemas, p.dataSources
			}
			if found := from[item.Labels[0]]; found != nil {
				into[item.Labels[0]] = withAddress(found.Block)
			}
		}
	}
	return p
}

func withAddress(block *tfjson.SchemaBlock) *tfjson.SchemaBlock {
	attributes := map[string]*tfjson.SchemaAttribute{addressArgument: {AttributeType: cty.String, Optional: true}}
	maps.Copy(attributes, block.Attributes)
	return &tfjson.SchemaBlock{Attributes: attributes, NestedBlocks: block.NestedBlocks}
}

// apply returns the state as OpenTofu prints it, or else the errors that prevented one.
func apply(ctx context.Context, session *opentofu.Session, scratch string) (state []byte, problems []string, err error) {
	output, refused, err := session.Run(ctx, "test", "-json", "-verbose", "-test-directory=mock-tests", "-filter="+testFile)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(strings.ReplaceAll(output, scratch, "/root")) {
		var message struct {
			Diagnostic opentofu.Diagnostic
			State      json.RawMessage         `json:"test_state"`
			Run        struct{ Status string } `json:"test_run"`
		}
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			return nil, nil, fmt.Errorf("tofu test: %w: %s", err, line)
		}
		switch {
		case message.Diagnostic.Severity == "error":
			problems = append(problems, message.Diagnostic.String())
		case message.Run.Status != "":
			refused = strings.TrimPrefix(message.Run.Status, "pass")
		case message.State != nil && refused == "":
			// What follows is the clean-up, which prevent_destroy may stop.
			return message.State, nil, nil
		}
	}
	if len(problems) == 0 {
		return nil, nil, fmt.Errorf("tofu test printed neither a state nor an error: %s%s", refused, output)
	}
	return nil, problems, nil
}
