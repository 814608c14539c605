package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestAReferencePageFiltersCopiesAndOpensItsExamples(t *testing.T) {
	v := newVisitor(t)
	v.visit("/docs/azure-native:app:ContainerApp")
	v.must(v.byID("docs-filter").Fill("target port"))
	v.must(expect.Locator(v.byID("input.location")).ToBeHidden())
	v.must(v.byID("type.Ingress.targetPort").Locator("a.name").Click())
	v.must(v.page.Locator("#languages").GetByText("Python").Click())
	v.must(expect.Page(v.page).ToHaveURL(regexp.MustCompile(`target=python#type.Ingress.targetPort$`)))
	v.must(expect.Locator(v.byID("type.Ingress.targetPort")).ToBeInViewport())
	v.sees(`[id="type.Ingress.targetPort"]`, "target_port")

	// The page changes its address while it loads, which Firefox's driver would take for a failed visit.
	v.run(`location.href = "/docs/harness:Environment"`)
	v.must(expect.Page(v.page).ToHaveURL(regexp.MustCompile(`target=python$`)))
	inPlace := v.playground("formwork-playground iframe")
	inPlace.must(inPlace.control("appId").Fill("mine"))
	wantParts(t, inPlace.copied(), `app_id="mine"`)
	inPlace.holds("localStorage.length === 0")
	whole := v.page.Locator("#syntax .snippet").Last()
	v.must(whole.GetByRole("button").Click())
	v.sees("#status", "Copied")
	copied, err := v.page.Evaluate("navigator.clipboard.readText()")
	v.must(err)
	v.must(whole.GetByText("Open in the editor").Click())
	v.awaitEditor()
	if code := v.copyCode("Copy"); code != copied || !strings.Contains(code, "variable_overrides") {
		t.Errorf("the page has\n%s\nand the editor\n%s", copied, code)
	}
}

func TestAnAnchorOnALaterPageIsFound(t *testing.T) {
	v := newVisitor(t)
	v.visit("/docs/aws:wafv2:WebAclRule?target=go&page=2")
	anchor, err := v.page.Locator(".supporting").Last().GetAttribute("id")
	v.must(err)
	v.visit("/docs/aws:wafv2:WebAclRule?target=python")
	v.must(expect.Locator(v.byID(anchor)).ToHaveCount(0))
	v.visit("/docs/aws:wafv2:WebAclRule?target=python#" + anchor)
	v.must(expect.Locator(v.byID(anchor)).ToBeInViewport())
	v.must(expect.Locator(v.page.Locator(".pager [aria-current]").First()).Not().ToHaveText("1"))
}
