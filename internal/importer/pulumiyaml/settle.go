package pulumiyaml

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

// settler is a second pass, for what depends on where references lead.
// A value that Pulumi accepts and that a project cannot express becomes source text.
type settler struct {
	*reader
	types Types
	// scope gains the schemas when one is first needed, as most programs need none here.
	scope *model.Scope
	err   error
}

// use says what Pulumi does with a reference to a whole resource, such as `${site}`, where it stands.
type use int

const (
	// asInput sends a resource reference, which the engine turns into the ID unless the provider takes references.
	asInput use = iota
	// asItself keeps it a resource, in an output or a variable.
	asItself
	// asPrinted is inside text, where Pulumi prints its internal Go value.
	asPrinted
	// asJSON is refused for a resource, but takes a lookup's result.
	asJSON
	// asText is refused, because a function or `get` needs text. The validator reports it.
	asText
)

func (r *reader) settle(types Types) error {
	s := &settler{reader: r, types: types, scope: model.NewScope(r.project, model.Schemas{})}
	// Each local is settled before what reads it.
	for _, item := range slices.Concat(s.scope.Order(), r.project.Items(model.OutputsKey)) {
		_, value := r.project.Item(item)
		if !item.InResource() {
			s.value(*value, model.ValuePath(item), asItself)
			continue
		}
		s.value(*value, model.ValuePath(item), asInput)
		s.value(r.project.ResourceAt(item).Options.Field(model.ExistingID), model.OptionsPath(item).Key(model.ExistingID), asText)
	}
	return s.err
}

func (s *settler) value(v *model.Value, path model.Path, u use) {
	switch {
	case v.Is(model.Reference, model.Template):
		s.references(v, path, u)
	case v.Is(model.Call):
		s.call(v, path)
	case v.Is(model.List):
		for i, item := range v.Items {
			if !item.IsScalar() {
				s.value(item, path.Index(i), u)
			}
		}
	case v.Is(model.Map):
		for _, entry := range v.Entries {
			if !entry.Value.IsScalar() {
				s.value(entry.Value, path.Key(entry.Key), u)
			}
		}
	}
}

func (s *settler) references(v *model.Value, path model.Path, u use) {
	references := v.References()
	if slices.ContainsFunc(references, s.leadsIntoSource) {
		s.keepAsWritten(v)
		return
	}
	if v.Is(model.Template) {
		u = asPrinted
	}
	i := slices.IndexFunc(references, s.isWholeResource)
	if i < 0 || u == asText {
		return
	}
	whole := references[i]
	schema, id := s.schemaOf(s.scope.ItemOf(whole)), whole.Key(model.IDOutput.Name)
	switch {
	case schema == nil || schema.Lookup:
	case u == asJSON:
		return
	case schema.Component:
	case u == asInput && s.receivesID(path):
		v.Target = id
		return
	case u == asInput && !s.mayTakeResource(path):
		return
	case u == asPrinted:
		s.report(model.Warningf(path, "Inside text, Pulumi YAML writes its own internals for the whole resource %s, not an ID. You probably mean ${%s}.", whole, id))
	default:
		s.report(model.Warningf(path, "This passes on the whole resource %s, which Formwork can write only as YAML. If you mean its ID, write ${%s}.", whole, id))
	}
	s.keepAsWritten(v)
}

func (s *settler) isWholeResource(reference model.Path) bool {
	item := s.scope.ItemOf(reference)
	return len(reference) == 1 && item.InResource()
}

// receivesID reports whether a resource given to this input arrives as its ID. A component gets the
// resource itself, and a bridged provider never does.
func (s *settler) receivesID(path model.Path) bool {
	schema, slot := s.inputAt(path)
	return schema != nil && !schema.Component && slices.ContainsFunc(slot.Alternatives(), func(t *model.Type) bool {
		return t.Kind == model.StringType || t.IsUntyped() && schema.Package.Bridged
	})
}

// mayTakeResource is false where the runtime's type checker refuses one.
func (s *settler) mayTakeResource(path model.Path) bool {
	_, slot := s.inputAt(path)
	return slices.ContainsFunc(slot.Alternatives(), func(t *model.Type) bool { return t.Kind == model.StringType || t.IsUntyped() })
}

