package check

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/lazy"
	"formwork/internal/model"
)

// value returns what something that was entered comes to.
func (p *pass) value(v *model.Value, f *frame) result {
	if !v.IsSet() {
		return unknown(cty.DynamicPseudoType, expr.NotEntered)
	} else if !p.budget.Spend(1) {
		return unknown(cty.DynamicPseudoType, expr.TooCostly)
	}
	switch v.Kind {
	case model.Null:
		return result{Result: expr.Result{Value: cty.NullVal(cty.DynamicPseudoType)}, readsNull: true}
	case model.Bool:
		return known(cty.BoolVal(v.Text == "true"))
	case model.Number:
		if v.Number() == nil {
			return unknown(cty.Number, afterAnError)
		}
		return known(cty.MustParseNumberVal(v.Text))
	case model.String:
		return known(cty.StringVal(v.Text))
	case model.List, model.Map:
		return p.collection(v, f)
	case model.Unset, model.Reference, model.Template, model.Call, model.Source:
	}
	r, isKnown := f.results[v]
	if !isKnown {
		if r = p.computed(v, f); f.results == nil {
			f.results = map[*model.Value]result{}
		}
		f.results[v] = r
	}
	return r
}

func (p *pass) collection(v *model.Value, f *frame) (all result) {
	part := func(inner *model.Value) cty.Value {
		r := p.value(inner, f).usable()
		all.absorb(r)
		all.Gap = all.Gap.Or(r.Gap)
		return r.Value
	}
	if v.Kind == model.List {
		items := make([]cty.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = part(item)
		}
		all.Value = cty.TupleVal(items)
		return all
	}
	fields := make(map[string]cty.Value, len(v.Entries))
	for _, entry := range v.Entries {
		if entry.Key == "" && !entry.Value.IsSet() {
			return unknown(cty.DynamicPseudoType, expr.NotEntered)
		} else if _, isRepeated := fields[cty.NormalizeString(entry.Key)]; isRepeated {
			return unknown(cty.DynamicPseudoType, expr.WrongType)
		}
		fields[cty.NormalizeString(entry.Key)] = part(entry.Value)
	}
	all.Value = cty.ObjectVal(fields)
	return all
}

// expressionOf returns the Terraform expression that does what one of model.Functions does, or "". It calls its arguments a and b.
func expressionOf(name string) string {
	switch function := model.FunctionNamed(name); {
	case name == model.Select:
		return "b[a]"
	case function.Terraform == "":
		return ""
	case model.TakesFile(name) && name != model.ReadWorkingFile:
		return function.Terraform + `(substr(a, 0, 1) == "/" ? a : "${path.module}/${a}")`
	case len(function.Arguments) == 2:
		return function.Terraform + "(a, b)"
	default:
		return function.Terraform + "(a)"
	}
}

var givesNull = lazy.Regexp(`\bnull\b|\bone\(`)

func (p *pass) computed(v *model.Value, f *frame) result {
	switch {
	case v.Is(model.Reference):
		// Later steps walk the value once for each reference to it.
		r := p.reference(v.Target, f)
		p.budget.Lend(stepsPerValue, func() { r.Result = p.budget.Paid(r.Result) })
		return r
	case v.Is(model.Template) && len(v.Items) == 1:
		return p.applied("tostring(a)", f, v.Items...)
	case v.Is(model.Template):
		return p.applied(`"${join("", a)}"`, f, model.NewList(v.Items...))
	case v.Is(model.Call) && expressionOf(v.Text) != "":
		return p.applied(expressionOf(v.Text), f, v.Items...)
	case !v.IsHCL():
		return unknown(cty.DynamicPseudoType, notTerraform)
	}
	switch parsed := p.Cache.parse(v.Text); {
	case parsed.expression != nil:
		r := p.evaluate(parsed.expression, f)
		r.readsNull = r.readsNull || !r.Value.IsWhollyKnown() && givesNull().MatchString(v.Text)
		return r
	case parsed.body != nil && len(parsed.body.blocks) > 0 && len(parsed.body.arguments) == 0:
		return p.blocks(parsed.body.blocks, f)
	}
	return unknown(cty.DynamicPseudoType, afterAnError)
}

// applied evaluates an expression of our own, with the arguments bound to a, b and so on.
func (p *pass) applied(text string, f *frame, arguments ...*model.Value) result {
	bound := &frame{names: map[string]result{}}
	for i, argument := range arguments {
		bound.names[string(rune('a'+i))] = p.value(argument, f).usable()
	}
	r := p.evaluate(p.Cache.parse(text).expression, bound)
	if r.Err != nil {
		// The error's range and its names of parameters refer to our own text, so only the cause is kept.
		_, cause, _ := strings.Cut(r.Err.Detail, "parameter: ")
		if strings.Contains(r.Err.Detail, "cannot concatenate null") {
			cause = "part of this text is null, and null cannot be put into text."
		}
		r.Err = &hcl.Diagnostic{Severity: hcl.DiagError, Summary: "This cannot be worked out", Detail: cause}
		if cause == "" {
			r.Result = expr.Unknown(afterAnError)
		}
	}
	return r
}

func (p *pass) evaluate(expression *expr.Expression, f *frame) (r result) {
	names := func(reference hcl.Traversal) (expr.Result, int) {
		found, steps := p.name(reference, f)
		// An unknown part adds nothing to a value that a message could show, so its origins are not named.
		if found.origins != nil && steps < len(reference) {
			if part, problems := reference[steps:].TraverseRel(found.Value); !problems.HasErrors() && !part.IsKnown() {
				found.origins = slices.DeleteFunc(slices.Clone(found.origins), func(o origin) bool { return o.input == "" })
			}
		}
		r.absorb(found)
		return found.Result, steps
	}
	p.noteCalls(expression)
	p.budget.Lend(stepsPerValue, func() { r.Result = p.evaluator.Evaluate(expression, names) })
	return r
}

// reference evaluates a model.Reference, whose steps use the schema's names.
func (p *pass) reference(target model.Path, f *frame) result {
	item := p.Scope.ItemOf(target)
	f.noteRead(item)
	if item == nil {
		return unknown(cty.DynamicPseudoType, afterAnError)
	} else if item.InResource() {
		return p.output(item, target)
	}
	return p.inside(p.record(item).result, target[1:])
}

// inside returns the part of a result at some steps.
func (p *pass) inside(r result, steps model.Path) result {
	for _, step := range steps {
		var problems hcl.Diagnostics
		if step.IsIndex {
			r.Value, problems = hcl.Index(r.Value, cty.NumberIntVal(int64(step.Index)), nil)
		} else {
			r.Value, problems = hcl.GetAttr(r.Value, step.Key, nil)
		}
		if problems.HasErrors() {
			r.Value, r.Err = cty.DynamicVal, problems[0]
			break
		}
	}
	return r
}

func isSensitive(v cty.Value) bool { return v.HasMarkDeep(funcs.Sensitive) }
