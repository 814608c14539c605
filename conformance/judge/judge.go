// Package judge says what a judge is given and what it returns. Each subpackage judges one target:
// it checks programs with that language's real toolchain, runs them under mocks and reports what
// arrived. A judge never decides whether that was right; the runner compares.
package judge

import (
	"context"
	"slices"

	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
	"formwork/internal/model"
)

// Stack is the name of the stack that every program runs in.
const Stack = "test"

// Judge runs the programs of one target. Judge may be called from several goroutines at once.
type Judge interface {
	Describe() Description
	// Judge returns one verdict for each program, in order. One bad program must not affect the
	// others' verdicts. The error is for a broken harness, such as a tool that cannot be fetched.
	Judge(ctx context.Context, batch Batch) ([]Verdict, error)
}

// Translator is a Judge whose engine is not Pulumi, so that types and inputs arrive under other names.
type Translator interface {
	Judge
	// Adapt gives the test schemas a provider in this engine. It is applied to every case first.
	Adapt(scope *model.Scope) *model.Scope
	// Translate says what program.Scope should deploy, in the terms of the judge's verdicts and without
	// emitter code. It reports false for a project that the target has no provider for.
	// The program's Files need hold only those that the project reads.
	Translate(program Program) (Deployment, bool)
	// Cases are further projects for this target alone. They use built-in types, and each has a name.
	Cases() []*model.Project
}

// Description is what the report says about a judge.
type Description struct {
	// Tools names each tool with its pinned version, such as "TypeScript 5.9.3".
	Tools []string
	// StandIn names what is not the real thing, if anything.
	StandIn string
	// Published names the provider packages whose SDK the language's registry serves, at the version
	// of the corpus or of the built-in catalog. The costliest to install comes first. The full run
	// gives each a batch with AsDownloaded set, and the quick run only the last that it has a schema for.
	Published []string
}

// Batch is programs that share their SDKs.
type Batch struct {
	Programs []Program
	// Packages are the schemas of every package that the programs use, pruned to what they need.
	Packages []*sdk.Package
	// Published are the packages whose SDKs come from the language's registry, and not from Packages.
	// Only the judges of Python and Go take them, and that of TypeScript in place of all Packages.
	Published []Release
	// AnyLayout lets a judge spare a slow formatter, as the caller ignores the stage Format.
	AnyLayout bool
	// AsDownloaded asks for each program to be installed and built from its own manifests, with
	// published SDKs instead of ones generated from Packages.
	AsDownloaded bool
	// Cache outlives the run and is shared between processes.
	Cache toolbox.Cache
	// Scratch is an empty folder that the runner removes afterwards.
	Scratch string
}

// Release is a version of one of Pulumi's own provider packages.
type Release struct{ Name, Version string }

// Program is one project as plain files, from Formwork or from Pulumi's converter.
type Program struct {
	// ID is unique in the batch. It is a lower-case letter and digits, so it can name a folder or package.
	ID string
	// Project is the project's name, which prefixes configuration keys and is part of each URN.
	Project string
	// Files starts with the main source file. Those from the converter come without manifests.
	Files []File
	// Data are files that the program may read. They lie beside it, and no judge takes them for its code.
	Data   []File `json:",omitempty"`
	Config []Setting
	Mocks  []Mock
	// Scope is the project that the files should deploy. Only a Translator may look at it.
	Scope *model.Scope `json:"-"`
}

// File is a file of a program. Name is relative, with forward slashes.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Setting is a configuration value. Variables that have none fall back on their defaults.
type Setting struct {
	// Name is the variable's, without the project's prefix.
	Name string `json:"name"`
	// Text is the value as Pulumi's configuration holds it: text as it is, anything else as JSON.
	Text   string `json:"text"`
	Secret bool   `json:"secret"`
}

// Mock is the provider's answer to the registration of the resource with this type and logical name.
// A resource that has no mock gets any ID and no outputs. With no Name it answers calls of the function Type.
type Mock struct {
	Type string `json:"type"`
	Name string `json:"name"`
	ID   string `json:"id"`
	// Outputs is the whole state, in plain JSON; inputs are not echoed. It holds the outputs that the
	// project reads, with all the fields that their types require.
	Outputs map[string]any `json:"outputs"`
	// Arguments are the Leaves of the call that this answers. Of a function's mocks, the first one answers
	// that has the fewest leaves which only it or only the call has.
	Arguments []string `json:"arguments"`
	// Writes are files that the provider makes in the program's folder as it answers a call.
	Writes []File `json:"writes"`
}

// Stage is how far a program got.
type Stage string

// The stages at which a program can fail.
const (
	Format  Stage = "format"  // the language's formatter would change it; it is still run
	Install Stage = "install" // its manifests do not install
	Check   Stage = "check"   // the parser, type checker or compiler refuses it
	Run     Stage = "run"     // it fails under mocks
)

// Verdict is what became of one program.
type Verdict struct {
	// Failed is empty when the program passed every stage. Message is what the tool said.
	Failed  Stage  `json:"failed,omitempty"`
	Message string `json:"message,omitempty"`
	// SDKFault blames the failure on the generated SDK, which no program could have got past.
	SDKFault bool `json:"sdkFault,omitempty"`
	Deployment
}

// Deployment is what a program registered and exported, with values in the notation of value.go.
type Deployment struct {
	// Resources are in any order, without the stack itself and default providers.
	Resources []Resource `json:"resources"`
	// Lookups are the calls of functions, in any order. They have no Name.
	Lookups []Resource     `json:"lookups,omitempty"`
	Outputs map[string]any `json:"outputs"`
	// Settings is the providers' configuration, by key. Only a judge that reads Pulumi.yaml reports it.
	Settings map[string]any `json:"settings,omitempty"`
}

// Resource is one registration.
type Resource struct {
	// Type is the full token, and Name the logical name.
	Type   string         `json:"type"`
	Name   string         `json:"name"`
	Inputs map[string]any `json:"inputs"`
	// DependencyURNs tells apart those in DependsOn that share a name. Only the judges of Pulumi's targets report it.
	DependencyURNs []string `json:"dependencyUrns,omitempty"`
	Options
}

// Options are what a registration asks of the engine.
type Options struct {
	// DependsOn holds logical names. SDKs add the resources that the inputs refer to.
	DependsOn           []string `json:"dependsOn,omitempty"`
	Protect             bool     `json:"protect,omitempty"`
	IgnoreChanges       []string `json:"ignoreChanges,omitempty"`
	DeleteBeforeReplace bool     `json:"deleteBeforeReplace,omitempty"`
	ImportID            string   `json:"importId,omitempty"`
	// ExistingID is set when the resource was read instead of registered.
	ExistingID string `json:"existingId,omitempty"`
	// Provider and Parent hold logical names. A default provider and the stack have none.
	Provider string `json:"provider,omitempty"`
	Parent   string `json:"parent,omitempty"`
	// Timeouts holds the lengths for creating, updating, deleting and reading, in any notation that Go reads.
	Timeouts       [4]string `json:"timeouts,omitzero"`
	RetainOnDelete bool      `json:"retainOnDelete,omitempty"`
	// Aliases are earlier logical names.
	Aliases []string `json:"aliases,omitempty"`
	// Version is the plugin's. SDKs send their own where a program names none.
	Version string `json:"version,omitempty"`
}

// Write puts the program's files in dir.
func (p Program) Write(dir string) error {
	files := make(map[string][]byte, len(p.Files))
	for _, file := range slices.Concat(p.Data, p.Files) {
		files[file.Name] = []byte(file.Text)
	}
	return toolbox.WriteFiles(dir, files)
}
