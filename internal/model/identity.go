package model

import (
	"math"
	"strings"
	"sync/atomic"
)

// ItemID identifies an item, whatever it is called. IDs exist only in memory: package link assigns them when a file is read.
// A reference with the zero ID is not tied to an item yet, and means whichever item has that name.
type ItemID uint32

// Deleted is the ID in a reference whose item was removed. A new item with the same name does not take such a reference over.
const Deleted ItemID = math.MaxUint32

var lastItemID atomic.Uint64

// NewItemID returns an ID that no open project has, so the items of two projects can be merged as they are.
func NewItemID() ItemID { return ItemID(lastItemID.Add(1)%uint64(Deleted-1) + 1) }

// Referable lists the sections whose items can be referred to.
var Referable = []string{VariablesKey, LocalsKey, ResourcesKey}

// Mention is a reference inside source text.
type Mention struct {
	// Start and End are the bytes that spell the item: an address in HCL, and a name in YAML.
	Start, End int
	Item       ItemID
	// Handle is written to project files when the text alone would lead to the wrong item, or to none.
	Handle string
}

// Spelling returns the part of the source text that a mention covers.
func (v *Value) Spelling(m Mention) string { return v.Text[m.Start:m.End] }

// Respelled returns the source text with each mention replaced by what change returns for it. It returns v itself when nothing changes.
func (v *Value) Respelled(change func(m Mention, spelling string) (Mention, string)) *Value {
	var text strings.Builder
	mentions, copied, same := make([]Mention, len(v.Mentions)), 0, true
	for i, old := range v.Mentions {
		m, spelling := change(old, v.Spelling(old))
		same = same && m == old && spelling == v.Spelling(old)
		text.WriteString(v.Text[copied:old.Start])
		m.Start, m.End, copied = text.Len(), text.Len()+len(spelling), old.End
		text.WriteString(spelling)
		mentions[i] = m
	}
	if same {
		return v
	}
	return &Value{Kind: Source, Language: v.Language, Text: text.String() + v.Text[copied:], Mentions: mentions}
}
