package hclsplice

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/splice"
)

// writer is HCL's splice.Syntax.
type writer struct{ splice.Merger }

func newWriter() *writer {
	w := &writer{}
	w.Syntax, w.Reshape = w, w.reshape
	return w
}

func (w *writer) Replace(own, wanted *splice.Node) bool {
	switch {
	case wanted.File == nil:
		return false
	case wanted.Meaning == "null" && isBody(own.Parent) && wanted.Parent != nil && !isBody(wanted.Parent):
		w.remove(written(own)) // an object has null for what a block leaves out
	case !isBlocks(own) && !isBlocks(wanted):
		w.Put(own.File, own.Start, own.End, valueFor(own, wanted))
	case !isBody(own.Parent) && (!isGroup(own.Parent) || !isBlocks(wanted)), !own.File.StartsLine(own.From):
		return false
	default:
		places := written(own)
		w.Put(own.File, places[0].From, places[0].End, entryText(wanted, layoutAt(own)))
		w.remove(places[1:])
	}
	return true
}

func valueFor(own, wanted *splice.Node) string {
	if isHeredoc(own) {
		if text, fits := editedHeredoc(own, wanted); fits {
			return text
		}
	}
	l := layoutAt(own)
	l.sharesLine = own.File.RestOfLine(own.End) != ""
	return l.write(wanted, wanted.Start)
}

func (w *writer) Rekey(own, wanted *splice.Node) bool {
	if isBody(own.Parent) || wanted.File == nil || isBlocks(wanted) {
		return false // another argument with the same value is not this one
	}
	w.Put(own.File, own.From, own.KeyEnd, wanted.File.Text[wanted.From:wanted.KeyEnd])
	return true
}

func (w *writer) Rearrange(own, wanted *splice.Node, slots []splice.Slot) bool {
	_, isCall := own.Syntax.(*hclsyntax.FunctionCallExpr)
	if isBody(own) {
		slots = splice.Gathered(slots, mayFollow)
	} else if own.Kind == splice.Map {
		slots = splice.Gathered(slots, splice.Anywhere)
	}
	for i, slot := range slots {
		if slot.IsNew && isGroup(own) && slot.Kind == splice.Map && !isBlocks(slot.Node) && slot.File != nil {
			slots[i].Node = asBlock(own.Key, slot.Node)
		}
	}
	switch {
	case isCall, isBlocks(wanted) && !isBlocks(own), slices.ContainsFunc(slots, func(s splice.Slot) bool { return s.IsNew && !fits(s.Node, own) }):
		return false
	case isBody(own) || isGroup(own):
		w.rearrangeBody(own, slots)
	case wanted.File != nil && (len(own.Children) == 0 && isEmpty(own) || len(wanted.Children) == 0):
		return false // generated code lays it out best
	case hasOwnLines(own):
		w.rearrangeLines(own, slots)
	case slices.ContainsFunc(own.Children, isHeredoc):
		return false
	default:
		w.rearrangeInline(own, slots)
	}
	return true
}

// mayFollow keeps the usual order of a block: meta-arguments such as count, then one-line arguments, then longer ones and
// blocks, and last depends_on and lifecycle.
func mayFollow(added, entry *splice.Node) bool {
	rank := func(n *splice.Node) int {
		switch {
		case slices.Contains([]string{"alias", "count", "for_each", "provider", "source"}, n.Key) && !isBlocks(n):
			return 0
		case n.Key == "depends_on":
			return 3
		case n.Key == "lifecycle":
			return 4
		case standsApart(n):
			return 2
		}
		return 1
	}
	return rank(entry) <= rank(added)
}

// asBlock rewrites an object as a block. It is for a list that Terraform takes in both forms, and that the person has written as blocks.
func asBlock(blockType string, object *splice.Node) *splice.Node {
	text := blockType + " {\n"
	for _, entry := range object.Children {
		if entry.Meaning != "null" {
			text += entryText(entry, layout{unit: generatedUnit, lineEnd: "\n"}) + "\n"
		}
	}
	f, err := parseGenerated("", string(hclwrite.Format([]byte(text+"}\n"))))
	if err != nil {
		return object
	}
	return f.root.Children[0]
}

