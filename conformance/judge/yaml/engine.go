package yaml

import (
	"context"
	"net"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"formwork/conformance/judge"
)

// engine answers one program from its mocks, and records what it sends. The Go SDK's own mocks would
// not show the stack's outputs.
type engine struct {
	rpc.UnimplementedResourceMonitorServer
	program judge.Program
	server  *grpc.Server
	address string

	mu         sync.Mutex
	deployment judge.Deployment
	errors     strings.Builder
}

type logger struct {
	rpc.UnimplementedEngineServer
	engine *engine
}

func startEngine(program judge.Program) (*engine, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	e := &engine{program: program, server: grpc.NewServer(), address: listener.Addr().String()}
	rpc.RegisterResourceMonitorServer(e.server, e)
	rpc.RegisterEngineServer(e.server, &logger{engine: e})
	go func() { _ = e.server.Serve(listener) }() // if it fails, so does the program
	return e, nil
}

func (e *engine) stop() judge.Deployment {
	e.server.Stop()
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.deployment
}

func (*engine) SupportsFeature(_ context.Context, request *rpc.SupportsFeatureRequest) (*rpc.SupportsFeatureResponse, error) {
	// Without output values, a component's inputs arrive in the same notation as any other's.
	return &rpc.SupportsFeatureResponse{HasSupport: request.Id != "outputValues"}, nil
}

func (*engine) RegisterPackage(_ context.Context, request *rpc.RegisterPackageRequest) (*rpc.RegisterPackageResponse, error) {
	return &rpc.RegisterPackageResponse{Ref: request.Name}, nil
}

func (e *engine) RegisterResource(_ context.Context, request *rpc.RegisterResourceRequest) (response *rpc.RegisterResourceResponse, err error) {
	response = &rpc.RegisterResourceResponse{Urn: "urn:pulumi:" + judge.Stack + "::" + e.program.Project + "::" + request.Type + "::" + request.Name}
	if request.Type == string(resource.RootStackType) {
		return response, nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.deployment.Resources = append(e.deployment.Resources, judge.Resource{Type: request.Type, Name: request.Name, Inputs: request.Object.AsMap()})
	for _, mock := range e.program.Mocks {
		if mock.Type == request.Type && mock.Name == request.Name {
			response.Id = mock.ID
			response.Object, err = structpb.NewStruct(mock.Outputs)
		}
	}
	return response, err
}

func (e *engine) RegisterResourceOutputs(_ context.Context, request *rpc.RegisterResourceOutputsRequest) (*emptypb.Empty, error) {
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
