package yamlsplice

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/splice"
	"formwork/internal/yamlnode"
)

// writer is YAML's splice.Syntax.
type writer struct {
	splice.Merger
	*document
}

func newWriter(d *document) *writer {
	w := &writer{document: d}
	w.Syntax = w
	return w
}

const mergeKey = "<<"

// inherit gives each map the entries that its `<<` key brings, as leaves that are written nowhere.
func inherit(n *splice.Node) {
	if n.Kind != splice.Map || n.Child(mergeKey) == nil {
		return
	}
	all, _ := yamlnode.Expand(syntaxOf(n)) // the program has been read
	for key, value := range yamlnode.Pairs(all) {
		if n.Child(key.Value) == nil {
			n.Add(&splice.Node{Key: key.Value, Meaning: mergeKey, Syntax: value})
		}
	}
}

func isInherited(n *splice.Node) bool { return n.File == nil && n.Meaning == mergeKey }

func (w *writer) Replace(own, wanted *splice.Node) bool {
	holder := own.Parent
	switch {
	case holder == nil:
		return false
	case isInherited(own):
		w.addAfter(holder.Child(mergeKey), wanted)
		return true
	}
	if text, fits := w.inOwnStyle(own, wanted); fits {
		w.Put(w.File, own.Start, own.End, text)
		return true
	}
	if isFlow(holder) || isFlow(own) && len(own.Children) > 0 {
		lead := ""
		if own.Start == own.KeyEnd && holder.Kind == splice.Map {
			lead = ": " // a key may stand alone
		} else if own.Start == own.End {
			lead = " "
		}
		w.Put(w.File, own.Start, own.End, lead+w.inFlow(syntaxOf(wanted)))
		return true
	}
	start := own.From + len("-")
	if holder.Kind == splice.Map {
		start = w.afterColon(own.KeyEnd)
	}
	text, end := w.inBlock(wanted, holder.Kind == splice.List, column(own)), own.End
	if first, rest, isLong := strings.Cut(text, w.LineEnd); isLong {
		// A comment would become part of a block of text, so it stays on the first line, or else the text is quoted.
		comment := w.RestOfLine(end)
		if text, end = first+comment+w.LineEnd+rest, end+len(comment); w.hasDeeperComment(own) && wanted.Kind == splice.Leaf {
			text = " " + w.inFlow(syntaxOf(wanted)) + comment
		}
	} else if own.End > own.Start && w.LineStart(own.Start) < start && syntaxOf(own).Style&yaml.TaggedStyle == 0 {
		start, text = own.Start, strings.TrimPrefix(text, " ")
	}
	w.Put(w.File, start, end, text)
	return true
}

func (w *writer) Rekey(own, wanted *splice.Node) bool {
	if own.File == nil || own.Parent.Child(mergeKey) != nil {
		return false
	}
	w.Put(w.File, own.From, own.KeyEnd, w.keyText(wanted.Key))
	return true
}

func (w *writer) Rearrange(own, wanted *splice.Node, slots []splice.Slot) bool {
	if own.Child(mergeKey) != nil {
		slots = withoutInherited(own, wanted, slots)
	}
	// A program's sections and a resource's have a usual order, which generated code has.
	if isInner := own.Parent != nil && own.Parent.Parent != nil && own.Parent.Parent.Parent != nil; own.Kind == splice.Map && (isInner || isFlow(own)) {
		slots = splice.Gathered(slots, splice.Anywhere)
	}
	stays := func(s splice.Slot) bool { return !s.IsGone && !s.IsNew }
	switch {
	case own.IsShared:
		w.rearrangeSections(own, slots)
	case isFlow(own) && own.Parent != nil && (len(own.Children) == 0 || own.Open == own.Start):
		return false // generated code lays it out best
	case isFlow(own) && !w.hasOwnLines(own):
		inline := *own
		inline.Children = slices.DeleteFunc(slices.Clone(own.Children), isInherited)
		w.RearrangeInline(&inline, slots, func(n *splice.Node) string { return w.flowEntry(own, n) })
	case !slices.ContainsFunc(slots, stays) && own.Parent != nil:
		return false
	case isFlow(own):
		w.rearrangeFlowLines(own, slots)
	default:
		return w.rearrangeBlock(own, slots)
	}
	return true
}

