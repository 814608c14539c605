package translate_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term/termtest"
	"formwork/internal/codegen/translate"
	"formwork/internal/engine"
	"formwork/internal/expr"
	"formwork/internal/model"
)

const declarations = `
variable "name"  { type = string }
variable "maybe" { default = null }
variable "token" { sensitive = true }
variable "on"    { type = bool }
variable "size"  { type = number }
variable "zones" { type = list(string) }
variable "teams" { type = set(string) }
variable "tags"  { type = map(string) }
variable "any"   { type = any }
variable "port"  { type = object({ number = number, protocol = optional(string, "tcp") }) }
variable "rules" { type = set(object({ port = number })) }
resource "random_pet" "one" {}
resource "random_pet" "many" { count = var.size }
resource "random_pet" "keyed" { for_each = var.teams }
data "aws_region" "here" {}
locals { ids = random_pet.many[*].id }
locals { no_token = var.token == null }
`

var files = fstest.MapFS{
	"names.tpl":  {Data: []byte("Hello, ${ who }! $${kept}\n")},
	"loop.tpl":   {Data: []byte("%{ for z in all }${z};%{ endfor }")},
	"marked.tpl": {Data: []byte("\ufeff${a}!")},
	"wrong.tpl":  {Data: []byte("${bcrypt(who)}.")},
}