// inputAt returns the schema of the resource that path lies in, and the type that it takes there.
func (s *settler) inputAt(path model.Path) (*model.Schema, *model.Type) {
	schema := s.schemaOf(path)
	if schema == nil {
		return nil, model.Any
	}
	_, inputs := s.project.Item(path)
	v, definition, slot := *inputs, &schema.Definition, model.Any
	for i, step := range path.Field() {
		if i > 0 {
			if slot = schema.Member(slot, v); slot == nil {
				return schema, model.Any
			}
			definition = schema.Definitions[slot.Token]
		}
		switch {
		case definition != nil && definition.Property(step.Key) != nil:
			slot = definition.Property(step.Key).Type
		case slot.Element != nil:
			slot = slot.ElementAt(step.Index)
		default:
			return schema, model.Any
		}
		v = v.Child(step)
	}
	return schema, slot
}

// leadsIntoSource reports whether a reference reads a part of a local that the project cannot follow.
func (s *settler) leadsIntoSource(reference model.Path) bool {
	item := s.scope.ItemOf(reference)
	if !item.InLocal() {
		return false
	}
	v := s.scope.Expand(model.NewReference(reference[:1]))
	for _, step := range reference[1:] {
		if v.Is(model.Call) {
			return v.Text == model.Secret
		}
		if v = s.scope.Expand(v.Child(step)); v.Is(model.Source) {
			return true
		}
	}
	return false
}

func (s *settler) call(v *model.Value, path model.Path) {
	u := asText
	if v.Text == model.ToJSON {
		u = asJSON
	}
	if v.Text == model.Secret && !s.mayBeText(v.Items[0]) {
		v.Text = model.SecretValue
	}
	if v.IsValueCall() && v.Text != model.Split {
		u = asItself
	}
	for i, argument := range v.Items {
		s.value(argument, path.Index(i), u)
		// The runtime waits for a path or a text, which the SDKs need at once.
		if t := model.FunctionNamed(v.Text).Arguments[i].Type; t.Plain && t.Kind == model.StringType && s.isDeferred(argument) {
			s.keepAsWritten(argument)
		}
	}
}

func (s *settler) mayBeText(v *model.Value) bool {
	node := s.written[v]
	if v.Is(model.Source) {
		parsed, err := model.ParseInterpolated(node.Value)
		return err == nil && parsed.Is(model.Template)
	} else if !v.Is(model.Reference) || node.Kind != yaml.ScalarNode {
		return !v.IsValueCall()
	}
	expanded := s.scope.Expand(v)
	if !expanded.Is(model.Reference) {
		return s.scope.IsText(expanded)
	} else if s.isWholeResource(expanded.Target) {
		return false
	}
	referent := s.resolve(expanded.Target)
	return referent == nil || referent.IsText() || referent.Type.IsUntyped() && !referent.Item.InLocal()
}

func (s *settler) isDeferred(v *model.Value) (deferred bool) {
	s.scope.ExpandAll(v).Walk(func(inner *model.Value) {
		if inner.Is(model.Reference) {
			referent := s.resolve(inner.Target)
			deferred = deferred || referent != nil && referent.Deferred()
		}
		deferred = deferred || inner.IsSecretCall()
	})
	return deferred
}

func (s *settler) resolve(reference model.Path) *model.Referent {
	if item := s.scope.ItemOf(reference); item.InResource() {
		s.schemaOf(item)
	}
	referent, _ := s.scope.Resolve(reference)
	return referent
}

// schemaOf returns the schema of the resource that path lies in, or nil.
func (s *settler) schemaOf(path model.Path) *model.Schema {
	if s.scope.Schemas.ByType == nil && s.err == nil {
		s.scope.Schemas, s.err = s.types.SchemasFor(s.project)
	}
	return s.scope.Schemas.ByType[s.project.ResourceAt(path).Type]
}

// keepAsWritten changes v in place, because positions are remembered by its pointer.
func (s *settler) keepAsWritten(v *model.Value) { *v = *s.source(s.written[v]) }
