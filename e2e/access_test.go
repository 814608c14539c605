package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// passesAxe checks the page as it is now, in both themes.
func (v *visitor) passesAxe(screen string) {
	v.t.Helper()
	axe, err := os.ReadFile("../.cache/tools/axe/node_modules/axe-core/axe.min.js")
	v.must(err)
	_, err = v.page.Evaluate("source => { globalThis.axe ?? (0, eval)(source) }", string(axe))
	v.must(err)
	for _, theme := range []*playwright.ColorScheme{playwright.ColorSchemeLight, playwright.ColorSchemeDark} {
		v.must(v.page.EmulateMedia(playwright.PageEmulateMediaOptions{ColorScheme: theme}))
		found, err := v.page.Evaluate(`async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
			.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => id + " at " + node.target + ": " + node.failureSummary)).join("\n")`)
		if v.must(err); found != "" {
			v.t.Errorf("%s, %s:\n%s", screen, *theme, found)
		}
	}
}

func TestAxeFindsNothingOnAnyScreen(t *testing.T) {
	v := newVisitor(t)
	v.visit("/new/harness:Applcaton")
	v.passesAxe("the error page")

	v.paste(strings.NewReplacer("8080", "80800", "${databasePassword}", "written").Replace(stack(t)))
	v.goTo("api")
	v.click("Diagram")
	v.must(v.byID("problems-summary").Click())
	v.must(v.control("configuration.ingress.targetPort").Focus())
	v.sees("#saved", "Saved")
	v.passesAxe("the editor")
	v.goTo("worker")
	v.must(v.part(".resourceGroupName:picker").Click())
	v.passesAxe("the picker and the options")
	v.press("Escape")
	for _, button := range []string{"Commands", "Add resource", "Import", "Share", "Embed"} {
		v.click(button)
		v.must(v.page.Locator("dialog[open]").WaitFor())
		v.passesAxe(button)
		v.press("Escape")
	}
	v.must(v.page.SetViewportSize(390, 800))
	for _, pane := range []string{"outline", "form", "code"} {
		v.must(v.page.Locator("[data-show-pane=" + pane + "]").Click())
		v.passesAxe("a phone's " + pane)
	}

	home := v.anotherTab()
	home.visit("/")
	home.sees("#recent", "shop")
	home.passesAxe("the home page")
	for _, path := range []string{"/docs", "/docs/harness", "/docs/harness:Environment?target=go", "/docs/TerraformBlueprint", "/embed?type=harness:Environment", "/embed?type=module:example-service&plain"} {
		home.visit(path)
		home.passesAxe(path)
	}
}
