package exprtest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/expr/funcs/large"
	"formwork/internal/hclfile"
)

const steps = 1_000_000

// Module is where the cases stand.
type Module struct {
	// Files holds the variables' declarations and what the cases read.
	Files fstest.MapFS
	// Values are the variables' defaults, and Unknowns what `tofu validate` has in their place.
	Values, Unknowns map[string]cty.Value
}

// NewModule makes the module, with a new RSA key.
func NewModule(t testing.TB) *Module {
	t.Helper()
	m := &Module{Files: fstest.MapFS{}, Values: map[string]cty.Value{}, Unknowns: map[string]cty.Value{}}
	declarations := ""
	for _, v := range Variables {
		name, e := v[0], &expr.Evaluator{Budget: expr.NewBudget(steps)}
		constraint, _ := e.Constraint(parse(t, v[1]))
		value := e.Convert(e.Evaluate(expr.Compile(parse(t, v[2])), nil).Value, constraint).Value
		switch name {
		case "secret":
			value = value.Mark(funcs.Sensitive)
		case "token":
			value = value.Mark(funcs.Ephemeral)
		}
		m.Values[name], m.Unknowns[name] = value, cty.UnknownVal(constraint.Type.WithoutOptionalAttributesDeep()).WithSameMarks(value)
		declarations += fmt.Sprintf("variable %q {\ntype = %s\ndefault = %s\nsensitive = %t\nephemeral = %t\n}\n",
			name, v[1], v[2], value.HasMark(funcs.Sensitive), value.HasMark(funcs.Ephemeral))
	}
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	ciphertext, err := rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("plain")) //nolint:staticcheck // rsadecrypt is defined with this padding
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"variables.tf": declarations,
		"key.pem":      string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"ciphertext":   base64.StdEncoding.EncodeToString(ciphertext),
	}
	maps.Copy(files, Files)
	for name, content := range files {
		m.Files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return m
}

func parse(t testing.TB, source string) hclsyntax.Expression {
	t.Helper()
	syntax, err := hclfile.ParseExpression([]byte(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return syntax
}

// Evaluate works out an expression as the command line does, with these values of the variables.
func (m *Module) Evaluate(t testing.TB, source string, values map[string]cty.Value, infers bool) expr.Result {
	t.Helper()
	e := &expr.Evaluator{Budget: expr.NewBudget(steps), Infers: infers, Files: m.Files, Functions: large.Functions}
	return e.Evaluate(expr.Compile(parse(t, source)), func(reference hcl.Traversal) (expr.Result, int) {
		if reference.RootName() != "var" {
			return expr.Unknown("it is part of a loop"), 1
		}
		return expr.Result{Value: values[expr.StepName(reference[1])]}, 2
	})
}