func isEmpty(n *splice.Node) bool { return strings.TrimSpace(n.File.Text[n.Open:n.Close]) == "" }

func fits(entry, in *splice.Node) bool {
	if isBody(in) {
		return isBlocks(entry) || entry.File != nil && hclsyntax.ValidIdentifier(entry.File.Text[entry.From:entry.KeyEnd])
	}
	return entry.File != nil && isBlocks(entry) == isGroup(in)
}

// hasOwnLines reports whether no child shares a line with another, or with a bracket.
func hasOwnLines(n *splice.Node) bool {
	f := n.File
	return f.StartsLine(n.Close) && !slices.ContainsFunc(n.Children, func(child *splice.Node) bool {
		return !f.StartsLine(child.From) || isHeredoc(child) && n.Kind == splice.List
	})
}

func (w *writer) rearrangeInline(own *splice.Node, slots []splice.Slot) {
	l := layoutAt(own)
	l.sharesLine = true
	w.RearrangeInline(own, slots, func(n *splice.Node) string { return entryText(n, l) })
}

// inside returns the layout of a new child of a container.
func inside(container *splice.Node) layout {
	l := layoutAt(container)
	if len(container.Children) > 0 && container.Children[0].File == container.File && container.File.StartsLine(container.Children[0].From) {
		l.indentation = container.File.Indentation(container.Children[0].From)
	} else if container.Parent != nil {
		l.indentation += l.unit
	}
	return l
}

// rearrangeLines is for a tuple or an object with one child on each line.
func (w *writer) rearrangeLines(own *splice.Node, slots []splice.Slot) {
	f, l, at := own.File, inside(own), own.File.NextLine(own.Open)
	hasComma := func(n *splice.Node) bool { return strings.HasPrefix(strings.TrimSpace(f.RestOfLine(n.End)), ",") }
	l.sharesLine = own.Kind == splice.List || slices.ContainsFunc(own.Children, hasComma)
	endsBare := len(own.Children) > 0 && !hasComma(own.Children[len(own.Children)-1])
	var previous *splice.Node
	var gone []*splice.Node
	for i, slot := range slots {
		if !slot.IsNew {
			if previous, at = slot.Node, lineAfter(slot.Node); slot.IsGone {
				previous, gone = nil, append(gone, withRemarks(slot.Node))
			}
			continue
		}
		if previous != nil && l.sharesLine && !hasComma(previous) && !isHeredoc(previous) {
			w.Put(f, previous.End, previous.End, ",")
		}
		text := alignedWith(previous, slot.Node, l)
		if isLast := !slices.ContainsFunc(slots[i+1:], func(s splice.Slot) bool { return !s.IsGone }); l.sharesLine && (!isLast || !endsBare) {
			text += ","
		}
		if slot.Parent == own { // an item that moves takes its comment along
			text += strings.TrimPrefix(f.RestOfLine(slot.End), ",")
		}
		w.Put(f, at, at, remarksAbove(slot.Node, own)+l.indentation+text+l.lineEnd)
		previous = nil
	}
	w.RemoveLines(gone)
}

