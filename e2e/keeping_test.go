package e2e

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"formwork/internal/codegen/codegentest"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// anotherTab shares the visitor's storage.
func (v *visitor) anotherTab() *visitor {
	v.t.Helper()
	page, err := v.page.Context().NewPage()
	v.must(err)
	return &visitor{t: v.t, page: page}
}

// enterName changes the open Application, and waits until this browser has saved that.
func (v *visitor) enterName(name string) {
	v.t.Helper()
	v.fill("name", name)
	_, err := v.page.WaitForFunction("name => Object.values(localStorage).some(saved => saved.includes(name))", name)
	v.must(err)
}

func (v *visitor) wantSavedProjects(count int) {
	v.t.Helper()
	home := v.anotherTab()
	home.visit("/")
	v.must(expect.Locator(home.page.Locator("#recent a")).ToHaveCount(count))
	v.must(home.page.Close())
}

func (v *visitor) reload() {
	v.t.Helper()
	_, err := v.page.Reload()
	v.must(err)
	v.awaitEditor()
}

func linkTo(project string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write([]byte(project)) // a buffer takes everything
	_ = writer.Close()
	return "/edit#v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestWorkSurvivesAReloadAndACrash(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	v.enterName("before the reload")
	v.fill("description", "with no pause")
	v.reload()
	v.sees("#code-lines", "with no pause")

	v.enterName("before the crash")
	next := v.anotherTab()
	_, _ = v.page.Goto("chrome://crash") // fails, as it should
	next.visit("/")
	next.must(next.page.Locator("#recent a").Click())
	next.sees("#code-lines", "before the crash")
}

func TestTwoTabsKeepBothVersions(t *testing.T) {
	first := newVisitor(t)
	first.edit("/new/harness:Application")
	first.enterName("at the start")
	second := first.anotherTab()
	second.edit(first.page.URL())

	first.enterName("from the first")
	second.sees("#notices", "Another tab has changed this project")
	second.enterName("from the second")
	second.sees("#notices", "saved as a copy")
	first.wantSavedProjects(2)
	first.reload()
	first.sees("#code-lines", "from the first")
	second.reload()
	second.sees("#code-lines", "from the second")
}

func TestFullStorageIsReportedAndLosesNothing(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	v.enterName("short")
	_, err := v.page.Evaluate(`() => {
		for (let size = 1 << 22, i = 0; size > 0; i++) try { localStorage.setItem("filler" + i, "x".repeat(size)) } catch { size >>= 1 }
	}`)
	v.must(err)
	v.fill("name", strings.Repeat("long ", 50))
	v.sees("#notices", "Your changes are not saved")
	other := v.anotherTab()
	other.edit(v.page.URL())
	other.sees("#code-lines", "name: short")

	_, err = v.page.Evaluate(`localStorage.removeItem("filler0")`)
	v.must(err)
	v.click("Try again")
	v.must(expect.Locator(v.byID("saved")).ToHaveText("Saved"))
	v.reload()
	v.sees("#code-lines", "long long")
}

func TestDeletingASavedProjectCanBeUndone(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	v.enterName("kept")
	v.visit("/")
	v.click("Delete my-stack")
	v.wantSavedProjects(0)
	v.click("Undo deleting my-stack")
	v.wantSavedProjects(1)
}

func TestSecretsStayOutOfLinksAndAutosaves(t *testing.T) {
	v := newVisitor(t)
	v.paste(strings.Replace(stack(t), "${databasePassword}", "hunter2", 1))
	v.sees("#notices", "left out of the autosave")
	v.click("Share")
	v.sees("#share-notes", "api.configuration.secrets[0].value")
	colleague := newVisitor(t)
	colleague.edit(v.shareLink())
	stored, err := v.page.Evaluate("JSON.stringify(localStorage)")
	v.must(err)
	for place, text := range map[string]any{"link": colleague.savedProject(), "autosave": stored} {
		if text, _ := text.(string); strings.Contains(text, "hunter2") || !strings.Contains(text, "liveCluster") {
			t.Errorf("the %s holds %s", place, text)
		}
	}
	wantParts(t, v.savedProject(), "hunter2")
}

