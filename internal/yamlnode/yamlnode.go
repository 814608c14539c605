// Package yamlnode reads YAML into a tree that keeps positions and comments, and has no aliases left.
package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/textfile"
)

// MaxAliased is how many values aliases may add to a file.
const MaxAliased = model.MaxValues

// Parse returns the one document in text. Its errors are *model.SyntaxError.
func Parse(text []byte) (*yaml.Node, error) {
	root, err := ParseAsWritten(text)
	if err != nil {
		return nil, err
	}
	return (&expander{ownsTree: true}).expand(root, 0, false)
}

// Expand returns a copy of a tree with its aliases and merge keys replaced.
func Expand(node *yaml.Node) (*yaml.Node, error) { return (&expander{}).expand(node, 0, false) }

// ParseAsWritten is Parse with the aliases left in.
func ParseAsWritten(text []byte) (*yaml.Node, error) {
	if count, offset := model.Pieces(text, model.MaxPieces); count > model.MaxPieces {
		return nil, textfile.ErrorAt(text, offset, model.TooManyPieces)
	}
	// YAML reads both line ends alike, but the library attaches comments differently after a CR.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, &model.SyntaxError{Position: model.Position{Line: 1, Column: 1}, Message: "The file is empty."}
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(text, err)
		case IsNull(document.Content[0]):
		case root != nil:
			return nil, Errorf(document.Content[0], "A second YAML document starts here. Keep one document in a file.")
		default:
			root = document.Content[0]
		}
	}
}

var libraryError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

func syntaxError(text []byte, err error) error {
	line, cause := 1, err.Error()
	if match := libraryError.FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1])
		cause = match[2]
	}
	message := "This is not valid YAML: " + cause + "."
	if lines := strings.Split(string(text), "\n"); line <= len(lines) {
		// The library often blames the line after the one at fault.
		message += unseenCause(lines[max(line-2, 0):max(line, 1)])
	}
	return &model.SyntaxError{Position: model.Position{Line: max(line, 1), Column: 1}, Message: message}
}

// unseenCause names what copying from a page or an editor leaves behind, which the library's words do not.
func unseenCause(lines []string) string {
	for _, line := range lines {
		switch {
		case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			return " Indent with spaces, not tabs."
		case strings.HasPrefix(strings.TrimSpace(line), "```"):
			return " Remove the ``` lines around the code."
		case strings.ContainsRune(line, '\u00A0'):
			return " There is a no-break space here; replace it with a plain one."
		}
	}
	return ""
}

// Errorf returns a syntax error at node.
func Errorf(node *yaml.Node, format string, args ...any) error {
	return &model.SyntaxError{Position: Position(node), Message: fmt.Sprintf(format, args...)}
}

// Position returns where node starts.
func Position(node *yaml.Node) model.Position {
	return model.Position{Line: node.Line, Column: node.Column}
}

// IsNull reports whether node is null, or has nothing written.
func IsNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// Pairs yields the keys and values of a mapping, and nothing for any other node.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Field returns the value under key in a mapping, or nil.
func Field(node *yaml.Node, name string) *yaml.Node {
	for key, value := range Pairs(node) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// Literal returns node as a value in which all text is literal.
func Literal(node *yaml.Node) *model.Value {
	switch node.Kind {
	case yaml.MappingNode:
		result := model.NewMap()
		for key, value := range Pairs(node) {
			result.Entries = append(result.Entries, model.Entry{Key: key.Value, Value: Literal(value)})
		}
		return result
	case yaml.SequenceNode:
		result := model.NewList()
		for _, item := range node.Content {
			result.Items = append(result.Items, Literal(item))
		}
		return result
	}
	return scalar(node)
}

func scalar(node *yaml.Node) *model.Value {
	switch node.ShortTag() {
	case "!!null":
		return model.NewNull()
	case "!!bool", "!!int", "!!float":
		if _, err := model.ParseNumber(node.Value); !errors.Is(err, model.ErrNotANumber) {
			return model.NewNumber(node.Value)
		}
		// Spellings that JSON lacks, such as 0x1F, 1_000 and .5.
		var decoded any
		if node.Decode(&decoded) != nil {
			return model.NewString(node.Value)
		}
		if truth, ok := decoded.(bool); ok {
			return model.NewBool(truth)
		}
		if double, ok := decoded.(float64); ok && math.Abs(double) < 1e21 {
			return model.NewNumber(strconv.FormatFloat(double, 'f', -1, 64))
		}
		return model.NewNumber(fmt.Sprint(decoded))
	}
	return model.NewString(node.Value)
}
