package translation

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/judge"
	"formwork/internal/expr/exprtest"
)

// given are variables without a default. Each has a type, and the JSON that both tools get as its value.
var given = [][3]string{
	{"env", `string`, `"prod"`},
	{"awkward", `string`, `" İǆß q\u0301👩‍👩‍👧<&>\"\\ \u00a0\u2028\t$1\n"`},
	{"secret_text", `string`, `"Hunter 4"`},
	{"size", `number`, `7`},
	{"tiny", `number`, `0.00005`},
	{"huge", `number`, `1e21`},
	{"secret_number", `number`, `3`},
	{"enabled", `bool`, `true`},
	{"lines", `list(string)`, `["", "ab12", "a-b_c\n", "x\r\ny", "٣éſ", "😀a😀", "a\u000b\u00a0b", "Prod.EU/1"]`},
	{"zones", `set(string)`, `["b", "10", "\uff5e", "9", "😀", "B", "b"]`},
	{"ports", `set(number)`, `[443, 80, 8080, 80]`},
	{"labels", `map(string)`, `{"b": "1", "10": "x", "9": "y", "a": "", "😀": "e", "\uff5e": "w", "constructor": "c"}`},
	{"secret_tags", `map(string)`, `{"a": "hunter5", "b": "y"}`},
	{"weights", `map(number)`, `{"b": 0.1, "a": 0.2}`},
	{"groups", `map(list(string))`, `{"b": ["x", "y"], "a": ["y"], "c": []}`},
	{"anything", `any`, `{"list": [1, "a", null], "map": {"b": 2, "a": true}, "text": "t"}`},
	{"service", serviceType, `{"service_name": "api", "health": {"path": "/up"}}`},
	{"services", `map(` + serviceType + `)`, `{"b": {"service_name": "b", "cpu": 0.5, "tags": {"k": "v"}}, "a": {"service_name": "a", "note": "n"}}`},
}

const serviceType = `object({
    service_name = string
    cpu          = optional(number, 256)
    note         = optional(string)
    tags         = optional(map(string), {})
    health       = optional(object({ path = string, codes = optional(list(number), [200]) }))
  })`

// blocks are the locals and resources. The provider gives each output that the cases read the same value in every run.
var blocks = map[string]string{
	"local.prefix":      `"${var.env}-app"`,
	"local.common":      `merge(var.tags, { env = var.env })`,
	"local.late":        `"${local.prefix}${random_pet.main.separator}"`,
	"local.late_list":   `concat(random_shuffle.zones.result, [var.env])`,
	"local.late_server": `{ name = random_pet.main.separator, port = random_integer.port.result }`,
	"local.secret_url":  `"db://${var.secret_text}@${var.env}"`,

	"random_pet.main":        `separator = "Né 😀,b"` + "\nprefix = \"pre\"\n" + `keepers = { a = "kept", "10" = "x", "9" = "y" }`,
	"random_pet.bare":        `separator = "7"`,
	"random_pet.none":        "count = var.no ? 1 : 0\nseparator = \"n\"",
	"random_pet.maybe":       "count = var.yes ? 1 : 0\nseparator = \"m\"",
	"random_pet.each":        "for_each = var.tags\nseparator = \"${each.key}=${each.value}\"",
	"random_pet.named":       "for_each = var.names\nseparator = each.key\nlength = 3",
	"random_integer.port":    "min = 1\nmax = 9\nseed = \"s\"",
	"random_integer.counted": "count = 3\nmin = count.index\nmax = count.index",
	"random_shuffle.zones":   `input = ["b", "a", "", "10", "a"]` + "\nseed = \"s\"",
	"random_password.secret": "length = 4\nlower = false\nupper = false\nnumeric = false\noverride_special = \"x\"",
}

var (
	mention     = regexp.MustCompile(`\b(var|local|random_[a-z]+)\.\w+`)
	secretWords = regexp.MustCompile(`secret|\bsensitive\(|var\.token`)
)

// module is what some expressions need around them.
type module struct {
	declarations string
	values       map[string]json.RawMessage
}

// moduleFor declares only what the source mentions, so that a failing project is small.
func moduleFor(source string) module {
	m := module{values: map[string]json.RawMessage{}}
	declared := map[string]string{}
	for pending := mention.FindAllString(source, -1); len(pending) > 0; pending = pending[1:] {
		if address := pending[0]; declared[address] == "" && !caseName.MatchString(address) {
			declared[address] = m.declare(address)
			pending = append(pending, mention.FindAllString(blocks[address], -1)...)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(declared)) {
		m.declarations += declared[address] + "\n\n"
	}
	return m
}

func (m module) declare(address string) string {
	kind, name, _ := strings.Cut(address, ".")
	switch {
	case kind == "local":
		return fmt.Sprintf("locals {\n  %s = %s\n}", name, blocks[address])
	case kind != "var":
		return fmt.Sprintf("resource %q %q {\n  %s\n}", kind, name, strings.ReplaceAll(blocks[address], "\n", "\n  "))
	}
	var body string
	isNamed := func(v [3]string) bool { return v[0] == name }
	if i := slices.IndexFunc(given, isNamed); i >= 0 {
		body, m.values[name] = "type = "+given[i][1], json.RawMessage(given[i][2])
	} else {
		v := exprtest.Variables[slices.IndexFunc(exprtest.Variables, isNamed)]
		body = "type = " + v[1] + "\n  default = " + v[2]
	}
	if name == "token" {
		body += "\n  ephemeral = true"
	} else if isSecret(name) {
		body += "\n  sensitive = true"
	}
	return fmt.Sprintf("variable %q {\n  %s\n}", name, body)
}

func isSecret(variable string) bool { return strings.HasPrefix(variable, "secret") }

// settings are the values as Pulumi's configuration holds them.
func (m module) settings() (settings []judge.Setting) {
	for _, name := range slices.Sorted(maps.Keys(m.values)) {
		text := string(m.values[name])
		_ = json.Unmarshal(m.values[name], &text) // anything but text stays JSON
		settings = append(settings, judge.Setting{Name: name, Text: text, Secret: isSecret(name)})
	}
	return settings
}

// files returns the module's, with main as the rest of its code.
func (m module) files(main string) map[string][]byte {
	files := map[string][]byte{"main.tf": []byte(m.declarations + main)}
	for name, content := range readFiles() {
		files[name] = []byte(content)
	}
	return files
}

func readFiles() map[string]string {
	files := maps.Clone(exprtest.Files)
	files["a.txt"] = "\ufeffé😀\r\n" // the grammar's own is not in normal form
	files["plain.tpl"] = "${a} and ${ b }, $${a} %%{x} $5\n"
	return files
}