// Both samples must open in every later release.
func TestVersionOneOfLinksAndAutosavesOpens(t *testing.T) {
	link, err := os.ReadFile("testdata/link-v1.txt")
	v := newVisitor(t)
	v.must(err)
	v.edit(strings.TrimSpace(string(link)))
	v.sees("#code-lines", `name: "日本 🎉"`)

	saved, err := os.ReadFile("testdata/autosave-v1.json")
	v.must(err)
	_, err = v.page.Evaluate(`saved => localStorage.setItem("formwork.project.a1", saved)`, string(saved))
	v.must(err)
	v.visit("/")
	v.must(v.page.Locator("#recent a").Click())
	v.sees("#code-lines", `name="日本 🎉"`)
}

func TestALinkNeverReplacesSavedWork(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	v.enterName("my own")
	own := v.page.URL()
	v.click("Share")
	v.visit(v.shareLink())
	v.must(expect.Locator(v.byID("saved")).ToBeEmpty())
	v.awaitEditor()
	v.wantSavedProjects(1)
	v.enterName("from the link")
	v.wantSavedProjects(2)
	v.visit(own)
	v.sees("#code-lines", "my own")
}

func TestLinksThatCannotBeOpenedSayWhy(t *testing.T) {
	whole := linkTo(string(projectfile.Compact(codegentest.Scope(t, codegentest.Catalog(t), stack(t)).Project)))
	for link, want := range map[string]string{
		whole[:len(whole)-40]:                   "This link is damaged",
		whole[:200] + "AAAA" + whole[204:]:      "This link is damaged",
		"/edit#nonsense":                        "This link is damaged",
		strings.Replace(whole, "#v1", "#v2", 1): "made by a newer Formwork",
		linkTo(strings.Repeat(" ", 20<<20)):     "more than 5 MB",
		linkTo(`{"formwork": 2}`):               "Upgrade Formwork",
		"/edit#saved=elsewhere":                 "not saved in this browser",
	} {
		v := newVisitor(t)
		v.visit(link)
		v.sees("#notices", want)
		if !strings.HasSuffix(v.page.URL(), link) {
			t.Errorf("%s: the address has lost the link", want)
		}
	}

	v := newVisitor(t)
	v.visit(whole[:len(whole)-40])
	_, path := v.download("Save what can be read")
	salvaged, err := os.ReadFile(path)
	v.must(err)
	wantParts(t, string(salvaged), `"name":"stagingGroup"`)
}

func TestALinkKeepsWhatThisServerDoesNotKnow(t *testing.T) {
	v := newVisitor(t)
	v.edit(linkTo(`{"formwork":1,"resources":[{"name":"a","type":"rare:Thing","inputs":{"size":9007199254740993}}]}`))
	v.sees("#notices", "catalog lacks rare:Thing")
	wantParts(t, v.savedProject(), `"type": "rare:Thing"`, `"size": 9007199254740993`)
}

func TestAnyProjectComesBackFromItsLink(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	types, cases := codegentest.Catalog(t), codegentest.Cases(t)
	rapid.Check(t, func(rt *rapid.T) {
		project := codegentest.Scope(t, types, cases[rapid.SampledFrom(slices.Sorted(maps.Keys(cases))).Draw(rt, "case")]).Project
		project.Outputs = append(project.Outputs, model.NamedValue{Name: rapid.String().Draw(rt, "name"), Value: model.NewString(rapid.String().Draw(rt, "text"))})
		file := string(projectfile.Compact(project))
		back, err := v.page.Evaluate(`async (file) => {
			const { toFragment, fromFragment } = await import(new URL("link.js", document.querySelector("script[src]").src));
			return fromFragment(new URL(await toFragment(file), location).hash);
		}`, file)
		if err != nil || back != file {
			rt.Fatalf("%s came back as %v (%v)", file, back, err)
		}
	})
}