// withoutInherited leaves out the entries that `<<` brings. If one of those is to go, that key goes, and the others are written out.
func withoutInherited(own, wanted *splice.Node, slots []splice.Slot) (written []splice.Slot) {
	inherited, _ := yamlnode.Expand(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Tag: "!!merge", Value: mergeKey}, syntaxOf(own.Child(mergeKey))}})
	isEnded := slices.ContainsFunc(slots, func(s splice.Slot) bool { return s.IsGone && yamlnode.Field(inherited, s.Key) != nil })
	for _, slot := range slots {
		switch {
		case slot.Key == mergeKey:
			written = append(written, splice.Slot{Node: slot.Node, IsGone: isEnded})
		case !isInherited(slot.Node):
			written = append(written, slot)
		case isEnded && !slot.IsGone && wanted.Child(slot.Key) != nil && splice.Same(wanted.Child(slot.Key), bare(syntaxOf(slot.Node), true)):
			written = append(written, splice.Slot{Node: wanted.Child(slot.Key), IsNew: true})
		}
	}
	return written
}

func (w *writer) hasOwnLines(n *splice.Node) bool {
	return len(n.Children) > 0 && w.StartsLine(n.Close) && !slices.ContainsFunc(n.Children, func(child *splice.Node) bool { return child.File != nil && !w.StartsLine(child.From) })
}

func (w *writer) flowEntry(holder, n *splice.Node) string {
	if holder.Kind == splice.Map {
		return w.keyText(n.Key) + ": " + w.inFlow(syntaxOf(n))
	}
	return w.inFlow(syntaxOf(n))
}

// rearrangeFlowLines keeps to JSON, which has no comma after the last entry.
func (w *writer) rearrangeFlowLines(own *splice.Node, slots []splice.Slot) {
	at, margin := w.NextLine(own.Open), w.Indentation(own.Children[0].From)
	var gone []*splice.Node
	for i, slot := range slots {
		comma := ""
		if slices.ContainsFunc(slots[i+1:], func(s splice.Slot) bool { return !s.IsGone }) {
			comma = ","
		}
		switch {
		case slot.IsNew:
			w.Put(w.File, at, at, margin+w.flowEntry(own, slot.Node)+comma+w.LineEnd)
			continue
		case slot.IsGone:
			gone = append(gone, slot.Node)
		case strings.HasPrefix(w.Text[slot.End:], ",") != (comma != ""):
			w.Put(w.File, slot.End, slot.End+1-len(comma), comma)
		}
		at = w.NextLine(slot.End)
	}
	w.RemoveLines(gone)
}

func (w *writer) rearrangeBlock(own *splice.Node, slots []splice.Slot) bool {
	first := own.Children[0]
	var previous *splice.Node
	var gone, leading []*splice.Node
	for _, slot := range slots {
		switch {
		case slot.IsNew && previous == nil:
			leading = append(leading, slot.Node)
		case slot.IsNew:
			w.addAfter(previous, slot.Node)
		case slot.IsGone:
			gone = append(gone, w.withComments(slot.Node))
		default:
			// After a dash the first entry that stays moves up.
			if previous == nil && slot.Node != first && !w.StartsLine(first.From) {
				w.Put(w.File, first.From, slot.From, "")
				gone = nil
			}
			previous = slot.Node
		}
	}
	for _, n := range leading {
		if at := w.LineStart(commentStart(first)); w.StartsLine(first.From) {
			w.Put(w.File, at, at, w.blockEntry(first, n))
		} else {
			return false
		}
	}
	w.RemoveLines(gone)
	return true
}

// blockEntry writes the lines of a new entry, as its neighbour is written.
func (w *writer) blockEntry(neighbour, n *splice.Node) string {
	margin, isItem := strings.Repeat(" ", column(neighbour)), neighbour.Parent.Kind == splice.List
	if n.File == w.File && isItem && n.Parent == neighbour.Parent {
		return margin + w.Text[n.From:n.End] + w.RestOfLine(n.End) + w.LineEnd
	}
	lead := "-"
	if !isItem {
		lead = w.keyText(n.Key) + ":"
	}
	return w.commentAbove(n, margin) + margin + lead + w.inBlock(n, isItem, len(margin)) + w.LineEnd
}

func (w *writer) addAfter(neighbour, n *splice.Node) {
	if isFlow(neighbour.Parent) {
		w.Put(w.File, neighbour.End, neighbour.End, ", "+w.flowEntry(neighbour.Parent, n))
		return
	}
	text, siblings := w.blockEntry(neighbour, n), neighbour.Parent.Children
	if last := siblings[len(siblings)-1]; len(siblings) > 1 && last.File != nil && !w.KeepsLines(neighbour.End) && w.IsBlankLine(w.LineStart(w.withComments(last).From)-1) {
		text = w.LineEnd + text
	}
	at := w.afterDeeperComments(neighbour)
	w.Put(w.File, at, at, text)
}

