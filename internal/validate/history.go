package validate

import (
	"strconv"

	"formwork/internal/history"
	"formwork/internal/model"
)

// history reports the `import` and `moved` blocks that do not fit the instances which a repeated resource has.
// A plan refuses those, and in Pulumi they would make a second resource or claim a living one's name.
func (c *checker) history() {
	option := c.scope.ResourceAt(c.item).RepeatedBy()
	if option == "" || c.info.History().IsEmpty() {
		return
	}
	exists := map[string]bool{}
	for _, instance := range c.info.Instances(c.item) {
		key, isKnown := instance.KeyText()
		if !isKnown {
			return
		}
		exists[key] = true
	}
	spelled := func(key history.Key) string {
		if _, err := strconv.Atoi(key.Text); err == nil && option == model.CountOption {
			return "[" + key.Text + "]"
		}
		return "[" + strconv.Quote(key.Text) + "]"
	}
	at, address := model.OptionsPath(c.item).Key(option), c.scope.Address(c.item)
	for _, imported := range c.info.History().Imports(c.item) {
		if !exists[imported.Key.Text] {
			c.diagnostics = append(c.diagnostics, model.Errorf(at, "An import block names %s%s, and this gives no such instance. Correct the block's key.", address, spelled(imported.Key)))
		}
	}
	for _, from := range c.info.History().MovedAway(c.item) {
		if exists[from.Text] {
			c.diagnostics = append(c.diagnostics, model.Errorf(at, "A moved block moves %s%s away, and this still gives that instance. Correct the block, or delete it.", address, spelled(from)))
		}
	}
}
