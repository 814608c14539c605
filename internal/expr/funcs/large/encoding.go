package large

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"formwork/internal/expr/funcs"
)

const (
	// compressorSteps pays for the megabyte of tables that a compressor starts with.
	compressorSteps  = 1000
	maxUnpackedBytes = 4 << 20
	bytesPerStep     = 16
)

func gzipped(host funcs.Host, args []cty.Value) (cty.Value, error) {
	if !host.Spend(compressorSteps) {
		return cty.NilVal, funcs.TooLarge
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := io.WriteString(packer, args[0].AsString())
	// Terraform flushes before it closes, which adds an empty block.
	err = errors.Join(err, packer.Flush(), packer.Close())
	return cty.StringVal(base64.StdEncoding.EncodeToString(packed.Bytes())), err
}

var errNotGzip = function.NewArgErrorf(0, "the text is not gzip in Base64")

func gunzip(host funcs.Host, args []cty.Value) (cty.Value, error) {
	packed, err := fromBase64(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return cty.NilVal, errNotGzip
	}
	unpacked, err := io.ReadAll(io.LimitReader(unpacker, maxUnpackedBytes+1))
	switch {
	case !host.Spend(len(unpacked)/bytesPerStep) || len(unpacked) > maxUnpackedBytes:
		return cty.NilVal, funcs.TooLarge
	case err != nil:
		return cty.NilVal, errNotGzip
	}
	return cty.StringVal(string(unpacked)), nil
}

func encodingOf(args []cty.Value) (encoding.Encoding, error) {
	found, err := ianaindex.IANA.Encoding(args[1].AsString())
	if err != nil || found == nil {
		return nil, function.NewArgErrorf(1, "%q is not an encoding that Terraform knows, such as \"UTF-16LE\"", args[1].AsString())
	}
	return found, nil
}

func encodeText(_ funcs.Host, args []cty.Value) (cty.Value, error) {
	target, err := encodingOf(args)
	if err != nil {
		return cty.NilVal, err
	}
	encoded, err := target.NewEncoder().Bytes([]byte(args[0].AsString()))
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(0, "it has a character that %s lacks", args[1].AsString())
	}
	return cty.StringVal(base64.StdEncoding.EncodeToString(encoded)), nil
}

func decodeText(_ funcs.Host, args []cty.Value) (cty.Value, error) {
	source, err := encodingOf(args)
	if err != nil {
		return cty.NilVal, err
	}
	encoded, err := fromBase64(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	decoded, err := source.NewDecoder().Bytes(encoded)
	if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
		return cty.NilVal, function.NewArgErrorf(0, "it is not text in %s", args[1].AsString())
	}
	return cty.StringVal(string(decoded)), nil
}
