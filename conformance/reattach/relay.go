package reattach

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Relay lets `tofu validate` use running providers, named by their source addresses. It returns the
// value of TF_REATTACH_PROVIDERS.
//
// Most of a plain run goes into starting a provider and loading its whole schema. Here OpenTofu gets
// the provider's own schemas of only the wanted types, and its requests to validate are passed on.
func Relay(programs map[string]*Program, wanted map[string]bool) (setting string, stop func(), err error) {
	dir, err := os.MkdirTemp("", "formwork-relay-")
	if err != nil {
		return "", nil, err
	}
	var servers []*grpc.Server
	stop = func() {
		for _, server := range servers {
			server.Stop()
		}
		_ = os.RemoveAll(dir)
	}
	addresses := map[string]any{}
	for source, program := range programs {
		listener, err := net.Listen("unix", filepath.Join(dir, strconv.Itoa(len(servers))))
		if err != nil {
			stop()
			return "", nil, err
		}
		server := grpc.NewServer(grpc.UnknownServiceHandler(relay{program, wanted}.serve))
		servers = append(servers, server)
		go func() { _ = server.Serve(listener) }()
		addresses[source] = address(program.client.NegotiatedVersion(), listener.Addr())
	}
	data, err := json.Marshal(addresses)
	return string(data), stop, err
}

type relay struct {
	program *Program
	wanted  map[string]bool
}

func (r relay) serve(_ any, stream grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(stream)
	if !strings.HasPrefix(method, "/tfplugin") {
		return status.Error(codes.Unimplemented, method)
	}
	var request emptypb.Empty
	if err := stream.RecvMsg(&request); err != nil {
		return err
	}
	response, err := r.answer(stream.Context(), path.Base(method), unwrap(&request))
	if err != nil {
		return err
	}
	return stream.SendMsg(response.wrap())
}

func (r relay) answer(ctx context.Context, method string, request message) (response message, err error) {
	switch {
	case method == "GetSchema" || method == "GetProviderSchema":
		for f := range r.program.schema.fields() {
			if !slices.Contains(schemasByType, f.number) || r.wanted[string(f.content.first(entryKey))] {
				response = append(response, f.whole...)
			}
		}
		return response, nil
	case method == "GetResourceIdentitySchemas" || strings.HasPrefix(method, "Stop"):
		return nil, nil
	case strings.HasPrefix(method, "Validate") || slices.Contains([]string{"PrepareProviderConfig", "GetFunctions", "CallFunction"}, method):
		return r.program.call(ctx, method, request)
	}
	return nil, status.Errorf(codes.PermissionDenied, "%s is not passed on, since it might reach a cloud", method)
}
