package program_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/term/termtest"
)

// contract finds where a program breaks what packages term and program promise emitters.
type contract struct {
	bound  []*term.Binding
	faults []string
}

func breaches(p *program.Program) []string {
	c := &contract{}
	for _, component := range p.Components {
		c.bound = []*term.Binding{component.Name}
		c.program(component.Body)
	}
	c.bound = nil
	c.program(p)
	return c.faults
}

func (c *contract) require(holds bool, t term.Term, promise string) {
	if !holds {
		c.faults = append(c.faults, fmt.Sprintf("%s: %.300s, of type %s", promise, termtest.Format(t), t.Type()))
	}
}

func (c *contract) typed(t term.Term, want *term.Type) {
	c.term(t)
	c.require(t.Type().Equal(want), t, "should be "+want.String())
}

func (c *contract) inside(bindings []*term.Binding, check func()) {
	outer := c.bound
	c.bound = append(slices.Clip(outer), bindings...)
	check()
	c.bound = outer
}

func (c *contract) program(p *program.Program) {
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		if variable.Used {
			c.bound = append(c.bound, variable.Binding)
		}
		if variable.Fallback != nil {
			c.typed(variable.Fallback, variable.Binding.Type.Now())
		}
	}
	for _, statement := range p.Statements {
		switch s := statement.(type) {
		case *program.Let:
			c.typed(s.Value, s.Binding.Type)
			c.bound = append(c.bound, s.Binding)
		case *program.Check:
			c.awaited(s.Awaits, func() {
				c.typed(s.Fails, term.Boolean)
				c.typed(s.Message, term.Text)
			})
		case *program.Resource:
			c.each(s.Each, func() { c.resource(s) })
			if s.Used {
				c.bound = append(c.bound, s.Binding)
			}
		}
	}
	for _, output := range p.Outputs {
		c.expr(output.Value, false)
	}
}

func (c *contract) resource(r *program.Resource) {
	for _, text := range append([]program.Expr{r.Options.ImportID}, r.Options.Aliases...) {
		if text != nil {
			c.typed(program.AsTerm(text), term.Text)
		}
	}
	if !r.Schema.Lookup {
		c.typed(r.InstanceName, term.Text)
	}
	for _, argument := range r.Arguments {
		c.typed(argument.Value, argument.Variable.Binding.Type)
	}
	for _, timeout := range r.Options.Timeouts {
		if timeout.Computed != nil {
			c.typed(timeout.Computed, term.Text.WithNull(timeout.Computed.Type().Nullable))
		}
	}
	c.expr(r.Inputs, false)
}

func (c *contract) expr(e program.Expr, isOptional bool) {
	switch e := e.(type) {
	case *program.Computed:
		c.term(e.Term)
		if !e.Type.IsUntyped() {
			held := e.Term.Type().Now()
			c.require(held.Equal(term.OfSDK(nil, e.Type).WithNull(held.Nullable && isOptional)), e.Term, "should fill "+e.Type.String())
		}
	case *program.Repeated:
		c.each(&e.Each, func() { c.expr(e.Item, false) })
	case *program.When:
		c.typed(e.If, term.Boolean)
		if c.expr(e.Value, false); e.Else != nil {
			c.expr(e.Else, isOptional)
		}
	case *program.Awaited:
		c.awaited(e.Awaits, func() { c.expr(e.Value, isOptional) })
	case *program.Object:
		for _, field := range e.Fields {
			c.expr(field.Value, !field.Property.Required)
		}
	case *program.List:
		for _, item := range e.Items {
			c.expr(item, false)
		}
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.Map, *program.Reference, *program.Template,
		*program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source:
		for _, t := range program.TermsIn(e) {
			c.term(t)
		}
	}
}

func (c *contract) awaited(awaits []term.Await, check func()) {
	var bindings []*term.Binding
	for _, await := range awaits {
		c.typed(await.Output, await.Binding.Type.Later())
		bindings = append(bindings, await.Binding)
	}
	c.inside(bindings, check)
}

func (c *contract) each(e *term.Each, check func()) {
	if e == nil {
		check()
		return
	}
	if e.Count != nil {
		c.typed(e.Count, term.Integer)
	} else if e.Over != nil {
		c.plain(e.Over)
		c.require(e.Over.Type().Element != nil && (e.Value == nil || e.Value.Type.Equal(e.Over.Type().Element)), e.Over, "a loop's value is an item")
	}
	c.inside([]*term.Binding{e.Key, e.Value}, func() {
		if e.If != nil {
			c.typed(e.If, term.Boolean)
		}
		check()
	})
}

func (c *contract) plain(t term.Term) {
	c.term(t)
	c.require(!t.Type().Deferred && !t.Type().Nullable, t, "should be neither deferred nor nullable")
}

