// Package large holds the built-in functions whose libraries are too large for the browser's module.
package large

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"

	"formwork/internal/expr/funcs"
)

var inBase64, inHex = base64.StdEncoding.EncodeToString, hex.EncodeToString

// Functions is for Evaluator.Functions.
var Functions = declared(map[string]funcs.HostedBody{
	"base64sha256": ofText(digest(sha256.New, inBase64)),
	"base64sha512": ofText(digest(sha512.New, inBase64)),
	"md5":          ofText(digest(md5.New, inHex)),
	"sha1":         ofText(digest(sha1.New, inHex)),
	"sha256":       ofText(digest(sha256.New, inHex)),
	"sha512":       ofText(digest(sha512.New, inHex)),
	"rsadecrypt":   rsaDecrypt,
	"uuidv5":       uuidV5,

	"filebase64":       ofFile(inBase64),
	"filebase64sha256": ofFile(digest(sha256.New, inBase64)),
	"filebase64sha512": ofFile(digest(sha512.New, inBase64)),
	"filemd5":          ofFile(digest(md5.New, inHex)),
	"filesha1":         ofFile(digest(sha1.New, inHex)),
	"filesha256":       ofFile(digest(sha256.New, inHex)),
	"filesha512":       ofFile(digest(sha512.New, inHex)),
	"fileset":          fileSet,

	"base64gunzip":     gunzip,
	"base64gzip":       gzipped,
	"textdecodebase64": decodeText,
	"textencodebase64": encodeText,
	"yamldecode":       decodeYAML,
	"yamlencode":       encodeYAML,
})

// declared gives each body the parameters and the result that package funcs declares for it.
func declared(bodies map[string]funcs.HostedBody) map[string]funcs.Function {
	functions := map[string]funcs.Function{}
	for name, body := range bodies {
		functions[name] = funcs.WithHost[name].WithBody(body)
	}
	return functions
}
