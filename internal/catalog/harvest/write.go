package harvest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// setting is what a probe gives a field.
type setting struct {
	// text is the value of each item.
	text string
	// zeros are appended to the text.
	zeros int
	// extra is the number of items beyond one, so -1 for an empty collection.
	extra int
}

// Nonsense carries its field's id, so that an error which quotes it gives the field away.
const (
	nonsenseText   = "zq%dx"
	nonsenseNumber = 1_900_000_000
)

func nonsense(f *field) setting {
	switch f.kind {
	case textKind:
		return setting{text: fmt.Sprintf(nonsenseText, f.id)}
	case numberKind:
		return setting{text: strconv.Itoa(-nonsenseNumber - f.id)}
	}
	return setting{}
}

func nonsenseOfLength(f *field, length int) setting {
	text := nonsense(f).text
	text = text[:min(length, len(text))]
	return setting{text: text, zeros: length - len(text)}
}

func (v setting) String() string { return v.text + strings.Repeat("0", v.zeros) }

type writer struct {
	*probe
	strings.Builder
}

// write returns the probe's file, and notes which field each line starts.
func (p *probe) write(label, provider string) []byte {
	w := &writer{probe: p}
	p.lines = nil
	w.line(nil, fmt.Sprintf("%s %q %q {", p.mode, p.name, label))
	w.line(nil, "provider = "+provider)
	w.body(p.root, false)
	w.line(nil, "}")
	return []byte(w.String())
}

func (w *writer) line(f *field, text string) {
	w.lines = append(w.lines, f)
	w.WriteString(text + "\n")
}

// body writes an object's fields. A bare one has only those that are required.
func (w *writer) body(object *field, bare bool) {
	var written []string
	for _, f := range object.children {
		value := w.valueOf(f)
		if bare {
			value = f.filler
		}
		switch {
		case !w.present[f] || bare && !f.required:
			continue
		case f.block:
			w.blocks(f, max(f.minBlocks, 1+value.extra), bare)
		case f.kind == objectKind:
			opening, closing := brackets(f.within)
			w.line(f, f.name+" = "+opening+"{")
			w.body(f, bare)
			w.line(nil, "}"+closing)
		default:
			w.line(f, f.name+" = "+expression(f, value))
		}
		written = append(written, f.name)
	}
	for _, name := range object.members {
		if !slices.Contains(written, name) {
			w.line(nil, name+" = null")
		}
	}
}

func (w *writer) blocks(f *field, count int, bare bool) {
	for i := range count {
		label := ""
		if slices.Contains(f.within, mapOf) {
			label = fmt.Sprintf(` "key%d"`, i)
		}
		w.line(f, f.name+label+" {")
		w.body(f, bare || i > 0)
		w.line(nil, "}")
	}
}

func brackets(collections []collection) (opening, closing string) {
	for _, c := range collections {
		if c == mapOf {
			opening, closing = opening+"{key = ", "}"+closing
		} else {
			opening, closing = opening+"[", "]"+closing
		}
	}
	return opening, closing
}

// expression writes a value. Only lists and sets of text or numbers have other sizes than one.
func expression(f *field, value setting) string {
	opening, closing := brackets(f.within)
	items := make([]string, 1+value.extra)
	for i := range items {
		item := value
		if i > 0 { // a set would drop repeats
			item.text += strconv.Itoa(i)
		}
		items[i] = scalar(f.kind, item)
	}
	return opening + strings.Join(items, ", ") + closing
}

func scalar(of kind, value setting) string {
	switch {
	case of == flagKind:
		return "true"
	case of == otherKind:
		return "{}"
	case of == numberKind:
		return value.text
	case value.zeros > 0:
		return fmt.Sprintf(`format("%s%%0%dd", 0)`, value.text, value.zeros)
	}
	return string(hclwrite.TokensForValue(cty.StringVal(value.text)).Bytes())
}
