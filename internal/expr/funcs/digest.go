package funcs

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// spelling turns bytes into text.
type spelling func([]byte) string

var (
	inBase64     = base64.StdEncoding.EncodeToString
	md5Hex       = digest(md5.New, hex.EncodeToString)
	sha1Hex      = digest(sha1.New, hex.EncodeToString)
	sha256Hex    = digest(sha256.New, hex.EncodeToString)
	sha512Hex    = digest(sha512.New, hex.EncodeToString)
	sha256Base64 = digest(sha256.New, inBase64)
	sha512Base64 = digest(sha512.New, inBase64)
)

func digest(start func() hash.Hash, spell spelling) spelling {
	return func(content []byte) string {
		h := start()
		h.Write(content)
		return spell(h.Sum(nil))
	}
}

func ofText(spell spelling) function.Function {
	return rewrite("string", sure(func(s string) string { return spell([]byte(s)) }))
}

// fileBytesPerStep is how much of a file one step hashes. The archives of cloud functions run to megabytes.
const fileBytesPerStep = 256

func ofFile(spell spelling) Function {
	return hosted(cty.String, func(host Host, args []cty.Value) (cty.Value, error) {
		content, err := readFile(host, args[0].AsString(), fileBytesPerStep)
		return cty.StringVal(spell(content)), err
	}, text("path"))
}
