package secrets_test

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"formwork/internal/catalog"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/secrets"
	"formwork/internal/validate"
	"formwork/internal/yamlnode"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// In these tests, what matches marker is a secret, and what matches keeper is not.
var (
	marker = regexp.MustCompile(`(?i)SEKRET|leak-\d|7357\d{3}`)
	keeper = regexp.MustCompile(`keep\w*`)
)

type bench struct {
	t     *testing.T
	types *catalog.Catalog
}

func newBench(t *testing.T) bench { return bench{t, codegentest.Catalog(t)} }

func (b bench) read(text string) *model.Scope {
	b.t.Helper()
	scope := codegentest.Scope(b.t, b.types, text)
	link.Read(scope.Project, scope.Schemas)
	return model.NewScope(scope.Project, scope.Schemas)
}

// scrubbed holds all that is promised of a link, and returns the project that opening one gives.
func (b bench) scrubbed(t rapid.TB, text string) (*model.Scope, []string) {
	t.Helper()
	scope := b.read(text)
	whole := string(projectfile.Compact(scope.Project))
	project, leftOut := new(secrets.Finder).Without(scope)
	file := string(projectfile.Compact(project))
	if marker.MatchString(file+strings.Join(leftOut, " ")) || len(leftOut) == 0 {
		t.Fatalf("%v are left out of\n%s\nwhich gives\n%s", leftOut, text, file)
	}
	for _, word := range keeper.FindAllString(whole, -1) {
		if !strings.Contains(file, word) {
			t.Fatalf("%s is lost from\n%s\nwhich gives\n%s", word, text, file)
		}
	}
	if after := string(projectfile.Compact(scope.Project)); after != whole || !marker.MatchString(whole) {
		t.Fatalf("the open project went from\n%s\nto\n%s", whole, after)
	}
	opened := b.read(file)
	if again, more := new(secrets.Finder).Without(opened); len(more) > 0 || string(projectfile.Compact(again)) != file {
		t.Fatalf("opening\n%s\nloses %v, and gives\n%s", file, more, projectfile.Compact(again))
	}
	wantReadable(t, opened)
	if countErrors(opened) <= countErrors(scope) && countDefaults(file) >= countDefaults(whole) && !strings.Contains(file, "left_out_") && !countsAsAsking.MatchString(text) {
		t.Fatalf("nothing asks for what\n%s\nhas lost in\n%s", text, file)
	}
	return opened, leftOut
}

// Credentials for downloads and backends are no part of what is deployed, and a wrong value has its error already.
var countsAsAsking = regexp.MustCompile(`backend|https://|secure:|aws:secretKey|wrong`)

func countDefaults(file string) int {
	return strings.Count(file, "default") + strings.Count(file, "value") + strings.Count(file, "optional")
}

func countErrors(scope *model.Scope) int {
	return len(slices.DeleteFunc(validate.Project(scope), func(d model.Diagnostic) bool { return d.Severity != model.Error }))
}

func wantReadable(t rapid.TB, scope *model.Scope) {
	t.Helper()
	for _, holder := range append(scope.Project.Items(model.Sections...), nil) {
		scope.Project.Contents(holder).Walk(func(v *model.Value) {
			var err error
			if text := []byte(v.Text + "\n"); v.Language == model.YAMLSource {
				_, err = yamlnode.Parse(text)
			} else if v.Language == model.HCLSource {
				if _, err = hclfile.ParseExpression(text); err != nil {
					_, _, err = hclfile.Parse("", text)
				}
			}
			if err != nil {
				t.Fatalf("%s: %v", v.Text, err)
			}
			for _, m := range v.Mentions {
				if strings.Contains(v.Spelling(m), "left_out_") && scope.WithID(m.Item) == nil {
					t.Fatalf("%s leads nowhere in %s", v.Spelling(m), v.Text)
				}
			}
		})
	}
	for typeName, reason := range scope.Schemas.Unreadable {
		t.Fatalf("%s: %s", typeName, reason)
	}
}

