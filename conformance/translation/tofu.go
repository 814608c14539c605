package translation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/conformance/judge"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
)

const providerVersion = "3.9.0"

// answer is what OpenTofu makes of an expression.
type answer struct {
	Fails bool
	// JSON keeps every digit of the value. It is empty for one that holds an infinite number.
	JSON string
	// IsSecret is true where any part of the value is sensitive.
	IsSecret bool
}

type evaluation struct {
	Answers []answer
	Mocks   []judge.Mock
}

const report = `
output "answers" {
  sensitive = true
  value = [for result in local.results : {
    Fails    = length(result) == 0
    JSON     = try(jsonencode(result[0]), "")
    IsSecret = try(issensitive(jsonencode(result[0])), false)
  }]
}
`

// evaluate applies the expressions with the real provider, once for each list of them.
func evaluate(ctx context.Context, tofu opentofu.Tofu, sources []string) (evaluation, error) {
	var main strings.Builder
	for _, source := range sources {
		// The outer try is for an expression that makes the inner one panic.
		fmt.Fprintf(&main, "try(try([%s], []), []),\n", source)
	}
	m := moduleFor(main.String() + strings.Join(slices.Collect(maps.Keys(blocks)), " "))
	files := m.files("locals {\nresults = [\n" + main.String() + "]\n}\n" + report)
	var err error
	if files["terraform.tfvars.json"], err = json.Marshal(m.values); err != nil {
		return evaluation{}, err
	}
	state, err := opentofu.Remember(ctx, tofu, "expression-states", []string{fmt.Sprintf("%q", files), providerVersion}, func() (json.RawMessage, error) {
		return apply(ctx, tofu, files)
	})
	if err != nil {
		return evaluation{}, err
	}
	return readState(state)
}

func apply(ctx context.Context, tofu opentofu.Tofu, files map[string][]byte) (state []byte, err error) {
	prefix, err := tofu.Cache.Conda(ctx, "terraform-provider-random="+providerVersion)
	if err != nil {
		return nil, err
	}
	provider, err := opentofu.Locate("random", providerVersion, prefix)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "formwork-expressions-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := toolbox.WriteFiles(dir, files); err != nil {
		return nil, err
	}
	session, err := tofu.Start(dir, map[string]opentofu.Release{"hashicorp/random": provider})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if _, refused, err := session.Run(ctx, "apply", "-auto-approve", "-input=false", "-no-color"); err != nil || refused != "" {
		return nil, errors.Join(err, fmt.Errorf("OpenTofu did not apply the expressions: %s", refused[max(0, len(refused)-4000):]))
	}
	return os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
}

func readState(content []byte) (evaluation, error) {
	var state struct {
		Outputs   struct{ Answers struct{ Value []answer } }
		Resources []struct {
			Type, Name string
			Instances  []struct {
				Key        any `json:"index_key"`
				Attributes map[string]any
			}
		}
	}
	if err := json.Unmarshal(content, &state); err != nil {
		return evaluation{}, err
	}
	found := evaluation{Answers: state.Outputs.Answers.Value}
	for _, resource := range state.Resources {
		for _, instance := range resource.Instances {
			name := resource.Name
			if instance.Key != nil {
				name += fmt.Sprint("-", instance.Key)
			}
			found.Mocks = append(found.Mocks, mockOf(resource.Type, name, instance.Attributes))
		}
	}
	return found, nil
}

// rounded returns the expression with each result of arithmetic cut to 15 digits. An infinite one then fails, and -0 is 0.
func rounded(source string) (string, error) {
	syntax, problems := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
	if problems.HasErrors() {
		return "", fmt.Errorf("%s: %w", source, problems)
	}
	type insertion struct {
		at   int
		text string
	}
	var insertions []insertion
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics { // this reports nothing
		if isArithmetic(node) {
			insertions = append(insertions, insertion{node.Range().Start.Byte, `(0 + jsondecode(format("%.15g", `}, insertion{node.Range().End.Byte, ")))"})
		}
		return nil
	})
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(b.at, a.at) })
	for _, insertion := range insertions {
		source = source[:insertion.at] + insertion.text + source[insertion.at:]
	}
	return source, nil
}

func isArithmetic(node hclsyntax.Node) bool {
	switch node := node.(type) {
	case *hclsyntax.BinaryOpExpr:
		return slices.Contains([]*hclsyntax.Operation{hclsyntax.OpAdd, hclsyntax.OpSubtract, hclsyntax.OpMultiply, hclsyntax.OpDivide, hclsyntax.OpModulo}, node.Op)
	case *hclsyntax.UnaryOpExpr:
		return node.Op == hclsyntax.OpNegate
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains([]string{"log", "parseint", "pow", "sum"}, node.Name)
	}
	return false
}
