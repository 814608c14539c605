package mock

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

const (
	testFile     = "mock.tftest.hcl"
	overrideFile = "zzzz_mock_override.tf"
)

// Surround makes scratch a likeness of root, with links to everything in and around the folders of code, apart from
// their own code and tests. Module calls and functions such as file() then find what they would in root.
func Surround(scratch, root string, code ...string) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(scratch, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		from, to := filepath.Join(root, name), filepath.Join(scratch, name)
		switch {
		case slices.ContainsFunc(code, func(dir string) bool { return strings.HasPrefix(dir+"/", from+"/") }):
			err = Surround(to, from, code...)
		case slices.Contains(code, root) && source.IsRead(name), name == testFile, strings.HasPrefix(name, ".terraform"):
		default:
			err = os.Symlink(from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Likeness returns where Surround puts a folder.
func Likeness(scratch, root, dir string) string {
	return filepath.Join(scratch, strings.TrimPrefix(dir, root))
}

// writeOver writes a file inside a likeness. It replaces the links on the way, so the original stays as it is.
func writeOver(dir, name, text string) error {
	for part := range strings.SplitSeq(filepath.Dir(name), string(filepath.Separator)) {
		dir = filepath.Join(dir, part)
		if original, notLinked := os.Readlink(dir); notLinked == nil {
			if err := errors.Join(os.Remove(dir), Surround(dir, original)); err != nil {
				return err
			}
		}
	}
	if err := os.RemoveAll(filepath.Join(dir, filepath.Base(name))); err != nil {
		return err
	}
	return toolbox.WriteFiles(dir, map[string][]byte{filepath.Base(name): []byte(text)})
}

// unsteady has a fixed result for each function that gives another one each time.
var unsteady = map[string]string{
	"timestamp":     `"2020-01-02T03:04:05Z"`,
	"plantimestamp": `"2020-01-02T03:04:00Z"`,
	"uuid":          `"00000000-0000-4000-8000-000000000000"`,
}

// steadied returns what stands in for an unsteady call, or nothing for any other node.
func steadied(node hclsyntax.Node) string {
	if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
		return unsteady[call.Name]
	}
	return ""
}

// files returns the code as it is run. Nodes that have a stand-in are replaced, and the variables whose
// values are invented lose their validation blocks.
func files(code *source.Module, invented map[string]string, standIn func(hclsyntax.Node) string) (map[string][]byte, error) {
	result := map[string][]byte{}
	for name, content := range code.Files {
		body, err := code.Parse(name)
		if err != nil {
			return nil, err
		}
		type edit struct {
			hcl.Range
			text string
		}
		var edits []edit
		for _, block := range body.Blocks {
			if block.Type == "variable" && invented[strings.Join(block.Labels, ".")] != "" {
				for _, validation := range block.Body.Blocks {
					edits = append(edits, edit{validation.Range(), ""})
				}
				continue
			}
			_ = hclsyntax.VisitAll(block, func(node hclsyntax.Node) hcl.Diagnostics {
				isReplaced := func(e edit) bool { return e.ContainsOffset(node.Range().Start.Byte) }
				if text := standIn(node); text != "" && !slices.ContainsFunc(edits, isReplaced) {
					edits = append(edits, edit{node.Range(), text})
				}
				return nil
			})
		}
		slices.SortFunc(edits, func(a, b edit) int { return b.Start.Byte - a.Start.Byte })
		for _, e := range edits {
			// The line ends stay, so that messages name the original's lines.
			text := e.text + strings.Repeat("\n", e.End.Line-e.Start.Line)
			if e.text != "" {
				text = "(" + text + ")"
			}
			content = slices.Concat(content[:e.Start.Byte], []byte(text), content[e.End.Byte:])
		}
		result[name] = content
	}
	return result, nil
}

// addresses is an override file that tells each instance its address, with the template after it.
func addresses(code *source.Module, after string) (file []byte) {
	for _, item := range code.All("resource", "data") {
		if code.ProviderOf(item) == source.BuiltIn || len(item.Labels) != 2 {
			continue
		}
		address := strings.Join(item.Labels, ".")
		if item.Block == "data" {
			address = "data." + address
		}
		file = fmt.Appendf(file, "%s %q %q {\n  %s = \"%s\"\n}\n", item.Block, item.Labels[0], item.Labels[1], addressArgument, address+keyOf(item)+after)
	}
	return file
}

// keyOf returns a template for the key of a repeated block's instance.
func keyOf(item source.Item) string {
	switch {
	case item.Field("count") != nil:
		return "[${count.index}]"
	case item.Field("for_each") != nil:
		return "[${each.key}]"
	}
	return ""
}

// variables invents a value, as one would type it, for each variable that has none. Text starts with the mark.
func variables(original *source.Module, mark string) map[string]string {
	values := map[string]string{}
	for _, variable := range original.All("variable") {
		name := variable.Labels[0]
		if _, given := original.Items["tfvars."+name]; given || variable.Field("default") != nil {
			continue
		}
		kind, isTyped := cty.String, variable.Field("type") != nil
		if isTyped {
			kind, _, _ = typeexpr.TypeConstraintWithDefaults(variable.Field("type").Syntax)
		}
		switch value := Invent(kind, mark+"var."+name); kind {
		case cty.String:
			values[name] = value.AsString()
		case cty.Number:
			// It may be a count.
			values[name] = "2"
		default:
			values[name] = source.Literal(value)
		}
	}
	return values
}

// namesRead returns the steps that the code takes into resources and data sources.
func namesRead(original *source.Module) map[string]bool {
	read := map[string]bool{}
	for _, item := range original.Items {
		item.Walk(func(n *source.Node) {
			if n.Kind == source.Operation && n.Name == "[]" {
				read[n.Items[1].Text()] = true
			}
			if n.Kind == source.Reference && !strings.HasPrefix(n.Name, "var.") {
				steps := strings.FieldsFunc(n.Name, func(r rune) bool { return r == '.' || r == '[' })
				for _, step := range steps[min(2, len(steps)):] {
					read[step] = true
				}
			}
		})
	}
	return read
}