func TestTheNoticeNamesEveryPlace(t *testing.T) {
	b := newBench(t)
	for name, want := range map[string][]string{
		"in-variables.tf":   {"db_password", "api_keys", "db", "tokens", "pw", "s", "aws.secret_key", "c.password", "d.password"},
		"in-expressions.tf": {"logins", "aws.secret_key", "v.secret_string.password", "d.password"},
		"in-config.yaml":    {"pw", "pw2", "v", "app.description", "db.password", "o", "config.shop:token"},
	} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		_, leftOut := b.scrubbed(t, string(text))
		if diff := cmp.Diff(want, leftOut); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if warnings := new(secrets.Finder).Review(b.read(string(text))).Warnings; len(warnings) != len(want) {
			t.Errorf("%s has the warnings %v", name, warnings)
		}
	}
}

func database(password string) string {
	return "resource \"aws_db_instance\" \"keepdb\" {\ninstance_class = \"keepclass\"\npassword = " + password + "\n}\n"
}

func containerApp(properties string) string {
	return "resources:\n  keepapp: {type: 'azure-native:app:ContainerApp', properties: {location: keepplace, " + properties + "}}\n"
}

func withModule(name, text string) string {
	project := &model.Project{
		Modules:   []model.Module{{Name: "m", Files: []model.ModuleFile{{Name: name, Text: text}}}},
		Resources: []model.Resource{{Name: "call", Type: "module:m"}},
	}
	return string(projectfile.Compact(project))
}

// calling returns a project that calls a module of that code with those inputs.
func calling(code, inputs string) string {
	return strings.Replace(withModule("main.tf", code), `"type":"module:m"`, `"type":"module:m","inputs":{`+inputs+`}`, 1)
}

func validated(condition, message string) string {
	return "variable \"pw\" {\nsensitive = true\nvalidation {\ncondition = " + condition + "\nerror_message = \"" + message + "\"\n}\n}\n"
}

func withDeployment(variables, settings string) string {
	return `{"formwork": 1, "variables": [` + variables + `], "resources": [{"name": "d", "type": "infra-manager:Deployment", "inputs": {` + settings + `}}]}`
}

