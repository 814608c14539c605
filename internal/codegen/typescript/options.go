package typescript

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/model"
)

// options is nil where there are none.
//
//	{ dependsOn: [group], protect: true }
func (p *printer) options(options *program.Options, more ...*js.Expr) *js.Expr {
	var members []*js.Expr
	add := func(option, key string, value *js.Expr) {
		members = append(members, js.Property(key, value.At(options.Path.Key(option))))
	}
	if options.InComponent && options.Parent == nil {
		members = append(members, js.Property("parent", js.This))
	}
	if len(options.DependsOn) > 0 {
		add(model.DependsOn, "dependsOn", p.instances(options.DependsOn))
	}
	if options.Protect != nil {
		add(model.Protect, "protect", p.value(options.Protect))
	}
	if len(options.IgnoreChanges) > 0 {
		add(model.IgnoreChanges, "ignoreChanges", js.Array(each(options.IgnoreChanges, func(input *program.String) *js.Expr { return js.String(input.Text).At(input.Path) })...))
	}
	if options.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", js.Bool(!options.CreateBeforeDestroy.Value))
	}
	if options.ImportID != nil {
		add(model.ImportID, "import", p.value(options.ImportID))
	}
	if options.Provider != nil {
		add(model.Provider, "provider", js.Name(p.names[options.Provider.Binding]))
	}
	if len(options.Providers) > 0 {
		members = append(members, js.Property("providers", p.instances(options.Providers)))
	}
	if options.Parent != nil {
		add(model.Parent, "parent", js.Name(p.names[options.Parent.Binding]))
	}
	if len(options.Timeouts) > 0 {
		add(model.Timeouts, "customTimeouts", js.TallObject(each(options.Timeouts, func(timeout program.Timeout) *js.Expr {
			if timeout.Computed != nil {
				return js.Property(timeout.Operation, p.term(timeout.Computed).At(timeout.Path))
			}
			return js.Property(timeout.Operation, js.String(timeout.Text).At(timeout.Path))
		})...))
	}
	if options.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retainOnDelete", p.value(options.RetainOnDelete))
	}
	if len(options.Aliases) > 0 {
		add(model.Aliases, "aliases", js.Array(each(options.Aliases, func(name program.Expr) *js.Expr { return js.TallObject(js.Property("name", p.value(name))) })...))
	}
	if options.PluginVersion != nil {
		add(model.PluginVersion, "version", p.value(options.PluginVersion))
	}
	if members = append(members, more...); len(members) == 0 {
		return nil
	}
	return js.Object(members...)
}

// [group, ...subnets]
func (p *printer) instances(resources []*program.Resource) *js.Expr {
	var items []*js.Expr
	for _, resource := range resources {
		name := js.Name(p.names[resource.Binding])
		if resource.Key != nil {
			name = js.Name("Object").Method("values", name)
		}
		switch {
		case resource.Each == nil:
			items = append(items, name)
		case len(resources) == 1:
			return name
		default:
			items = append(items, js.Spread(name))
		}
	}
	return js.Array(items...)
}
