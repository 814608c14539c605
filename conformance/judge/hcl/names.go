package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/norm"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// askedFor is given to each variable that the code declares and the project does not.
const askedFor = "asked for"

// TestReservedVariables confirms that OpenTofu refuses each of these.
var reservedVariables = []string{"_", "count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"}

// names pairs the labels in a program with the names in its project. A name that Terraform allows
// must be its own label. Any label will do for the others, so they are paired by their order.
type names struct {
	// Both are keyed by kind: "variable", "output", or a type such as `aws_vpc` and `data.aws_vpc`.
	labels    map[string][]string
	originals map[string]map[string]string
	// blocks is keyed by kind and label, with a dot between them.
	blocks map[string]*hclsyntax.Block
	// movedFrom holds the label that each address had before its `moved` block.
	movedFrom map[string]string
}

func pairNames(program judge.Program) *names {
	n := &names{labels: map[string][]string{}, originals: map[string]map[string]string{}, blocks: map[string]*hclsyntax.Block{}, movedFrom: map[string]string{}}
	// OpenTofu reports the syntax errors.
	file, _ := hclsyntax.ParseConfig([]byte(program.Files[0].Text), "", hcl.InitialPos)
	for _, b := range file.Body.(*hclsyntax.Body).Blocks {
		if b.Type == "moved" {
			text := func(name string) string {
				return string(b.Body.Attributes[name].Expr.Range().SliceBytes([]byte(program.Files[0].Text)))
			}
			_, n.movedFrom[text("to")], _ = strings.Cut(text("from"), ".")
		}
		if address := slices.Concat([]string{b.Type}, b.Labels); len(address) > 1 {
			kind, label := address[len(address)-2], address[len(address)-1]
			if b.Type == string(model.TerraformData) {
				kind = model.DataPrefix + kind
			}
			n.labels[kind], n.blocks[kind+"."+label] = append(n.labels[kind], label), b
		}
	}
	for kind, wanted := range evaluate(program).names {
		n.originals[kind] = map[string]string{}
		var refused []string
		for _, name := range wanted {
			_, taken := n.originals[kind][name]
			if taken || !hclsyntax.ValidIdentifier(name) || !norm.NFC.IsNormalString(name) || kind == "variable" && slices.Contains(reservedVariables, name) {
				refused = append(refused, name)
			} else {
				n.originals[kind][name] = name
			}
		}
		for _, label := range n.labels[kind] {
			if _, paired := n.originals[kind][label]; !paired && len(refused) > 0 {
				n.originals[kind][label], refused = refused[0], refused[1:]
			}
		}
	}
	return n
}

// earlierLabels follows the moves that lead to a resource, and lists the oldest first.
func (n *names) earlierLabels(kind, label string) []string {
	if before := n.movedFrom[kind+"."+label]; before != "" {
		return append(n.earlierLabels(kind, before), before)
	}
	return nil
}

func (n *names) original(kind, label string) string {
	if name, paired := n.originals[kind][label]; paired {
		return name
	}
	return label
}

// values returns what to set the program's variables to, by label.
func (n *names) values(program judge.Program) map[string]any {
	values := map[string]any{}
	for _, label := range n.labels["variable"] {
		name, paired := n.originals["variable"][label]
		if !paired {
			values[label] = askedFor
		} else if value, isSet := setting(program, name); isSet {
			values[label] = value
		}
	}
	return values
}

// setting returns the configured value of one of the project's variables.
func setting(program judge.Program, name string) (value any, isSet bool) {
	i := slices.IndexFunc(program.Config, func(s judge.Setting) bool { return s.Name == name })
	if i < 0 {
		return nil, false
	}
	variable := program.Scope.Project.Variables[program.Scope.Named(name).ItemIndex()]
	if text := program.Config[i].Text; variable.ValueType().Kind == model.StringType || decodeJSON([]byte(text), &value) != nil {
		return text, true
	}
	return value, true
}
