package secrets

import (
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

// The YAML library is too large for the browser module, so kept YAML is not parsed. Each value, and
// each entry of the configuration, is one piece that stays or goes whole.
var (
	yamlReference = lazy.Regexp(`\$\{[^{}\n]*\}`)
	yamlKey       = lazy.Regexp(`(?m)(^[ -]*|[{,\[] *)["']?([\w:./-]+)["']?:( |$)`)
	yamlBlockText = lazy.Regexp(`(?m)(^|\s)[|>][-+\d]*( +#.*)?$`)
	yamlSecret    = lazy.Regexp(`(?i)fn::secret|\bsecure["']?:|\bsecret["']?: *["']?true`)
	// The importer writes each entry of the configuration from the start of a line.
	configEntry = lazy.Regexp(`(?m)^["']?([^\s#"'{}\[\]-][^\n"']*?)["']?:( |$)`)
	configValue = lazy.Regexp(`\b(default|value|secure)["']?:`)
	configType  = lazy.Regexp(`^(?:[^\n]*\n)*?(?:  | *\{|[^\n]*, )type: *["']?([\w<>]+)`)
	configItems = lazy.Regexp(`\bitems:\s*\{?\s*type: *["']?(\w+)`)
	configWords = lazy.Regexp(`(?m)^  description: [^\n|>]+$`)

	yamlPunctuation = strings.NewReplacer("[", "", "]", "", "{", "", "}", "", ",", "", `"`, "", "'", "", "- ", "")
)

func isConfig(key string) bool { return key == "config" || key == "configuration" }

func (d *document) readYAML(as reading) {
	text := d.source.Text
	entries := configEntry().FindAllStringSubmatchIndex(text, -1)
	if as != asConfig || len(entries) == 0 {
		d.root = d.piece(span{0, len(text)}, "")
		return
	}
	d.root = newNode(object)
	for i, entry := range entries {
		end := len(text)
		if i+1 < len(entries) {
			end = entries[i+1][0] - len("\n")
		}
		d.configEntry(text[entry[2]:entry[3]], span{entry[4], end})
	}
}

// hasWrittenText reports whether YAML holds more than keys and references.
func hasWrittenText(text string) bool {
	rest := yamlReference().ReplaceAllString(strings.ReplaceAll(text, "$$", "x"), "")
	return yamlBlockText().MatchString(text) || !isSeparator(yamlPunctuation.Replace(yamlKey().ReplaceAllString(rest, " ")))
}

// hasSecretKey reports whether a key with a secret's name has more than a reference on its line.
func hasSecretKey(text string) bool {
	holder := ""
	for _, key := range yamlKey().FindAllStringSubmatchIndex(text, -1) {
		name := text[key[4]:key[5]]
		rest, _, _ := strings.Cut(text[key[1]:], "\n")
		if levelByName(holder, name) != plain && (!strings.Contains(rest, "${") || hasWrittenText(rest)) && strings.TrimSpace(rest) != "false" {
			return true
		}
		if isHolder(name) {
			holder = name
		}
	}
	return false
}

func (d *document) piece(where span, label string) *node {
	text, n := d.raw(where), newNode(computed)
	for _, m := range d.source.Mentions {
		if name, err := model.ParsePath(d.source.Spelling(m)); err == nil && len(name) > 0 && where.start <= m.Start && m.Start < where.end {
			rest, _, _ := strings.Cut(d.source.Text[m.Start:], "}")
			use := &node{kind: reference, item: m.Item, text: name[0].Key}
			if path, err := model.ParsePath(rest); err == nil && len(path) > 0 {
				use.steps = path[1:]
			}
			n.children = append(n.children, use)
		}
	}
	if hasWrittenText(text) {
		written := d.literal(model.String, text)
		written.span, written.label = where, label
		n.children = append(n.children, written)
	}
	if yamlSecret().MatchString(text) || hasSecretKey(text) {
		n.kind = marked
	}
	return n
}

func (d *document) configEntry(key string, where span) {
	text, value := d.raw(where), newNode(unrelated)
	declared := &declaration{names: []string{key}, isSecret: yamlSecret().MatchString(text)}
	if isBare := (declared.isSecret || configType().MatchString(text)) && !configValue().MatchString(text); !isBare {
		value = d.piece(where, key)
	}
	if namespace, name, hasNamespace := strings.Cut(key, ":"); hasNamespace {
		// These are mostly providers' settings, which go by their names.
		declared.names = append(declared.names, name)
		d.root.children = append(d.root.children, keyed(namespace, newNode(object, keyed(name, value))))
	}
	declared.values = []*node{value}
	d.declarations, d.cuts = append(d.declarations, declared), append(d.cuts, cut{span: where, value: value, replacement: askedFor(text)})
}

// askedFor returns the declaration of an entry that has lost its value, so that Pulumi asks for it.
func askedFor(entry string) string {
	if value := configValue().FindStringIndex(entry); value != nil && !strings.HasPrefix(entry, "\n") {
		entry = entry[:value[0]] // on one line, what follows may be part of the value
	}
	text := "\n  type: string"
	if match := configType().FindStringSubmatch(entry); match != nil && isConfigType(match[1]) {
		text = "\n  type: " + match[1]
	}
	if match := configItems().FindStringSubmatch(entry); match != nil && isConfigType(match[1]) {
		text += "\n  items: {type: " + match[1] + "}"
	}
	if description := configWords().FindString(entry); description != "" {
		text += "\n" + description
	}
	return text + "\n  secret: true"
}

var configTypes = lazy.Regexp(`(?i)^(list<)?(string|integer|int|number|boolean|array|object)>?$`)

func isConfigType(word string) bool { return configTypes().MatchString(word) }