func (c *contract) all(terms []term.Term, want *term.Type) {
	for _, t := range terms {
		c.typed(t, want)
	}
}

func (c *contract) term(t term.Term) {
	switch t := t.(type) {
	case *term.Read:
		c.require(slices.Contains(c.bound, t.Binding), t, "should be bound")
	case *term.Null:
		c.require(t.Type().MayBeNull(), t, "should be nullable")
	case *term.List:
		c.all(t.Items, t.Type().Element)
	case *term.Map:
		for _, entry := range t.Entries {
			c.typed(entry.Key, term.Text)
			c.typed(entry.Value, t.Type().Element)
		}
	case *term.Construct:
		for i, field := range t.Type().Record.Fields {
			c.typed(t.Values[i], field.Type)
		}
	case *term.Conditional:
		c.typed(t.If, term.Boolean)
		c.all([]term.Term{t.Then, t.Else}, t.Type())
	case *term.Try:
		c.all(t.Attempts, t.Type())
	case *term.Loop:
		c.loop(t)
	case *term.Apply:
		c.awaited(t.Awaits, func() { c.typed(t.Body, t.Type().Now()) })
	case *term.Call:
		c.call(t)
	case *term.Convert:
		c.convert(t)
	case *term.Operation:
		c.operation(t)
	case *term.Index, *term.Field, *term.Member, *term.Output, *term.Export, *term.StackOutput:
		for _, child := range term.Children(t) {
			c.plain(child)
		}
	case *term.Bool, *term.Numeral, *term.String, *term.Pattern, *term.Template, *term.Can, *term.All, *term.Secret, *term.Unsecret:
		for _, child := range term.Children(t) {
			c.term(child)
		}
	}
}

func (c *contract) loop(t *term.Loop) {
	c.each(&t.Each, func() {
		item := t.Type().Element
		if t.Groups {
			item = item.Element
		}
		if c.typed(t.Item, item); t.ItemKey != nil {
			c.typed(t.ItemKey, term.Text)
		}
	})
}

func (c *contract) convert(t *term.Convert) {
	c.term(t.Of)
	from, to := t.Of.Type(), t.Type()
	isSame := from.WithNull(false).Equal(to.Now().WithNull(false))
	isOpening := from.Kind == term.DynamicKind && (to.IsPrimitive() || to.Element != nil && to.Element.Kind == term.DynamicKind)
	c.require(!from.Deferred && (isSame || isOpening || to.Kind == term.DynamicKind || from.IsPrimitive() && (to.IsPrimitive() || to.Kind == term.SDKKind)), t, "no such conversion from "+from.String())
}

func (c *contract) operation(t *term.Operation) {
	first := t.Operands[0]
	c.term(first)
	switch t.Operator {
	case term.IsNull, term.NotNull, term.OrElse:
		c.require(first.Type().MayBeNull() && !first.Type().Deferred, t, "the operand should be nullable")
		c.all(t.Operands[1:], t.Type())
		c.require(t.Operator != term.OrElse || first.Type().WithNull(false).Equal(t.Type().WithNull(false)), t, "the operands should be alike")
	default:
		c.all(t.Operands[1:], first.Type().WithNull(false))
	}
}

var placeholder = regexp.MustCompile(`nullable T|\bT\b|\bN\b`)

// call tries each type inside the arguments and the result for the signature's T or N.
func (c *contract) call(t *term.Call) {
	candidates, given := []*term.Type{}, []string{}
	for _, part := range append(slices.Clip(t.Arguments), t) {
		if _, isPattern := part.(*term.Pattern); isPattern {
			given = append(given, "pattern")
			continue
		} else if part != term.Term(t) {
			c.term(part)
		}
		given = append(given, part.Type().String())
		for held := part.Type(); held != nil; held = held.Element {
			candidates = append(candidates, held)
		}
	}
	c.require(slices.ContainsFunc(candidates, func(candidate *term.Type) bool {
		signature := placeholder.ReplaceAllStringFunc(term.Functions[t.Function].Signature, func(name string) string {
			return candidate.WithNull(candidate.Nullable || name == "nullable T").String()
		})
		return matchesSignature(signature, given)
	}), t, "breaks its signature with "+strings.Join(given, ", "))
}

func matchesSignature(signature string, given []string) bool {
	list, result, _ := strings.Cut(strings.TrimPrefix(signature, "("), ") ")
	parameters := strings.Split(list, ", ")
	for i, argument := range given[:len(given)-1] {
		wanted := strings.TrimSuffix(parameters[min(i, len(parameters)-1)], "...")
		if !slices.Contains(strings.Split(wanted, " or "), argument) {
			return false
		}
	}
	return result == given[len(given)-1]
}
