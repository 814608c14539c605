package check

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// blocks evaluates blocks that are kept as source text, and returns the list of objects that the provider gets.
// It keeps only the first error.
func (p *pass) blocks(blocks []*block, f *frame) (all result) {
	var objects []cty.Value
	isWhole := true
	for _, b := range blocks {
		for _, each := range p.repeatedBlock(b, f, &all) {
			isWhole = isWhole && !each.standsForAll()
			objects = append(objects, p.fields(b.content(), each.frame, &all))
		}
	}
	if all.Value = cty.TupleVal(objects); !isWhole || all.Err != nil {
		all.Value = cty.DynamicVal
	}
	return all
}

// part evaluates an expression inside a block, and adds its error, its gap and its origins to the result for the whole.
func (p *pass) part(expression *expr.Expression, f *frame, whole *result) result {
	r := p.evaluate(expression, f)
	if whole.Err == nil && (!f.isUncertain || p.mode != withValues) {
		whole.Err = r.Err
	}
	whole.absorb(r)
	whole.Gap = whole.Gap.Or(r.Gap)
	return r.usable()
}

func (p *pass) fields(b *body, f *frame, whole *result) cty.Value {
	fields, byName := map[string]cty.Value{}, map[string][]*block{}
	for _, a := range b.arguments {
		fields[a.name] = p.part(a.value, f, whole).Value
	}
	for _, inner := range b.blocks {
		byName[inner.name()] = append(byName[inner.name()], inner)
	}
	for _, inner := range b.blocks {
		if _, isDone := fields[inner.name()]; !isDone {
			r := p.blocks(byName[inner.name()], f)
			if whole.absorb(r); whole.Err == nil {
				whole.Err = r.Err
			}
			fields[inner.name()], whole.Gap = r.Value, whole.Gap.Or(r.Gap)
		}
	}
	return cty.ObjectVal(fields)
}

func (b *block) isDynamic() bool {
	return b.kind == "dynamic" && len(b.labels) == 1 && b.argument("for_each").value != nil
}

func (b *block) name() string {
	if b.isDynamic() {
		return b.labels[0]
	}
	return b.kind
}

func (b *block) iterator() string {
	if chosen := b.argument("iterator").word; chosen != "" {
		return chosen
	}
	return b.name()
}

func (b *block) content() *body {
	if !b.isDynamic() {
		return b.body
	} else if len(b.blocks) == 0 {
		return &body{}
	}
	return b.blocks[0].body
}

func (p *pass) repeatedBlock(b *block, f *frame, whole *result) []repetition {
	if !b.isDynamic() {
		return []repetition{{f, cty.Zero}}
	}
	all := p.forEach(b.iterator(), p.part(b.argument("for_each").value, f, whole), f)
	if !p.budget.Spend(instanceSteps * len(all)) {
		return p.forEach(b.iterator(), unknown(cty.DynamicPseudoType, expr.TooCostly), f)
	}
	return all
}

// noValues lists what is not evaluated in kept text: arguments that hold names or keywords, and blocks that hold only those.
var noValues = []string{
	"provider", "providers", "ignore_changes", "replace_triggered_by", "when", "on_failure", "to",
	"terraform", "moved", "removed", "variable", model.VariableAddress, model.KeptValues,
}

// kindOf returns the first word of a kept setting's key.
func kindOf(kept model.Entry) string {
	word, _, _ := strings.Cut(kept.Key, ".")
	return word
}

// kept checks the settings that an item, or the project, has as text.
func (p *pass) kept(f *frame) {
	for _, entry := range *p.Scope.Project.KeptBy(f.item) {
		if !entry.Value.IsHCL() || slices.Contains(noValues, kindOf(entry)) && !p.setsUpUsedProvider(entry) || entry.Key == model.TypeKey {
			continue
		}
		path := f.item.Key(model.KeptKey).Key(entry.Key)
		p.inspectSetting(kindOf(entry), path, f)
		if parsed := p.Cache.parse(entry.Value.Text); parsed.body != nil {
			p.settings(parsed.body, keptText{entry.Value, path}, f, true)
		} else if p.mode == typesOnly {
			f.findAlways(model.Errorf(path, "This must be an argument or a block, such as name = value."), "")
		}
	}
}

// setsUpUsedProvider reports whether a kept block configures a provider that some kept resource uses. Terraform evaluates only those.
func (p *pass) setsUpUsedProvider(kept model.Entry) bool {
	name, isProvider := strings.CutPrefix(kept.Key, "provider.")
	name, _, _ = strings.Cut(name, ".")
	return isProvider && slices.ContainsFunc(p.Scope.Project.Kept, func(other model.Entry) bool {
		return strings.HasPrefix(strings.TrimPrefix(other.Key, "data."), name+"_")
	})
}

