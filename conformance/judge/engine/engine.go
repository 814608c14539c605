// Package engine is a mock of Pulumi's engine on loopback, for programs that speak its protocol.
package engine

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"formwork/conformance/judge"
)

// Engine answers one program from its mocks, and records what it sends. The Go SDK's own mocks would
// not show the stack's outputs.
type Engine struct {
	rpc.UnimplementedResourceMonitorServer
	program judge.Program
	server  *grpc.Server
	// Address is that of both the resource monitor and the engine.
	Address string

	mu         sync.Mutex
	deployment judge.Deployment
	errors     strings.Builder
}

type logger struct {
	rpc.UnimplementedEngineServer
	engine *Engine
}

// Start serves until Stop.
func Start(program judge.Program) (*Engine, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	e := &Engine{program: program, server: grpc.NewServer(), Address: listener.Addr().String()}
	rpc.RegisterResourceMonitorServer(e.server, e)
	rpc.RegisterEngineServer(e.server, &logger{engine: e})
	go func() { _ = e.server.Serve(listener) }() // if it fails, so does the program
	return e, nil
}

// Stop returns what the program sent.
func (e *Engine) Stop() judge.Deployment {
	e.server.Stop()
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.deployment
}

// Errors returns the errors that the program logged.
func (e *Engine) Errors() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.errors.String()
}

// SupportsFeature implements rpc.ResourceMonitorServer.
func (*Engine) SupportsFeature(_ context.Context, request *rpc.SupportsFeatureRequest) (*rpc.SupportsFeatureResponse, error) {
	// Without output values, a component's inputs arrive in the same notation as any other's.
	return &rpc.SupportsFeatureResponse{HasSupport: request.Id != "outputValues"}, nil
}

// RegisterPackage implements rpc.ResourceMonitorServer.
func (*Engine) RegisterPackage(_ context.Context, request *rpc.RegisterPackageRequest) (*rpc.RegisterPackageResponse, error) {
	return &rpc.RegisterPackageResponse{Ref: request.Name}, nil
}

// RegisterResource implements rpc.ResourceMonitorServer.
func (e *Engine) RegisterResource(_ context.Context, request *rpc.RegisterResourceRequest) (*rpc.RegisterResourceResponse, error) {
	if request.Type == string(resource.RootStackType) {
		return &rpc.RegisterResourceResponse{Urn: e.urn(request.Type, request.Name)}, nil
	}
	timeouts, aliases := request.CustomTimeouts, []string(nil)
	for _, alias := range request.Aliases {
		aliases = append(aliases, alias.GetSpec().GetName())
	}
	e.record(&e.deployment.Resources, judge.Resource{Type: request.Type, Name: request.Name, Inputs: request.Object.AsMap(), DependencyURNs: request.Dependencies, Options: judge.Options{
		DependsOn: logicalNames(request.Dependencies), Protect: request.GetProtect(), IgnoreChanges: request.IgnoreChanges,
		DeleteBeforeReplace: request.DeleteBeforeReplace, ImportID: request.ImportId,
		Provider: providerName(request.Provider), Parent: parentName(request.Parent), Version: request.Version,
		Timeouts: [4]string{timeouts.GetCreate(), timeouts.GetUpdate(), timeouts.GetDelete(), timeouts.GetRead()}, RetainOnDelete: request.GetRetainOnDelete(), Aliases: aliases,
	}})
	id, state, err := e.answer(request.Type, request.Name, nil)
	return &rpc.RegisterResourceResponse{Urn: e.urn(request.Type, request.Name), Id: id, Object: state}, err
}

// ReadResource implements rpc.ResourceMonitorServer.
func (e *Engine) ReadResource(_ context.Context, request *rpc.ReadResourceRequest) (*rpc.ReadResourceResponse, error) {
	e.record(&e.deployment.Resources, judge.Resource{
		Type: request.Type, Name: request.Name, Inputs: request.Properties.AsMap(),
		Options: judge.Options{DependsOn: logicalNames(request.Dependencies), ExistingID: request.Id, Provider: providerName(request.Provider), Parent: parentName(request.Parent)},
	})
	_, state, err := e.answer(request.Type, request.Name, nil)
	return &rpc.ReadResourceResponse{Urn: e.urn(request.Type, request.Name), Properties: state}, err
}

// Invoke implements rpc.ResourceMonitorServer.
func (e *Engine) Invoke(_ context.Context, request *rpc.ResourceInvokeRequest) (*rpc.InvokeResponse, error) {
	e.record(&e.deployment.Lookups, judge.Resource{Type: request.Tok, Inputs: request.Args.AsMap(), Options: judge.Options{Provider: providerName(request.Provider)}})
	_, result, err := e.answer(request.Tok, "", judge.Leaves("", request.Args.AsMap()))
	return &rpc.InvokeResponse{Return: result}, err
}

func (e *Engine) record(list *[]judge.Resource, arrived judge.Resource) {
	e.mu.Lock()
	defer e.mu.Unlock()
	*list = append(*list, arrived)
}

// answer takes the mock whose arguments are nearest to those that are asked for.
func (e *Engine) answer(token, name string, asked []string) (id string, outputs *structpb.Struct, err error) {
	mocks := slices.DeleteFunc(slices.Clone(e.program.Mocks), func(mock judge.Mock) bool { return mock.Type != token || mock.Name != name })
	if len(mocks) == 0 {
		return "", &structpb.Struct{}, nil
	}
	distance := func(mock judge.Mock) int {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(asked, mock.Arguments))))
		return len(slices.DeleteFunc(all, func(leaf string) bool { return slices.Contains(asked, leaf) && slices.Contains(mock.Arguments, leaf) }))
	}
	nearest := slices.MinFunc(mocks, func(a, b judge.Mock) int { return distance(a) - distance(b) })
	outputs, err = structpb.NewStruct(nearest.Outputs)
	return nearest.ID, outputs, err
}

func (e *Engine) urn(token, name string) string {
	return "urn:pulumi:" + judge.Stack + "::" + e.program.Project + "::" + token + "::" + name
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

// RegisterResourceOutputs implements rpc.ResourceMonitorServer.
func (e *Engine) RegisterResourceOutputs(_ context.Context, request *rpc.RegisterResourceOutputsRequest) (*emptypb.Empty, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.deployment.Outputs = request.Outputs.AsMap()
	return &emptypb.Empty{}, nil
}

func (l *logger) Log(_ context.Context, request *rpc.LogRequest) (*emptypb.Empty, error) {
	l.engine.mu.Lock()
	defer l.engine.mu.Unlock()
	if request.Severity == rpc.LogSeverity_ERROR {
		l.engine.errors.WriteString(request.Message + "\n")
	}
	return &emptypb.Empty{}, nil
}