func TestSecretsInOddPlaces(t *testing.T) {
	b := newBench(t)
	const secretVariable = `{"name": "pw", "type": "string", "secret": true}, {"name": "size", "type": "string"}`
	for name, text := range map[string]string{
		"a number":                     database("7357001"),
		"wrong, with no quotes":        database("SEKRET"),
		"of the wrong shape":           database(`{ a = ["SEKRET"] }`),
		"under a wrong name":           strings.Replace(database(`"SEKRET"`), "password", "pasword", 1),
		"in a wrong place for a list":  containerApp("configuration: {secrets: {name: keepname, value: SEKRET}}"),
		"wrong, in place of an object": containerApp("configuration: {secrets: [SEKRET]}"),
		"under a wrong section":        containerApp("configurations: {secrets: [{name: keepname, value: SEKRET}]}"),
		"a wrong tag":                  containerApp("daprAIConnectionString: !SEKRET x"),
		"in a wrong type":              strings.Replace(containerApp("configuration: {secrets: [{name: keepname, value: SEKRET}]}"), "ContainerApp", "ContainerAp", 1),
		"a wrong, half-typed number":   `{"formwork": 1, "variables": [{"name": "n", "type": "numbr", "secret": true, "default": {"$number": "7357001e"}}]}`,
		"given twice, which is wrong":  `{"formwork": 1, "resources": [{"name": "a", "type": "aws_db_instance", "inputs": {"$map": [["password", "SEKRET1"], ["password", "SEKRET2"]]}}]}`,
		"in a circle of wrong locals":  "locals {\na = [local.b.x, \"SEKRET\"]\nb = { x = local.a }\n}\n" + database("local.a"),
		"for each":                     strings.Replace(database("each.value.pw"), "instance_class", "for_each = { keepkey = { pw = \"SEKRET\", user = \"keepuser\" } }\ninstance_class", 1),
		"a variable's name":            `variable "db_password" { default = "SEKRET" }` + "\n" + `resource "aws_vpc" "keepvpc" {}`,
		"a local's name":               `locals { api_key = "SEKRET" }`,
		"a name beside it":             `resource "aws_ecs_task_definition" "t" { container_definitions = jsonencode([{ environment = [{ name = "DB_PASSWORD", value = "SEKRET" }, { name = "HOST", value = "keephost" }] }]) }`,
		"in a URL":                     `resource "aws_vpc" "v" { tags = { a = "postgres://u:SEKRET@h/d", b = "https://keep:8080/a@b", c = "ssh://git@keephost" } }`,
		"a connection string":          `resource "aws_vpc" "v" { tags = { a = "Server=x;Password=SEKRET", b = "Server=keepserver;Password=$PW" } }`,
		"the key of a set":             strings.Replace(database("each.key"), "instance_class", "for_each = toset([\"SEKRET\"])\ninstance_class", 1),
		"in a dynamic block": `locals { users = [{ name = "keepuser", word = "SEKRET" }] }
resource "aws_mq_broker" "b" {
  dynamic "user" {
    for_each = [for u in local.users : u if u.name != "keepcondition"]
    iterator = it
    content {
      username = it.value.name
      password = it.value.word
      groups   = ["keepgroup"]
    }
  }
}`,
		"a given value": `{"formwork": 1, "variables": [{"name": "v", "type": "string", "default": "", "value": "SEKRET"}],
			"resources": [{"name": "a", "type": "aws_db_instance", "inputs": {"password": {"$ref": "v"}}}]}`,
		"a kept value": `{"formwork": 1, "kept": {"var.v": {"$source": ["hcl", "variable \"v\" {\nsensitive = true\ntype = map(string)\ndefault = {}\n}"]},
			"tfvars.v": {"$source": ["hcl", "v = { a = \"SEKRET\" }"]}, "tfvars.w": {"$source": ["hcl", "w = \"keepvalue\""]}}}`,
		"a backend":                           "terraform {\nbackend \"azurerm\" {\nkey = \"keepstate\"\naccess_key = \"SEKRET\"\n}\n}\n",
		"an optional default":                 "variable \"v\" {\nsensitive = true\ntype = list(object({ keepfield = optional(string, \"SEKRET\") }))\n}\n",
		"an ephemeral default":                "variable \"v\" {\nephemeral = true\ndefault = \"SEKRET\"\n}\n",
		"an output that is sensitive already": "variable \"v\" { sensitive = true }\noutput \"o\" {\nsensitive = true\nvalue = \"SEKRET${var.v}\"\n}\n",
		"a call's source":                     "module \"m\" { source = \"git::https://me:SEKRET@keephost.example/r.git?ref=keepref&sshkey=SEKRET\" }\n",
		"a module's source":                   `{"formwork": 1, "modules": [{"name": "m", "source": "git::https://SEKRET@keephost.example/r.git", "files": [{"name": "a.tf", "text": "variable \"a\" {}"}]}]}`,
		"a deployment's Git":                  withDeployment("", `"source": {"gitSource": {"repo": "https://me:SEKRET@keephost.example/r.git"}}`),
		"an input value":                      withDeployment(secretVariable, `"inputValues": {"size": "keepsize", "pw": "SEKRET"}`),
		"for a half-typed key":                withDeployment(secretVariable, `"source": {"gcsSource": "gs://b"}, "inputValues": {"size": "keepsize", "p": "SEKRET"}`),
		"for no variable":                     withDeployment("", `"inputValues": {"pw": "SEKRET"}`),
		"a module's default":                  withModule("variables.tf", "variable \"keepname\" {\nsensitive = true\ndefault = { a = \"SEKRET\" }\n}\nvariable \"b\" { default = \"keepdefault\" }\n"),
		"a module's body":                     withModule("main.tf", "variable \"b\" {}\nlocals { l = \"SEKRET\" }\n"+database("local.l")),
		"a module in JSON": withModule("main.tf.json", `{"variable": {"keepname": {"sensitive": true, "default": "SEKRET"}, "b": {}, "c": {"default": "keepdefault"}},
			"resource": {"a_b": {"c": {"password": "SEKRET-${var.b}", "size": "keepsize"}}}}`),
		"a module's input":     calling("variable \"db_password\" { type = string }\nvariable \"secret_name\" {}", `"db_password": "SEKRET", "secret_name": "keepname"`),
		"inside an input":      calling("variable \"users\" { type = list(object({ name = string, token = string })) }", `"users": [{"name": "keepname", "token": "SEKRET"}]`),
		"an input, by its use": calling("variable \"word\" {}\nvariable \"user\" {}\n"+database("trimspace(var.word)")+`resource "a_b" "c" { secret_string = jsonencode({ user = var.user }) }`, `"word": "SEKRET", "user": "keepuser"`),
		"a row, by its use": calling("variable \"all\" { type = map(object({ pw = string, note = string })) }\nresource \"a_b\" \"c\" {\nfor_each = var.all\npassword = each.value.pw\n}",
			`"all": {"keepkey": {"pw": "SEKRET", "note": "keepnote"}}`),
		"through a resource":          `resource "terraform_data" "held" { input = "SEKRET" }` + "\n" + database("terraform_data.held.output"),
		"through an attribute":        `resource "aws_vpc" "v" { tags = { a = "SEKRET", b = "keeptag" } }` + "\n" + database(`aws_vpc.v.tags["a"]`),
		"compared":                    validated(`var.pw != "SEKRET" && can(regex("^keeppattern://[^:]+:[^@]+@", var.pw))`, "Not SEKRET."),
		"compared with a list":        `locals { old = ["SEKRET"] }` + "\n" + validated(`!contains(concat(local.old, ["SEKRET2"]), lower(var.pw))`, "keepmessage"),
		"compared in a module":        withModule("main.tf", validated(`var.pw == "SEKRET"`, "Must be SEKRET.")),
		"compared by its name":        "variable \"u\" {}\noutput \"o\" { value = var.u.password == \"SEKRET\" && var.u.role == \"keeprole\" }\n",
		"between two references":      "variable \"u\" {}\n" + `resource "aws_vpc" "v" { tags = { a = "postgres://${var.u}:SEKRET@${var.u}/keepdb" } }`,
		"in a script":                 "resource \"aws_instance\" \"i\" {\nuser_data = <<EOT\nkeepstart\nexport DB=postgres://keepuser:SEKRET@keephost/d\nrun \"Server=keepserver;Password=SEKRET2\"\nkeepend\nEOT\n}\n",
		"in a script with references": "variable \"u\" {}\nresource \"aws_instance\" \"i\" {\nuser_data = <<EOT\nkeepstart ${var.u}\nexport DB=postgres://u:SEKRET@h/d\n${var.u} keepend\nEOT\n}\n",
		"a script in a secret place":  "locals {\ns = \"SEKRET\\npostgres://u:SEKRET2@h\"\n}\n" + `resource "aws_vpc" "v" { tags = { a = local.s } }` + "\n" + database("local.s"),
		"read by a URL":               `variable "v" { default = "SEKRET" }` + "\n" + `resource "aws_vpc" "v" { tags = { a = "postgres://keepuser:${var.v}@keephost" } }`,
		"beside a variable":           "variable \"pw\" { sensitive = true }\n" + database(`"postgres://u:${var.pw}@h/d?api_key=SEKRET"`),
		"configuration":               "config:\n  aws:region: keepregion\n  aws:secretKey: SEKRET\n  a: {secure: SEKRET}\n  b: {type: object, secret: true, value: {c: SEKRET}}\nresources: {}\n",
		"a template's":                "runtime: yaml\ntemplate: {config: {a: {secret: true, default: SEKRET}, b: {default: x}}}\n",
		"an explicit provider":        "resources: {p: {type: 'pulumi:providers:aws', properties: {region: keepregion, secretKey: SEKRET}}}\n",
		"properties as a whole":       "resources: {a: {type: 'azure-native:app:ContainerApp', properties: [{daprAIConnectionString: SEKRET}]}}\n",
	} {
		t.Run(name, func(t *testing.T) {
			if strings.Contains(name, "wrong") && text[0] != '{' {
				text += "# wrong\n"
			} else if strings.Contains(name, "wrong") {
				text = strings.Replace(text, "{", `{"name": "wrong", `, 1)
			}
			bench{t, b.types}.scrubbed(t, text)
		})
	}
}

