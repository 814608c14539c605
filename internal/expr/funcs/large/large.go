// Package large holds the built-in functions whose libraries are too large for the browser's module.
package large

import "formwork/internal/expr/funcs"

// Functions is for Evaluator.Functions.
var Functions = declared(map[string]funcs.HostedBody{
	"rsadecrypt":       rsaDecrypt,
	"uuidv5":           uuidV5,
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
