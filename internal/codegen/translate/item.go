package translate

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// whole translates one complete value, and wraps it in the Apply that waits for its outputs.
// Inside Together, the shared Apply does that instead.
func (t *Translator) whole(build func() Value) Value {
	t.root, t.at = noRoot, nil
	if t.frame.isShared {
		return t.bounded(build())
	}
	return t.closed(build)
}

// evaluated is entered for all of a value. If that is one expression it becomes the root, whose branches may each have an Apply of their own.
func (t *Translator) evaluated(v *model.Value) Value {
	if t.root = nil; !mapping.Unwrapped(v).Is(model.Source) {
		t.root = noRoot
	}
	return t.entered(v)
}

// Together translates several inputs in one Apply, and returns what that has to wait for. work returns the terms that it made.
func (t *Translator) Together(work func() []term.Term) (awaits []term.Await) {
	if t.frame.isShared {
		work()
		return nil
	}
	f := &frame{isShared: true}
	t.inFrame(f, func() { awaits = f.read(work()...) })
	if f.isSecret {
		t.refuse("Formwork cannot mark part of these blocks as a secret. Move sensitive() into a local.")
	}
	return awaits
}

// Local declares a local, and returns its binding and its value.
func (t *Translator) Local(item model.Path) (*term.Binding, term.Term) {
	declared := t.scope.Project.Locals[item.ItemIndex()]
	v := t.whole(func() Value { return t.open(t.evaluated(declared.Value)) })
	binding := &term.Binding{Name: declared.Name, Type: v.term.Type()}
	if !t.Failed() {
		t.definitions[binding], t.negative[binding] = v.term, t.mayBeNegative(v.term)
		t.secrets[binding] = t.isSecret(v.term)
		read := Value{term: term.NewRead(binding), shape: v.shape, sparesSecret: v.sparesSecret}
		if binding.Type.Deferred {
			read.size, read.keys = v.size, v.keys
		}
		t.items[item.String()] = read
	}
	return binding, v.term
}

// Resource declares a resource or a lookup whose inputs hold those terms, and returns its binding. The repetition may be nil.
// A lookup whose type is not deferred is called at once.
func (t *Translator) Resource(item model.Path, pulumi *model.Schema, inputs []term.Term, repeated *Repetition) *term.Binding {
	from := &source{held: &term.Type{Kind: term.ResourceKind, Schema: pulumi}, pair: mapping.Pair{Pulumi: pulumi}, pulumiToken: pulumi.Token}
	if pulumi.Lookup {
		from.held = term.ResultOf(pulumi)
	}
	if terraform := t.scope.Schemas.For(t.scope.ResourceAt(item)); terraform != nil && terraform.TerraformKind != "" {
		from.pair.Terraform, from.terraformToken = terraform, terraform.Token
		if provider := terraform.Terraform.Provider; slices.Contains(pins.KnownEditions, provider.Name+model.EditionSuffix) {
			pinned := pins.Of(t.scope.Project)
			from.hasEdition = pinned.Doubt(pinned.NameUsedBy(t.scope.ResourceAt(item), provider), provider) != ""
		}
	}
	if repeated == nil {
		from.declared = t.scope.ResourceAt(item)
	}
	waits := slices.ContainsFunc(inputs, func(input term.Term) bool { return input.Type().Deferred })
	if t.isRoot() && t.demands.atOnce[item.String()] && !waits {
		from.held = from.held.Now()
	}
	binding := t.instances(item, from, repeated)
	switch isPendingLookup := from.held.Deferred; {
	case isPendingLookup && t.isRoot() && t.demands.CallsAtOnce:
		t.supplies[binding] = supply{needs: inputs, demand: func() { t.demands.callAtOnce(item.String()) }}
	case isPendingLookup:
		t.supplies[binding] = supply{}
	}
	return binding
}

// Call declares the call of a component, and returns its binding.
func (t *Translator) Call(item model.Path, component *term.Binding, exports []Export, repeated *Repetition) *term.Binding {
	return t.instances(item, &source{held: &term.Type{Kind: term.ComponentKind, Component: component}, exports: exports}, repeated)
}

func (t *Translator) instances(item model.Path, from *source, repeated *Repetition) *term.Binding {
	shape := &Shape{kind: instanceKind, source: from}
	if from.held.Kind == term.SDKKind && !from.held.Deferred {
		shape.kind = blockKind
	}
	if repeated != nil && repeated.IsKeyed {
		shape = mapOf(shape).withForm(structuralForm)
	} else if repeated != nil {
		shape = listOf(shape).withForm(structuralForm)
	}
	binding := &term.Binding{Name: t.scope.ResourceAt(item).Name, Type: shape.natural()}
	t.items[item.String()] = Value{term: term.NewRead(binding), shape: shape}
	return binding
}

// Export translates an output of a component.
func (t *Translator) Export(declared model.NamedValue, isSecret bool) (Export, term.Term) {
	v := t.whole(func() Value {
		v := t.open(t.data(t.evaluated(declared.Value)))
		t.frame.isSecret = t.frame.isSecret || isSecret
		// A record belongs to its component's file, and the state holds plain data.
		return t.convert(v, v.shape.asData())
	})
	v.term = t.leaving(v)
	return Export{Name: declared.Name, Binding: &term.Binding{Name: declared.Name, Type: v.term.Type()}, Shape: v.shape}, v.term
}

// Check translates a condition with its message. fails is the test for the condition being false, and is nil if it never is.
func (t *Translator) Check(condition, message *model.Value) (awaits []term.Await, fails, says term.Term) {
	awaits = t.Together(func() []term.Term {
		fails = term.Negated(t.whole(func() Value { return t.convert(t.entered(condition), booleanShape) }).term)
		t.guarded(func() { says = t.whole(func() Value { return t.convert(t.entered(message), textShape) }).term })
		return []term.Term{fails, says}
	})
	if literal, isLiteral := fails.(*term.Bool); isLiteral && !literal.Value {
		return nil, nil, nil
	}
	if len(awaits) > 0 && writtenAs(says) == nil {
		// A message may quote the value, which here is or may be a secret.
		says = term.NewString("A value is not valid. Its message is not shown, since it may quote a secret.")
		awaits = (&frame{awaits: asAwaited(awaits)}).read(fails)
	}
	return awaits, fails, says
}

func asAwaited(awaits []term.Await) (all []awaited) {
	for _, a := range awaits {
		all = append(all, awaited{Await: a})
	}
	return all
}

// Name joins texts into an instance's logical name.
func (t *Translator) Name(parts ...term.Term) term.Term {
	values := make([]Value, len(parts))
	for i, part := range parts {
		values[i] = Value{term: part, shape: textShape}
	}
	return t.concatenated(values...).term
}