// translated returns the term of an expression, or else what is said of it.
func translated(t *testing.T, types *catalog.Catalog, expression string) string {
	t.Helper()
	job, err := engine.Load(types, []byte(declarations+"output \"result\" {\n  value = ("+expression+")\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	job.UseFiles(files)
	result := codegen.Lower(job.Expressions(), "typescript")
	lowered, diagnostics := result.Program, result.Diagnostics
	for _, d := range diagnostics {
		if d.Severity == model.Error && d.LeftOut {
			return d.Message
		}
	}
	var terms []string
	for _, found := range program.TermsIn(lowered.Outputs[0].Value) {
		terms = append(terms, termtest.Format(found))
	}
	return strings.Join(terms, "; ")
}

func TestTerms(t *testing.T) {
	types := catalog.Open(t.TempDir())
	for _, c := range [][2]string{
		// One apply, and none where an output is only passed on.
		{`upper(random_pet.one.id)`, `apply(id = one.id, upper(id))`},
		{`"${random_pet.one.id}-${upper(random_pet.one.id)}-${data.aws_region.here.region}"`, `apply(id = one.id, here = here, template(id, "-", upper(id), "-", here.region))`},
		{`"${random_pet.one.id}-${lower(var.name)}"`, `template(one.id, "-", lower(name))`},
		{`random_pet.many[*].id`, `all(for(pet in many: pet.id))`},
		{`{ for team, pet in random_pet.keyed : team => pet.id }`, `all(for(key pet in keyed: key => pet.id))`},
		{`[for pet in random_pet.many : "${pet.id}${pet.length}"]`, `apply(ids = all(for(pet in many: pet.id)), lengths = all(for(pet in many: pet.length)), for(index id in ids: template(id, as<text>(lengths[index]))))`},
		// An instance that may be missing is never read before its condition is.
		{`var.on ? random_pet.many[0].id : ""`, `(on ? many[0].id : as<output<text>>(""))`},
		{`upper(var.on ? random_pet.many[0].id : "")`, `apply(ids = all(for(pet in many: pet.id)), upper((on ? ids[0] : "")))`},
		{`try(random_pet.many[0].id, "")`, `((size(many) > 0) ? many[0].id : as<output<text>>(""))`},
		// What is known before deployment stays so.
		{`length(local.ids)`, `size(many)`},
		{`length(random_pet.keyed)`, `size(keyed)`},
		{`sensitive(upper(var.name))`, `secret(upper(name))`},
		// What Terraform calls sensitive is a secret, even where the program has no need of the secret itself.
		{`var.on ? var.token : "none"`, `(on ? token : secret("none"))`},
		{`"${local.no_token}!"`, `secret(template(as<text>(no_token), "!"))`},
		{`nonsensitive(local.no_token)`, `no_token`},
		{`false && var.token == "a"`, `secret(false)`},
		// Failures are Terraform's.
		{`var.tags.a == "b" && var.on`, `(on && (tags["a"] == "b"))`},
		{`can(var.on ? var.name : var.zones)`, `false`},
		{`can(coalesce(var.on, var.size))`, `false`},
		{`can([var.tags.a, "b"][1])`, `can([tags["a"], "b"][1])`},
		{`can(length([for z in var.zones : var.tags[z]]))`, `can(size(for(z in zones: tags[z])))`},
		{`split(",", var.tags.a) == []`, `false`},
		{`(true ? { a = 1 } : null)[*].a`, `[map("a", 1)["a"]]`},
		{`can(lookup([], "a", 1))`, `false`},
		{`can(anytrue([true, {}]))`, `false`},
		{`can(templatestring("a", { "b c" = 1 }))`, `false`},
		{`templatefile("marked.tpl", { a = var.name })`, `template(name, "!")`},
		{`coalesce(var.zones...)`, `compact(zones)[0]`},
		// Only whole numbers use the language's operators.
		{`length(var.zones) + 1`, `(size(zones) + 1)`},
		{`length(var.zones) / 2`, `divide(as<number>(size(zones)), 2)`},
		{`var.size + 0.1`, `add(as<number>(size), 0.1)`},
		{`length(var.zones) * 1073741823`, `(as<number>(size(zones)) * 1073741823)`},
		{`"${var.size} GB"`, `template(as<text>(as<number>(size)), " GB")`},
		{`var.on ? 1 : "a"`, `(on ? "1" : "a")`},
		{`var.maybe != null ? var.maybe : "none"`, `(maybe ?? "none")`},
		{`[for k, v in var.teams : k]`, `toset(teams)`},
		{`var.port.protocol`, `(port.protocol ?? "tcp")`},
		{`jsonencode(var.port)`, `jsonencode(as<any>(map("number", as<any>(port.number), "protocol", as<any>((port.protocol ?? "tcp")))))`},
		{`lookup(var.tags, "a", 0)`, `lookup(tags, "a", "0")`},
		{`try(var.tags["a"], var.name)`, `(find(tags, "a") ?? name)`},
		{`try(var.port.missing, var.any.a[0], var.name)`, `try(get(as<map<any>>(any)["a"], as<any>(0)), as<any>(name))`},
		{`can(regex("^a+$", var.name))`, `matches(/(?-m:\Aa+$)/, name)`},
		{`replace(var.name, "/(?P<x>a)/", "$x$1y$$")`, `regexreplace(/(?P<x>a)/, name, "${1}$$")`},
		{`var.zones == []`, `false`},
		{`templatefile("names.tpl", { who = var.size, unused = 1 })`, `templatefile("names.tpl", map("who", as<text>(as<number>(size))))`},
		{`templatefile("${path.module}/loop.tpl", { all = var.zones })`, `join("", for(z in zones: template(z, ";")))`},
	} {
		if got := translated(t, types, c[0]); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	types := catalog.Open(t.TempDir())
	for expression, want := range map[string]string{
		`cidrhost("::ffff:10.0.0.0/112", 1)`:            "partly for IPv4",
		`can(var.on ? var.zones[0] : var.tags)`:         "a type in common",
		`cidrsubnet(var.name, 2, -2)`:                   "cannot be negative",
		`can(setsubtract(var.zones, [var.tags.a]))`:     "where another is empty",
		`can(coalesce(var.zones, [var.port]))`:          "a type in common",
		`can(tolist([var.tags, var.name]))`:             "a type in common",
		`can(matchkeys(var.zones, [], var.zones))`:      "as many keys",
		"1" + strings.Repeat(" + var.size / 2", 130):    "too large to translate",
		`bcrypt(var.name)`:                              "no translation of bcrypt()",
		`try(bcrypt(var.name), "")`:                     "no translation of bcrypt()",
		`provider::aws::arn_parse(var.name)`:            "does not know the function",
		`regex(var.name, "a")`:                          "only where it is written out",
		`[for rule in var.rules : rule.port]`:           "order in which Terraform keeps a set",
		`var.size + 12345678901234567890123`:            "do not keep all the digits",
		`templatefile("missing.tpl", {})`:               "the folder has no such file",
		`templatefile(var.name, {})`:                    "not known before deployment",
		`templatefile("wrong.tpl", { who = var.name })`: "In wrong.tpl: Formwork has no translation of bcrypt()",
		`upper(random_pet.one.nothing)`:                 `holds what "nothing" does`,
		`[for k, v in try(var.any.a, var.teams) : k]`:   "whether this goes over a set",
		`format(var.name, var.zones...)`:                "cannot spread",
		`coalescelist(var.zones, []) == var.zones`:      "never equals a tuple",
	} {
		if got := translated(t, types, expression); !strings.Contains(got, want) {
			t.Errorf("%s\n got: %s\nwant: %s", expression, got, want)
		}
	}
}

// The manual names these as the functions that have no translation.
func TestAllOtherFunctionsTranslate(t *testing.T) {
	var lacking []string
	for _, name := range expr.FunctionNames() {
		if !translate.Translates(name) {
			lacking = append(lacking, name)
		}
	}
	want := "base64gunzip base64gzip bcrypt ephemeralasnull issensitive plantimestamp rsadecrypt textdecodebase64 textencodebase64 yamldecode yamlencode"
	if got := strings.Join(lacking, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextOfAnEndlessFractionGetsAWarning(t *testing.T) {
	types := catalog.Open(t.TempDir())
	for expression, want := range map[string]bool{
		`"a${1 / 3}"`: true, `"a${local.third * 2}"`: true, `tostring(var.on ? local.third : 1)`: true, `"a${1 / var.size}"`: true,
		`jsonencode({ a = local.third })`: true, `upper(jsonencode([local.third]))`: true, `format("%5v", local.third)`: true, `join(",", [local.third])`: true,
		`"a${sum([local.third])}"`: true, `format("%.2f %[1]v", local.third)`: true,
		`"a${3600 / 60}"`: false, `"a${var.size / (1024 * 1024)}"`: false, `format("%5s 1%% sure %.2f", "a", local.third)`: false,
		`local.third`: false, `"a${var.size / 1024}"`: false, `"a${floor(local.third)}"`: false, `format("%.2f", local.third)`: false,
	} {
		job, err := engine.Load(types, []byte(declarations+"locals { third = var.size / 3 }\noutput \"result\" { value = "+expression+" }\n"))
		if err != nil {
			t.Fatal(err)
		}
		diagnostics := codegen.Lower(job.Expressions(), "python").Diagnostics
		if got := slices.ContainsFunc(diagnostics, func(d model.Diagnostic) bool { return d.Message == translate.FewerDigits }); got != want {
			t.Errorf("%s: got %v, want a warning: %t", expression, diagnostics, want)
		}
	}
}

func TestFunctionsReadAPulumiTypeAsPulumiHasIt(t *testing.T) {
	types := catalog.Open(t.TempDir())
	for call, want := range map[string]string{
		`{fn::toBase64: "${lb.urn}"}`:                              `base64encode(urn)`,
		`{fn::select: [0, "${lb.subnets}"]}`:                       `subnets = lb.subnets, subnets[0]`,
		`{fn::toBase64: "${lb.subnets[0]}"}`:                       `base64encode(subnets[0])`,
		`{fn::toBase64: {fn::toJSON: "${lb.subnetMappings}"}}`:     `"allocationId"`,
		`{fn::toBase64: {fn::toJSON: {logs: "${lb.accessLogs}"}}}`: `(accessLogs == null) ? null`,
	} {
		job, err := engine.Load(types, []byte("name: p\nruntime: yaml\nresources: {lb: {type: 'aws:lb:LoadBalancer'}}\noutputs: {o: "+call+"}"))
		if err != nil {
			t.Fatal(err)
		}
		lowered := codegen.Lower(job.Expressions(), "typescript")
		terms := program.TermsIn(lowered.Outputs[0].Value)
		if len(terms) != 1 {
			t.Errorf("%s: %v", call, lowered.Diagnostics)
		} else if got := termtest.Format(terms[0]); !strings.Contains(got, want) {
			t.Errorf("%s\n got: %s\nwant: %s", call, got, want)
		}
	}
}
