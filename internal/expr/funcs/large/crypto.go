package large

import (
	"crypto/rsa"
	"encoding/base64"
	"errors"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/crypto/ssh"

	"formwork/internal/expr/funcs"
)

func fromBase64(v cty.Value) ([]byte, error) {
	decoded, err := base64.StdEncoding.DecodeString(v.AsString())
	if err != nil {
		return nil, function.NewArgErrorf(0, "the text is not Base64")
	}
	return decoded, nil
}

var namespaces = map[string]uuid.UUID{"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500}

func uuidV5(_ funcs.Host, args []cty.Value) (_ cty.Value, err error) {
	namespace, isNamed := namespaces[args[0].AsString()]
	if !isNamed {
		if namespace, err = uuid.Parse(args[0].AsString()); err != nil {
			return cty.NilVal, function.NewArgErrorf(0, "it must be dns, url, oid, x500 or a UUID")
		}
	}
	return cty.StringVal(uuid.NewSHA1(namespace, []byte(args[1].AsString())).String()), nil
}

const (
	// maxKeyBytes holds a key of 8192 bits. The work grows with the cube of the size.
	maxKeyBytes     = 8 << 10
	stepsPerKeyByte = 16
)

func rsaDecrypt(host funcs.Host, args []cty.Value) (cty.Value, error) {
	ciphertext, err := fromBase64(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	written := args[1].AsString()
	if len(written) > maxKeyBytes || !host.Spend(len(written)*stepsPerKeyByte) {
		return cty.NilVal, funcs.TooLarge
	}
	parsed, err := ssh.ParseRawPrivateKey([]byte(written))
	key, isRSA := parsed.(*rsa.PrivateKey)
	if err != nil || !isRSA {
		return cty.NilVal, function.NewArgErrorf(1, "it must be an RSA private key in PEM, without a passphrase")
	}
	plain, err := rsa.DecryptPKCS1v15(nil, key, ciphertext) //nolint:staticcheck // Terraform's function is defined with this padding
	if err != nil {
		return cty.NilVal, errors.New("the key does not decrypt the text")
	}
	return cty.StringVal(string(plain)), nil
}
