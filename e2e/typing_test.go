package e2e

import (
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const newGroup = "/new/azure-native:resources:ResourceGroup"

func TestCaretStaysWhileMessagesAndCodeChange(t *testing.T) {
	v := newVisitor(t)
	v.edit(newGroup)
	v.fill("resourceGroupName", "ac")
	v.press("ArrowLeft")
	v.write("!")
	v.sees("#problems-summary", "1 error")
	v.sees("#code-lines", "a!c")
	v.press("Backspace")
	v.write("bb")
	v.press("Enter")
	v.must(expect.Locator(v.control("resourceGroupName")).ToHaveValue("abbc"))
	v.must(expect.Locator(v.control("resourceGroupName")).ToBeFocused())
}

func TestCompositionSurvivesARender(t *testing.T) {
	v := newVisitor(t)
	v.edit(newGroup)
	v.show("location")
	input := v.devTools()
	for _, composing := range []string{"に", "にほん"} {
		_, err := input.Send("Input.imeSetComposition", map[string]any{"text": composing, "selectionStart": 1, "selectionEnd": 1})
		v.must(err)
		v.sees("#code-lines", "location: "+composing)
	}
	_, err := input.Send("Input.insertText", map[string]any{"text": "日本"})
	v.must(err)
	v.must(expect.Locator(v.control("location")).ToHaveValue("日本"))
}

func TestRenamingAKeyThenTabReachesItsValue(t *testing.T) {
	v := newVisitor(t)
	v.edit(newGroup)
	v.addItem("tags")
	v.write("cost centre")
	v.press("Tab")
	v.write("42")
	v.press("Shift+Tab", "End")
	v.write("s")
	v.press("Tab")
	v.must(expect.Locator(v.control("tags[0]")).ToBeFocused())
	v.sees("#code-lines", `cost centres: "42"`)
}

func TestFocusFollowsAMovedItemAndUndoMovesItBack(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/harness:Application")
	for _, tag := range []string{"a", "b", "c"} {
		v.addItem("tags")
		v.write(tag)
	}
	v.must(v.part(".tags[0]:down").Click())
	v.press("Enter")
	v.must(expect.Locator(v.control("tags[2]")).ToHaveValue("a"))
	v.press("Control+z", "Control+z")
	v.must(expect.Locator(v.control("tags[0]")).ToHaveValue("a"))
}

func TestTypingBeforeTheModuleLoadsIsKept(t *testing.T) {
	v := newVisitor(t)
	v.must(v.page.Route("**/formwork.wasm", func(route playwright.Route) { _ = route.Abort() }))
	v.visit("/new/harness:Environment")
	v.sees("#notices", "The form has not loaded")
	v.choose("type", "PROD")
	v.fill("appId", "early")
	v.click("Download")
	v.sees("#status", "your changes would be missing")

	v.must(v.page.Unroute("**/formwork.wasm"))
	v.click("Try again")
	v.awaitEditor()
	wantParts(t, v.savedProject(), `"appId": "early"`, `"type": "PROD"`)
}

func TestTypingBeforeAnyScriptRunsIsKept(t *testing.T) {
	v := newVisitor(t)
	held := make(chan playwright.Route, 1)
	v.must(v.page.Route("**/editor.js", func(route playwright.Route) { held <- route }))
	_, err := v.page.Goto("/new/harness:Environment", playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateCommit})
	v.must(err)
	v.choose("type", "PROD")
	v.fill("appId", "ear")
	v.must((<-held).Continue())
	v.awaitEditor()
	v.write("ly")
	wantParts(t, v.savedProject(), `"appId": "early"`, `"type": "PROD"`)
}

func TestASlowReplyDoesNotWin(t *testing.T) {
	v := newVisitor(t)
	v.edit(newGroup)
	v.fill("location", "start")
	v.sees("#code-lines", "start")
	held := make(chan playwright.Route, 1)
	var first sync.Once
	v.must(v.page.Route("**/ui/code*", func(route playwright.Route) {
		pass := true
		first.Do(func() { held <- route; pass = false })
		if pass {
			_ = route.Continue()
		}
	}))
	v.fill("location", "first")
	slow := <-held
	v.fill("location", "second")
	v.must(slow.Continue())
	wantParts(t, v.copyCode("Copy"), "location: second")
	v.sees("#code-lines", "second")
}

func TestAKeystrokeTouchesOnlyItsOwnRow(t *testing.T) {
	v := newVisitor(t)
	v.edit("/examples/canary-release")
	v.must(v.control("containerAppName").Focus())
	touched, err := v.control("containerAppName").Evaluate(`control => {
		const observer = new MutationObserver(() => {});
		observer.observe(document.getElementById("form"), { subtree: true, childList: true, attributes: true, characterData: true });
		control.value += "!";
		control.dispatchEvent(new Event("input", { bubbles: true }));
		const rows = observer.takeRecords().map(({ target }) => (target.closest ? target : target.parentElement).closest(".row")?.id);
		return [...new Set(rows)].join();
	}`, nil)
	if v.must(err); touched != "resources[2].inputs.containerAppName:row" {
		t.Errorf("the keystroke changed %q", touched)
	}
}

func TestAMenuHangsOutOfItsSection(t *testing.T) {
	v := newVisitor(t)
	v.paste("resources: {shop: {type: 'harness:Application', properties: {name: Shop}}}")
	v.must(v.part(".name:menu").Click())
	onTop, err := v.page.Locator("#menu-items button").Last().Evaluate(`button => {
		const { x, bottom } = button.getBoundingClientRect();
		return bottom > button.closest(".chunk").getBoundingClientRect().bottom && button.contains(document.elementFromPoint(x + 9, bottom - 2));
	}`, nil)
	if v.must(err); onTop != true {
		t.Error("the menu is cut off at the end of its rows")
	}
}
