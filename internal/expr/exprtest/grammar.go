package exprtest

// A form is an expression with holes. «text» takes an expression of the kind text, and «text v=number»
// also lets it use the loop variable v wherever a number goes.

// kind has the expressions that usually give one kind of value.
type kind struct {
	name   string
	leaves []string
	forms  []string
}

// The first leaf of each kind suits every form.
var kinds = []kind{
	{"text", []string{
		`"a"`, `""`, `"b"`, `"Hello world"`, `" a,b \n"`, `"7"`, `"1.5"`, `"true"`, `"e\u0301ß😀"`, `"a/b.txt"`, `"%41+%"`, `"12e4567"`,
		`var.text`, `var.no_text`, `var.secret`, `var.server.name`, `var.tags.a`, `var.texts[0]`,
	}, []string{
		`basename(«text»)`, `dirname(«text»)`, `chomp(«text»)`, `lower(«text»)`, `upper(«text»)`, `core::title(«text»)`, `title(«text»)`, `strrev(«text»)`,
		`trim(«text», «text»)`, `trimprefix(«text», «text»)`, `trimsuffix(«text», «text»)`, `trimspace(«text»)`, `substr(«text», «small», «small»)`,
		`indent(«small», «text»)`, `join(«text», «texts»)`, `join(«text», «texts», «numbers»)`, `format(«format», «text», «number»)`, `format("%v %#v", «any», «any»)`,
		`replace(«text», «text», «text»)`, `replace(«text», "/${«pattern»}/", "<$1>")`, `regex(«pattern», «text»)`,
		`base64encode(«text»)`, `base64decode(«base64»)`, `base64gzip(«text»)`, `base64gunzip(base64gzip(«text»))`, `base64gunzip(«base64»)`,
		`urlencode(«text»)`, `urldecode(«text»)`, `textencodebase64(«text», «encoding»)`, `textdecodebase64(«base64», «encoding»)`, `jsonencode(«any»)`, `yamlencode(«any»)`,
		`md5(«text»)`, `sha1(«text»)`, `sha256(«text»)`, `sha512(«text»)`, `base64sha256(«text»)`, `base64sha512(«text»)`, `uuidv5(«namespace», «text»)`,
		`rsadecrypt(«ciphertext», file("key.pem"))`, `rsadecrypt(«ciphertext», «text»)`,
		`file(«path»)`, `filebase64(«path»)`, `filemd5(«path»)`, `filesha1(«path»)`, `filesha256(«path»)`, `filesha512(«path»)`, `filebase64sha256(«path»)`, `filebase64sha512(«path»)`,
		`templatefile("list.tpl", {name = «text», items = «texts»})`, `templatefile(«path», «tags»)`, `templatestring(«template», {a = «text», b = «texts»})`, `templatestring(«template», «tags»)`,
		`formatdate(«layout», «time»)`, `timeadd(«time», «duration»)`,
		`cidrhost(«range», «number»)`, `cidrnetmask(«range»)`, `cidrsubnet(«range», «small», «small»)`,
		`tostring(«number»)`, `tostring(«text»)`, `coalesce(«text», «text»)`, `coalesce(«texts»...)`, `element(«texts», «small»)`, `one(«texts»)`,
		`lookup(«tags», «key», «text»)`, `lookup(«tags», «key»)`, `sensitive(«text»)`, `nonsensitive(«text»)`, `try(«text», «text»)`, `try(«server».name, null)`,
		`"${«text»}"`, `"x${«text»}-${«number»}"`, `"%{if «bool»}${«text»}%{else}no%{endif}"`, `"a %{~ if «bool» ~} b %{~ endif}"`,
		`"%{for k, v in «tags»}${«text k=text v=text»},%{endfor}"`, "(<<-EOT\n  ${«text»}\n    %{for v in «texts» ~}\n  - ${v}\n  %{endfor ~}\n  EOT\n)",
		`(«bool» ? «text» : «text»)`, `(«bool» ? «text» : «number»)`, `(«bool» ? «text» : null)`, `«texts»[«small»]`, `«tags»[«key»]`, `«tags».a`, `«server».name`,
	}},
	{"number", []string{
		`2`, `0`, `1`, `(-1)`, `3`, `0.5`, `(-2.75)`, `255`, `1e20`, `0.1`, `"4"`, `var.number`, `var.server.port`, `var.numbers[1]`,
	}, []string{
		`abs(«number»)`, `ceil(«number»)`, `floor(«number»)`, `signum(«number»)`, `log(«number», «number»)`, `pow(«number», «small»)`,
		`max(«number», «number»)`, `min(«numbers»...)`, `sum(«numbers»)`, `parseint(«digits», «base»)`, `tonumber(«digits»)`, `tonumber(«number»)`,
		`length(«texts»)`, `length(«text»)`, `length(«any»)`, `index(«texts», «text»)`, `timecmp(«time», «time»)`,
		`(«number» + «number»)`, `(«number» - «number»)`, `(«number» * «number»)`, `(«number» / «number»)`, `(«number» % «number»)`, `(-«number»)`,
		`(«bool» ? «number» : «number»)`, `try(«servers»[«small»].port, «number»)`, `lookup(«server», "port", «number»)`,
	}},
	{"bool", []string{`true`, `false`, `"true"`, `var.yes`, `var.no`}, []string{
		`alltrue([«bool», «bool»])`, `anytrue([«bool», «bool», null])`, `alltrue([for v in «texts» : «bool v=text»])`, `contains(«texts», «text»)`, `contains([«any»], «any»)`,
		`startswith(«text», «text»)`, `endswith(«text», «text»)`, `strcontains(«text», «text»)`, `cidrcontains(«range», «range»)`, `cidrcontains(«range», «address»)`,
		`fileexists(«path»)`, `issensitive(«any»)`, `can(«any»)`, `tobool(«bool»)`, `tobool(«text»)`,
		`(«bool» && «bool»)`, `(«bool» || «bool»)`, `(!«bool»)`, `(«any» == «any»)`, `(«text» != «text»)`, `(«texts» == «texts»)`, `(«any» != null)`,
		`(«number» < «number»)`, `(«number» <= «number»)`, `(«number» > «number»)`, `(«number» >= «number»)`,
	}},
	{"texts", []string{
		`["a"]`, `[]`, `["b", "a", "b"]`, `["", null, "c"]`, `var.texts`, `var.names`, `var.no_texts`, `var.empty`, `[var.secret, "a"]`,
	}, []string{
		`[«text», «text»]`, `split(«text», «text»)`, `regexall(«pattern», «text»)`, `formatlist(«format», «texts», «number»)`, `cidrsubnets(«range», «small», «small»)`,
		`compact(«texts»)`, `distinct(«texts»)`, `sort(«texts»)`, `reverse(«texts»)`, `slice(«texts», «small», «small»)`, `slice(«texts», 0, 1)`, `concat(«texts», «texts»)`, `concat([«texts», «texts»]...)`,
		`coalescelist(«texts», «texts»)`, `flatten([«texts», [«text», «texts»]])`, `keys(«tags»)`, `values(«tags»)`, `matchkeys(«texts», «texts», «texts»)`,
		`tolist(«texts»)`, `toset(«texts»)`, `setunion(«texts», «texts»)`, `setintersection(«texts», «texts»)`, `setsubtract(«texts», «texts»)`, `fileset(«folder», «glob»)`,
		`sensitive(«texts»)`, `try(«texts», [])`, `(«bool» ? «texts» : «texts»)`, `(«bool» ? «texts» : [])`,
		`[for v in «texts» : «text v=text»]`, `[for k, v in «tags» : «text k=text v=text» if «bool v=text»]`, `[for i, v in «servers» : «text i=number v=server»]`,
		`«servers»[*].name`, `«servers».*.name`, `«server»[*].name`, `«text»[*]`,
	}},
	{"numbers", []string{`[1, 2]`, `[]`, `[0.5, "3"]`, `var.numbers`}, []string{
		`range(«small»)`, `range(«small», «small», «number»)`, `[for v in «numbers» : «number v=number»]`, `«servers»[*].port`, `toset(«numbers»)`, `distinct(«numbers»)`,
	}},
	{"tags", []string{`{a = "x", b = "y"}`, `{}`, `{a = null}`, `{"b c" = 1}`, `var.tags`, `var.no_tags`, `{a = var.secret, b = "y"}`}, []string{
		`{a = «text», («text») = «text»}`, `merge(«tags», «tags»)`, `merge([for v in «texts» : {(v) = «text v=text»}]...)`, `tomap(«tags»)`, `zipmap(«texts», «texts»)`,
		`{for k, v in «tags» : «text k=text» => «text v=text»}`, `{for v in «texts» : v => «text v=text» if «bool v=text»}`,
		`sensitive(«tags»)`, `try(«tags», {})`, `(«bool» ? «tags» : «tags»)`, `coalesce(«tags», «tags»)`,
	}},
	{"server", []string{`{name = "a", port = 1}`, `{name = "b"}`, `var.server`, `var.no_server`}, []string{
		`{name = «text», port = «number»}`, `merge(«server», {port = «number»})`, `«servers»[«small»]`, `element(«servers», «small»)`, `one(«servers»)`, `(«bool» ? «server» : null)`, `try(«server», {})`,
	}},
	{"servers", []string{`var.servers`, `[]`, `[var.server]`, `values(var.servers_by_name)`}, []string{
		`[«server», «server»]`, `[for v in «servers» : «server v=server» if «bool v=server»]`, `concat(«servers», «servers»)`, `tolist(«servers»)`, `toset(«servers»)`, `flatten([«servers»])`, `(«bool» ? «servers» : [])`,
	}},
	{"other", []string{`[1, "a", true]`, `null`, `[[1], []]`, `var.untyped`, `var.pair`, `var.servers_by_name`}, []string{
		`jsondecode(«json»)`, `jsondecode(jsonencode(«any»))`, `yamldecode(«yaml»)`, `yamldecode(yamlencode(«any»))`, `csvdecode(«csv»)`,
		`chunklist(«texts», «small»)`, `setproduct(«texts», «numbers»)`, `transpose({a = «texts», b = «texts»})`, `{for v in «texts» : «text v=text» => «any v=text»...}`,
		`ephemeralasnull({a = var.token, b = «any»})`, `nonsensitive(«any»)`, `try(«any», «any»)`, `try(«texts»...)`, `(«bool» ? «any» : «any»)`, `coalesce(«any», «any»)`,
		`[«any», «any»]`, `{a = «any», b = «any»}`, `[for k, v in «any» : [k, v]]`, `«any»[*]`, `«any»[«any»]`, `lookup(«any», «key», «any»)`, `merge(«any», «any»)`, `concat(«any», «any»)`, `flatten(«any»)`,
		`tolist(«any»)`, `toset(«any»)`, `tomap(«any»)`, `list(«any»)`,
	}},
}

