package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A value that plain JSON cannot express is written as an object with one key, which is one of these tags.
const (
	tagReference = "$ref"
	tagDeleted   = "$deleted"
	tagTemplate  = "$text"
	tagCall      = "$call"
	tagSource    = "$source"
	tagNumber    = "$number"
	tagMap       = "$map"
	tagUnset     = "$unset"
)

// MaxDepth is how deeply values may nest.
const MaxDepth = 100

// ErrTooDeep refuses values that nest past MaxDepth.
var ErrTooDeep = fmt.Errorf("values may nest at most %d levels deep", MaxDepth)

// MarshalJSON writes the notation of project files, keeping the order of keys and the text of numbers.
func (v *Value) MarshalJSON() ([]byte, error) {
	var out jsonWriter
	out.value(v)
	return out.Bytes(), nil
}

// JSON returns what MarshalJSON writes, which cannot fail.
func (v *Value) JSON() string {
	var out jsonWriter
	out.value(v)
	return out.String()
}

// PlainJSON writes a literal for other programs to read. Unlike JSON, it leaves a map with a key such as `$ref` as it is.
func (v *Value) PlainJSON() string {
	out := jsonWriter{isPlain: true}
	out.value(v)
	return out.String()
}

type jsonWriter struct {
	bytes.Buffer
	isPlain bool
}

func (out *jsonWriter) value(v *Value) {
	tag, content := tagged(v)
	switch {
	case tag != "" && (tag != tagMap || !out.isPlain):
		out.object([]Entry{{tag, content}})
	case v.Kind == Null:
		out.WriteString("null")
	case v.Kind == String:
		writeString(&out.Buffer, v.Text)
	case v.Kind == Map:
		out.object(v.Entries)
	case v.Kind == List:
		out.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			out.value(item)
		}
		out.WriteByte(']')
	default:
		out.WriteString(v.Text)
	}
}

func (out *jsonWriter) object(entries []Entry) {
	out.WriteByte('{')
	for i, entry := range entries {
		if i > 0 {
			out.WriteByte(',')
		}
		writeString(&out.Buffer, entry.Key)
		out.WriteByte(':')
		out.value(entry.Value)
	}
	out.WriteByte('}')
}