// settingsOf lists all that Terraform or OpenTofu takes in the block of a variable or an output.
var settingsOf = map[string][]string{
	model.VariablesKey: {"type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated", "const", "validation"},
	model.OutputsKey:   {"value", "type", "description", "sensitive", "ephemeral", "deprecated", "depends_on", "precondition"},
}

func (p *pass) inspectSetting(name string, path model.Path, f *frame) {
	if f.item == nil || p.mode != typesOnly {
		return
	}
	switch known := settingsOf[f.item.Section()]; {
	case known == nil || slices.Contains(known, name):
	case suggest.Closest(name, known) != "":
		f.findAlways(model.Errorf(path, "Terraform takes no %s here. Did you mean %s?", name, suggest.Closest(name, known)), "")
	default:
		f.findAlways(model.Warningf(path, "No release of Terraform that Formwork knows takes %s here.", name), "")
	}
}

var conditionBlocks = []string{"validation", "precondition", "postcondition", "assert"}

// keptText is source text with its path in the project.
type keptText struct {
	*model.Value
	path model.Path
}

// settings checks arguments and blocks that no schema describes. isOutermost means that names such as `provider` and
// `precondition` have Terraform's own meaning here.
func (p *pass) settings(b *body, text keptText, f *frame, isOutermost bool) {
	for _, a := range b.arguments {
		if !isOutermost || !slices.Contains(noValues, a.name) {
			p.setting(a.value, text, f)
		}
	}
	for _, inner := range b.blocks {
		switch {
		case isOutermost && slices.Contains(conditionBlocks, inner.kind):
			p.keptCondition(inner, text, withSelf(inner.kind, f))
		case inner.isDynamic():
			for _, each := range p.forEach(inner.iterator(), p.setting(inner.argument("for_each").value, text, f), f) {
				p.settings(inner.content(), text, each.frame, false)
			}
		case f.item == nil && isOutermost && inner.kind != "lifecycle" && len(f.names) == 0 || inner.kind == string(model.TerraformData):
			p.declaration(inner, text, f)
		default:
			p.settings(inner.body, text, withSelf(inner.kind, f), isOutermost && slices.Contains([]string{"lifecycle", "provisioner"}, inner.kind))
		}
	}
}

// declaration checks a whole block of the project, such as a resource of an unknown type, in each of its instances.
func (p *pass) declaration(b *block, text keptText, f *frame) {
	if b.kind == "module" && p.mode == typesOnly {
		skipped := model.Warningf(text.path, "Formwork keeps this call as text, so what is inside the module is not checked.")
		f.findAlways(skipped.WithGap(model.UnknownTypeGap), "")
	}
	if b.kind == "output" && b.argument("value").value == nil && p.mode == typesOnly {
		f.findAlways(model.Errorf(text.path, "An output needs a value."), "")
	}
	instances, rest := []repetition{{f.inner("", result{}, "", true), cty.Zero}}, &body{blocks: b.blocks}
	for _, a := range b.arguments {
		if a.name != "count" && a.name != "for_each" {
			rest.arguments = append(rest.arguments, a)
			continue
		}
		over, problem := p.setting(a.value, text, f), ""
		// An `import` block takes a list too.
		if b.kind == "import" {
			instances = p.forEach("each", over, f)
		} else if instances, problem = p.repeated(a.name, over, f); problem != "" {
			wrong := model.Errorf(text.path, "%s", problem)
			wrong.Within = rangeOf(a.value.Range)
			f.find(wrong, over)
		}
	}
	for _, each := range instances {
		if p.budget.Spend(instanceSteps) {
			p.settings(rest, text, each.frame, true)
		}
	}
}

func withSelf(kind string, f *frame) *frame {
	if !slices.Contains([]string{"provisioner", "connection", "postcondition"}, kind) {
		return f
	}
	return f.inner("self", unknown(cty.DynamicPseudoType, atDeployment), "", true)
}

func (p *pass) setting(expression *expr.Expression, text keptText, f *frame) result {
	p.inspectExpression(expression, text, f)
	r := p.evaluate(expression, f)
	if r.Err != nil && !inDependsOn(text.path) {
		(&resolver{pass: p}).fail(r, text.Value, text.path, f)
	}
	return r.usable()
}