// wordKinds have only leaves, and never stand for another kind.
var wordKinds = []kind{
	{name: "small", leaves: []string{`1`, `0`, `0`, `1`, `2`, `3`, `8`, `(-1)`, `0.5`, `33`, `var.number`}},
	{name: "key", leaves: []string{`"a"`, `"b"`, `"name"`, `"nope"`, `var.text`, `sensitive("a")`}},
	{name: "format", leaves: []string{`"%s-%d"`, `"%q %05.1f"`, `"%[2]x%[1]-4s|"`, `"%v%%%e"`, `"%s"`, `"%t %b"`, `"%z %"`}},
	{name: "pattern", leaves: []string{`"(.?)"`, `"[a-z]+"`, `"^\\d*$"`, `"(?P<first>.)(?P<rest>.*)"`, `"(a)|(b)"`, `"("`}},
	{name: "base64", leaves: []string{`"YWI="`, `""`, `"/w=="`, `"YQBiAA=="`, `"YQ"`, `"YW\nI="`}},
	{name: "encoding", leaves: []string{`"UTF-16LE"`, `"utf-8"`, `"latin1"`, `"Shift_JIS"`, `"US-ASCII"`, `"UTF-7"`, `"nope"`}},
	{name: "namespace", leaves: []string{`"dns"`, `"url"`, `"oid"`, `"x500"`, `"6ba7b810-9dad-11d1-80b4-00c04fd430c9"`, `"DNS"`}},
	{name: "ciphertext", leaves: []string{`file("ciphertext")`, `"YWI="`}},
	{name: "path", leaves: []string{`"a.txt"`, `"./sub/../a.txt"`, `"sub/b.txt"`, `"sub"`, `"binary"`, `"missing"`, `"tags.tpl"`, `sensitive("a.txt")`}},
	{name: "folder", leaves: []string{`"sub"`, `"./sub/"`, `"sub/deep"`, `"missing"`}},
	{name: "glob", leaves: []string{`"*.txt"`, `"**"`, `"**/*.{txt,json}"`, `"[a-c].tx?"`, `"../*.txt"`, `"b.txt"`, `"["`}},
	{name: "template", leaves: []string{`"<$${a}>"`, `"$${b}"`, `"%%{for v in b}$${upper(v)}%%{endfor}"`, `"$${c}"`, `"$${"`, `"plain"`}},
	{name: "time", leaves: []string{`"2030-01-31T12:00:00Z"`, `"2024-02-29T23:59:59.5+05:30"`, `"2023-02-29T00:00:00Z"`, `"2030-01-31"`, `"2030-01-31T1:00:00Z"`}},
	{name: "layout", leaves: []string{`"YYYY-MM-DD"`, `"EEE, D MMM YY hh:mm:ss ZZZ"`, `"H aa 'o''clock'"`, `"YYY"`}},
	{name: "duration", leaves: []string{`"1h"`, `"-90m30s"`, `"1d"`}},
	{name: "range", leaves: []string{`"10.0.0.0/16"`, `"10.0.3.7/24"`, `"010.1.0.0/30"`, `"0.0.0.0/0"`, `"255.255.255.0/24"`, `"fd00:0:01::/56"`, `"::ffff:10.0.0.0/112"`, `"10.0.0.0/08"`, `"10.0.0.0"`, `"10.0.0.0/33"`, `var.range`}},
	{name: "address", leaves: []string{`"10.0.3.1"`, `"010.0.0.1"`, `"fd00:0:1::1"`, `"10.0.0.256"`}},
	{name: "digits", leaves: []string{`"10"`, `"-ff"`, `"1e3"`, `"0x1"`, `" 1"`, `sensitive("11")`}},
	{name: "base", leaves: []string{`16`, `2`, `10`, `62`, `63`, `1.5`}},
	{name: "json", leaves: []string{`"{\"a\": [1, null, \"b\"]}"`, `"1.50"`, `"null"`, `"[1,]"`, `"{\"a\": 1, \"a\": 2}"`, `""`}},
	{name: "yaml", leaves: []string{`"a: [1, yes, ~, '2']"`, `"- &x {a: 0x10}\n- *x"`, `"a: &x {b: 1}\nc: {<<: *x}"`, `"2030-01-31"`, `"a: *x"`, `"&x [*x]"`, `"a: b: c"`, `"a\n---\nb"`, `"!nope a"`, `""`}},
	{name: "csv", leaves: []string{`"a,b\n1,2\n"`, `"a\n"`, `"a,a\n1,2"`, `"a,b\n1"`, `""`}},
}