// rearrangeBody is also for a group of blocks. Entries are added where the body itself is written, never in an override.
func (w *writer) rearrangeBody(own *splice.Node, slots []splice.Slot) {
	f, l := own.File, inside(own)
	at, isOneLine := f.NextLine(own.Open), blockOf(own) != nil && f.LineStart(own.Close) <= own.Open
	if isGroup(own) {
		at = f.LineStart(withRemarks(own.Children[0]).From)
	} else if own.Parent == nil {
		at = 0
	}
	var previous *splice.Node
	var gone []*splice.Node
	var unfolded string
	for i, slot := range slots {
		switch {
		case slot.IsGone:
			gone = append(gone, written(slot.Node)...)
		case !slot.IsNew:
			for _, n := range written(slot.Node) {
				if n.File == f && own.From <= n.From && n.End <= own.End {
					previous, at = n, lineAfter(n)
				}
			}
		default:
			text := remarksAbove(slot.Node, own) + l.indentation + alignedWith(previous, slot.Node, l) + l.lineEnd
			if previous != nil && (standsApart(previous) || standsApart(slot.Node)) {
				text = l.lineEnd + text
			}
			if !isOneLine && needsGapAfter(slots[i:], f, at) && (at < f.LineStart(own.Close) || isGroup(own) && previous == nil) {
				text += l.lineEnd
			}
			if previous = slot.Node; isOneLine {
				unfolded += text
			} else {
				w.Put(f, at, at, text)
			}
		}
	}
	if unfolded != "" {
		gone = w.unfold(own, l, unfolded, gone)
	}
	w.remove(gone)
}

// needsGapAfter reports whether the first of the slots, which is new, would touch an entry that stays at an offset, and one of the two stands apart.
func needsGapAfter(slots []splice.Slot, f *splice.File, at int) bool {
	if len(slots) < 2 || slots[1].IsNew || slots[1].IsGone || slots[1].File != f || f.IsBlankLine(at) {
		return false
	}
	return standsApart(slots[0].Node) || standsApart(slots[1].Node)
}

// unfold gives a block of one line its new entries, and returns what is left to remove.
func (w *writer) unfold(own *splice.Node, l layout, entries string, gone []*splice.Node) []*splice.Node {
	f, end := own.File, l.lineEnd+entries+own.File.Indentation(own.From)
	isInside := func(n *splice.Node) bool { return n.File == f && own.Open <= n.From && n.End <= own.Close }
	if i := slices.IndexFunc(own.Children, isInside); i >= 0 && !slices.Contains(gone, own.Children[i]) {
		w.Put(f, own.Open, own.Children[i].From, l.lineEnd+l.indentation)
		w.Put(f, own.Children[i].End, own.Close, end)
	} else {
		w.Put(f, own.Open, own.Close, end)
	}
	return slices.DeleteFunc(gone, isInside)
}

// remove takes arguments and blocks out of their bodies.
func (w *writer) remove(entries []*splice.Node) {
	var lines []*splice.Node
	for _, entry := range entries {
		if holder := entry.Parent; blockOf(holder) != nil && entry.File.LineStart(entry.From) < holder.Open {
			w.Put(entry.File, holder.Open, holder.Close, "")
		} else {
			lines = append(lines, withRemarks(entry))
		}
	}
	w.RemoveLines(lines)
}

func standsApart(n *splice.Node) bool {
	return isBlocks(n) || strings.Contains(n.File.Text[n.From:n.End], "\n")
}

// entryText writes an argument, an item or blocks.
func entryText(n *splice.Node, l layout) string {
	if isGroup(n) {
		var blocks []string
		for _, block := range n.Children {
			blocks = append(blocks, entryText(block, l))
		}
		return strings.Join(blocks, l.lineEnd+l.lineEnd+l.indentation)
	}
	if isBlocks(n) || n.From == n.Start {
		return l.write(n, n.From)
	}
	return n.File.Text[n.From:n.KeyEnd] + " = " + l.write(n, n.Start)
}

// alignedWith is entryText with the equals sign under that of a neighbour, which may be nil, if that is padded or has room.
func alignedWith(neighbour, n *splice.Node, l layout) string {
	text := entryText(n, l)
	if neighbour == nil || neighbour.File.IsGenerated || standsApart(neighbour) || standsApart(n) || n.From == n.Start {
		return text
	}
	key := n.File.Text[n.From:n.KeyEnd]
	upToSign := strings.TrimRight(neighbour.File.Text[neighbour.From:neighbour.Start], "=: \t")
	column := utf8.RuneCountInString(upToSign) + strings.IndexAny(neighbour.File.Text[neighbour.KeyEnd:neighbour.Start], "=:")
	return key + strings.Repeat(" ", max(column-utf8.RuneCountInString(key)-1, 0)) + text[len(key):]
}
