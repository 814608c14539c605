package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// host serves one page from another site than Formwork's, as far as the browser can tell.
func host(t *testing.T, handler http.Handler) string {
	t.Helper()
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	return strings.Replace(site.URL, "127.0.0.1", "localhost", 1)
}

func hostPage(t *testing.T, body string) string {
	t.Helper()
	return host(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, `<!DOCTYPE html><style>body { width: 600px } .dark { color: #eee; background: #111 }</style><body>`+body)
	}))
}

// playground is the inside of one frame.
type playground struct {
	*visitor
	frame  playwright.Locator
	inside playwright.FrameLocator
}

func (v *visitor) playground(selector string) playground {
	v.t.Helper()
	frame := v.page.Locator(selector)
	// The element replaces its frame once it comes near, so it is the element that scrolls.
	v.must(v.page.Locator(strings.TrimSuffix(selector, " iframe")).ScrollIntoViewIfNeeded())
	p := playground{v, frame, frame.ContentFrame()}
	v.must(p.inside.Locator("#editor[data-ready]").WaitFor())
	return p
}

func (p playground) control(field string) playwright.Locator {
	return p.inside.Locator("[id$=" + strconv.Quote(".inputs."+field+":control") + "]")
}

func (p playground) sees(selector, text string) {
	p.t.Helper()
	p.must(expect.Locator(p.inside.Locator(selector)).ToContainText(text))
}

// copied pastes into the host's page, as a reader would.
func (p playground) copied() string {
	p.t.Helper()
	p.must(p.inside.Locator("#copy").Click())
	p.sees("#status", "Copied")
	_, err := p.page.Evaluate(`() => { const box = document.body.appendChild(document.createElement("textarea")); box.id = "pasted"; box.focus({ preventScroll: true }); box.style.position = "fixed"; box.style.top = 0 }`)
	p.must(err)
	p.press("Control+v")
	text, err := p.page.Evaluate(`() => { const box = document.getElementById("pasted"); box.remove(); return box.value }`)
	p.must(err)
	return text.(string)
}

func (p playground) downloaded() map[string]string {
	p.t.Helper()
	_, path := p.savedBy(p.inside.Locator("#download"))
	return p.unzip(path)
}

