package e2e

import (
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

func wantNone(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func (v *visitor) isIn(target string) {
	v.t.Helper()
	v.must(expect.Locator(v.page.Locator("#targets [aria-pressed=true]")).ToHaveText(target))
}

func (v *visitor) reloadEditor() {
	v.t.Helper()
	_, err := v.page.Reload()
	v.must(err)
	v.awaitEditor()
}

func TestASnippetTakesTheProgramsOwnNames(t *testing.T) {
	v := newVisitor(t)
	v.edit("/examples/public-web-app?target=typescript")
	declared := v.copyCode("Copy selected")
	wantParts(t, declared, "import * as azureNative", `new pulumi.Config().get("image")`, "web needs this", "const group = ", "new azureNative.app.ContainerApp(")
	wantNone(t, declared, "export ")

	group := v.page.Locator(`[name="own:group"]`)
	v.must(group.Click())
	v.write("my group")
	v.press("Enter")
	v.sees("#snippet", "Write a name as your code has it")
	v.sees("#status", "Nothing was copied")
	v.must(expect.Locator(group).ToBeFocused())
	v.passesAxe("the snippet's form")

	v.press("Control+a")
	v.write("shared.group")
	v.must(v.page.Locator(`[name="own:environment.id"]`).Fill("environmentId"))
	own := v.copyCode("Copy again")
	wantParts(t, own, "resourceGroupName: shared.group.name", "managedEnvironmentId: environmentId")
	wantNone(t, own, "const group", "const environment")

	v.goTo("environment")
	v.must(expect.Locator(v.byID("snippet")).ToBeHidden())
	wantParts(t, v.copyCode("Copy selected"), "shared.group.name")
	v.click("Python")
	wantNone(t, v.copyCode("Copy selected"), "shared.group")
	wantNone(t, v.copyCode("Copy"), "shared.group", "needs this")
}

func TestAStateBackendIsAFormAndTheDownloadHasAGitignore(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application?target=hcl")
	v.click("Add state backend")
	v.write("s3")
	v.press("Enter")
	v.must(expect.Locator(v.control("bucket")).ToBeFocused())
	v.write("acme-state")
	v.press("Enter")
	v.sees("#code-lines", `bucket = "acme-state"`)
	v.must(expect.Locator(v.button("Add state backend")).ToBeHidden())
	v.must(expect.Locator(v.button("Infra Manager")).ToHaveAttribute("title", "No Infra Manager for backend.s3"))
	_, path := v.download("Download")
	files := v.unzip(path)
	wantParts(t, files["my-stack/main.tf"], "backend \"s3\" {\n    bucket = \"acme-state\"\n  }")
	wantParts(t, files["my-stack/.gitignore"], "\n*.tfstate\n", "\n.terraform/\n")
}

func TestATabIsNoDeadEnd(t *testing.T) {
	v := newVisitor(t)
	v.edit("/edit")
	v.click("Python")
	v.click("Add resource")
	v.write("example network")
	v.sees("#type-results", "example-network")
	v.sees("#type-results li:first-child", "example-network")
	v.must(expect.Locator(v.page.Locator("#type-results li:first-child")).Not().ToContainText("HCL only"))
	v.press("Enter")
	v.sees("#code-lines", "ExampleNetwork(")
	v.isIn("Python")

	v.edit("/new/module:example-network?target=java")
	v.isIn("Java")
	v.sees("#code-lines", "new ExampleNetwork(")

	// Of this module there are only the variables.
	v.visit("/")
	v.must(v.page.Locator("#code").Fill(variablesFile))
	v.click("Open in the editor")
	v.awaitEditor()
	v.must(expect.Locator(v.button("Go")).ToHaveAttribute("title", "No Go for module:my-module"))
	v.click("Go")
	v.click("Show HCL")
	v.isIn("HCL")
}

func TestTheChosenLanguageSurvivesAReload(t *testing.T) {
	v := newVisitor(t)
	for _, path := range []string{"/new/harness:Application?target=hcl", "/examples/public-web-app", "/embed?type=harness:Application"} {
		v.edit(path)
		v.click("C#")
		v.reloadEditor()
		v.isIn("C#")
		v.click("YAML")
	}
	v.edit("/new/harness:Application")
	v.fill("name", "shop")
	v.sees("#saved", "Saved")
	v.click("Saved")
	v.sees("#notices", "Only this browser holds the project")
	v.click("Java")
	v.reloadEditor()
	v.isIn("Java")
	v.sees("#code-lines", `"shop"`)
}

func TestANewProjectAsksForItsProvidersSettings(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/azurerm_resource_group?target=hcl")
	before := v.copyCode("Copy")
	question := v.page.GetByLabel("Azure subscription ID", playwright.PageGetByLabelOptions{Exact: playwright.Bool(true)})
	v.must(question.Click())
	v.write("1234")
	v.press("Enter")
	wantParts(t, v.copyCode("Copy"), "provider \"azurerm\" {\n  subscription_id = \"1234\"\n\n  features {}\n}")
	v.sees("#outline", "provider.azurerm")

	v.must(question.Clear())
	if after := v.copyCode("Copy"); after != before || strings.Contains(v.savedProject(), "provider.") {
		t.Errorf("with no answer, the code is:\n%s", after)
	}
	v.must(question.Fill("5678"))
	v.sees("#code-lines", "5678")
	v.click("Undo")
	v.must(expect.Locator(question).ToHaveValue(""))
}

func TestAnAnswerAndTheFieldsNamesFollowTheLanguage(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/aws_lambda_function")
	v.must(v.byID("question:region:control").Click())
	v.write("eu-west-1")
	for target, name := range map[string]string{"HCL": "function_name", "TypeScript": "name", "Go": "Name"} {
		v.click(target)
		v.must(expect.Locator(v.part(".function_name:label").Locator("code")).ToHaveText(name))
	}
	v.click("Python")
	v.sees("#code-lines", "aws.lambda_.Function(")
	_, path := v.download("Download")
	wantParts(t, v.unzip(path)["my-stack/Pulumi.yaml"], "aws:region:", "eu-west-1")
	v.must(expect.Locator(v.page.Locator("#targets .lacking")).ToHaveCount(0))
}
