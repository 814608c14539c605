package secrets

import (
	"encoding/json"
	"slices"
	"strings"

	"formwork/internal/model"
)

const variableBlock = "variable"

// parseJSON reads a file in Terraform's JSON syntax, or returns nil.
func parseJSON(text string) *moduleFile {
	v, err := model.DecodeLiteral(json.NewDecoder(strings.NewReader(text)))
	if err != nil || !v.Is(model.Map) {
		return nil
	}
	// The first document has no text. It carries the declarations.
	declared := &document{source: &model.Value{Kind: model.Source}}
	f := &moduleFile{json: v, root: newNode(either), documents: []*document{declared}}
	f.sources, f.defaults = map[*model.Value]*model.Value{}, map[*model.Value]*declaration{}
	for _, section := range v.Entries {
		for _, entry := range entriesIn(section.Value) {
			switch section.Key {
			case variableBlock:
				f.variable(entry.Key, entry.Value)
			case "locals":
				local := &declaration{names: []string{model.LocalAddress + "." + entry.Key}, values: []*node{f.node(entry.Key, entry.Value)}}
				declared.declarations = append(declared.declarations, local)
			default:
				block := f.node(entry.Key, entry.Value)
				if section.Key == "output" && isSensitiveJSON(entry.Value) {
					f.root.children = append(f.root.children, newNode(marked, selected(block, model.Step{Key: model.ValueKey})))
				}
				f.root.children = append(f.root.children, newNode(object, keyed(entry.Key, block)))
			}
		}
	}
	return f
}

// entriesIn opens a list of objects too, as the syntax allows one wherever it takes an object.
func entriesIn(v *model.Value) []model.Entry {
	entries := v.Entries
	for _, item := range v.Items {
		entries = slices.Concat(entries, item.Entries)
	}
	return entries
}

func isSensitiveJSON(body *model.Value) bool {
	return slices.ContainsFunc(entriesIn(body), func(e model.Entry) bool {
		return (e.Key == sensitive || e.Key == ephemeral) && e.Value.IsScalar() && isOn(e.Value.Text)
	})
}

func (f *moduleFile) variable(name string, body *model.Value) {
	declared := &declaration{names: []string{model.VariableAddress + "." + name}, isSecret: isSensitiveJSON(body)}
	for _, entry := range entriesIn(body) {
		if entry.Key == model.DefaultKey {
			declared.values, f.defaults[entry.Value] = append(declared.values, fromValue(entry.Value)), declared
		} else if entry.Key == model.TypeKey && entry.Value.Is(model.String) {
			for _, constraint := range f.parse(entry.Value, asType).declarations {
				constraint.names = declared.names
			}
		}
	}
	f.documents[0].declarations = append(f.documents[0].declarations, declared)
}

func (f *moduleFile) parse(text *model.Value, as reading) *document {
	d := parse(&model.Value{Kind: model.Source, Language: model.HCLSource, Text: text.Text}, as, nil)
	f.documents, f.sources[text] = append(f.documents, d), d.source
	return d
}

func (f *moduleFile) node(key string, v *model.Value) *node {
	if v.Is(model.String, model.Number) {
		d := f.parse(v, asTemplate)
		for _, n := range d.literals {
			n.label = key
		}
		if key == model.SourceKey && len(d.literals) == 1 {
			d.addresses = d.literals
		}
		return d.root
	}
	n := newNode(list)
	for _, item := range v.Items {
		n.children = append(n.children, f.node(key, item))
	}
	for _, entry := range v.Entries {
		n.kind, n.children = object, append(n.children, keyed(entry.Key, f.node(entry.Key, entry.Value)))
	}
	return n
}

// rewrittenJSON returns the file's text, which is written anew only if it loses something.
func (s *search) rewrittenJSON(file *moduleFile, text string, replace func(*model.Value) *model.Value, added *variables) string {
	before, isChanged := len(added.list), false
	var plain func(*model.Value) any
	plain = func(v *model.Value) any {
		if source := file.sources[v]; source != nil && replace(source) != source {
			isChanged = true
			return replace(source).Text
		}
		members := make(orderedJSON, 0, v.Len())
		for _, entry := range v.Entries {
			if s.hasWrittenValue(s.owners[file.defaults[entry.Value]]) {
				isChanged = true
			} else {
				members = append(members, jsonMember{entry.Key, plain(entry.Value)})
			}
		}
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = plain(item)
		}
		if v.Is(model.Map) {
			return members
		} else if v.Is(model.List) {
			return items
		}
		return v
	}
	root := plain(file.json).(orderedJSON)
	if !isChanged {
		return text
	}
	// The syntax allows a key more than once.
	for _, v := range added.list[before:] {
		body := orderedJSON{{model.DescriptionKey, v.Description}, {sensitive, true}}
		root = append(root, jsonMember{variableBlock, orderedJSON{{v.Name, body}}})
	}
	rewritten, _ := json.MarshalIndent(root, "", "  ") // it holds only what was read from JSON
	return string(rewritten) + "\n"
}

type jsonMember struct {
	key   string
	value any
}

// orderedJSON is an object that keeps the order and the repeats of its keys.
type orderedJSON []jsonMember

func (o orderedJSON) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, member := range o {
		key, _ := json.Marshal(member.key) // any text can be written
		value, err := json.Marshal(member.value)
		if err != nil {
			return nil, err
		}
		members[i] = string(key) + ":" + string(value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