func TestWhatIsNoSecretStays(t *testing.T) {
	b := newBench(t)
	const declared = "variable \"pw\" {\nsensitive = true\ndefault = \"\"\n}\nvariable \"env\" { default = \"dev\" }\nvariable \"all\" { type = map(string) }\n"
	for _, expression := range []string{
		`var.pw`, `var.all["key"]`, `var.all[var.env]`, `lookup(var.all, "key", null)`, `var.env == "prod" ? var.pw : ""`, `"${var.pw}:${var.pw}"`,
		`file("${path.module}/pw.txt")`, `join("-x-", [var.pw, var.pw])`, `format("%s:%s", var.pw, var.pw)`, `jsonencode({ key = var.pw, on = true })`,
		`jsondecode(data.a_b.c.text)["key"]`, `element(split("=", var.pw), 1)`, `[for k, v in var.all : v if k != "x"][0]`, `sensitive(var.pw)`,
		`"postgres://admin:${var.pw}@${var.env}.example:5432/shop?sslmode=require"`, `format("postgres://%s:%s@db/shop", var.env, urlencode(var.pw))`,
		`"Server=db;User Id=admin;Password=${var.pw};Encrypt=true"`, `"jdbc:sqlserver://${var.env}:1433;user=me@db;password=${var.pw}"`,
		`"https://hooks.example/send?token=${var.pw}"`, `"Bearer ${var.pw}"`, `var.pw != "" && var.env == "prod" && length(var.pw) != 8 ? var.pw : null`,
	} {
		if _, leftOut := new(secrets.Finder).Without(b.read(declared + database(expression))); len(leftOut) > 0 {
			t.Errorf("%s loses %v", expression, leftOut)
		}
	}
}

