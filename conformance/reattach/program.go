package reattach

import (
	"context"
	"fmt"
	"net/rpc"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"

	"formwork/conformance/toolbox"
)

const startPatience = 10 * time.Minute

// Program is a real provider that keeps running. It is never configured, so it reaches no cloud.
type Program struct {
	client     *plugin.Client
	connection *grpc.ClientConn
	schema     message
}

// connectionOnly makes go-plugin hand over its connection. The protocol's generated clients are not public.
type connectionOnly struct{}

func (connectionOnly) Server(*plugin.MuxBroker) (any, error)              { return nil, nil }
func (connectionOnly) Client(*plugin.MuxBroker, *rpc.Client) (any, error) { return nil, nil }
func (connectionOnly) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error  { return nil }
func (connectionOnly) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return connection, nil
}

// Start runs the provider at path, and reads its schema.
func Start(ctx context.Context, path string) (_ *Program, err error) {
	command := toolbox.Command(context.WithoutCancel(ctx), "", path)
	command.Env = append(command.Env, "TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_FRAMEWORK=off")
	plugins := plugin.PluginSet{"provider": connectionOnly{}}
	p := &Program{client: plugin.NewClient(&plugin.ClientConfig{
		// The protocol fixes this greeting for all providers.
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey: "TF_PLUGIN_MAGIC_COOKIE", MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              command, SkipHostEnv: true, StartTimeout: startPatience, Logger: hclog.NewNullLogger(),
	})}
	defer func() {
		if err != nil {
			p.Stop()
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	protocol, err := p.client.Client()
	if err != nil {
		return nil, err
	}
	connection, err := protocol.Dispense("provider")
	if err != nil {
		return nil, err
	}
	p.connection = connection.(*grpc.ClientConn)
	p.schema, err = p.call(ctx, p.named("GetSchema", "GetProviderSchema"), nil)
	return p, err
}

// Stop ends the program.
func (p *Program) Stop() { p.client.Kill() }

// Ended reports whether the program has stopped, as it does when a value crashes it.
func (p *Program) Ended() bool { return p.client.Exited() }

// named chooses between a method's names in protocols 5 and 6.
func (p *Program) named(five, six string) string {
	if p.client.NegotiatedVersion() == 5 {
		return five
	}
	return six
}

func (p *Program) call(ctx context.Context, method string, request message) (message, error) {
	var response emptypb.Empty
	err := p.connection.Invoke(ctx, fmt.Sprintf("/tfplugin%d.Provider/%s", p.client.NegotiatedVersion(), method), request.wrap(), &response)
	return unwrap(&response), err
}

// Refusals returns the provider's errors for the MessagePack configuration of a "resource" or "data" block.
func (p *Program) Refusals(ctx context.Context, block, typeName string, config []byte) (refusals []string, err error) {
	method := p.named("ValidateResourceTypeConfig", "ValidateResourceConfig")
	request := message(nil).with(requestType, []byte(typeName)).with(requestConfig, message(nil).with(valueMessagePack, config))
	if block == "data" {
		method = p.named("ValidateDataSourceConfig", "ValidateDataResourceConfig")
	} else {
		request = request.with(requestCapabilities, writeOnlyAllowed)
	}
	response, err := p.call(ctx, method, request)
	for diagnostic := range response.fields() {
		if diagnostic.content.first(diagnosticSeverity).isOne() {
			refusals = append(refusals, fmt.Sprintf("%s: %s", diagnostic.content.first(diagnosticSummary), diagnostic.content.first(diagnosticDetail)))
		}
	}
	return refusals, err
}