// afterDeeperComments returns where the line starts that follows an entry and the comments which are indented below it.
func (w *writer) afterDeeperComments(n *splice.Node) int {
	end := w.NextLine(n.End)
	for at := end; at < len(w.Text); at = w.NextLine(at) {
		if margin := len(w.Indentation(at)); margin > column(n) && w.Text[at+margin] == '#' {
			end = w.NextLine(at)
		} else if !w.IsBlankLine(at) {
			break
		}
	}
	return end
}

func (w *writer) hasDeeperComment(n *splice.Node) bool {
	return w.afterDeeperComments(n) > w.NextLine(n.End)
}

// commentStart returns where the comments directly above an item of a section start, or else where that does.
func commentStart(n *splice.Node) int {
	f, start := n.File, n.From
	for n.Parent.Parent != nil && n.Parent.Parent.Parent == nil && f.LineStart(start) > 0 {
		above := f.LineStart(f.LineStart(start) - 1)
		if above+column(n) >= start || len(f.Indentation(above)) != column(n) || f.Text[above+column(n)] != '#' {
			break
		}
		start = above + column(n)
	}
	return start
}

func (w *writer) withComments(n *splice.Node) *splice.Node {
	wider := *n
	wider.From = commentStart(n)
	return &wider
}

// commentAbove returns the lines of a generated item's comment, for a margin.
func (w *writer) commentAbove(n *splice.Node, margin string) (text string) {
	if n.File == nil || !n.File.IsGenerated {
		return ""
	}
	for line := range strings.Lines(strings.TrimSpace(n.File.Text[commentStart(n):n.From])) {
		text += margin + strings.TrimSpace(line) + w.LineEnd
	}
	return text
}

// finish returns the text with its splices made. Each alias of a value that has changed is given what that was.
func (w *writer) finish() string {
	changes := slices.Clone(w.Splices)
	for _, alias := range w.aliases {
		anchor := w.anchors[syntaxOf(alias).Alias]
		if anchor == nil || slices.ContainsFunc(changes, func(s splice.Splice) bool { return s.Start <= alias.Start && alias.End <= s.End }) {
			continue
		}
		if slices.ContainsFunc(changes, func(s splice.Splice) bool { return w.reaches(s, anchor) }) {
			w.Put(w.File, alias.Start, alias.End, w.inFlow(syntaxOf(alias)))
		}
	}
	if len(changes) == 0 || strings.HasSuffix(w.Stored(w.Text), "\n") {
		return w.Stored(splice.Apply(w.Text, 0, len(w.Text), splice.Sorted(w.Splices, w.File)))
	}
	return w.withNoLastLineEnd()
}

// withNoLastLineEnd finishes a file that has no final line end. A block of text at its end lacks that line end too,
// so moving such a block to or from the end would change its value.
func (w *writer) withNoLastLineEnd() string {
	start, end := w.lastBlock[0], w.lastBlock[1]
	isFollowed := slices.ContainsFunc(w.Splices, func(s splice.Splice) bool { return s.Start == len(w.Text) })
	isChanged := slices.ContainsFunc(w.Splices, func(s splice.Splice) bool { return s.Start <= start && start < s.End })
	if end > 0 && isFollowed && !isChanged {
		w.Put(w.File, start, end, strings.Replace(w.Text[start:end], "+", "", 1)+"-")
	}
	text := splice.Apply(w.Text, 0, len(w.Text), splice.Sorted(w.Splices, w.File))
	if d, err := parse("", text); err == nil && d.lastBlock[1] > 0 && (end == 0 || isFollowed || isChanged) {
		return w.Stored("") + text
	}
	return w.Stored(text)
}

// reaches reports whether a splice changes a value, or removes its anchor.
func (w *writer) reaches(s splice.Splice, n *splice.Node) bool {
	if s.Start < n.End && n.Start < s.End || n.Start <= s.Start && s.Start <= n.End {
		return true
	}
	// A line that is added after it belongs to it, if that is indented as far as its entries.
	added := strings.TrimLeft(s.Text, "\r\n")
	return len(n.Children) > 0 && !isFlow(n) && s.Start == w.NextLine(n.End) && len(added)-len(strings.TrimLeft(added, " ")) >= n.Start-w.LineStart(n.Start) ||
		s.Start == w.LineStart(n.Start) && n.Kind == splice.List
}