func TestModulesInputsThatOnlyResembleSecretsStay(t *testing.T) {
	const code = `variable "secret_name" {}
variable "password_length" { type = number }
variable "max_token" { type = number }
variable "manage_password" { type = bool }
variable "encryption_key" { type = string }
variable "role_arn" {}
variable "prefix" {}
resource "a_b" "c" {
  credentials = var.role_arn
  secret      = "${var.prefix}-db"
}`
	scope := newBench(t).read(calling(code, `"secret_name": "a", "password_length": 16, "max_token": 9, "manage_password": true,
		"encryption_key": "arn:aws:kms:eu-west-1:111122223333:key/a", "role_arn": "b", "prefix": "shop"`))
	if found := new(secrets.Finder).Find(scope); len(found) > 0 {
		t.Errorf("it finds %v", found)
	}
}

func TestAScriptThatOnlyHandlesPasswordsStays(t *testing.T) {
	scope := newBench(t).read(`resource "aws_instance" "i" {
  user_data = <<EOT
cd /; pwd=$(pwd); password="$1"
password=db_password;
curl "https://me:$TOKEN@example.com" "postgres://user:<password>@host"
EOT
}`)
	if found := new(secrets.Finder).Find(scope); len(found) > 0 {
		t.Errorf("it finds %v", found)
	}
}

func TestAnAttributeInASecretIsNoSecret(t *testing.T) {
	scope := newBench(t).read(`resource "aws_s3_bucket" "b" { bucket = "files" }
resource "aws_ssm_parameter" "p" { value = aws_s3_bucket.b.bucket }
` + database("jsonencode({ bucket = aws_s3_bucket.b.bucket })"))
	if found := new(secrets.Finder).Find(scope); len(found) > 0 {
		t.Errorf("it finds %v", found)
	}
}

