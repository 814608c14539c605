package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

func TestAPolicyIsTypedWithoutTheMouse(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/aws_iam_policy?target=hcl")
	v.click("More for Policy")
	v.click("Edit as a JSON document")
	v.write("\nStatement\n[\n{\nAction\n[\ns3:GetObject\n\nResource\narn:aws:s3:::my-bucket/*\n\nSid\ntwo")
	v.press("Shift+Enter")
	v.write("lines")
	v.sees("#code", `Action   = ["s3:GetObject"]`)
	v.must(expect.Locator(v.page.GetByLabel("Value of Sid")).ToHaveValue("two\nlines"))
	for _, width := range []int{1440, 390} {
		v.must(v.page.SetViewportSize(width, 900))
		for _, box := range []playwright.Locator{v.page.GetByLabel("Value of Resource"), v.page.GetByLabel("Action 1", playwright.PageGetByLabelOptions{Exact: playwright.Bool(true)})} {
			size, err := box.BoundingBox()
			if v.must(err); size.Height > 40 {
				t.Errorf("at %d pixels, a value wraps in a box of %v", width, size)
			}
		}
	}
}

func TestTheFocusMovesOnCleanly(t *testing.T) {
	v := newVisitor(t)
	v.edit("/new/aws_lambda_function")
	v.must(v.control("function_name").Focus())
	v.press("Tab", "Tab", "Enter")
	menu, message := v.page.Locator("#menu"), v.part(".function_name:notes").GetByText("A value is required.")
	v.must(menu.Locator("button").Last().Focus())
	v.must(expect.Locator(message).ToBeHidden())
	v.press("Tab")
	v.must(expect.Locator(menu).ToBeHidden())
	v.must(v.control("role").Focus())
	v.must(expect.Locator(message).ToBeVisible())

	// The message for the role must not move this button from under the pointer.
	v.must(v.part(":offer:description").Click(playwright.LocatorClickOptions{Delay: playwright.Float(50)}))
	v.must(expect.Locator(v.control("description")).ToBeFocused())
	v.must(expect.Locator(v.control("role")).ToHaveAttribute("aria-invalid", "true"))

	v.must(v.part(":offers").GetByText(" more").Press("Enter"))
	v.must(expect.Locator(v.part(":offers").Locator("button").Nth(12)).ToBeFocused())
}
