package mock

import (
	"cmp"
	"context"
	"errors"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// addressArgument is added to each type's schema. The protocol does not tell a provider which instance it is making.
const addressArgument = "mock_address"

// provider has a real provider's schemas, accepts all that fits them, and makes nothing.
type provider struct {
	tfprotov6.ProviderServer
	settings, meta         *tfjson.SchemaBlock
	resources, dataSources map[string]*tfjson.SchemaBlock
	// read has each name that the original code reads from something.
	read map[string]bool
}

func (p *provider) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		ProviderMeta:      &tfprotov6.Schema{Block: protocolBlock(cmp.Or(p.meta, &tfjson.SchemaBlock{}))},
		Provider:          &tfprotov6.Schema{Block: protocolBlock(p.settings)},
		ResourceSchemas:   protocolSchemas(p.resources),
		DataSourceSchemas: protocolSchemas(p.dataSources),
	}, nil
}

func (*provider) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{}, nil
}

func (*provider) GetFunctions(context.Context, *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return &tfprotov6.GetFunctionsResponse{}, nil
}

func (*provider) ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{}, nil
}

func (*provider) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (*provider) StopProvider(context.Context, *tfprotov6.StopProviderRequest) (*tfprotov6.StopProviderResponse, error) {
	return &tfprotov6.StopProviderResponse{}, nil
}

func (*provider) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (*provider) ValidateDataResourceConfig(context.Context, *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return &tfprotov6.ValidateDataResourceConfigResponse{}, nil
}

func (*provider) UpgradeResourceState(_ context.Context, request *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: request.RawState.JSON}}, nil
}

func (*provider) ReadResource(_ context.Context, request *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{NewState: request.CurrentState}, nil
}

func (*provider) ImportResourceState(context.Context, *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return nil, errors.New("a mock has nothing to import")
}

func (p *provider) ReadDataSource(_ context.Context, request *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	state, err := p.stateOf(p.dataSources[request.TypeName], request.Config)
	return &tfprotov6.ReadDataSourceResponse{State: state}, err
}

// PlanResourceChange claims the old SDK's type system, under which a provider may add blocks.
func (p *provider) PlanResourceChange(_ context.Context, request *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	state, err := p.stateOf(p.resources[request.TypeName], request.Config)
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: state, UnsafeToUseLegacyTypeSystem: true}, err
}

func (*provider) ApplyResourceChange(_ context.Context, request *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return &tfprotov6.ApplyResourceChangeResponse{NewState: request.PlannedState, UnsafeToUseLegacyTypeSystem: true}, nil
}

func (p *provider) stateOf(block *tfjson.SchemaBlock, config *tfprotov6.DynamicValue) (*tfprotov6.DynamicValue, error) {
	return rewrite(block, config, func(value cty.Value) cty.Value {
		address := value.GetAttr(addressArgument)
		if address.IsNull() || !address.IsKnown() {
			address = cty.StringVal("unaddressed")
		}
		return p.complete(block, value, address.AsString(), Invent)
	})
}
