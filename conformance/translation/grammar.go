package translation

import (
	"regexp"
	"strings"

	"formwork/internal/expr/exprtest"
)

// additions bring outputs, locals, configuration and what languages disagree on into the evaluator's grammar.
// A resource's index is in parentheses, since OpenTofu refuses a wrong literal there before it evaluates anything.
var additions = map[string]exprtest.Addition{
	"text": {Leaves: []string{
		`var.env`, `var.awkward`, `var.awkward`, `var.secret_text`, `var.service.service_name`, `var.service.note`, `var.anything.text`, `"$${a} {b} %d '\"\\"`,
		`local.prefix`, `local.late`, `local.secret_url`,
		`random_pet.main.separator`, `random_pet.main.separator`, `random_pet.main.prefix`, `random_pet.bare.prefix`, `random_pet.bare.separator`, `random_integer.port.id`,
		`random_pet.each["a"].separator`, `random_pet.maybe[0].separator`, `random_shuffle.zones.result[0]`, `random_password.secret.result`,
	}, Forms: []string{
		`random_pet.each[(«key»)].separator`, `one(random_pet.none[*].separator)`, `try(random_pet.none[0].separator, «text»)`, `join(«text», random_pet.maybe[*].separator)`,
		`(«bool» ? random_pet.main : random_pet.bare).separator`, `var.services[«key»].service_name`, `try(var.services[«key»].health.path, «text»)`,
		`replace(«text», «slashed», «replacement»)`, `format(«verb», «number»)`, `format("%5s|%-5s|%.2s|%q", «text», «text», «text», «text»)`,
		`format("%.6f", «number» / «number»)`, `"${«number»}|${«bool»}"`, `templatefile("plain.tpl", {a = «text», b = «number»})`,
		`"%{for i, v in «texts»}%{if «bool v=text i=number»}${i}=${v} %{endif}%{endfor}"`,
	}},
	"number": {Leaves: []string{
		`var.size`, `var.size`, `var.tiny`, `var.huge`, `var.secret_number`, `var.service.cpu`, `var.weights.a`, `(-7)`, `2.5`, `3000000000`,
		`random_integer.port.result`, `random_integer.port.result`, `random_integer.counted[2].result`, `random_pet.main.length`,
	}, Forms: []string{
		`random_integer.counted[(«small»)].result`, `length(random_pet.each)`, `length(«tags»)`, `floor(«number» / «number»)`, `ceil(log(«number», 2))`,
		`(«number» - «number» - «number» * «number»)`, `(«number» - («number» + «number»))`, `max(«numbers»...)`, `lookup(var.weights, «key», «number»)`,
	}},
	"bool": {Leaves: []string{`var.enabled`, `random_password.secret.special`, `(random_integer.port.result > 0)`, `(var.service.note == null)`}, Forms: []string{
		`can(regex(«pattern», «text»))`, `(length(regexall(«pattern», «text»)) > 0)`, `(«number» == «number»)`, `(«text» == «text»)`, `(«text» == null)`,
		`(«bool» || «bool» && !«bool»)`, `contains(keys(«tags»), «key»)`, `contains(«numbers», «number»)`, `(«tags» == «tags»)`,
	}},
	"texts": {Leaves: []string{
		`var.lines`, `var.zones`, `var.groups.b`, `local.late_list`, `random_shuffle.zones.result`, `random_shuffle.zones.result`, `random_pet.maybe[*].separator`,
		`random_pet.none[*].separator`, `values(random_pet.each)[*].separator`, `[random_pet.main.separator, var.env]`,
	}, Forms: []string{
		`[for k, pet in random_pet.named : "${pet.separator}${«text k=text»}"]`, `[for pet in random_pet.each : pet.separator if «bool»]`, `keys(random_pet.each)`,
		`flatten([for a in «texts» : [for b in «texts» : "${a}${«text b=text»}"]])`, `flatten(values(var.groups))`, `[for k, v in toset(«texts») : "${k}${v}"]`,
	}},
	"numbers": {Leaves: []string{`var.ports`, `values(var.weights)`, `random_integer.counted[*].result`, `var.service.health.codes`}, Forms: []string{
		`[for i, r in random_integer.counted : r.result * «number i=number»]`, `concat(«numbers», «numbers»)`, `[«number», «number»]`,
	}},
	"tags": {Leaves: []string{
		`var.labels`, `var.labels`, `var.secret_tags`, `var.service.tags`, `local.common`, `random_pet.main.keepers`, `random_pet.main.keepers`, `{a = random_pet.main.separator}`,
	}, Forms: []string{
		`{for k, pet in random_pet.each : k => pet.separator}`, `{for pet in random_pet.named : pet.separator => «text»}`, `{for k, s in var.services : k => s.note if «bool k=text»}`,
	}},
	"server":  {Leaves: []string{`local.late_server`}},
	"servers": {Leaves: []string{`[local.late_server]`}},
	"other":   {Leaves: []string{`var.anything`, `var.anything.list`, `var.service`, `var.services`, `var.groups`}, Forms: []string{`transpose(var.groups)`, `merge(var.service, «tags»)`}},

	"small":   {Leaves: []string{`random_integer.counted[1].result`, `var.size`, `(-2)`}},
	"key":     {Leaves: []string{`"a"`, `"b"`, `"toString"`, `"10"`, `random_pet.named["a"].separator`}},
	"pattern": {Leaves: []string{`"\\s+"`, `"\\w\\b"`, `"(?i)k|b"`, `"x*"`, `"[^,]$"`, `"^(.)(.*?)(\\d+)?$"`}},

	"verb":        {Leaves: []string{`"%d"`, `"%03d"`, `"%+.2f"`, `"%.0f"`, `"%g"`, `"%e"`, `"%v"`, `"%s"`, `"%x"`, `"%o"`, `"%b"`, `"%-6d|"`}},
	"slashed":     {Leaves: []string{`"/[^a-z0-9]/"`, `"/(.)(b)?/"`, `"/^|$/"`, `"/\\W*/"`, `"/(?P<n>\\d)/"`, `"/"`, `"."`}},
	"replacement": {Leaves: []string{`"-"`, `""`, `"$2$1"`, `"$1a"`, `"$${1}a"`, `"$n$$"`, `"\\1$&"`, `var.awkward`}},
}

// withinLimits keeps text in normal form, as no letter is made of q and an accent, and keeps a search from finding the program's own files.
var withinLimits = strings.NewReplacer(`e\u0301`, `q\u0301`, `"../*.txt"`, `"../a*.txt"`)

// stepAfterOutput finds a path that OpenTofu would hold against the schema before it evaluates anything, where try cannot catch it.
var stepAfterOutput = regexp.MustCompile(`(random_\w+\.\w+(?:\[[\w"]+\])?\.\w+)(\.\w|\[[^*])`)

// drafts returns so many random expressions, each with others of its form to fall back on.
func drafts(seed uint64, count int) [][]string {
	const tries = 4
	all := exprtest.Drafts(seed, count, tries, additions)
	for _, sources := range all {
		for i, source := range sources {
			sources[i] = stepAfterOutput.ReplaceAllString(withinLimits.Replace(source), "($1)$2")
		}
	}
	return all
}
