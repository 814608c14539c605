package python

import (
	"cmp"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// opts=pulumi.ResourceOptions(protect=True), or nothing
func (p *printer) opts(class string, options *program.Options) []syntax.Item {
	arguments := p.options(options)
	if len(arguments) == 0 {
		return nil
	}
	return []syntax.Item{syntax.Keyword("opts", p.pulumi(class).CallWith(arguments...).Tall(len(arguments) > 1))}
}

// depends_on=[group], protect=True
func (p *printer) options(options *program.Options) []syntax.Item {
	var arguments []syntax.Item
	add := func(option, keyword string, value syntax.Expr) {
		arguments = append(arguments, syntax.Keyword(keyword, value.At(options.Path.Key(option))))
	}
	var ignored, aliases, providers []syntax.Expr
	if len(options.DependsOn) > 0 {
		add(model.DependsOn, "depends_on", p.instances(options.DependsOn))
	}
	if options.Protect != nil {
		add(model.Protect, "protect", syntax.Bool(options.Protect.Value))
	}
	for _, input := range options.IgnoreChanges {
		ignored = append(ignored, p.value(input))
	}
	if len(ignored) > 0 {
		add(model.IgnoreChanges, "ignore_changes", listOf(ignored...))
	}
	if options.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "delete_before_replace", syntax.Bool(!options.CreateBeforeDestroy.Value))
	}
	if options.ImportID != nil {
		add(model.ImportID, "import_", p.value(options.ImportID))
	}
	if options.Provider != nil {
		add(model.Provider, "provider", p.name(options.Provider.Binding))
	}
	for _, provider := range options.Providers {
		providers = append(providers, p.name(provider.Binding))
	}
	if len(providers) > 0 {
		add(model.Provider, "providers", listOf(providers...))
	}
	if options.Parent != nil {
		add(model.Parent, "parent", p.name(options.Parent.Binding))
	} else if options.InComponent {
		arguments = append(arguments, syntax.Keyword("parent", syntax.Name("self")))
	}
	var timeouts []syntax.Item
	for _, timeout := range options.Timeouts {
		timeouts = append(timeouts, syntax.Keyword(timeout.Operation, p.term(cmp.Or[term.Term](timeout.Computed, term.NewString(timeout.Text))).At(timeout.Path)))
	}
	if len(timeouts) > 0 {
		add(model.Timeouts, "custom_timeouts", p.pulumi("CustomTimeouts").CallWith(timeouts...).Tall(len(timeouts) > 1))
	}
	if options.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retain_on_delete", syntax.Bool(options.RetainOnDelete.Value))
	}
	for _, name := range options.Aliases {
		aliases = append(aliases, p.pulumi("Alias").CallWith(syntax.Keyword("name", p.value(name))))
	}
	if len(aliases) > 0 {
		add(model.Aliases, "aliases", listOf(aliases...))
	}
	if options.PluginVersion != nil {
		add(model.PluginVersion, "version", p.value(options.PluginVersion))
	}
	return arguments
}

// [gateway, *subnets, *buckets.values()]
func (p *printer) instances(resources []*program.Resource) syntax.Expr {
	var lists []syntax.Expr
	for _, resource := range resources {
		switch name := p.name(resource.Binding); {
		case resource.Each == nil:
			lists = append(lists, listOf(name))
		case resource.Key != nil:
			lists = append(lists, name.Dot("values").Call())
		case len(resources) == 1:
			return name
		default:
			lists = append(lists, name)
		}
	}
	return syntax.Concat(lists...)
}
