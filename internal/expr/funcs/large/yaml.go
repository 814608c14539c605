package large

import (
	"math"
	"strings"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"formwork/internal/expr/funcs"
)

const (
	// endless is more than any budget.
	endless = math.MaxInt32
	// digitsPerStep is for reading a number, which takes time by the square of its length.
	digitsPerStep = 128
)

func decodeYAML(host funcs.Host, args []cty.Value) (cty.Value, error) {
	source := args[0].AsString()
	if !host.Spend(len(source)) {
		return cty.NilVal, funcs.TooLarge
	}
	// cty's decoder follows aliases and nesting without a bound, so a parser that has bounds measures the text first.
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil {
		if levels := strings.Count(source, "[") + strings.Count(source, "{") + strings.Count(source, "- "); strings.Contains(source, "&") && strings.Contains(source, "*") || levels > maxUnmeasuredLevels {
			return cty.NilVal, funcs.Unknowable("it decodes YAML that Formwork cannot read")
		}
	}
	if !host.Spend(expanded{}.steps(&document)) {
		return cty.NilVal, funcs.TooLarge
	}
	return ctyyaml.YAMLDecodeFunc.Call(args)
}

// valueBytes is what encoding a value costs, in bytes of text.
const valueBytes = 8 * bytesPerStep

// maxUnmeasuredLevels bounds the nesting of text that goes to cty's decoder only for its verdict.
const maxUnmeasuredLevels = 1000

// expanded remembers what each node costs with its aliases written out.
type expanded map[*yaml.Node]int

func (e expanded) steps(node *yaml.Node) int {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	steps, isKnown := e[node]
	if isKnown {
		return steps
	}
	e[node] = 1 // the decoder refuses an alias inside its own anchor
	steps = 1 + len(node.Value)/bytesPerStep
	if node.Style == 0 || node.Style&yaml.TaggedStyle != 0 {
		steps += len(node.Value) / digitsPerStep * (len(node.Value) / digitsPerStep)
	}
	for _, child := range node.Content {
		steps = min(steps+e.steps(child), endless)
	}
	e[node] = steps
	return steps
}

func encodeYAML(host funcs.Host, args []cty.Value) (cty.Value, error) {
	// Each line is indented by its depth.
	indentation := 0
	for path := range cty.DeepValues(args[0]) {
		indentation += valueBytes + 2*len(path)
	}
	if !host.Spend(indentation / bytesPerStep) {
		return cty.NilVal, funcs.TooLarge
	}
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.String), nil
	}
	return ctyyaml.YAMLEncodeFunc.Call(args)
}
