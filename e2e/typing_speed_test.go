package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

const (
	fieldsInASection = 100
	keysTimed        = 100
	// The typed value is 9 or 99 in turn, so that each key makes a message come or go.
	greatestValid = 9
)

// wideForm is a resource with sections of text fields that each end with a number.
type wideForm struct{ sections int }

func (f wideForm) fields() (properties, values map[string]any) {
	properties, values = map[string]any{}, map[string]any{}
	for i := range fieldsInASection - 1 {
		name := fmt.Sprintf("field%02d", i)
		properties[name], values[name] = map[string]any{"type": "string"}, "value"
	}
	properties["typed"], values["typed"] = map[string]any{"type": "integer", "maximum": greatestValid}, greatestValid
	return properties, values
}

func (f wideForm) each(content any) map[string]any {
	sections := map[string]any{}
	for i := range f.sections {
		sections[fmt.Sprintf("section%02d", i)] = content
	}
	return sections
}

func (f wideForm) typedField() string { return fmt.Sprintf("section%02d.typed", f.sections/2) }

func asJSON(v any) string {
	text, _ := json.Marshal(v) // the tests give only maps, text and numbers
	return string(text)
}

// inFormwork opens a project of that many such resources, with every section of the last one open.
func (f wideForm) inFormwork(b *testing.B, resources int) (*visitor, playwright.Locator) {
	properties, values := f.fields()
	types := catalog.Open(b.TempDir())
	addText(b, types, "schema.json", asJSON(map[string]any{
		"name": "wide", "version": "1.0.0",
		"resources": map[string]any{"wide:index:Form": map[string]any{"inputProperties": f.each(map[string]any{"$ref": "#/types/wide:index:Section"})}},
		"types":     map[string]any{"wide:index:Section": map[string]any{"type": "object", "properties": properties}},
	}))
	var rules []any
	for section := range f.each(nil) {
		rules = append(rules, map[string]any{"at": section + ".typed", "range": map[string]any{"max": greatestValid}})
	}
	addText(b, types, "rules.json", asJSON(map[string]any{"formworkRules": 1, "rules": map[string]any{"wide:Form": rules}}))
	var all []any
	for i := range resources - 1 {
		all = append(all, map[string]any{"name": "app" + strconv.Itoa(i), "type": "harness:Environment", "inputs": map[string]any{"appId": "a", "name": "b", "type": "PROD"}})
	}
	all = append(all, map[string]any{"name": "form", "type": "wide:Form", "inputs": f.each(values)})

	serveAs(b, server.New(types, web.Static, server.Config{}), "")
	v := newVisitor(b)
	v.paste(asJSON(map[string]any{"formwork": 1, "resources": all}))
	_, err := v.page.Evaluate(`() => { for (let closed; (closed = document.querySelector('#form [id*=".inputs."][aria-expanded=false]')); ) closed.click() }`)
	v.must(err)
	v.must(expect.Locator(v.page.Locator(`#form [data-input][id*=".inputs."]`)).ToHaveCount(f.sections * fieldsInASection))
	return v, v.control(f.typedField())
}

func addText(b *testing.B, types *catalog.Catalog, name, text string) {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	if _, err := types.Add(path, ""); err != nil {
		b.Fatal(err)
	}
}

