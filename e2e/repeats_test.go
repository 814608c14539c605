package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const threeApplications = `resources:
  a: {type: 'harness:Application', properties: {name: a}}
  b: {type: 'harness:Application', properties: {name: b}}
  c: {type: 'harness:Application', properties: {name: c, tags: [one, two, three, four]}}`

func (v *visitor) wantItems(names ...string) {
	v.t.Helper()
	v.must(expect.Locator(v.page.Locator("#outline .item-name")).ToHaveText(names))
}

func (v *visitor) wantTags(tags ...string) {
	v.t.Helper()
	boxes := v.part(".tags").Locator("textarea")
	v.must(expect.Locator(boxes).ToHaveCount(len(tags)))
	for i, tag := range tags {
		v.must(expect.Locator(boxes.Nth(i)).ToHaveValue(tag))
	}
}

func TestADoubleClickActsOnce(t *testing.T) {
	if *inFirefox {
		t.Skip("Playwright's double click reaches Firefox as two single ones")
	}
	v := newVisitor(t)
	v.paste(threeApplications)
	v.must(v.part(".tags[0]:remove").Dblclick())
	v.wantTags("two", "three", "four")
	v.must(v.part(".tags[0]:down").Dblclick())
	v.wantTags("three", "two", "four")
	v.must(v.button("Duplicate").Dblclick())
	v.wantItems("a", "b", "c", "c2")
	v.must(expect.Locator(v.page.GetByLabel("Name in code")).ToBeFocused())
	v.must(v.button("Delete").Dblclick())
	v.wantItems("a", "b", "c")

	// Two clicks that are not a double click act twice, and so does a double click on Undo.
	v.click("Delete")
	v.click("Delete")
	v.wantItems("a")
	v.must(v.button("Undo").Dblclick())
	v.wantItems("a", "b", "c")
}

func TestAHeldKeyDeletesOnce(t *testing.T) {
	v := newVisitor(t)
	v.paste(threeApplications)
	v.must(v.button("Delete").Focus())
	for range 3 {
		v.must(v.page.Keyboard().Down("Enter"))
	}
	v.wantItems("a", "b")
}

func TestADoubleTapActsOnce(t *testing.T) {
	v := newVisitor(t)
	v.paste(threeApplications)
	device := v.onAPhone()
	cross := v.part(".tags[0]:remove")
	v.must(cross.Hover())
	box, err := cross.BoundingBox()
	v.must(err)
	// The events carry their own times, so the machine's speed does not matter.
	start, err := v.page.Evaluate("Date.now() / 1000 + 0.0001")
	v.must(err)
	finger := []any{map[string]any{"x": box.X + box.Width/2, "y": box.Y + box.Height/2}}
	for i, points := range [][]any{finger, {}, finger, {}} {
		kind := []string{"touchStart", "touchEnd"}[i%2]
		_, err = device.Send("Input.dispatchTouchEvent", map[string]any{"type": kind, "touchPoints": points, "timestamp": start.(float64) + 0.06*float64(i)})
		v.must(err)
	}
	v.must(v.button("Undo").Hover(playwright.LocatorHoverOptions{Force: playwright.Bool(true)}))
	v.wantTags("two", "three", "four")
}
