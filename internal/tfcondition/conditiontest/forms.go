package conditiontest

import "strings"

const (
	ports   = `list(object({port = optional(number, 80), name = optional(string)}))`
	pair    = `object({a = optional(string), b = optional(number)})`
	network = `map(object({rules = optional(list(object({action = string})))}))`
)

// forms has each form that becomes a rule, and the near misses that must not.
var forms = []row{
	{"string", `contains(["a", "b"], var.x)`, `"a"; "b"`, `"c"; "A"; ""`, `"é"`},
	{"string", `contains(["é"], var.x)`, `"\u00e9"; "e\u0301"`, `"e"`, ``},
	{"string", `contains(["1.50", "true"], var.x)`, `"1.50"; true`, `"1.5"; false`, ``},
	{"number", `contains([1, 2.5], var.x)`, `1; 1.0; 25e-1`, `3`, ``},
	{"number", `contains(["1", 2], var.x)`, `2`, `1`, ``},
	{"number", `contains(range(1, 4), var.x)`, `1; 3`, `4`, ``},
	{"any", `contains(["a", 1], var.x)`, `"a"; 1`, ``, `"1"`},
	{"string", `contains(local.tiers, var.x)`, `"free"; "gold"`, `"tin"`, ``},
	{"string", `contains(["in", "Out"], lower(var.x))`, `"IN"; "İn"`, `"Out"`, ``},
	{"string", `upper(var.x) == "TCP"`, `"tcp"`, `"udp"`, ``},
	{"string", `!contains(["a"], var.x)`, `"b"`, ``, `"a"`},
	{"string", `var.x == "a" || "b" == var.x || contains(["c"], var.x)`, `"a"; "b"; "c"`, `"d"`, ``},
	{"string", `lower(var.x) == "a" || var.x == "B"`, `"A"; "B"`, `"c"`, `"b"`},
	{"bool", `var.x == true`, `true`, `false`, `null`},
	{"string", `var.x != ""`, `"a"; null`, `""`, ``},

	{"number", `var.x >= 1 && var.x <= 10`, `1; 10; 10.` + strings.Repeat("0", 200) + `1`, `0; 10.5`, `null`},
	{"number", `var.x > 0 && 1 > var.x`, `0.5; 1e-9`, `0; 1`, ``},
	{"number", `var.x >= -0.1`, `-0.1`, `-0.11`, ``},
	{"number", `var.x <= 1 / 3`, `0.3333`, ``, `0.34`},
	{"number", `var.x <= 9007199254740993`, `9007199254740993`, `9007199254740994`, ``},
	{"number", `var.x == 0 || var.x >= 10 && var.x < 20`, `0; 0.0; 10`, `5; 20`, ``},
	{"number", `var.x < 1 || var.x > 5`, `0; 6`, ``, `3`},
	{"number", `var.x >= 1 && floor(var.x) == var.x`, `2`, `0`, `1.5`},
	{"string", `var.x > 5`, `"10"`, ``, `"4"; "a"`},
	{"number", `var.x <= var.limit`, `3`, ``, `4`},
	{"number", `var.x <= local.doubled`, `6`, ``, `7`},
	{"number", `var.x > 0 ? var.x < 5 : false`, `1`, `0; 5`, ``},

	{"string", `length(var.x) >= 2 && length(var.x) < 4`, `"ab"; "abc"; "👩‍👩‍👧🇫🇷"; "a\r\nb"`, `"a"; "abcd"`, `"👩‍👩‍👧"; null`},
	{"list(string)", `length(var.x) == 2`, `["a", "a"]`, `[]; ["a", "b", "c"]`, ``},
	{"map(string)", `length(var.x) != 0`, `{"a": "b"}`, `{}`, ``},
	{"set(string)", `length(var.x) > 0 && length(var.x) <= 1`, `["a", "a"]`, `[]`, `["a", "b"]`},
	{pair, `length(var.x) == 2`, `{}`, ``, `null`},

	{"string", `can(regex("^[a-z]+$", var.x))`, `"abc"`, `"a1"; ""; "a\n"`, `null`},
	{"string", `can(regex("^.$", var.x))`, `"e\u0301"`, `"ab"`, ``},
	{"string", `can(regex("(", var.x))`, ``, ``, `"("`},
	{"string", `can(regex("^(a|b-1)$", var.x))`, `"a"; "b-1"`, `"ab"; "a\n"`, ``},
	{"string", `can(regex("^(?:a|b)$", lower(var.x)))`, `"A"`, `"c"`, ``},
	{"string", `can(regex("^(a|b)", var.x))`, `"ab"`, `"c"`, ``},
	{"number", `can(regex("^(1|2)$", var.x))`, `1.0`, ``, `3`},
	{"string", `can(regex("^a", coalesce(var.x, "a")))`, `null; ""; "ab"`, `"b"`, ``},
	{"string", `var.x == "b" || contains(["a"], coalesce(var.x, "a"))`, `null; ""; "b"`, `"c"`, ``},
	{"string", `!can(regex("--", var.x))`, `"a-b"`, ``, `"a--b"`},
	{"number", `can(regex("^[0-9]$", var.x))`, `1.0`, ``, `10`},
	{"string", `length(regexall("b+", var.x)) > 0`, `"abc"`, `"ac"`, ``},
	{"string", `length(regexall("b", var.x)) == 0`, `"ac"`, ``, `"abc"`},
	{"string", `startswith(var.x, "a.") && endswith(var.x, "$")`, `"a.$"`, `"ab$"; "a.b"`, ``},
	{"string", `var.x == "" || can(regex("^a", var.x))`, `""; "ab"`, `"b"`, ``},
	{"string", `can(regex("^a", var.x)) || can(regex("^b", var.x))`, `"a"; "b"`, ``, `"c"`},

	{"string", `var.x == null || contains(["a"], var.x)`, `null; "a"`, `"b"`, ``},
	{"string", `var.x == null || length(var.x) > 1`, `null; "ab"`, `"b"`, ``},
	{"number", `var.x == null ? true : var.x > 1`, `null; 2`, `1`, ``},
	{"number", `var.x != null ? var.x > 1 : true`, `null; 2`, `1`, ``},
	{"number", `try(var.x > 1, false)`, `2`, `1`, `null`},
	{pair, `var.x != null && var.x.b != null ? var.x["b"] > 1 : true`, `null; {}; {"b": 2}`, `{"b": 1}`, ``},
	{pair, `var.x.a == null || var.x.b > 1`, `{"b": 0}`, ``, `{"a": "", "b": 0}`},
	{pair, `var.x.a == "a" || var.x.b == 1`, `{"a": "a", "b": 0}; {"a": "b", "b": 1}`, ``, `{"a": "b", "b": 0}`},
	{pair, `try(var.x.b > 1 && length(var.x.a) > 0, true)`, `{"b": 2}`, ``, `{"a": "a", "b": 0}`},
	{pair, `alltrue([var.x.a == "a", var.x.b > 1])`, `{"a": "a", "b": 2}`, `{"a": "a", "b": 1}`, ``},

	{"set(string)", `alltrue([for s in var.x : contains(["a"], s)])`, `[]; ["a"]`, `["a", "b"]`, ``},
	{"map(number)", `alltrue([for k, n in var.x : n > 0 && length(k) > 1])`, `{"ab": 1}`, `{"ab": 0}`, `{"a": 1}`},
	{"map(number)", `alltrue([for n in values(var.x) : n > 0])`, `{"a": 1}`, `{"a": 0}`, ``},
	{"list(number)", `alltrue([for n in coalesce(var.x, []) : n > 0])`, `null; [1]`, `[0]`, ``},
	{"list(number)", `alltrue([for n in (var.x == null ? [] : var.x) : n > 0])`, `null; [1]`, `[0]`, ``},
	{"map(number)", `alltrue([for n in (var.x != null ? var.x : {}) : n > 0])`, `null; {"a": 1}`, `{"a": 0}`, ``},
	{"list(number)", `alltrue([for n in (length(var.x) > 1 ? [] : var.x) : n > 0])`, `[0, 0]`, ``, `[0]`},
	{"list(number)", `anytrue([for n in var.x : n > 0])`, `[0, 1]`, ``, `[0]; []`},
	{"list(number)", `alltrue([for n in var.x : alltrue([for n, m in var.x : n < 2])])`, `[5, 5]`, ``, `[0, 0, 0]`},
	{ports, `alltrue([for p in var.x : p.port > 100])`, `[{"port": 101}]`, `[{"port": 100}]`, `[{}]; [{"port": null}]`},
	{ports, `alltrue([for p in var.x : length(p.name) > 1 if p.name != null])`, `[{}]`, `[{"name": "a"}]`, ``},
	{ports, `alltrue([for p in var.x : p.port > 100 if p.name != null])`, `[{"port": 1}]`, ``, `[{"port": 1, "name": "a"}]`},
	{ports, `alltrue([for p in var.x : p.port > 100 if p.name == "a"])`, `[{"port": 1}]`, ``, `[{"port": 1, "name": "a"}]`},
	{ports, `length(distinct(var.x[*].port)) == length(var.x)`, `[{}, {"port": 1}]`, ``, `[{}, {"port": 80}]`},
	{`object({l = list(string), n = number})`, `alltrue([for s in var.x.l : var.x.n > 0])`, `{"l": [], "n": 0}`, ``, `{"l": ["a"], "n": 0}`},
	{network, `alltrue([for n in var.x : n.rules == null ? true : alltrue([for r in n.rules : r.action == "deny"])])`, `{"a": {}}`, `{"a": {"rules": [{"action": "x"}]}}`, ``},
	{network, `alltrue(flatten([for n in var.x : [for r in n.rules : r.action == "deny"] if n.rules != null]))`, `{"a": {}}`, `{"a": {"rules": [{"action": "x"}]}}`, ``},

	{"tuple([string, number])", `"${var.x[0]}%{for i in range(var.x[1])}!%{endfor}" == "a!!"`, `["a", 2]`, ``, `["a", 1]`},
	{"string", `{ a = true, (lower("B")) = false }[var.x]`, `"a"`, ``, `"b"; "c"`},
	{"string", `var.x`, `"true"`, ``, `"false"; "a"; null`},
}
