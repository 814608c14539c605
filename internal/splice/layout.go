package splice

import (
	"cmp"
	"slices"
	"strings"
)

// Gathered moves each new slot to just after the last child that it may follow.
func Gathered(slots []Slot, mayFollow func(added, child *Node) bool) []Slot {
	result := slices.DeleteFunc(slices.Clone(slots), func(s Slot) bool { return s.IsNew })
	for _, slot := range slots {
		at := len(result)
		for slot.IsNew && at > 0 && !mayFollow(slot.Node, result[at-1].Node) {
			at--
		}
		if slot.IsNew {
			result = slices.Insert(result, at, slot)
		}
	}
	return result
}

// Anywhere is a mayFollow for Gathered that puts new entries last.
func Anywhere(_, _ *Node) bool { return true }

// RemoveLines takes out entries that have lines of their own, and one of the blank lines around each run of them.
func (m *Merger) RemoveLines(entries []*Node) {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b *Node) int { return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), a.From-b.From) })
	for i := 0; i < len(entries); i++ {
		f, first := entries[i].File, entries[i]
		start, end := f.LineStart(first.From), f.NextLine(first.End)
		for i+1 < len(entries) && entries[i+1].File == f && strings.TrimSpace(f.Text[min(end, entries[i+1].From):entries[i+1].From]) == "" {
			i++
			end = f.NextLine(entries[i].End)
		}
		opens := start == 0 || strings.ContainsAny(lastCharacter(f.Text[:start]), "{[:") && !f.IsBlankLine(start-1)
		closes := end == len(f.Text) || strings.IndexAny(strings.TrimSpace(f.RestOfLine(end)), "}]") == 0
		for f.KeepsLines(start-1) && f.IsBlankLine(end) {
			end = f.NextLine(end)
		}
		if f.IsBlankLine(end) && (opens || f.IsBlankLine(start-1)) {
			end = f.NextLine(end)
		} else if closes && f.IsBlankLine(start-1) {
			start = f.LineStart(start - 1)
		}
		m.Put(f, start, end, "")
	}
}

func lastCharacter(text string) string {
	text = strings.TrimSpace(text)
	return text[max(len(text)-1, 0):]
}

// RearrangeInline is Rearrange for children that have commas between them, and may share lines.
// It rewrites only the gaps in which something comes or goes.
func (m *Merger) RearrangeInline(own *Node, slots []Slot, write func(*Node) string) {
	f, first, last := own.File, own.Close, own.Open
	if len(own.Children) > 0 {
		first, last = own.Children[0].From, own.Children[len(own.Children)-1].End
	}
	start, words, isChanged, hasKept := first, []string{}, false, false
	for _, slot := range slots {
		switch {
		case slot.IsNew:
			words, isChanged = append(words, write(slot.Node)), true
		case slot.IsGone:
			// The end of a line that stays may have a comment.
			if !isChanged && len(words) == 1 && f.LineStart(slot.From) > start && strings.HasPrefix(strings.TrimSpace(f.Text[start:slot.From]), ",") {
				start, words = slot.From, nil
			}
			isChanged, hasKept = true, hasKept || start > first
		default:
			if isChanged {
				m.Put(f, start, slot.From, strings.Join(append(words, ""), ", "))
			}
			// The empty word stands for the child that stays.
			start, words, isChanged = slot.End, []string{""}, false
		}
	}
	if isChanged && len(words) == 0 && !hasKept {
		m.Put(f, own.Open, own.Close, "")
	} else if isChanged {
		m.Put(f, start, max(start, last), strings.Join(words, ", "))
	}
}

// FileLine is a line of a person's file.
type FileLine struct {
	File string
	Line int
}

// Places maps each line of generated code to lines of a person's files:
// Starts for the entry that starts on it, and Ends for the one that ends on it.
type Places struct{ Starts, Ends map[int]FileLine }

// NewPlaces returns empty Places.
func NewPlaces() Places { return Places{map[int]FileLine{}, map[int]FileLine{}} }

// Add records an entry and all inside it. The outermost on a line counts.
func (p Places) Add(own, generated *Node) {
	if own.File != nil && generated.File != nil {
		if line := generated.File.Line(generated.From); p.Starts[line].Line == 0 {
			p.Starts[line] = FileLine{own.File.Name, own.File.Line(own.From)}
		}
		if line := generated.File.Line(generated.End); p.Ends[line].Line == 0 {
			p.Ends[line] = FileLine{own.File.Name, own.File.Line(own.End)}
		}
	}
	switch {
	case own.Kind != generated.Kind:
	case own.Kind == List:
		for i := range min(len(own.Children), len(generated.Children)) {
			p.Add(own.Children[i], generated.Children[i])
		}
	case own.Kind == Map:
		inOwn, inGenerated := indexOf(own), indexOf(generated)
		for _, child := range generated.Children {
			if mine := inOwn.match(inGenerated, child.Key); mine != nil {
				p.Add(mine, child)
			}
		}
	}
}
