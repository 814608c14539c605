package hclsplice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/hclfile"
	"formwork/internal/splice"
)

const generatedUnit = "  "

// layout is how a place in a person's file is written.
type layout struct {
	indentation, unit, lineEnd string
	// sharesLine is true where something follows on the same line, which a heredoc does not allow.
	sharesLine bool
}

// layoutAt returns that of the line of an entry.
func layoutAt(n *splice.Node) layout {
	return layout{indentation: n.File.Indentation(n.From), unit: unitAround(n), lineEnd: n.File.LineEnd}
}

// unitAround returns the step of indentation that is nearest to n.
func unitAround(n *splice.Node) string {
	for holder := n; holder != nil; holder = holder.Parent {
		if unit := unitIn(holder); unit != "" {
			return unit
		}
		for i := 0; holder.Parent == nil && i < len(holder.Children); i++ {
			if unit := unitIn(holder.Children[i]); unit != "" {
				return unit
			}
		}
	}
	return generatedUnit
}

func unitIn(n *splice.Node) string {
	if len(n.Children) == 0 || n.Children[0].File != n.File {
		return ""
	}
	return strings.TrimPrefix(n.File.Indentation(n.Children[0].From), n.File.Indentation(n.From))
}

// write returns n's text from an offset on, for a place whose first line is begun already.
func (l layout) write(n *splice.Node, from int) string {
	text := n.File.Text[from:n.End]
	if !strings.Contains(text, "\n") {
		return text
	}
	// A heredoc's line ends are part of its value, and Git may change those of a file with CRLF.
	if n.File.IsGenerated && (l.sharesLine || l.lineEnd != "\n") {
		text = splice.Apply(n.File.Text, from, n.End, quotedHeredocs(n))
	}
	var result strings.Builder
	heredocs, offset := heredocBodies(text), 0
	for line := range strings.Lines(text) {
		start := offset
		if offset += len(line); slices.ContainsFunc(heredocs, func(body [2]int) bool { return body[0] <= start && start < body[1] }) {
			result.WriteString(line)
			continue
		}
		line, isEnded := strings.CutSuffix(line, "\n")
		if line = strings.TrimSuffix(line, "\r"); start > 0 && line != "" {
			line = l.indented(strings.TrimPrefix(line, n.File.Indentation(n.From)), n.File.IsGenerated)
		}
		if result.WriteString(line); isEnded {
			result.WriteString(l.lineEnd)
		}
	}
	return result.String()
}

func (l layout) indented(line string, isGenerated bool) string {
	if !isGenerated {
		return l.indentation + line
	}
	words := strings.TrimLeft(line, " ")
	return l.indentation + strings.Repeat(l.unit, (len(line)-len(words))/len(generatedUnit)) + words
}

// heredocBodies returns the start and the end of the text of each heredoc.
func heredocBodies(text string) (bodies [][2]int) {
	if !strings.Contains(text, "<<") {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text+"\n"), "", hcl.InitialPos) // it has been parsed
	var starts []int
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenOHeredoc {
			starts = append(starts, token.Range.End.Byte)
		} else if token.Type == hclsyntax.TokenCHeredoc && len(starts) > 0 {
			bodies, starts = append(bodies, [2]int{starts[len(starts)-1], token.Range.Start.Byte}), starts[:len(starts)-1]
		}
	}
	return bodies
}

func isHeredoc(n *splice.Node) bool {
	return n.Kind == splice.Leaf && strings.HasPrefix(n.Meaning, "<<")
}

func quotedHeredocs(root *splice.Node) (splices []splice.Splice) {
	root.Walk(func(n *splice.Node) {
		if !isHeredoc(n) {
			return
		}
		if text, isPlain := templateText(n.Meaning, hclfile.Escape); isPlain {
			splices = append(splices, splice.Splice{Start: n.Start, End: n.End, Text: `"` + text + `"`})
		}
	})
	return splices
}

