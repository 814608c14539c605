package terraform

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// JSON does not mark blocks. These are the ones that Terraform itself defines, with their numbers
// of labels, by the block that holds them. A provider's blocks become objects, which its schema sorts out.
var jsonBlocks = map[string]map[string]int{
	"": {
		"resource": 2, "data": 2, "ephemeral": 2, "provider": 1, "variable": 1, "output": 1, "module": 1, "check": 1,
		"locals": 0, "terraform": 0, "import": 0, "moved": 0, "removed": 0,
	},
	"resource":    {"lifecycle": 0, "connection": 0, "provisioner": 1, "dynamic": 1},
	"data":        {"lifecycle": 0, "dynamic": 1},
	"provider":    {"dynamic": 1},
	"provisioner": {"connection": 0},
	"dynamic":     {"content": 0},
	"content":     {"dynamic": 1},
	"lifecycle":   {"precondition": 0, "postcondition": 0},
	"variable":    {"validation": 0},
	"output":      {"precondition": 0},
	"check":       {"assert": 0, "data": 2},
	"removed":     {"lifecycle": 0},
	"terraform":   {"required_providers": 0, "backend": 1, "cloud": 0},
	"cloud":       {"workspaces": 0},
}

// What a JSON string stands for.
type stringKind int

const (
	templateString stringKind = iota
	literalString
	codeString
)

func stringKindOf(block, argument string) stringKind {
	switch {
	case slices.Contains([]string{
		"resource.depends_on", "resource.provider", "data.depends_on", "data.provider", "module.depends_on", "module.providers",
		"output.depends_on", "lifecycle.ignore_changes", "lifecycle.replace_triggered_by", "provisioner.when", "provisioner.on_failure",
		"dynamic.iterator", "variable.type", "import.to", "import.provider", "moved.from", "moved.to", "removed.from",
	}, block+"."+argument):
		return codeString
	case argument == model.DescriptionKey && block == outputBlock,
		slices.Contains([]string{variableBlock, terraformBlock, requiredProviders, "backend", "cloud", "workspaces"}, block):
		return literalString
	}
	return templateString
}

// translator writes the JSON syntax as the native one. It keeps its first error.
type translator struct {
	json    []byte
	native  []byte
	origins []hcl.Pos
	err     error
}

// fromJSON also returns where each line came from.
func fromJSON(name string, text []byte) ([]byte, []hcl.Pos, error) {
	if _, err := hclfile.ParseJSON(name, text); err != nil {
		return nil, nil, err
	}
	root, _ := hcljson.ParseExpression(text, name) // it has just been parsed
	t := &translator{json: text}
	t.body("", root)
	return t.native, t.origins, t.err
}

func (t *translator) fail(at hcl.Expression, format string, args ...any) {
	if t.err == nil {
		t.err = hclfile.ErrorAt(at.Range(), format, args...)
	}
}

func (t *translator) line(from hcl.Expression, text string) {
	t.native = append(append(t.native, text...), '\n')
	for range 1 + strings.Count(text, "\n") {
		t.origins = append(t.origins, from.Range().Start)
	}
}

func (t *translator) body(block string, object hcl.Expression) {
	pairs, _ := hcl.ExprMap(object)
	for _, pair := range pairs {
		name := stringOf(pair.Key)
		switch labels, isBlock := jsonBlocks[block][name]; {
		case name == jsonComment:
			t.line(pair.Key, "# "+strings.Join(strings.Fields(string(pair.Value.Range().SliceBytes(t.json))), " "))
		case isBlock:
			t.blocks(name, name, labels, pair.Key, pair.Value)
		case block == "":
			t.fail(pair.Key, "Terraform has no %q blocks.", name)
		case !hclsyntax.ValidIdentifier(name):
			t.fail(pair.Key, "%q cannot be the name of an argument.", name)
		default:
			t.value(stringKindOf(block, name), name+" = ", pair.Key, pair.Value, "")
		}
	}
}

// blocks writes those in e, which has one level of objects for each label, and a list wherever one repeats.
func (t *translator) blocks(block, header string, labels int, start, e hcl.Expression) {
	if items, notList := hcl.ExprList(e); !notList.HasErrors() {
		for _, item := range items {
			t.blocks(block, header, labels, item, item)
		}
		return
	}
	pairs, notObject := hcl.ExprMap(e)
	switch {
	case notObject.HasErrors():
		t.fail(e, "An object belongs here, for the %s block.", block)
	case labels == 0:
		t.line(start, header+" {")
		t.body(block, e)
		t.line(e, "}")
	default:
		for _, pair := range pairs {
			t.blocks(block, header+" "+quoted(stringOf(pair.Key)), labels-1, pair.Key, pair.Value)
		}
	}
}

func (t *translator) value(kind stringKind, before string, start, e hcl.Expression, after string) {
	switch written := e.Range().SliceBytes(t.json); written[0] {
	case '[':
		items, _ := hcl.ExprList(e)
		t.line(start, before+"[")
		for _, item := range items {
			t.value(kind, "", item, item, ",")
		}
		t.line(e, "]"+after)
	case '{':
		pairs, _ := hcl.ExprMap(e)
		t.line(start, before+"{")
		for _, pair := range pairs {
			t.value(kind, t.spell(kind, pair.Key)+" = ", pair.Key, pair.Value, "")
		}
		t.line(e, "}"+after)
	case '"':
		t.line(start, before+t.spell(kind, e)+after)
	default:
		t.line(start, before+string(written)+after)
	}
}

// spell parses each string by itself, so that none can reach past its quotes.
func (t *translator) spell(kind stringKind, e hcl.Expression) string {
	text := stringOf(e)
	if kind == literalString {
		return quoted(text)
	}
	if kind == templateString {
		_, diagnostics := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos)
		t.failInString(e, hclfile.FirstError("", diagnostics))
		return quotedTemplate(text)
	}
	parsed, err := hclfile.ParseExpression([]byte(text))
	if t.failInString(e, err); err != nil {
		return ""
	}
	return string(parsed.Range().SliceBytes([]byte(text)))
}

func (t *translator) failInString(e hcl.Expression, err error) {
	if syntax, ok := errors.AsType[*model.SyntaxError](err); ok {
		t.fail(e, "%s", syntax.Message)
	}
}

func stringOf(e hcl.Expression) string {
	v, _ := e.Value(nil) // without a context a string is taken as it is
	return v.AsString()
}

func quoted(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }

var backslashed = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// quotedTemplate escapes the text outside the template's ${…} and %{…}.
func quotedTemplate(template string) string {
	tokens, _ := hclsyntax.LexTemplate([]byte(template), "", hcl.InitialPos) // parsing reports the same
	var out strings.Builder
	depth, copied := 0, 0
	for _, token := range tokens {
		text := template[copied:token.Range.End.Byte]
		copied = token.Range.End.Byte
		switch {
		case token.Type == hclsyntax.TokenTemplateInterp, token.Type == hclsyntax.TokenTemplateControl:
			depth++
		case token.Type == hclsyntax.TokenTemplateSeqEnd:
			depth--
		case depth == 0:
			text = backslashed.Replace(text)
		}
		out.WriteString(text)
	}
	return `"` + out.String() + `"`
}
