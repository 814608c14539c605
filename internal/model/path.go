package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Step is one move into a value: by key or by position.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
	// Item and IsAddress are used only in the first step of a reference. Item identifies what is referred to, and Key is
	// how that is spelled: as a name or, with IsAddress, as an address such as `aws_vpc.main`.
	IsAddress bool
	Item      ItemID
}

// EveryIndex is the position that `[*]` stands for in a rule's path.
const EveryIndex = -1

// Path names a place: a form control, a diagnostic, a span of code or the target of a reference.
//
// Within a project, an object's fields go by key, while list items and map entries go by position.
// A map entry so keeps its path while its key is being typed, or equals another key.
type Path []Step

// Key returns a copy of p that goes on to a named field.
func (p Path) Key(key string) Path { return p.then(Step{Key: key}) }

// Index returns a copy of p that goes on to a position.
func (p Path) Index(i int) Path { return p.then(Step{Index: i, IsIndex: true}) }

// then allocates exactly the room that it needs, unlike append. Paths are most of what checking and generating allocate.
func (p Path) then(step Step) Path {
	longer := make(Path, len(p)+1)
	longer[copy(longer, p)] = step
	return longer
}

// Join returns a copy of p followed by rest.
func (p Path) Join(rest Path) Path { return slices.Concat(p, rest) }

// Parent returns p without its last step.
func (p Path) Parent() Path { return p[:max(len(p)-1, 0)] }

// Last returns the last step, or the zero step of an empty path.
func (p Path) Last() Step {
	if len(p) == 0 {
		return Step{}
	}
	return p[len(p)-1]
}

// HasPrefix reports whether p is prefix or lies inside it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

var keyEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// String spells the path as in `ports[0].name` or `tags["cost centre"]`.
func (p Path) String() string {
	var text strings.Builder
	text.Grow(typicalStep * len(p))
	for i, step := range p {
		switch {
		case step.IsIndex && step.Index == EveryIndex:
			text.WriteString("[*]")
		case step.IsIndex:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case !step.IsAddress && !isBareKey(step.Key):
			text.WriteString(`["` + keyEscaper.Replace(step.Key) + `"]`)
		case i > 0:
			text.WriteByte('.')
			text.WriteString(step.Key)
		default:
			text.WriteString(step.Key)
		}
	}
	return text.String()
}

// typicalStep is how many bytes a step is expected to take.
const typicalStep = 12

func isBareKey(key string) bool {
	for i := range len(key) {
		switch key[i] {
		case '.', '[', ']', '{', '}', '"', '\\', ' ', '\t', '\r', '\n':
			return false
		}
	}
	return key != ""
}

// MarshalText implements encoding.TextMarshaler.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Path) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePath(string(text))
	return err
}

// ParsePath reads what String writes.
func ParsePath(text string) (Path, error) {
	path, rest, err := cutPath(text)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected %q", rest)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not a path: %w", text, err)
	}
	return path, nil
}

// cutPath reads steps up to a closing brace or the end of the text.
func cutPath(text string) (path Path, rest string, err error) {
	for text != "" && text[0] != '}' {
		var step Step
		switch {
		case strings.HasPrefix(text, `["`):
			step, text, err = cutQuotedKey(text[2:])
		case text[0] == '[':
			step, text, err = cutIndex(text[1:])
		case len(path) == 0:
			step, text, err = cutBareKey(text)
		case text[0] == '.':
			step, text, err = cutBareKey(text[1:])
		default:
			err = errors.New("a dot is missing before a name")
		}
		if err != nil {
			return nil, "", err
		}
		path = append(path, step)
	}
	return path, text, nil
}

func cutBareKey(text string) (Step, string, error) {
	end := strings.IndexAny(text, ".[}")
	if end < 0 {
		end = len(text)
	}
	if end == 0 {
		return Step{}, "", errors.New("a name is missing")
	}
	return Step{Key: text[:end]}, text[end:], nil
}

func cutQuotedKey(text string) (Step, string, error) {
	var key strings.Builder
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `"]`) {
			return Step{Key: key.String()}, text[i+2:], nil
		}
		if strings.HasPrefix(text[i:], `\"`) || strings.HasPrefix(text[i:], `\\`) {
			i++
		}
		key.WriteByte(text[i])
	}
	return Step{}, "", errors.New(`a quoted key has no closing "]`)
}

func cutIndex(text string) (Step, string, error) {
	digits, rest, closed := strings.Cut(text, "]")
	if closed && digits == "*" {
		return Step{Index: EveryIndex, IsIndex: true}, rest, nil
	}
	index, err := strconv.Atoi(digits)
	if !closed || err != nil || index < 0 {
		return Step{}, "", errors.New("square brackets must hold a position or a quoted key")
	}
	return Step{Index: index, IsIndex: true}, rest, nil
}