func TestTextAroundASecretVariableGetsNoWarning(t *testing.T) {
	b := newBench(t)
	for text, want := range map[string]int{
		`"https://hooks.example/services/${var.pw}"`:             0,
		`"{\"user\": \"admin\", \"password\": \"${var.pw}\"}"`:   0,
		`"{\"token\": \"SEKRET\", \"password\": \"${var.pw}\"}"`: 1,
		`"https://hooks.example/?token=SEKRET&to=${var.pw}"`:     1,
		`"postgres://admin:SEKRET@${var.pw}"`:                    1,
	} {
		scope := b.read("variable \"pw\" { sensitive = true }\n" + database(text))
		if warnings := new(secrets.Finder).Review(scope).Warnings; len(warnings) != want {
			t.Errorf("of %s it says %v", text, warnings)
		}
	}
}

func TestAModulesSchemaHoldsNoSecret(t *testing.T) {
	scope := newBench(t).read(withModule("main.tf", validated(`contains(["SEKRET1", "SEKRET2"], var.pw)`, "No.")+`
variable "api_key" { default = "SEKRET" }
variable "word" { default = "SEKRET" }
variable "size" { default = "keepsize" }
variable "db" { type = object({ password = optional(string, "SEKRET"), port = optional(string, "keepport") }) }
`+database("var.word")))
	schema, err := json.Marshal(scope.Schemas.ByType["module:m"])
	if err != nil || marker.Match(schema) || len(keeper.FindAll(schema, -1)) != 2 {
		t.Errorf("%v: %s", err, schema)
	}
}

func TestSourceTextAsksForWhatItLoses(t *testing.T) {
	opened, _ := newBench(t).scrubbed(t, "variable \"left_out_password\" {}\n"+database(`upper(var.left_out_password == "" ? "SEKRET" : "SEKRET${var.left_out_password}")`))
	want := `upper(var.left_out_password == "" ? var.left_out_password_2 : "${var.left_out_password_part}${var.left_out_password}")`
	if got := opened.Project.Resources[0].Inputs.Field("password").Text; got != want {
		t.Errorf("the password is %s", got)
	}
	for _, added := range opened.Project.Variables[1:] {
		if !added.Secret || added.Default.IsSet() {
			t.Errorf("it adds %+v", added)
		}
	}
}

func TestMentionsKeepTheirItems(t *testing.T) {
	// Both variables are called v, and the text means the second and one that was deleted.
	source := `{"$source": ["hcl", "f(\"SEKRET\", var.v, var.v)", {"12": "v#2", "19": null}]}`
	opened, _ := newBench(t).scrubbed(t, `{"formwork": 1, "variables": [{"name": "v", "type": "string", "default": "keepdefault"}, {"name": "v", "type": "string"}],
		"resources": [{"name": "a", "type": "aws_db_instance", "inputs": {"password": `+source+`}}]}`)
	var got []model.ItemID
	for _, m := range opened.Project.Resources[0].Inputs.Field("password").Mentions {
		got = append(got, m.Item)
	}
	if want := []model.ItemID{opened.Project.Variables[2].ID, opened.Project.Variables[1].ID, model.Deleted}; !slices.Equal(got, want) {
		t.Errorf("the mentions have %v, want %v", got, want)
	}
}

func TestUnreadableTextGoesWhole(t *testing.T) {
	scope := newBench(t).read(`{"formwork": 1, "kept": {"a": {"$source": ["hcl", "provider \"a\" { token = \"SEKRET"]}, "b": {"$source": ["hcl", "keepblock {"]}}}`)
	project, leftOut := new(secrets.Finder).Without(scope)
	if file := string(projectfile.Compact(project)); marker.MatchString(file) || !strings.Contains(file, "keepblock") || !slices.Equal(leftOut, []string{"a"}) {
		t.Errorf("%v are left out of %s", leftOut, file)
	}
}

func TestLocalsThatDoubleAtEachStepAreFollowedOnce(t *testing.T) {
	text, name := "locals {\na = f(\"SEKRET\")\n", "a"
	for range 100 {
		text, name = text+name+"x = try(local."+name+".p, local."+name+".q)\n", name+"x"
	}
	newBench(t).scrubbed(t, text+"}\n"+database("local."+name))
}