// impureForms give another value in each run or on each machine. They stand only at the top of an expression.
var impureForms = []string{`timestamp()`, `plantimestamp()`, `uuid()`, `bcrypt(«text», 4)`, `abspath(«text»)`, `pathexpand(«text»)`}

// Variables are those that the leaves use: a name, a type and a value.
var Variables = [][3]string{
	{"text", `string`, `"b"`},
	{"no_text", `string`, `null`},
	{"secret", `string`, `"hunter2"`},
	{"token", `string`, `"hunter3"`},
	{"range", `string`, `"172.16.0.0/12"`},
	{"number", `number`, `"1"`},
	{"yes", `bool`, `true`},
	{"no", `bool`, `false`},
	{"texts", `list(string)`, `["b", 1]`},
	{"empty", `list(string)`, `[]`},
	{"no_texts", `list(string)`, `null`},
	{"names", `set(string)`, `["b", "a", "b"]`},
	{"numbers", `list(number)`, `[3, 1, 2]`},
	{"tags", `map(string)`, `{a = "1", name = "n"}`},
	{"no_tags", `map(string)`, `null`},
	{"pair", `tuple([string, number])`, `["a", 1]`},
	{"untyped", `any`, `{a = [1], b = "c"}`},
	{"server", serverType, `{name = "web"}`},
	{"no_server", serverType, `null`},
	{"servers", `list(` + serverType + `)`, `[{name = "a"}, {name = "b", port = 22}]`},
	{"servers_by_name", `map(` + serverType + `)`, `{a = {name = "a"}}`},
}

const serverType = `object({name = string, port = optional(number, 80)})`

// Files are those that the leaves read, apart from the key and the ciphertext.
var Files = map[string]string{
	"a.txt":           "e\u0301\r\n",
	"binary":          "\xff\x00",
	"sub/b.txt":       "",
	"sub/.hidden.txt": "h",
	"sub/deep/c.json": "{}",
	"tags.tpl":        "${a}${file(\"a.txt\")}\n",
	"list.tpl":        "${upper(name)}:\n%{ for i, item in items ~}\n${i}. ${item}\n%{ endfor ~}\n",
}
