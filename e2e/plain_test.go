package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

const listener = `<pre id="told"></pre><pre id="errors"></pre><script>
	addEventListener("formwork-change", ({ detail }) => (told.textContent = JSON.stringify(detail)));
	addEventListener("formwork-error", ({ detail }) => errors.append(detail.message));
</script>`

func TestAReaderFillsInAPlainFormAndProposesIt(t *testing.T) {
	// Only the server looks inside the module, where this rule applies.
	rules := filepath.Join(t.TempDir(), "team.yaml")
	if err := os.WriteFile(rules, []byte("formworkRules: 2\nrules:\n  google_cloud_run_v2_service:\n    - {at: location, pattern: '^(us|europe)-', message: Stay near our customers.}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	types, err := catalog.Open("").WithRules([]string{rules}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	serveAs(t, server.New(types, web.Static, server.Config{}), "")
	repository := host(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})) + "/acme/infra"

	v := newVisitor(t)
	v.visit(hostPage(t, `<body style="--brand: #00796b; font-family: serif; background: #fdf6e3">
		<formwork-playground id="p" plain type="module:example-service" accent="var(--brand)" text="red; position: fixed" repository="`+repository+`" site="gitlab" branch="team/next"
			file="services/${var.name}.tf" preset="small" value-project-id="acme-shop" values='{"nme": "x"}'></formwork-playground>`+listener+`
		<script>p.values = { subnetwork: "apps" }</script><script src="`+baseURL+`/embed.js"></script>`))
	p := v.playground("#p iframe")
	v.sees("#errors", `has no input "nme"`)
	p.sees("#notices", "text: this is no CSS colour")
	p.holds(`!location.href.includes("acme-shop") && getComputedStyle(propose).backgroundColor === "rgb(0, 121, 107)"`)
	p.holds(`getComputedStyle(document.body).backgroundColor === "rgb(253, 246, 227)" && getComputedStyle(document.body).fontFamily.startsWith("serif")`)
	p.must(expect.Locator(p.inside.Locator("[data-click=menu], [data-click=picker], [data-click=target], #filter, #outline, #code-file, [id$='0].name:control']")).ToHaveCount(0))

	propose := p.inside.GetByRole("button", playwright.FrameLocatorGetByRoleOptions{Name: "Propose this change"})
	p.must(propose.Click())
	p.sees("#proposal-note", "Fill in 1 required field")
	p.must(p.control("name").Fill("orders"))
	v.sees("#told", `"valid":true`)
	p.must(p.control("region").Fill("asia-east1"))
	v.sees("#told", "Stay near our customers.")
	v.sees("#told", `"valid":false`)
	p.must(propose.Click())
	p.sees("#proposal-note", "Correct 1 error")

	// The click comes before the code has caught up.
	p.must(p.control("region").Fill("europe-west4"))
	tab, err := v.page.Context().ExpectPage(func() error { return propose.Click() })
	v.must(err)
	v.must(tab.WaitForURL(func(address string) bool { return strings.HasPrefix(address, repository+"/-/new/team/next?") }))
	opened, err := url.Parse(tab.URL())
	v.must(err)
	v.must(tab.Close())
	if query := opened.Query(); query.Get("file_name") != "services/orders.tf" || query.Get("content") != p.copied() {
		t.Errorf("the page has %v", query)
	}
	wantParts(t, opened.Query().Get("content"), `module "orders"`, `"acme-shop"`, `"apps"`, `"europe-west4"`, "max_instances = 2")
	v.sees("#told", `"path":"services/orders.tf"`)

	v.run(`p.values = { environment: { DB_PASSWORD: "hunter2hunter2" } }`)
	v.sees("#told", `"valid":false`)
	v.must(expect.Locator(v.byID("told")).Not().ToContainText("hunter2"))
	p.must(propose.Click())
	p.sees("#proposal-note", "holds a secret")
	p.must(p.inside.GetByText("Use a secret variable", playwright.FrameLocatorGetByTextOptions{Exact: new(true)}).Click())
	v.sees("#told", `"valid":true`)
	v.sees("#told", "var.orders")

	const call = "# Ours.\nmodule \"shop\" {\n  source = \"./modules/example-service\"\n  name = \"shop\" # short\n  project_id   = var.project\n  subnetwork = \"old\"\n}\n"
	p.must(p.inside.GetByText("Edit an existing call").Click())
	paste := func(text string) {
		p.must(p.inside.Locator("#existing-text").Fill(text))
		p.must(p.inside.Locator("#existing-open").Click())
	}
	paste(`module "a" { source = "acme/other/google" }`)
	p.sees("#existing-error", "no module block with source")
	p.must(expect.Locator(p.control("name")).ToHaveValue("orders"))
	paste(call)
	p.must(expect.Locator(p.control("project_id")).ToHaveValue("var.project"))
	p.must(p.control("subnetwork").Fill("new"))
	if got := p.copied(); got != strings.Replace(call, "old", "new", 1) {
		t.Errorf("copied:\n%s", got)
	}
	p.must(propose.Click())
	p.must(expect.Locator(p.inside.Locator("#proposal-note a")).ToHaveAttribute("href", repository+"/-/edit/team/next/services/shop.tf"))
	p.must(p.inside.Locator("#start-anew").Click())
	p.must(expect.Locator(p.control("name")).ToHaveValue("orders"))
}

func TestATallNarrowPlaygroundInAPageFromDisk(t *testing.T) {
	page := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(page, []byte(`<!DOCTYPE html><formwork-playground id="p" type="google_storage_bucket" fields="all"></formwork-playground>`+listener+
		`<script src="`+baseURL+`/embed.js"></script>`), 0o600); err != nil {
		t.Fatal(err)
	}
	v := newVisitor(t)
	v.must(v.page.SetViewportSize(390, 700))
	_, err := v.page.Goto("file://" + page)
	v.must(err)
	p := v.playground("#p iframe")
	v.sees("#told", `"files":[{"name":"main.tf"`)
	p.must(p.inside.Locator("#problems-summary").Click())
	p.holds(`innerHeight > 2000 && document.getElementById("problems-list").offsetWidth > 340`)

	// Halfway down, both ends of the frame are out of sight.
	v.run(`scrollTo(0, 800)`)
	v.must(v.page.Context().Route("**/ui/code*", func(route playwright.Route) { _ = route.Abort() }))
	v.run(`p.values = { name: "offline" }`)
	p.sees("#notices", "The code is out of date")
	v.run(`scrollTo(0, 900)`)
	p.must(expect.Locator(p.inside.Locator("#notices .notice")).ToBeInViewport())
	p.must(p.inside.Locator("#copy").DispatchEvent("click", nil))
	p.sees("#status", "Nothing was copied")
	p.must(expect.Locator(p.inside.Locator("#status")).ToBeInViewport())
}

func TestTheElementSaysWhyItsFrameIsBroken(t *testing.T) {
	v := newVisitor(t)
	v.must(v.page.Context().Route(func(address string) bool { return strings.Contains(address, "/embed?") }, func(route playwright.Route) { _ = route.Abort() }))
	v.visit(hostPage(t, `<formwork-playground></formwork-playground>`+listener+`<script src="`+baseURL+`/embed.js"></script>`))
	v.sees("formwork-playground p", "does not let http://localhost")
	v.sees("#errors", "The form cannot be shown")
}