func (p playground) holds(condition string) {
	p.t.Helper()
	handle, err := p.frame.ElementHandle() //nolint:staticcheck // only a handle leads to the frame itself
	p.must(err)
	frame, err := handle.ContentFrame()
	p.must(err)
	for range 100 {
		met, err := frame.Evaluate("() => " + condition)
		if p.must(err); met == true {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	p.t.Fatalf("it never holds that %s", condition)
}

func TestThreePlaygroundsInAnotherSite(t *testing.T) {
	author := newVisitor(t)
	author.edit("/examples/queue-worker?target=python")
	author.click("Embed")
	author.sees("#embed-notes", "Copied")
	snippet, err := author.byID("embed-snippet").InputValue()
	author.must(err)

	v := newVisitor(t)
	v.must(v.page.Context().ClearPermissions())
	v.visit(hostPage(t, twoPlaygroundsAndAGap+strings.Replace(snippet, "<formwork-playground ", `<formwork-playground id="linked" readonly `, 1)))

	typed := v.playground("#typed iframe")
	typed.must(expect.Locator(typed.inside.Locator("#targets button")).ToHaveText([]string{"Go", "HCL"}))
	typed.must(expect.Locator(typed.inside.Locator("#form [data-input]:visible")).ToHaveCount(2))
	typed.must(typed.control("configuration.ingress.targetPort").Fill("70000"))
	typed.sees("#form", "Must be between 1 and 65535")
	typed.must(typed.control("configuration.ingress.targetPort").Fill("8080"))
	wantParts(t, typed.copied(), "TargetPort: pulumi.Int(8080)")
	wantParts(t, typed.downloaded()["my-stack/main.go"], "TargetPort: pulumi.Int(8080)")
	typed.holds("document.documentElement.scrollHeight === innerHeight && document.documentElement.scrollWidth <= innerWidth && innerWidth <= 600")

	// A private window blocks the storage of third parties.
	typed.holds(`{ try { return !localStorage } catch { return true } }`)

	inline := v.playground("#inline iframe")
	inline.sees("#code-lines", `name: "<Shop & co>"`)
	// Firefox lets no script take the focus from another site's frame, so filling needs a click first.
	inline.must(inline.control("name").Click())
	inline.must(inline.control("name").Fill("Mine"))
	wantParts(t, inline.copied(), `name: "Mine"`)
	wantParts(t, inline.downloaded()["project/index.ts"], `name: "Mine"`)

	v.must(expect.Locator(v.page.Locator("#linked iframe[src]")).ToHaveCount(0))
	linked := v.playground("#linked iframe")
	linked.must(expect.Locator(linked.control("containerAppName")).Not().ToBeEditable())
	wantParts(t, linked.copied(), `container_app_name="thumbnailer"`)
	wantParts(t, linked.downloaded()["queue-worker/__main__.py"], "thumbnailer")
	linked.holds(`performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm")).transferSize === 0`)

	_, err = v.page.Evaluate(`document.body.className = "dark"`)
	v.must(err)
	linked.holds(`getComputedStyle(document.documentElement).colorScheme === "dark"`)
}

const twoPlaygroundsAndAGap = `
<formwork-playground id="typed" type="azure-native:app:ContainerApp" targets="go, hcl" fields="resourceGroupName, configuration.ingress.targetPort"></formwork-playground>
<formwork-playground id="inline" target="typescript"><script type="text/plain">
  resources:
    shop:
      type: harness:Application
      properties: {name: "<Shop & co>"}
</script></formwork-playground>
<div style="height: 5000px"></div>`

func TestAHostSetsTheProjectAndHearsOfChanges(t *testing.T) {
	v := newVisitor(t)
	v.visit(hostPage(t, `<formwork-playground></formwork-playground><output id="heard"></output><iframe id="stranger" src="about:blank"></iframe><script>
		const playground = document.querySelector("formwork-playground");
		playground.project = "resources: {shop: {type: 'harness:Application', properties: {name: first}}}";
		addEventListener("formwork-change", ({ detail }) => heard.append(detail.valid + " " + detail.code));
		addEventListener("formwork-error", ({ detail }) => heard.append(detail.message));
	</script><script src="`+baseURL+`/embed.js"></script>`))
	p := v.playground("formwork-playground iframe")
	v.sees("#heard", "name: first")
	p.must(p.control("name").Fill("second"))
	v.sees("#heard", "name: second")

	// Another window of the host's own origin is not the host, and not the playground either.
	_, err := v.page.Evaluate(`() => stranger.contentWindow.eval(` + "`" + `
		parent.playgroundWindow = parent.document.querySelector("formwork-playground").shadowRoot.firstChild.contentWindow;
		parent.playgroundWindow.postMessage({ formwork: 1, type: "project", text: "resources: {forged: {type: 'harness:Application'}}" }, "*");
		parent.postMessage({ formwork: 1, type: "error", detail: { message: "forged" } }, "*")` + "`)")
	v.must(err)
	_, err = v.page.Evaluate(`playground.project = "resources: ["`)
	v.must(err)
	v.sees("#heard", "Line 1")
	p.sees("#code-lines", "name: second")
	v.must(expect.Locator(v.byID("heard")).Not().ToContainText("forged"))
}

func TestAPlainFrameWorksAndTellsNobody(t *testing.T) {
	v := newVisitor(t)
	v.must(v.page.Context().ClearPermissions())
	v.visit(hostPage(t, `<script>addEventListener("message", () => (document.title = "told"))</script>
		<iframe id="plain" src="`+baseURL+`/embed?type=harness:Application&target=hcl" width="600" height="700"></iframe>
		<iframe src="`+baseURL+`/embed?type=harness:Application&host=https://elsewhere.example" id="misled"></iframe>`))
	v.playground("#misled")
	p := v.playground("#plain")
	p.must(p.control("name").Fill("Shop"))
	wantParts(t, p.copied(), `name = "Shop"`)
	v.must(expect.Page(v.page).ToHaveTitle(""))
}

func TestTheSnippetsInTheDocsWorkInAnMkDocsSite(t *testing.T) {
	v := newVisitor(t)
	v.visit(mkDocsSite(t, "# Buckets\n\n"+strings.Join(snippets(t, "html"), "\nSome text.\n\n")))
	bucket := v.playground("formwork-playground[fields] iframe")
	bucket.must(bucket.control("name").Fill("team-assets"))
	wantParts(t, bucket.copied(), `resource "google_storage_bucket"`, `"team-assets"`)
	v.playground("formwork-playground[target] iframe").sees("#code-lines", `Name: pulumi.String("Shop")`)
	v.playground("iframe[height]").sees("#code-lines", "harness.NewApplication")
	v.playground("formwork-playground[preset] iframe").sees("#code-lines", "max_instances = 2")
}