// templateText returns the content of quoted text or a heredoc, with its literal parts escaped by escape. isPlain is false
// for any other code, and for a template with %{…}.
func templateText(code string, escape func(string) string) (text string, isPlain bool) {
	parsed, err := hclfile.ExpressionIn(code)
	if lone, isLone := parsed.(*hclsyntax.TemplateWrapExpr); isLone && err == nil {
		return "${" + string(lone.Wrapped.Range().SliceBytes([]byte(code))) + "}", true
	}
	template, isTemplate := parsed.(*hclsyntax.TemplateExpr)
	if err != nil || !isTemplate || strings.Contains(strings.ReplaceAll(code, "%%{", ""), "%{") {
		return "", false
	}
	literal := ""
	for _, part := range template.Parts {
		if value, isLiteral := part.(*hclsyntax.LiteralValueExpr); isLiteral && value.Val.Type() == cty.String {
			literal += value.Val.AsString()
		} else {
			text, literal = text+escape(literal)+"${"+string(part.Range().SliceBytes([]byte(code)))+"}", ""
		}
	}
	return text + escape(literal), true
}

// editedHeredoc returns own's heredoc with wanted's text, changing only the lines that differ.
// It reports false if a heredoc cannot hold that text.
func editedHeredoc(own, wanted *splice.Node) (string, bool) {
	oldText, isPlain := templateText(own.Meaning, hclfile.EscapeInHeredoc)
	newText, isText := templateText(wanted.Meaning, hclfile.EscapeInHeredoc)
	lines, oldLines, newLines := slices.Collect(strings.Lines(own.Meaning)), slices.Collect(strings.Lines(oldText)), slices.Collect(strings.Lines(newText))
	if !isPlain || !isText || len(lines) != len(oldLines)+2 {
		return "", false
	}
	margin, spellings := "", map[string]string{}
	for i, line := range oldLines {
		if before, found := strings.CutSuffix(lines[i+1], line); found && strings.TrimSpace(line) != "" {
			margin = before
		}
		spellings[line] = lines[i+1]
	}
	edited := lines[0]
	for _, line := range newLines {
		if spellings[line] == "" && strings.TrimSpace(line) != "" {
			spellings[line] = margin + line
		}
		edited += cmp.Or(spellings[line], line)
	}
	edited += lines[len(lines)-1]
	said, isPlain := templateText(edited, hclfile.EscapeInHeredoc)
	return edited, isPlain && said == newText
}

// applied returns a file with its splices made. Each block that was as `terraform fmt` writes it stays so.
func (f *file) applied(all []splice.Splice) string {
	splices, units := splice.Sorted(all, f.File), f.root.Children
	if len(units) > 0 && blockOf(units[0]) == nil {
		units = []*splice.Node{f.root} // the arguments of a variables file align with each other
	}
	for _, unit := range units {
		first := slices.IndexFunc(splices, func(s splice.Splice) bool { return s.Start >= unit.From })
		end := first
		for end >= 0 && end < len(splices) && splices[end].End <= unit.End {
			end++
		}
		if end > first && unitAround(unit) == generatedUnit && isFormatted(f.Text[unit.From:unit.End]) {
			text := string(hclwrite.Format([]byte(splice.Apply(f.Text, unit.From, unit.End, splices[first:end]))))
			splices = slices.Replace(splices, first, end, splice.Splice{Start: unit.From, End: unit.End, Text: text})
		}
	}
	text := splice.Apply(f.Text, 0, len(f.Text), splices)
	// A heredoc's last word needs its line end.
	if bodies := heredocBodies(text); len(bodies) > 0 && strings.Count(text[bodies[len(bodies)-1][1]:], "\n") == 1 {
		return f.Stored("") + text
	}
	return f.Stored(text)
}

func isFormatted(text string) bool { return string(hclwrite.Format([]byte(text))) == text }
