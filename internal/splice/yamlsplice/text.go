package yamlsplice

import (
	"bytes"
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/yamlnode"
)

var simpleWord = lazy.Regexp(`^[\w./-]+$`)

func quoted(text string) string {
	var spelled bytes.Buffer
	encoder := json.NewEncoder(&spelled)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any text can be encoded
	return yamlSafe.Replace(strings.TrimSpace(spelled.String()))
}

// yamlSafe escapes the characters that JSON allows in a string, and that YAML refuses or takes for line ends.
var yamlSafe = strings.NewReplacer("\u007F", `\u007F`, "\u0085", `\u0085`, "\uFEFF", `\uFEFF`)

// inFlow writes a value on one line, with its aliases expanded.
func (d *document) inFlow(y *yaml.Node) string {
	var parts []string
	switch y.Kind {
	case yaml.AliasNode:
		return d.inFlow(y.Alias)
	case yaml.MappingNode:
		for key, value := range yamlnode.Pairs(y) {
			parts = append(parts, d.inFlow(key)+": "+d.inFlow(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case yaml.SequenceNode:
		for _, item := range y.Content {
			parts = append(parts, d.inFlow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yaml.ScalarNode, yaml.DocumentNode:
	}
	switch isJSON := isFlow(d.root); {
	case yamlnode.IsNull(y):
		return "null"
	case y.Style == 0 && isPastDoubles(y.Value): // YAML takes such a number for text
	case y.ShortTag() == "!!str" && (isJSON || y.Style != 0 || !simpleWord().MatchString(y.Value)):
		return quoted(y.Value)
	}
	return y.Value
}

// isPastDoubles reports whether the text is a number that is too large for a double.
func isPastDoubles(text string) bool {
	arrives, _ := model.AsDouble(text)
	return arrives == "" && model.NewNumber(text).Number() != nil
}

// keyText writes the key of an entry.
func (d *document) keyText(key string) string {
	var plain yaml.Node
	if isFlow(d.root) || !simpleKey().MatchString(key) || yaml.Unmarshal([]byte(key), &plain) != nil || plain.Content[0].ShortTag() != "!!str" {
		return quoted(key)
	}
	return key
}

var simpleKey = lazy.Regexp(`^\w[\w./-]*(:+[\w./-]+)*$`)

// inBlock writes what follows the colon or the dash of an entry that starts at a column.
func (d *document) inBlock(n *splice.Node, isItem bool, column int) string {
	y := syntaxOf(n)
	if n.File != nil && n.Kind == splice.Leaf && y.Kind != yaml.AliasNode && n.End > n.Start && !strings.Contains(n.File.Text[n.Start:n.End], "\n") {
		return strings.TrimRight(" "+n.File.Text[n.Start:n.End]+" "+generatedComment(n), " ")
	}
	holder, lead := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: "k"}, y}}, "k:"
	if isItem {
		holder, lead = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{y}}, "-"
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(d.unit())
	err := encoder.Encode(holder)
	// The library cannot write every text as a block, nor an alias away from its anchor.
	back, readErr := yamlnode.Parse(text.Bytes())
	rest, hasLead := strings.CutPrefix(strings.TrimSuffix(text.String(), "\n"), lead)
	if err != nil || readErr != nil || !hasLead || strings.Contains(rest, "|+") || !splice.Same(bare(back, true), bare(holder, true)) {
		return " " + d.inFlow(y)
	}
	lines := strings.Split(rest, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = strings.Repeat(" ", column) + lines[i]
		}
	}
	return strings.Join(lines, d.LineEnd)
}

// generatedComment returns the remark by which importing knows a value, if it has one.
func generatedComment(n *splice.Node) string {
	if n.File.IsGenerated {
		return syntaxOf(n).LineComment
	}
	return ""
}

func column(n *splice.Node) int { return n.From - n.File.LineStart(n.From) }

// unit is the step of the file's indentation.
func (d *document) unit() int {
	for _, section := range d.root.Children {
		if section.Kind == splice.Map && !isFlow(section) && len(section.Children) > 0 && section.Children[0].File == d.File {
			return max(column(section.Children[0])-column(section), 2)
		}
	}
	return 2
}

// inOwnStyle writes text as own is written, in its quotes or as a block with its margin, or returns false.
func (d *document) inOwnStyle(own, wanted *splice.Node) (string, bool) {
	style, y := syntaxOf(own).Style, syntaxOf(wanted)
	if own.Kind != splice.Leaf || style&yaml.TaggedStyle != 0 || y.Kind != yaml.ScalarNode || y.ShortTag() != "!!str" {
		return "", false
	}
	switch isOneLine := !strings.Contains(y.Value, "\n"); {
	case style&yaml.DoubleQuotedStyle != 0:
		return quoted(y.Value), true
	case style&yaml.SingleQuotedStyle != 0 && isOneLine && !strings.Contains(strings.NewReplacer(`\\`, "", `\"`, "").Replace(quoted(y.Value)), `\`):
		return "'" + strings.ReplaceAll(y.Value, "'", "''") + "'", true
	case style&yaml.LiteralStyle == 0 || d.NextLine(own.Start) > own.End:
		return "", false
	}
	margin, text := d.Indentation(d.skip(d.NextLine(own.Start), "")), d.RestOfLine(own.Start)
	for line := range strings.Lines(y.Value) {
		if text += d.LineEnd; line != "\n" {
			text += margin + strings.TrimSuffix(line, "\n")
		}
	}
	back, err := yamlnode.Parse([]byte("k: " + text + "\n"))
	return text, err == nil && len(back.Content) == 2 && back.Content[1].Value == y.Value
}
