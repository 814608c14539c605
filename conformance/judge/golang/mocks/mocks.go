// Package mocks runs a Pulumi program under pulumi.WithMocks. The judge compiles this file into the
// programs that it runs, so it imports nothing but Pulumi's runtime.
package mocks

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// Mocks are never told a stack's outputs, so those are registered as the inputs of one more resource.
const outputsType = "judge:index:Outputs"

type request struct {
	Project, Stack string
	Config         []struct {
		Name, Text string
		Secret     bool
	}
	Mocks []answer
}

type answer struct {
	Type, Name, ID string
	Outputs        map[string]any
	Arguments      []string
	Writes         []struct{ Name, Text string }
}

type registration struct {
	Type, Name string
	Inputs     map[string]any

	DependencyURNs               []string
	DependsOn, IgnoreChanges     []string
	Protect, DeleteBeforeReplace bool
	ImportID, ExistingID         string
	Provider, Parent, Version    string
	Timeouts                     [4]string
	RetainOnDelete               bool
	Aliases                      []string
}

type monitor struct {
	request  request
	mutex    sync.Mutex
	deployed struct {
		Resources, Lookups []registration
		Outputs            map[string]any
	}
}

// Run stands where the program calls pulumi.Run. It reads the settings and the provider's answers
// from standard input, and writes what was deployed to standard output.
func Run(body pulumi.RunFunc) {
	if err := run(body); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(body pulumi.RunFunc) error {
	m := &monitor{}
	if err := json.NewDecoder(os.Stdin).Decode(&m.request); err != nil {
		return err
	}
	err := pulumi.RunErr(func(ctx *pulumi.Context) error {
		if err := body(ctx); err != nil {
			return err
		}
		return ctx.RegisterResource(outputsType, "outputs", pulumi.Map(ctx.GetCurrentExportMap()), &pulumi.CustomResourceState{})
	}, pulumi.WithMocks(m.request.Project, m.request.Stack, m), m.configure)
	if err != nil {
		return err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return json.NewEncoder(os.Stdout).Encode(m.deployed)
}

func (m *monitor) configure(info *pulumi.RunInfo) {
	info.Config = map[string]string{}
	for _, setting := range m.request.Config {
		key := setting.Name
		if !strings.Contains(key, ":") {
			key = m.request.Project + ":" + key
		}
		info.Config[key] = setting.Text
		if setting.Secret {
			info.ConfigSecretKeys = append(info.ConfigSecretKeys, key)
		}
	}
}

func (m *monitor) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if arrived := registrationOf(args); arrived.Type == outputsType {
		m.deployed.Outputs = arrived.Inputs
	} else {
		m.deployed.Resources = append(m.deployed.Resources, arrived)
	}
	for _, mock := range m.request.Mocks {
		if mock.Type == args.TypeToken && mock.Name == args.Name {
			return mock.ID, resource.NewPropertyMapFromMap(mock.Outputs), nil
		}
	}
	return "id", resource.PropertyMap{}, nil
}

func registrationOf(args pulumi.MockResourceArgs) registration {
	if read := args.ReadRPC; read != nil {
		return registration{
			Type: read.Type, Name: read.Name, Inputs: read.Properties.AsMap(),
			DependsOn: logicalNames(read.Dependencies), ExistingID: read.Id, Provider: providerName(read.Provider), Parent: parentName(read.Parent),
		}
	}
	sent := args.RegisterRPC
	timeouts, aliases := sent.CustomTimeouts, []string(nil)
	for _, alias := range sent.Aliases {
		aliases = append(aliases, alias.GetSpec().GetName())
	}
	return registration{
		Type: sent.Type, Name: sent.Name, Inputs: sent.Object.AsMap(),
		DependsOn: logicalNames(sent.Dependencies), DependencyURNs: sent.Dependencies, IgnoreChanges: sent.IgnoreChanges,
		Protect: sent.GetProtect(), DeleteBeforeReplace: sent.DeleteBeforeReplace, ImportID: sent.ImportId,
		Provider: providerName(sent.Provider), Parent: parentName(sent.Parent), Version: sent.Version,
		Timeouts: [4]string{timeouts.GetCreate(), timeouts.GetUpdate(), timeouts.GetDelete(), timeouts.GetRead()}, RetainOnDelete: sent.GetRetainOnDelete(), Aliases: aliases,
	}
}

// providerName reads a provider's reference, which is its URN and then its ID.
func providerName(reference string) string {
	if end := strings.LastIndex(reference, "::"); end >= 0 {
		return resource.URN(reference[:end]).Name()
	}
	return ""
}

func parentName(urn string) string {
	if urn == "" || resource.URN(urn).Type() == resource.RootStackType {
		return ""
	}
	return resource.URN(urn).Name()
}

func logicalNames(urns []string) []string {
	var names []string
	for _, urn := range urns {
		names = append(names, resource.URN(urn).Name())
	}
	return names
}

func (m *monitor) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	arguments, err := plugin.MarshalProperties(args.Args, plugin.MarshalOptions{KeepSecrets: true})
	if err != nil {
		return nil, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.deployed.Lookups = append(m.deployed.Lookups, registration{Type: args.Token, Inputs: arguments.AsMap(), Provider: providerName(args.Provider)})
	fitting := slices.DeleteFunc(slices.Clone(m.request.Mocks), func(mock answer) bool { return mock.Type != args.Token || mock.Name != "" })
	if len(fitting) == 0 {
		return nil, fmt.Errorf("the function %s has no mock", args.Token)
	}
	asked := leaves("", resource.NewObjectProperty(args.Args))
	mock := slices.MinFunc(fitting, func(a, b answer) int { return a.distance(asked) - b.distance(asked) })
	for _, file := range mock.Writes {
		if err := errors.Join(os.MkdirAll(filepath.Dir(file.Name), 0o755), os.WriteFile(file.Name, []byte(file.Text), 0o644)); err != nil {
			return nil, err
		}
	}
	return resource.NewPropertyMapFromMap(mock.Outputs), nil
}

func (a answer) distance(asked []string) (count int) {
	for _, leaf := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(asked, a.Arguments)))) {
		if slices.Contains(asked, leaf) != slices.Contains(a.Arguments, leaf) {
			count++
		}
	}
	return count
}

// leaves spells a value as judge.Leaves does.
func leaves(key string, value resource.PropertyValue) (found []string) {
	switch {
	case value.IsSecret():
		return leaves(key, value.SecretValue().Element)
	case value.IsObject():
		for name, field := range value.ObjectValue() {
			found = append(found, leaves(string(name), field)...)
		}
	case value.IsArray():
		for _, item := range value.ArrayValue() {
			found = append(found, leaves(key, item)...)
		}
	case value.IsNumber():
		return []string{fmt.Sprintf("%s=%d", key, int64(value.NumberValue()))}
	case !value.IsNull():
		return []string{fmt.Sprintf("%s=%v", key, value.V)}
	}
	return found
}
