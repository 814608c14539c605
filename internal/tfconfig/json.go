package tfconfig

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// JSON does not mark blocks. These are the ones that Terraform itself defines, with their numbers
// of labels, by the block that holds them. A provider's blocks become objects, which its schema sorts out.
var jsonBlocks = map[string]map[string]int{
	"":            topLevelBlocks,
	"ephemeral":   {"lifecycle": 0, "dynamic": 1},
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
	"removed":     {"lifecycle": 0, "connection": 0, "provisioner": 1},
	"terraform":   {"required_providers": 0, "backend": 1, "cloud": 0, "provider_meta": 1},
	"cloud":       {"workspaces": 0},
}

// stringKind says how Terraform reads a JSON string: as a template, as literal text or as an expression.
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
		"ephemeral.depends_on", "ephemeral.provider", "output.depends_on", "lifecycle.ignore_changes", "lifecycle.replace_triggered_by", "provisioner.when", "provisioner.on_failure",
		"dynamic.iterator", "variable.type", "import.to", "import.provider", "moved.from", "moved.to", "removed.from",
	}, block+"."+argument):
		return codeString
	case argument == model.DescriptionKey && block == outputBlock,
		slices.Contains([]string{variableBlock, terraformBlock, requiredProviders, "backend", "cloud", "workspaces", "provider_meta"}, block):
		return literalString
	}
	return templateString
}

// jsonComment is the key of a comment.
const jsonComment = "//"

// translator writes the JSON syntax as the native one. It keeps its first error.
type translator struct {
	builder
	err error
}

// translate fills Text from the JSON.
func (s *Source) translate(kind fileKind) error {
	if err := checkJSON(s.json); err != nil {
		return hclfile.InFile(s.Name, err)
	}
	root, diagnostics := hcljson.ParseExpression(s.json, s.Name)
	if err := hclfile.FirstError(s.Name, diagnostics); err != nil {
		return err
	}
	t := &translator{builder: builder{Source: s}}
	// Terraform also takes a list of objects for a file.
	objects, notList := hcl.ExprList(root)
	if notList.HasErrors() {
		objects = []hcl.Expression{root}
	}
	for _, object := range objects {
		switch pairs, notObject := hcl.ExprMap(object); {
		case notObject.HasErrors():
			t.fail(object, "A JSON object belongs here.")
		case kind == valuesFile:
			t.values(pairs)
		default:
			t.body("", pairs)
		}
	}
	return t.err
}

func (t *translator) fail(at hcl.Expression, format string, args ...any) {
	if t.err == nil {
		t.err = hclfile.ErrorAt(at.Range(), format, args...)
	}
}

func (t *translator) put(from hcl.Expression, text string) { t.piece(text, nil, from.Range()) }

func (t *translator) written(e hcl.Expression) string { return string(e.Range().SliceBytes(t.json)) }

func (t *translator) values(pairs []hcl.KeyValuePair) {
	for _, pair := range pairs {
		t.argument(literalString, pair)
	}
}

func (t *translator) body(block string, pairs []hcl.KeyValuePair) {
	// A key may repeat to give more blocks of its type.
	nested := map[string][]hcl.Expression{}
	for _, pair := range pairs {
		if t.holdsObjects(pair.Value) && slices.Contains([]string{"resource", "data", "provider"}, block) {
			nested[stringOf(pair.Key)] = append(nested[stringOf(pair.Key)], pair.Value)
		}
	}
	for _, pair := range pairs {
		name := stringOf(pair.Key)
		switch labels, isBlock := jsonBlocks[block][name]; {
		case isBlock:
			t.blocks(name, name, labels, pair.Key, pair.Value)
		case block == "" && name != jsonComment:
			t.fail(pair.Key, "Terraform has no %q blocks.", name)
		case len(nested[name]) < 2 || !t.holdsObjects(pair.Value) || !hclsyntax.ValidIdentifier(name):
			t.argument(stringKindOf(block, name), pair)
		case nested[name][0] == pair.Value:
			t.joined(stringKindOf(block, name), pair.Key, nested[name])
		}
	}
}

// holdsObjects reports whether e is an object, or a list that starts with one.
func (t *translator) holdsObjects(e hcl.Expression) bool {
	return bytes.HasPrefix(bytes.TrimLeft(t.json[e.Range().Start.Byte:], "[ \t\r\n"), []byte("{"))
}

// joined writes all the objects under a repeated key as one list.
func (t *translator) joined(kind stringKind, key hcl.Expression, values []hcl.Expression) {
	t.put(key, stringOf(key)+" = [\n")
	for _, value := range values {
		items, notList := hcl.ExprList(value)
		if notList.HasErrors() {
			items = []hcl.Expression{value}
		}
		for _, item := range items {
			t.value(kind, item, ",\n")
		}
	}
	t.put(values[len(values)-1], "]\n")
}

func (t *translator) argument(kind stringKind, pair hcl.KeyValuePair) {
	switch name := stringOf(pair.Key); {
	case name == jsonComment:
		t.put(pair.Key, "# "+strings.Join(strings.Fields(t.written(pair.Value)), " ")+"\n")
	case !hclsyntax.ValidIdentifier(name):
		t.fail(pair.Key, "%q cannot be the name of an argument.", name)
	default:
		t.put(pair.Key, name+" = ")
		t.value(kind, pair.Value, "\n")
	}
}

// blocks writes the blocks in e. JSON has one level of objects for each label, and a list wherever a block repeats.
func (t *translator) blocks(block, header string, labels int, start, e hcl.Expression) {
	if items, notList := hcl.ExprList(e); !notList.HasErrors() {
		for _, item := range items {
			t.blocks(block, header, labels, item, item)
		}
		return
	}
	pairs, notObject := hcl.ExprMap(e)
	switch {
	case t.json[e.Range().Start.Byte] == 'n': // null stands for no block
	case notObject.HasErrors():
		t.fail(e, "An object belongs here, for the %s block.", block)
	case labels == 0:
		t.put(start, header+" {\n")
		t.body(block, pairs)
		t.put(e, "}\n")
	default:
		for _, pair := range pairs {
			t.blocks(block, header+" "+quoted(stringOf(pair.Key)), labels-1, pair.Key, pair.Value)
		}
	}
}

func (t *translator) value(kind stringKind, e hcl.Expression, after string) {
	switch t.json[e.Range().Start.Byte] {
	case '[':
		items, _ := hcl.ExprList(e)
		t.put(e, "[\n")
		for _, item := range items {
			t.value(kind, item, ",\n")
		}
		t.put(e, "]"+after)
	case '{':
		pairs, _ := hcl.ExprMap(e)
		t.put(e, "{\n")
		for _, pair := range pairs {
			t.put(pair.Key, t.spell(kind, pair.Key)+" = ")
			t.value(kind, pair.Value, "\n")
		}
		t.put(e, "}"+after)
	case '"':
		t.put(e, t.spell(kind, e)+after)
	default:
		t.put(e, t.written(e)+after)
	}
}

// spell writes a JSON string in the native syntax. It parses each one by itself first, so that none can break out of its quotes.
func (t *translator) spell(kind stringKind, e hcl.Expression) string {
	text := stringOf(e)
	if kind == literalString {
		return quoted(text)
	}
	if kind == templateString {
		_, err := hclfile.ParseTemplate([]byte(text))
		t.failInString(e, err)
		return hclfile.QuotedTemplate(text)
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

func quoted(text string) string { return `"` + hclfile.Escape(text) + `"` }
