package connect

import (
	"strings"

	"formwork/internal/model"
)

// recognise finds the project's counterparts of what the pattern refers to, by going through the two side by side.
// A function that has a role keeps it, and so gets its grants there.
func (c *connector) recognise(wanted, own *model.Value) {
	own = c.before.Expand(own)
	switch {
	case own.Is(model.Unset, model.Null):
	case wanted.Is(model.Reference):
		c.recogniseItem(wanted.Target, own)
	case wanted.Is(model.List) && !own.Is(model.List):
		for _, item := range wanted.Items {
			if item.Is(model.Reference) {
				c.leaveUnknown(item)
			}
		}
	case wanted.Is(model.Map):
		for _, entry := range wanted.Entries {
			// A name that the pattern makes up is no sign of anything in the project.
			if c.filler.Replace(entry.Key) == entry.Key {
				c.recognise(entry.Value, own.Field(entry.Key))
			}
		}
	case wanted.Is(model.List):
		for i, item := range wanted.Items {
			if item.Is(model.Reference) && i >= own.Len() && own.Len() > 0 {
				c.leaveUnknown(item)
			} else if item.Is(model.Reference) {
				c.recognise(item, own.Nth(i))
			}
		}
	}
}

func (c *connector) recogniseItem(reference model.Path, own *model.Value) {
	id, wanted := reference[0].Item, resourceOf(c.pattern, reference)
	if wanted == nil || c.bound[id] != nil {
		return
	}
	if own.Is(model.Reference) {
		if found := resourceOf(c.before, own.Target); found != nil && found.Type == wanted.Type {
			c.bound[id] = c.before.ItemOf(own.Target)
			c.recognise(wanted.Inputs, found.Inputs)
			return
		}
	}
	if c.given[id] == nil {
		c.given[id] = map[string]*model.Value{}
	}
	c.given[id][reference[1:].String()] = own
	c.leaveUnknown(wanted.Inputs)
}

// leaveUnknown keeps what only describes a thing of the project's own from being made anew: a new network would not hold its subnets.
func (c *connector) leaveUnknown(wanted *model.Value) {
	for _, reference := range wanted.References() {
		id, resource := reference[0].Item, resourceOf(c.pattern, reference)
		if resource != nil && c.given[id] == nil && !strings.HasPrefix(resource.Type, model.DataPrefix) {
			c.given[id] = map[string]*model.Value{}
			c.leaveUnknown(resource.Inputs)
		}
	}
}

// resourceOf returns nil for a reference to anything else.
func resourceOf(scope *model.Scope, reference model.Path) *model.Resource {
	if item := scope.ItemOf(reference); item.InResource() {
		return scope.ResourceAt(item)
	}
	return nil
}
