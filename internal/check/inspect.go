package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/english"
	"formwork/internal/expr"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// findAlways reports what is wrong whatever the values are, and even where the expression is never evaluated.
func (f *frame) findAlways(d model.Diagnostic, doubt string) {
	if len(f.record.findings) < maxFindings {
		f.record.findings = append(f.record.findings, finding{Diagnostic: d, isStatic: true, doubt: doubt})
	}
}

// inspect checks the syntax and the names of source text in a slot.
func (p *pass) inspect(v *model.Value, s slot, path model.Path, f *frame) {
	if p.mode != typesOnly {
		return
	}
	switch parsed := p.Cache.parse(v.Text); {
	case parsed.expression != nil:
		p.inspectExpression(parsed.expression, keptText{v, path}, f)
	case parsed.fault != nil:
		wrong := model.Errorf(path, "%s", parsed.fault.Message)
		wrong.Within = rangeAt(v.Text, parsed.fault.Position)
		f.findAlways(wrong, "")
	case len(parsed.body.arguments) > 0 || s.isTerraforms() && !allNamed(parsed.body.blocks, s.name):
		f.findAlways(model.Errorf(path, "This must be one expression, such as var.size * 2. Leave out the name and the equals sign."), "")
	default:
		p.inspectBlocks(parsed.body.blocks, s, keptText{v, path}, f)
	}
}

func allNamed(blocks []*block, name string) bool {
	return !slices.ContainsFunc(blocks, func(b *block) bool { return b.name() != name })
}

func (p *pass) inspectBlocks(blocks []*block, s slot, text keptText, f *frame) {
	s = s.with(s.of.Innermost())
	for _, b := range blocks {
		inner := f
		if b.isDynamic() {
			if len(b.blocks) != 1 || b.blocks[0].kind != "content" {
				f.findAlways(model.Errorf(text.path, "A dynamic block needs exactly one block, called content."), "")
			}
			p.inspectExpression(b.argument("for_each").value, text, f)
			inner = f.inner(b.iterator(), result{}, "", true)
		}
		for _, a := range b.content().arguments {
			if s.isTerraforms() && s.of.Kind == model.ObjectType && s.definition().Property(a.name) == nil {
				stranger := model.Errorf(text.path, "%s has no input %q.", b.name(), a.name)
				f.findAlways(p.advised(stranger, text, a.nameRange, a.name, s.definition().PropertyNames), p.Doubt(f.item))
			}
			p.inspectExpression(a.value, text, inner)
		}
		for _, nested := range b.content().blocks {
			holder := anywhere
			if s.of.Kind == model.ObjectType {
				holder = s.property(nested.name())
			}
			p.inspectBlocks([]*block{nested}, holder, text, inner)
		}
	}
}

func (p *pass) inspectExpression(expression *expr.Expression, text keptText, f *frame) {
	if p.mode != typesOnly {
		return
	}
	for _, reference := range expression.References {
		p.inspectReference(reference, text, f)
	}
	for _, call := range expression.Calls {
		if len(f.record.findings) == maxFindings {
			return
		}
		name := strings.TrimPrefix(call.Name, "core::")
		if !strings.Contains(name, "::") && expr.Signature(name) == "" {
			stranger := model.Errorf(text.path, "There is no function %s.", name)
			// A later release of Terraform may have one that is no slip for another.
			if !slices.ContainsFunc(expr.FunctionNames(), func(known string) bool { return suggest.IsSlip(name, known) || isSwapped(name, known) }) {
				stranger = model.Warningf(text.path, "Formwork knows no function %s, so its value is not checked.", name)
			}
			f.findAlways(p.advised(stranger, text, call.Range, name, expr.FunctionNames), "")
		}
	}
}

// isSwapped reports whether two neighbouring letters have changed places.
func isSwapped(typed, word string) bool {
	for i := 1; i < len(typed) && len(typed) == len(word); i++ {
		if typed[:i-1]+typed[i:i+1]+typed[i-1:i]+typed[i+1:] == word {
			return true
		}
	}
	return false
}

// advised narrows a diagnostic to a part of the text, and offers to replace what was typed there with the closest choice.
func (p *pass) advised(d model.Diagnostic, text keptText, part hcl.Range, typed string, choices func() []string) model.Diagnostic {
	if d.Within = rangeOf(part); choices == nil || !p.Scope.MayAdvise(text.path.Index(part.Start.Byte)) {
		return d
	}
	closest := suggest.Closest(typed, choices())
	if closest == "" || closest == typed {
		return d
	}
	d.Message += " Did you mean " + closest + "?"
	start := part.End.Byte - len(typed)
	if start < 0 || len(text.Text) > maxFixed || text.Text[start:part.End.Byte] != typed {
		return d
	}
	return d.WithFix("Use "+closest, link.Value(p.Scope, model.NewExpression(text.Text[:start]+closest+text.Text[part.End.Byte:])))
}

// outOfPlace holds the message for each of Terraform's own names, for when it is used where it does not exist.
var outOfPlace = map[string]string{
	"count": "count.index exists only inside a resource or a module's call that has a count.",
	"each":  "each.key and each.value exist only inside a resource or a module's call that has for_each.",
	"self":  "self exists only in provisioners and postconditions.",
	"path":  "Use path.module, path.root or path.cwd.", "terraform": "Use terraform.workspace.",
}

