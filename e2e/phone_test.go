package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// onAPhone makes the page narrow, and gives it a touch screen.
func (v *visitor) onAPhone() playwright.CDPSession {
	v.t.Helper()
	v.must(v.page.SetViewportSize(390, 800))
	device := v.devTools()
	_, err := device.Send("Emulation.setTouchEmulationEnabled", map[string]any{"enabled": true})
	v.must(err)
	return device
}

func TestPanesAreTabsOnAPhone(t *testing.T) {
	v := newVisitor(t)
	v.must(v.page.SetViewportSize(390, 844))
	v.edit("/examples/queue-worker")
	for _, tab := range []string{"Code", "Project", "Form"} {
		v.click(tab)
		width, err := v.page.Evaluate(`Math.max(document.documentElement.scrollWidth, document.getElementById("form").scrollWidth)`)
		if v.must(err); width.(int) > 390 {
			t.Errorf("the %s tab is %d pixels wide", tab, width)
		}
	}
	v.must(expect.Locator(v.page.Locator("#code")).ToBeHidden())
	v.click("Project")
	v.must(v.byID("outline:resources[0]").Click())
	v.must(expect.Locator(v.control("resourceGroupName")).ToBeVisible())
}

func TestALineOfCodeBringsUpItsFieldOnAPhone(t *testing.T) {
	v := newVisitor(t)
	v.must(v.page.SetViewportSize(390, 844))
	v.edit("/examples/queue-worker")
	v.click("Code")
	v.must(v.page.Locator("#code-lines li").GetByText("image", playwright.LocatorGetByTextOptions{Exact: playwright.Bool(true)}).Click())
	v.must(expect.Locator(v.control("template.containers[0].image")).ToBeFocused())
	v.must(expect.Locator(v.control("template.containers[0].image")).ToBeInViewport())
	v.must(expect.Locator(v.button("Form")).ToHaveAttribute("aria-pressed", "true"))
}

// misfits lists the controls that are too small for a finger, or off the screen. The languages scroll sideways.
const misfits = `[...document.querySelectorAll("a, button, input, select, textarea, #problems-summary")]
	.filter((control) => control.checkVisibility({ opacityProperty: true }))
	.map((control) => [control, control.getBoundingClientRect()])
	.filter(([control, box]) => Math.round(Math.min(box.width, box.height)) < 44 || (box.right > 390 && !control.closest("#targets")))
	.map(([control, box]) => (control.id || control.textContent) + " is " + box.width + " by " + box.height + " at " + box.left).join("\n")`

func TestEveryControlFitsAFinger(t *testing.T) {
	v := newVisitor(t)
	v.onAPhone()
	v.edit("/examples/queue-worker")
	v.must(v.control("containerAppName").Fill("Not a name"))
	for _, opener := range []string{"[data-show-pane=outline]", "[data-show-pane=code]", "[data-show-pane=form]", "#problems-summary", `[id$=".containerAppName:picker"]`, "#share"} {
		v.must(v.page.Locator(opener).Click())
		found, err := v.page.Evaluate(misfits)
		if v.must(err); found != "" {
			t.Errorf("after pressing %s:\n%s", opener, found)
		}
	}

	// Little height is left when the phone is on its side.
	v.press("Escape")
	v.must(v.page.SetViewportSize(800, 390))
	v.must(v.byID("problems-summary").Click())
	v.must(v.byID("problems-summary").Click())
}
