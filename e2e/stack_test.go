package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"formwork/internal/model"
)

func stack(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/stack.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (v *visitor) paste(code string) {
	v.t.Helper()
	v.visit("/")
	v.must(v.page.Locator("#code").Fill(code))
	v.click("Open in the editor")
	v.awaitEditor()
}

func (v *visitor) goTo(name string) {
	v.t.Helper()
	v.must(v.page.Locator(`#outline [data-command="Go to ` + name + `"]`).Click())
}

func (v *visitor) shareLink() string {
	v.t.Helper()
	v.sees("#share-notes", "Copied to the clipboard")
	link, err := v.page.Evaluate("navigator.clipboard.readText()")
	v.must(err)
	v.press("Escape")
	text, _ := link.(string)
	return text
}

// wantTheChangedStack opens the link in another browser.
func wantTheChangedStack(t *testing.T, link string) {
	t.Helper()
	colleague := newVisitor(t)
	colleague.edit(link)
	colleague.sees("#problems-summary", "No problems")
	colleague.must(expect.Locator(colleague.page.Locator(`#outline [data-path^="resources["]`)).ToHaveCount(17))
	colleague.sees("#code-lines", "reports:")
	wantParts(t, colleague.copyCode("Copy"),
		"  # Takes the orders.\n  orders:\n", "https://${orders.latestRevisionFqdn}/v2", `dependsOn: ["${orders}"]`, "targetPort: 9090", "aliases:\n        - name: api\n",
		"  reports:\n    type: azure-native:app:ManagedEnvironment\n    properties:\n      resourceGroupName: ${resourceGroup.name}\n    options:\n      protect: true\n",
		"team: 日本 🎉", "releaseName: $${service.name}",
	)
}

func TestAStackIsChangedAndSentToAColleague(t *testing.T) {
	v := newVisitor(t)
	v.paste(stack(t))
	v.click("Diagram")
	v.must(v.page.Locator("#diagram").GetByText("api", playwright.LocatorGetByTextOptions{Exact: new(true)}).Click())
	v.must(v.page.GetByLabel("Name in code").Fill("orders"))
	v.must(v.byID("form").GetByText("Add an alias").Click())
	v.fill("configuration.ingress.targetPort", "9090")

	v.addResource("native managed environment", "reports")
	v.must(v.part(".resourceGroupName:picker").Click())
	v.click("New resource…")
	v.must(v.page.Locator(`[data-type="azure-native:resources:ResourceGroup"]`).Click())
	v.sees("#form", "resourceGroup.name")
	v.must(v.byID("resources[15].options:control").Click())
	v.must(v.byID("resources[15].options:offer:protect").Click())
	v.must(v.byID("resources[15].options.protect:control").GetByText("true").Click())

	v.click("Share")
	wantTheChangedStack(t, v.shareLink())
}

// tabTo presses Tab until the element has the focus.
func (v *visitor) tabTo(element playwright.Locator) {
	v.t.Helper()
	v.must(element.WaitFor())
	for range 150 {
		focused, err := element.Evaluate("element => element === document.activeElement", nil)
		if v.must(err); focused == true {
			return
		}
		v.press("Tab")
	}
	v.t.Fatal("Tab does not reach the element")
}

func (v *visitor) command(text string) {
	v.t.Helper()
	v.press("Control+k")
	v.write(text)
	v.press("Enter")
}

func TestTheSameJobByKeyboardAlone(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	v.tabTo(v.page.Locator("#code"))
	v.must(v.page.Keyboard().InsertText(stack(t)))
	v.press("Tab", "Enter")
	v.awaitEditor()

	v.command("go to api")
	v.tabTo(v.page.GetByLabel("Name in code"))
	v.press("Control+a")
	v.write("orders")
	v.tabTo(v.byID("form").GetByText("Add an alias"))
	v.press("Enter")
	v.command("find a field")
	v.write("target port")
	v.tabTo(v.control("configuration.ingress.targetPort"))
	v.press("Control+a")
	v.write("9090")

	v.command("native managed environment")
	v.must(expect.Locator(v.byID("resources[15].name:control")).ToBeFocused())
	v.write("reports")
	v.tabTo(v.part(".resourceGroupName:picker"))
	v.press("Enter")
	v.tabTo(v.button("New resource…"))
	v.press("Enter", "Enter")
	v.sees("#form", "resourceGroup.name")
	v.tabTo(v.byID("resources[15].options:control"))
	v.press("Enter")
	v.tabTo(v.byID("resources[15].options:offer:protect"))
	v.press("Enter", "Enter")

	v.command("share")
	wantTheChangedStack(t, v.shareLink())
}

func TestFieldsAndLinesPointAtEachOtherInEveryTarget(t *testing.T) {
	v := newVisitor(t)
	v.paste(stack(t))
	for _, target := range model.Targets {
		v.must(v.page.Locator(`#targets [value="` + target.Name + `"]`).Click())
		v.copyCode("Copy") // waits for this target's code
		if target.Name == model.InfraManager {
			_, err := v.byID("code-file").SelectOption(playwright.SelectOptionValues{Labels: &[]string{"blueprint/main.tf"}})
			v.must(err)
		}
		v.goTo("worker")
		v.must(v.page.Locator("#code-lines li", playwright.PageLocatorOptions{HasText: "8080"}).Click())
		v.must(expect.Locator(v.control("configuration.ingress.targetPort")).ToBeFocused())
		v.must(v.control("configuration.secrets[0].name").Focus())
		v.sees("#code-lines .lit", "database")
	}
}

func TestImportAddsToTheProjectOrLeavesItAlone(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	v.fill("name", "mine")
	before := v.savedProject()

	v.click("Import")
	v.must(v.byID("import-text").Fill("resources:\n  a: b\n   c: d\n"))
	for _, button := range []string{"Open as a new project", "Add to this project"} {
		v.click(button)
		v.sees("#import-error", "Line 3")
	}
	v.must(v.byID("import-file").SetInputFiles("testdata/stack.yaml"))
	v.click("Add to this project")
	v.sees("#status", "Imported 15 resources")
	v.sees("#code-lines", "liveCluster")
	v.sees("#code-lines", "name: mine")

	v.click("Undo")
	if after := v.savedProject(); after != before || strings.Contains(after, "liveCluster") {
		t.Errorf("undo leaves %s", after)
	}
}

func TestTerraformFilesOpenTogetherAndKeepWhatNoFormHolds(t *testing.T) {
	const folder = "../internal/importer/terraform/testdata/stack/"
	v := newVisitor(t)
	v.visit("/")
	v.must(v.byID("file").SetInputFiles([]string{folder + "main.tf", folder + "variables.tf"}))
	v.awaitEditor()
	v.sees("#notices", "This server's catalog lacks module:route53")

	v.goTo("local.name")
	v.must(v.page.GetByLabel("Name in code").Fill("title"))
	v.sees("#code-lines", "merge(var.tags, { Name = local.title })")
	v.must(v.page.Locator(`#outline [data-path^="kept"]`).First().Click())
	v.must(expect.Locator(v.page.Locator(`#form textarea[id^="kept"]`).First()).ToBeEditable())
	v.sees("#code-lines", "name = local.title")
}