func (p *pass) inspectReference(reference hcl.Traversal, text keptText, f *frame) {
	root := reference.RootName()
	address, steps := addressIn(reference)
	spelled, where := address.String(), reference[:max(steps, 1)].SourceRange()
	report := func(d model.Diagnostic, typed string, choices func() []string) {
		f.findAlways(p.advised(d, text, where, typed, choices), "")
	}
	bound, isBound := f.names[root]
	if isBound && len(reference) > 1 {
		if part, parts := expr.StepName(reference[1]), partsOf(bound); root != "self" && part != "" && !slices.Contains(parts, part) {
			where = reference[:2].SourceRange()
			report(model.Errorf(text.path, "%s has only %s.", root, english.Series(parts, "and")), part, func() []string { return parts })
		}
		return
	}
	_, isTerraforms := surroundingNames[spelled]
	isDeleted := slices.ContainsFunc(text.Mentions, func(m model.Mention) bool { return m.End == where.End.Byte && m.Item == model.Deleted })
	switch item := p.Scope.At(address); {
	case isBound, isTerraforms, isDeleted, spelled == "path.module", spelled == "path.root", steps > 0 && p.keeps(spelled):
	case outOfPlace[root] != "":
		report(model.Errorf(text.path, "%s", outOfPlace[root]), "", nil)
	case steps == 0:
		report(model.Errorf(text.path, "%s is no value by itself. Put text in quotes, or write a whole name such as var.%[1]s.", root), "", nil)
	case item == nil:
		missing := model.Errorf(text.path, "%s is not declared.", spelled)
		missing.IsUndeclared = true
		report(missing, spelled, func() []string { return p.namesIn(f) })
	case item.InResource():
		p.inspectResource(item, reference, steps, text, f)
	}
}

// partsOf lists the attributes of `count`, `each` or an iterator.
// It looks at the value and not the name, since a dynamic block may be called count too.
func partsOf(bound result) []string {
	if t := bound.Value.Type(); t.IsObjectType() && t.HasAttribute("index") {
		return []string{"index"}
	}
	return []string{"key", "value"}
}

// namesIn lists the addresses that an expression in a frame can start with.
func (p *pass) namesIn(f *frame) (names []string) {
	for _, bound := range slices.Sorted(maps.Keys(f.names)) {
		for _, part := range partsOf(f.names[bound]) {
			if bound != "" && bound != "self" {
				names = append(names, bound+"."+part)
			}
		}
	}
	for _, item := range p.Scope.Project.Items(model.Referable...) {
		if address := p.Scope.Address(item); address.Prefix != "" && !isSettings(p.Scope, item) {
			names = append(names, address.String())
		}
	}
	return names
}

func isSettings(scope *model.Scope, item model.Path) bool {
	return item.InResource() && (scope.ResourceAt(item).IsSetup() || scope.ResourceAt(item).IsProvider())
}

// inspectResource checks the steps after a resource's address, as Terraform does even where it evaluates nothing.
func (p *pass) inspectResource(item model.Path, reference hcl.Traversal, steps int, text keptText, f *frame) {
	declared, spelled, rest := p.Scope.ResourceAt(item), p.Scope.Address(item).String(), reference[steps:]
	// To wait for a module, Terraform takes any steps after its name, and evaluates none.
	if len(rest) == 0 || declared.IsModule() && inDependsOn(text.path) {
		return
	}
	wrong := func(format string, args ...any) model.Diagnostic {
		d := model.Errorf(text.path, format, args...)
		d.Within = rangeOf(reference[:steps+1].SourceRange())
		return d
	}
	_, hasKey := rest[0].(hcl.TraverseIndex)
	switch option := declared.RepeatedBy(); {
	case option == "" && hasKey && !declared.IsModule():
		f.findAlways(wrong("%s has neither count nor for_each, so it takes no key in brackets.", spelled), "")
		return
	case option != "" && !hasKey && (option == model.CountOption || !declared.IsModule()):
		f.findAlways(wrong("%s", NeedsKey(spelled, option)), "")
		return
	case option != "":
		rest = rest[1:]
	}
	schema := p.Scope.Schemas.For(declared)
	if len(rest) == 0 || schema == nil || !(slot{schema: schema}).isTerraforms() {
		return
	}
	name := expr.StepName(rest[0])
	i := slices.IndexFunc(schema.Outputs, func(output *model.Property) bool { return output.Name == name })
	if i < 0 {
		outputs := (&model.Definition{Properties: schema.Outputs}).PropertyNames
		f.findAlways(p.advised(model.Errorf(text.path, "%s has no %s.", spelled, name), text, rest[0].SourceRange(), name, outputs), p.Doubt(item))
	} else if _, problems := rest[1:].TraverseRel(cty.UnknownVal(p.shapes.of(outputSlot(schema, schema.Outputs[i]), false).Type)); problems.HasErrors() {
		astray := model.Errorf(text.path, "%s", describeError(problems[0]))
		astray.Within = rangeOf(*problems[0].Subject)
		f.findAlways(astray, p.Doubt(item))
	}
}

func inDependsOn(path model.Path) bool {
	return path.IsField() && !path.IsInput() && (path.Field()[0].Key == model.DependsOn || path.Field()[0].Key == "depends_on")
}

// NeedsKey is the message for a reference that reads a repeated resource as if it were one.
func NeedsKey(address, option string) string {
	if option == model.CountOption {
		return address + " has a count, so choose one of its instances, as in " + address + "[0], or all with [*]."
	}
	return address + " has for_each, so choose one of its instances, as in " + address + `["name"].`
}

// inspectConstant reports a variable's default that refers to something or calls a function.
func (p *pass) inspectConstant(v *model.Value, path model.Path, f *frame) {
	if !v.IsHCL() || p.mode != typesOnly {
		return
	}
	if e := p.Cache.parse(v.Text).expression; e == nil {
		p.inspect(v, anywhere, path, f)
	} else if len(e.References)+len(e.Calls) > 0 {
		f.findAlways(model.Errorf(path, "A default can neither refer to anything nor call a function. Work the value out in a local."), "")
	}
}

// maxFixed is the longest source text that gets a fix, since each fix holds a copy of it.
const maxFixed = 8 << 10
