// Package reattach serves Terraform providers from this process: stand-ins, and relays to real ones.
package reattach

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

// Serve starts each provider, named by its source address, on a local socket. It returns the value
// of TF_REATTACH_PROVIDERS that makes OpenTofu use them.
func Serve(ctx context.Context, providers map[string]tfprotov6.ProviderServer) (setting string, stop func(), err error) {
	// The protocol library traces every call unless the environment says otherwise.
	if err := errors.Join(os.Setenv("TF_LOG_SDK", "off"), os.Setenv("TF_LOG_SDK_PROTO", "off")); err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	var closed []chan struct{}
	stop = func() {
		cancel()
		for _, done := range closed {
			<-done
		}
	}
	addresses := map[string]any{}
	for source, provider := range providers {
		started, done, failed := make(chan *plugin.ReattachConfig, 1), make(chan struct{}), make(chan error, 1)
		go func() {
			failed <- tf6server.Serve(source, func() tfprotov6.ProviderServer { return provider },
				tf6server.WithDebug(ctx, started, done), tf6server.WithGoPluginLogger(hclog.NewNullLogger()))
		}()
		select {
		case err := <-failed:
			stop()
			return "", nil, errors.Join(errors.New("the stand-in for "+source+" did not start"), err)
		case config := <-started:
			closed = append(closed, done)
			addresses[source] = address(config.ProtocolVersion, config.Addr)
		}
	}
	data, err := json.Marshal(addresses)
	return string(data), stop, err
}

func address(protocolVersion int, socket net.Addr) any {
	return map[string]any{
		"Protocol": plugin.ProtocolGRPC, "ProtocolVersion": protocolVersion, "Pid": os.Getpid(), "Test": true,
		"Addr": map[string]string{"Network": socket.Network(), "String": socket.String()},
	}
}
