package mock

import (
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// notes has what the providers were given and what they wrote, by address.
type notes struct {
	sync.Mutex
	dir                 string
	arguments, settings map[string]map[string]any
	writes              map[string]map[string]string
}

func (n *notes) workIn(dir string) {
	n.Lock()
	defer n.Unlock()
	n.dir = dir
}

// note keeps a block's arguments once all are known.
func (n *notes) note(into map[string]map[string]any, block *tfjson.SchemaBlock, config *tfprotov6.DynamicValue) (address string, _ error) {
	value, err := msgpack.Unmarshal(config.MsgPack, BlockType(block))
	if err != nil || value.IsNull() || !value.IsWhollyKnown() {
		return "", err
	}
	var arguments map[string]any
	data, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	if err = errors.Join(err, json.Unmarshal(data, &arguments)); err != nil {
		return "", err
	}
	address, _ = arguments[addressArgument].(string)
	dropAddresses(arguments)
	n.Lock()
	defer n.Unlock()
	if address != "" {
		into[address] = arguments
	}
	return address, nil
}

// recorder is a mock that takes notes.
type recorder struct {
	*provider
	notes *notes
}

func (r recorder) ConfigureProvider(_ context.Context, request *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	_, err := r.notes.note(r.notes.settings, r.settings, request.Config)
	return &tfprotov6.ConfigureProviderResponse{}, err
}

func (r recorder) PlanResourceChange(ctx context.Context, request *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	block := r.resources[request.TypeName]
	// The clean-up plans again, and ignore_changes then puts computed values among the arguments.
	prior, err := msgpack.Unmarshal(request.PriorState.MsgPack, BlockType(block))
	if err == nil && prior.IsNull() {
		_, err = r.notes.note(r.notes.arguments, block, request.Config)
	}
	if err != nil {
		return nil, err
	}
	return r.provider.PlanResourceChange(ctx, request)
}

func (r recorder) ReadDataSource(_ context.Context, request *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	block := r.dataSources[request.TypeName]
	address, err := r.notes.note(r.notes.arguments, block, request.Config)
	if err != nil {
		return nil, err
	}
	r.notes.Lock()
	defer r.notes.Unlock()
	arguments, err := json.Marshal(r.notes.arguments[address])
	place := fmt.Sprintf("data.%s.%08x", request.TypeName, crc32.ChecksumIEEE(arguments))
	state, failure := rewrite(block, request.Config, func(value cty.Value) cty.Value {
		if value = r.complete(block, value, place, Invent); request.TypeName == "archive_file" {
			return archived(value, place)
		}
		return value
	})
	if name, _ := r.notes.arguments[address]["output_path"].(string); request.TypeName == "archive_file" && filepath.IsLocal(name) && filepath.Clean(name) != "." {
		r.notes.writes[address] = map[string]string{filepath.Clean(name): place}
		err = errors.Join(err, writeOver(r.notes.dir, filepath.Clean(name), place))
	}
	return &tfprotov6.ReadDataSourceResponse{State: state}, errors.Join(err, failure)
}

// archived gives an archive_file the sums of its file, since code may work them out from the file as well.
func archived(value cty.Value, content string) cty.Value {
	fields, data := value.AsValueMap(), []byte(content)
	sumMD5, sum1, sum256, sum512 := md5.Sum(data), sha1.Sum(data), sha256.Sum256(data), sha512.Sum512(data)
	for name, text := range map[string]string{
		"output_md5": hex.EncodeToString(sumMD5[:]), "output_sha": hex.EncodeToString(sum1[:]),
		"output_sha256": hex.EncodeToString(sum256[:]), "output_base64sha256": base64.StdEncoding.EncodeToString(sum256[:]),
		"output_sha512": hex.EncodeToString(sum512[:]), "output_base64sha512": base64.StdEncoding.EncodeToString(sum512[:]),
	} {
		if _, exists := fields[name]; exists {
			fields[name] = cty.StringVal(text)
		}
	}
	return cty.ObjectVal(fields)
}
