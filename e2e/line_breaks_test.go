package e2e

import (
	"testing"

	"github.com/mxschmitt/playwright-go"
)

const instance = `resource "aws_instance" "web" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  user_data     = "old"
  tags          = {}
}`

// projectFile saves through the page's own button, which a phone has only in the palette.
func (v *visitor) projectFile() string {
	v.t.Helper()
	v.must(v.page.SetViewportSize(1440, 900))
	return v.savedProject()
}

func TestEnterMakesTheLinesOfAScript(t *testing.T) {
	v := newVisitor(t)
	v.paste(instance)
	v.fill("user_data", "")
	v.write("#!/bin/sh\n\n  yum update\n")
	wantParts(t, v.savedProject(), `"user_data": "#!/bin/sh\n\n  yum update\n"`)

	v.fill("user_data", "ab")
	v.press("ArrowLeft", "Enter")
	wantParts(t, v.savedProject(), `"user_data": "a\nb"`)
}

func TestAVirtualKeyboardMakesLinesToo(t *testing.T) {
	v := newVisitor(t)
	v.paste(instance)
	device := v.onAPhone()
	// It presses no keys: it only commits text.
	commit := func(field string, texts ...string) {
		v.fill(field, "")
		for _, text := range texts {
			_, err := device.Send("Input.insertText", map[string]any{"text": text})
			v.must(err)
		}
	}
	commit("user_data", "#!/bin/sh", "\n", "reboot")
	commit("ami", "ami-2", "\n")
	wantParts(t, v.projectFile(), `"user_data": "#!/bin/sh\nreboot"`, `"ami": "ami-2"`)
}

func TestEnterAfterOneLineLeavesNoLineBreak(t *testing.T) {
	v := newVisitor(t)
	v.paste(instance)
	v.must(v.page.GetByLabel("Name in code").Fill("ap"))
	v.write("\np\n")
	v.fill("key_name", "")
	v.write("\ndeploy\n\nx")
	v.press("Backspace", "Tab")
	v.must(expect.Locator(v.control("key_name")).ToHaveValue("deploy"))
	v.addItem("tags")
	v.write("team\nshop\n")
	// The box shrinks when it is left, and this click must still reach the button below it.
	v.must(v.part(".tags:append").Click(playwright.LocatorClickOptions{Delay: playwright.Float(50)}))
	v.must(expect.Locator(v.part(".tags[1]:key")).ToBeFocused())
	v.fill("ami", "ami-2")
	v.press("Enter")
	v.reload()
	wantParts(t, v.savedProject(), `"name": "app"`, `"key_name": "deploy"`, `"team": "shop"`, `"ami": "ami-2"`)
}

func TestALineBreakThatIsMeantStaysAndIsPointedOut(t *testing.T) {
	v := newVisitor(t)
	v.paste(instance)
	v.fill("user_data", "key")
	v.press("Shift+Enter")
	v.sees("#form", "This ends with a line break")
	wantParts(t, v.savedProject(), `"user_data": "key\n"`)

	_, err := v.page.Evaluate(`navigator.clipboard.writeText("pasted\n")`)
	v.must(err)
	v.fill("user_data", "a")
	v.press("Enter", "Control+a", "Control+v")
	wantParts(t, v.savedProject(), `"user_data": "pasted\n"`)
	v.click("Remove it")
	wantParts(t, v.savedProject(), `"user_data": "pasted"`)
}