func (f wideForm) inThePeer(b *testing.B) (*visitor, playwright.Locator) {
	pages := http.NewServeMux()
	pages.Handle("/css/", http.FileServerFS(web.Static))
	pages.Handle("/form.js", http.FileServer(http.Dir("../.cache/tools/peer")))
	pages.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><link rel=stylesheet href=/css/base.css><link rel=stylesheet href=/css/editor.css><link rel=stylesheet href=/css/form.css>
			<div class=editor><div class=form-pane><div id=form class=form></div></div></div><script src=/form.js></script>`)
	})
	serveAs(b, pages, "")
	v := newVisitor(b)
	v.visit("/")
	properties, values := f.fields()
	schema := map[string]any{"type": "object", "properties": f.each(map[string]any{"type": "object", "properties": properties})}
	_, err := v.page.Evaluate("showForm(" + asJSON(schema) + ", " + asJSON(f.each(values)) + ")")
	v.must(err)
	return v, v.byID("root_" + strings.ReplaceAll(f.typedField(), ".", "_"))
}

// inABarePage has one text box, and a script that only shows or hides a message. It costs what the browser itself does.
func inABarePage(b *testing.B) (*visitor, playwright.Locator) {
	v := newVisitor(b)
	v.must(v.page.SetContent(`<div class=row><input id=typed value=9 oninput="this.nextSibling.innerHTML = this.value > 9 ? '<p class=message>Too large.' : ''"><div></div></div>`))
	return v, v.byID("typed")
}

// watchKeys times each key, from its event to the end of the first frame in which the condition has changed.
const watchKeys = `condition => {
	const read = new Function("return " + condition);
	addEventListener("keydown", ({ timeStamp }) => {
		const before = read();
		window.took = new Promise((resolve) => {
			const look = () => requestAnimationFrame(() => {
				if (read() === before) return look();
				const painted = new MessageChannel();
				painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
				painted.port2.postMessage(0);
			});
			look();
		});
	}, true);
}`

// keyGap is how long a quick typist takes between keys.
const keyGap = 120 * time.Millisecond

// timeKeys types a key and deletes it, in turn.
func (v *visitor) timeKeys(b *testing.B, field playwright.Locator, key, condition string) {
	v.must(field.Click())
	v.press("End")
	_, err := v.page.Evaluate(watchKeys, condition)
	v.must(err)
	var times []float64
	for b.Loop() {
		for i := range keysTimed {
			time.Sleep(keyGap + time.Duration(i%17)*time.Millisecond) // so that keys fall anywhere between two frames
			v.press([]string{key, "Backspace"}[i%2])
			took, err := v.page.Evaluate("took.then((ms) => ms + 1e-6)") // a whole number would arrive as an int
			v.must(err)
			times = append(times, took.(float64))
		}
	}
	reportPercentiles(b, times)
}

func reportPercentiles(b *testing.B, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(milliseconds[len(milliseconds)/2], "p50-ms")
	b.ReportMetric(milliseconds[len(milliseconds)*95/100], "p95-ms")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkKeyToPaintedValidation(b *testing.B) {
	const hasMessage = `document.activeElement.closest(".row").querySelector(".message") !== null`
	type opener func(*testing.B) (*visitor, playwright.Locator)
	inFormwork := func(sections, resources int) opener {
		return func(b *testing.B) (*visitor, playwright.Locator) { return wideForm{sections}.inFormwork(b, resources) }
	}
	for _, c := range []struct {
		name string
		open opener
	}{
		{"3000 fields", inFormwork(30, 1)},
		{"3000 fields in the peer", wideForm{30}.inThePeer},
		{"300 fields", inFormwork(3, 1)},
		{"300 fields among 200 resources", inFormwork(3, 200)},
		{"one field in a bare page", inABarePage},
	} {
		b.Run(c.name, func(b *testing.B) {
			v, field := c.open(b)
			v.timeKeys(b, field, "9", hasMessage)
		})
	}
}

// BenchmarkKeyInALargeModule types the name of the cluster, which most of the module reads. Each "!" makes an error in the cluster.
func BenchmarkKeyInALargeModule(b *testing.B) {
	editor := editLargeModule(b)
	defer editor.stop(b)
	v := newVisitor(b)
	v.edit(editor.address)
	v.must(v.byID("item-filter").Fill("name"))
	v.must(v.page.Locator(`#outline [data-command="Go to var.name"], #outline [data-command="Go to name"]`).Click())
	v.must(v.byID("item-filter").Fill(""))
	field := v.page.Locator(`#form [data-path$=".default"] textarea`)
	v.must(field.Fill("shop"))
	v.timeKeys(b, field, "!", `document.querySelector(".problems summary").textContent`)
}

func BenchmarkKeyToCode(b *testing.B) {
	v := newVisitor(b)
	v.edit("/examples/queue-worker?target=typescript")
	v.timeKeys(b, v.control("containerAppName"), "9", `document.getElementById("code-lines").textContent`)
}
