package yaml

import (
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// options returns a function that writes each option that is set.
func (w *printer) options(o *program.Options) []func() {
	var entries []func()
	add := func(option, key string, value func()) {
		entries = append(entries, func() {
			w.Span(o.Path.Key(option), func() {
				w.key(key)
				value()
			})
		})
	}
	list := func(option, key string, count int, item func(i int) string) {
		if count == 0 {
			return
		}
		add(option, key, func() {
			w.nested(afterKey, func() {
				for i := range count {
					w.Write("-")
					w.text(item(i))
				}
			})
		})
	}
	list(model.DependsOn, "dependsOn", len(o.DependsOn), func(i int) string {
		return w.path(o.Path, model.Path{}.Key(w.resourceKeys[o.DependsOn[i]]))
	})
	if o.Protect != nil {
		add(model.Protect, "protect", func() { w.bare(o.Protect, afterKey) })
	}
	list(model.IgnoreChanges, "ignoreChanges", len(o.IgnoreChanges), func(i int) string { return escapeDollars(o.IgnoreChanges[i].Text) })
	if o.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", func() { w.Line(" ", strconv.FormatBool(!o.CreateBeforeDestroy.Value)) })
	}
	if o.ImportID != nil {
		add(model.ImportID, "import", func() { w.bare(o.ImportID, afterKey) })
	}
	whole := func(option string, resource *program.Resource) {
		if resource != nil {
			add(option, option, func() { w.text(w.path(o.Path, model.Path{}.Key(w.resourceKeys[resource]))) })
		}
	}
	whole(model.Provider, o.Provider)
	whole(model.Parent, o.Parent)
	if len(o.Timeouts) > 0 {
		add(model.Timeouts, "customTimeouts", func() { w.nested(afterKey, func() { w.timeouts(o.Timeouts) }) })
	}
	if o.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retainOnDelete", func() { w.bare(o.RetainOnDelete, afterKey) })
	}
	if len(o.Aliases) > 0 {
		add(model.Aliases, "aliases", func() { w.nested(afterKey, func() { w.aliases(o.Aliases) }) })
	}
	if o.PluginVersion != nil {
		add(model.PluginVersion, "version", func() { w.bare(o.PluginVersion, afterKey) })
	}
	return entries
}

func (w *printer) timeouts(timeouts []program.Timeout) {
	for _, timeout := range timeouts {
		w.Span(timeout.Path, func() {
			w.key(timeout.Operation)
			w.text(timeout.Text)
		})
	}
}

func (w *printer) aliases(names []program.Expr) {
	for _, name := range names {
		w.Write("-")
		w.nested(afterDash, func() { w.entry("name", name) })
	}
}