func writeString(out *bytes.Buffer, text string) {
	// The browser writes the project after each key, and most text needs no encoder.
	if isPlainASCII(text) {
		out.WriteByte('"')
		out.WriteString(text)
		out.WriteByte('"')
		return
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // writing a string to memory cannot fail
	out.Truncate(out.Len() - len("\n"))
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

// tagged returns the tag and content that stand for v, or no tag when plain JSON will do.
func tagged(v *Value) (string, *Value) {
	switch {
	case !v.IsSet():
		return tagUnset, NewBool(true)
	case v.Kind == Reference && v.Target[0].Item == Deleted:
		return tagDeleted, NewString(Path{{Key: v.Target[0].Key}}.Join(v.Target[1:]).String())
	case v.Kind == Reference:
		return tagReference, NewString(v.Target.String())
	case v.Kind == Template:
		return tagTemplate, NewList(v.Items...)
	case v.Kind == Call:
		return tagCall, NewList(append([]*Value{NewString(v.Text)}, v.Items...)...)
	case v.Kind == Source:
		return tagSource, taggedSource(v)
	case v.Kind == Number && !decimalNumber.MatchString(v.Text):
		return tagNumber, NewString(v.Text)
	case v.Kind == Map && (looksTagged(v) || v.repeatsKey()):
		pairs := NewList()
		for _, entry := range v.Entries {
			pairs.Items = append(pairs.Items, NewList(NewString(entry.Key), entry.Value))
		}
		return tagMap, pairs
	}
	return "", nil
}

// taggedSource returns the language and the text.
// If the spelling of some mentions would not find their items again, it adds their handles by offset.
func taggedSource(v *Value) *Value {
	content, items := NewList(NewString(v.Language), NewString(v.Text)), NewMap()
	for _, mention := range v.Mentions {
		if offset := strconv.Itoa(mention.Start); mention.Item == Deleted {
			items.Entries = append(items.Entries, Entry{offset, NewNull()})
		} else if mention.Handle != "" {
			items.Entries = append(items.Entries, Entry{offset, NewString(mention.Handle)})
		}
	}
	if items.Len() > 0 {
		content.Items = append(content.Items, items)
	}
	return content
}

func looksTagged(v *Value) bool {
	return len(v.Entries) == 1 && strings.HasPrefix(v.Entries[0].Key, "$")
}

func (v *Value) repeatsKey() bool {
	seen := make(map[string]bool, len(v.Entries))
	for _, entry := range v.Entries {
		seen[entry.Key] = true
	}
	return len(seen) < len(v.Entries)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	value, err := DecodeValue(json.NewDecoder(bytes.NewReader(data)))
	if err == nil {
		*v = *value
	}
	return err
}

// DecodeValue reads the next value. After an error, the decoder's offset is near the fault.
func DecodeValue(decoder *json.Decoder) (*Value, error) {
	decoder.UseNumber()
	return valueDecoder{decoder, true}.value(0)
}

// DecodeLiteral is DecodeValue for other people's JSON, in which no key is a tag.
func DecodeLiteral(decoder *json.Decoder) (*Value, error) {
	decoder.UseNumber()
	return valueDecoder{decoder, false}.value(0)
}

type valueDecoder struct {
	*json.Decoder
	readsTags bool
}

func (decoder valueDecoder) value(depth int) (*Value, error) {
	// One level of a value takes up to three of JSON, and a project wraps it in a few more.
	if depth > 4*MaxDepth {
		return nil, ErrTooDeep
	}
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case bool:
		return NewBool(token), nil
	case json.Number:
		return NewNumber(token.String()), nil
	case string:
		return NewString(token), nil
	case json.Delim:
		return decoder.collection(token == '{', depth)
	}
	return NewNull(), nil
}

func (decoder valueDecoder) collection(isObject bool, depth int) (*Value, error) {
	var children []*Value
	for decoder.More() {
		child, err := decoder.value(depth + 1)
		if err != nil {
			return nil, err
		}
		children = append(children, child)
	}
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	if !isObject {
		return NewList(children...), nil
	}
	object := NewMap()
	for i := 0; i < len(children); i += 2 {
		object.Entries = append(object.Entries, Entry{children[i].Text, children[i+1]})
	}
	if decoder.readsTags && looksTagged(object) {
		return untag(object.Entries[0].Key, object.Entries[0].Value)
	}
	return object, nil
}

func untag(tag string, content *Value) (*Value, error) {
	first, second := content.Nth(0), content.Nth(1)
	switch {
	case tag == tagUnset:
		return &Value{}, nil
	case tag == tagNumber && content.Is(String):
		return NewNumber(content.Text), nil
	case (tag == tagReference || tag == tagDeleted) && content.Is(String):
		return untagReference(content.Text, tag == tagDeleted)
	case tag == tagCall && isCall(content):
		return NewCall(first.Text, content.Items[1:]...), nil
	case tag == tagSource && content.Is(List) && content.Len() <= 3 && first.Is(String) && second.Is(String):
		return untagSource(first.Text, second.Text, content.Nth(2))
	case tag == tagTemplate && content.Is(List):
		return untagTemplate(content.Items)
	case tag == tagMap && content.Is(List):
		return untagMap(content.Items)
	}
	return nil, fmt.Errorf(`%q is not a known tag, or its content has the wrong shape; write a map with this one key as {"$map": [[key, value]]}`, tag)
}

func untagReference(text string, isDeleted bool) (*Value, error) {
	target, err := ParsePath(text)
	if err == nil && (len(target) == 0 || target[0].IsIndex) {
		err = errors.New("a reference must start with a name")
	}
	if err == nil && isDeleted {
		target[0].Item = Deleted
		target[0].IsAddress = wholeAddress().MatchString(target[0].Key)
	}
	return NewReference(target), err
}

// untagSource gives each mention only its start. Package link finds the ends, as it can parse the text.
func untagSource(language, text string, items *Value) (*Value, error) {
	source, wrong := &Value{Kind: Source, Language: language, Text: text}, errors.New(`after its text, "$source" holds only a map from offsets in that text to names or null`)
	if items != nil && !items.Is(Map) {
		return nil, wrong
	}
	for i := range items.Len() {
		entry := items.Entries[i]
		offset, err := strconv.Atoi(entry.Key)
		if err != nil || offset < 0 || offset >= len(text) || !entry.Value.Is(String, Null) {
			return nil, wrong
		}
		mention := Mention{Start: offset, End: offset, Handle: entry.Value.Text}
		if entry.Value.Is(Null) {
			mention.Item = Deleted
		}
		source.Mentions = append(source.Mentions, mention)
	}
	slices.SortFunc(source.Mentions, func(a, b Mention) int { return a.Start - b.Start })
	return source, nil
}

func isCall(content *Value) bool {
	function := FunctionNamed(content.Nth(0).Literal())
	return content.Is(List) && function != nil && content.Len() == 1+len(function.Arguments)
}

func untagTemplate(parts []*Value) (*Value, error) {
	for _, part := range parts {
		if !part.Is(String, Reference) {
			return nil, errors.New(`"$text" holds only strings and references`)
		}
	}
	return Text(parts...), nil
}

func untagMap(pairs []*Value) (*Value, error) {
	result := NewMap()
	for _, pair := range pairs {
		if !pair.Is(List) || pair.Len() != 2 || !pair.Items[0].Is(String) {
			return nil, errors.New(`"$map" holds only [key, value] pairs`)
		}
		result.Entries = append(result.Entries, Entry{pair.Items[0].Text, pair.Items[1]})
	}
	return result, nil
}
