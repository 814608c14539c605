package e2e

import (
	"archive/zip"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// visitor is one person's browser. Its methods end the test when a step fails.
type visitor struct {
	t    testing.TB
	page playwright.Page
}

func newVisitor(t testing.TB) *visitor {
	t.Helper()
	v := &visitor{t: t}
	context, err := browser.NewContext(playwright.BrowserNewContextOptions{
		BaseURL:     &baseURL,
		Viewport:    &playwright.Size{Width: 1440, Height: 900},
		Permissions: clipboardPermissions(),
	})
	v.must(err)
	context.SetDefaultTimeout(patience)
	v.page, err = context.NewPage()
	v.must(err)

	var faults sync.Map
	v.page.OnPageError(func(err error) {
		// Firefox counts it as an error when it keeps a message from the wrong origin. Chromium only logs that.
		if !strings.Contains(err.Error(), "The target origin provided") {
			faults.Store(err.Error(), true)
		}
	})
	v.page.OnConsole(func(message playwright.ConsoleMessage) {
		if strings.Contains(message.Text(), "Content Security Policy") {
			faults.Store(message.Text(), true)
		}
	})
	t.Cleanup(func() {
		for fault := range faults.Range {
			t.Errorf("the page reported: %s", fault)
		}
		v.must(context.Close())
	})
	return v
}

func (v *visitor) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v *visitor) visit(path string) {
	v.t.Helper()
	_, err := v.page.Goto(path)
	v.must(err)
}

func (v *visitor) edit(path string) {
	v.t.Helper()
	v.visit(path)
	v.awaitEditor()
}

func (v *visitor) awaitEditor() {
	v.t.Helper()
	v.must(v.page.Locator("#editor[data-ready]").WaitFor())
}

func (v *visitor) byID(id string) playwright.Locator {
	return v.page.Locator("[id=" + strconv.Quote(id) + "]")
}

// part finds a part of a field of the resource in the form, such as `tags[0]:key`.
func (v *visitor) part(suffix string) playwright.Locator {
	return v.page.Locator("#form [id$=" + strconv.Quote("].inputs"+suffix) + "]")
}

func (v *visitor) control(field string) playwright.Locator { return v.part("." + field + ":control") }

func (v *visitor) button(name string) playwright.Locator {
	return v.page.GetByRole("button", playwright.PageGetByRoleOptions{Name: name, Exact: playwright.Bool(true)})
}

func (v *visitor) click(name string) {
	v.t.Helper()
	v.must(v.button(name).Click())
}

func (v *visitor) press(keys ...string) {
	v.t.Helper()
	for _, key := range keys {
		v.must(v.page.Keyboard().Press(key))
	}
}

func (v *visitor) write(text string) {
	v.t.Helper()
	v.must(v.page.Keyboard().Type(text))
}

// show adds an optional field to the form, unless it is there.
func (v *visitor) show(field string) {
	v.t.Helper()
	object, name := "", field
	if dot := strings.LastIndexByte(field, '.'); dot >= 0 {
		object, name = "."+field[:dot], field[dot+1:]
	}
	offer := v.part(object + ":offer:" + name)
	v.must(offer.Or(v.control(field)).WaitFor())
	if offered, _ := offer.IsVisible(); offered {
		v.must(offer.Click())
	}
}

func (v *visitor) fill(field, text string) {
	v.t.Helper()
	v.show(field)
	v.must(v.control(field).Fill(text))
}

func (v *visitor) choose(field, label string) {
	v.t.Helper()
	v.show(field)
	v.pickOption(v.control(field), label)
}

func (v *visitor) pickOption(control playwright.Locator, label string) {
	v.t.Helper()
	_, err := control.SelectOption(playwright.SelectOptionValues{Labels: &[]string{label}})
	v.must(err)
}

func (v *visitor) addItem(list string) {
	v.t.Helper()
	v.show(list)
	v.must(v.part("." + list + ":append").Click())
}

func (v *visitor) addResource(query, name string) {
	v.t.Helper()
	v.click("Add resource")
	v.write(query)
	v.press("Enter")
	v.must(v.page.Locator("#add-dialog").WaitFor(playwright.LocatorWaitForOptions{State: playwright.WaitForSelectorStateHidden}))
	v.must(v.page.GetByLabel("Name in code").Fill(name))
}

func (v *visitor) sees(selector, text string) {
	v.t.Helper()
	v.must(expect.Locator(v.page.Locator(selector)).ToContainText(text))
}

func (v *visitor) copyCode(button string) string {
	v.t.Helper()
	_, err := v.page.Evaluate(`document.getElementById("status").textContent = ""`)
	v.must(err)
	v.click(button)
	v.sees("#status", "Copied")
	text, err := v.page.Evaluate("navigator.clipboard.readText()")
	v.must(err)
	return text.(string)
}

// download returns the name and the path of the file that a button saves.
func (v *visitor) download(button string) (name, path string) {
	v.t.Helper()
	return v.savedBy(v.button(button))
}

func (v *visitor) savedProject() string {
	v.t.Helper()
	_, path := v.download("Save project")
	text, err := os.ReadFile(path)
	v.must(err)
	return string(text)
}

func (v *visitor) unzip(path string) map[string]string {
	v.t.Helper()
	archive, err := zip.OpenReader(path)
	v.must(err)
	files := map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		v.must(err)
		files[file.Name] = string(content)
	}
	v.must(archive.Close())
	return files
}

func wantParts(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
