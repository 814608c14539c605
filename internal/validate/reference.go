package validate

import (
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/link"
	"formwork/internal/model"
)

func (c *checker) reference(t *model.Type, v *model.Value, path model.Path) {
	referent := c.resolve(v, v, path)
	if referent == nil {
		return
	}
	switch member := referent.Fit(t); {
	case member == nil && referent.Type.Kind == model.ObjectType:
		c.reportBySchema(model.Errorf(path, "Must be %s, but %s is an object of the type %s. Refer to one of its fields.", t, v.Target, referent.Type), c.item, referent.Item)
	case member == nil:
		c.reportBySchema(model.Errorf(path, "Must be %s, but %s is %s.", t, v.Target, referent.Type), c.item, referent.Item)
	case (t.Plain || member.Plain) && referent.Deferred():
		c.notPlain(v, path)
	default:
		c.wrongOutput(v, referent, path)
	}
}

func (c *checker) template(t *model.Type, v *model.Value, path model.Path) {
	member := c.schema.Member(t, v)
	if member == nil {
		c.report(model.Errorf(path, "Must be %s, not text.", c.describe(t)))
		return
	}
	if member.Kind == model.EnumType {
		c.report(model.Errorf(path, "Must be one of the listed values, so it cannot be made from references."))
	}
	for _, part := range v.Items {
		if !part.Is(model.Reference) {
			continue
		}
		switch referent := c.resolve(part, v, path); {
		case referent == nil:
		case referent.Fit(&model.Type{Kind: model.StringType}) == nil:
			c.reportBySchema(model.Errorf(path, "%s is %s, which cannot be part of a text.", part.Target, referent.Type), c.item, referent.Item)
		case (t.Plain || member.Plain) && referent.Deferred():
			c.notPlain(part, path)
		}
	}
}

func (c *checker) notPlain(reference *model.Value, path model.Path) {
	c.report(model.Errorf(path, "This must be known before the deployment starts, and %s is not. Use a value or a variable that is not secret.", reference.Target))
}

// resolve follows a reference, and reports where it leads nowhere. whole is the reference itself, or the template that holds it.
func (c *checker) resolve(reference, whole *model.Value, path model.Path) *model.Referent {
	referent, astray := c.scope.Resolve(reference.Target)
	if astray == nil {
		c.withoutKey(referent, reference, whole, path)
		c.unexpandedLocal(referent, reference, path)
		return referent
	}
	if astray.Step == len(reference.Target) && len(astray.Choices) == 0 {
		c.report(model.Errorf(path, "%s has no outputs to refer to.", reference.Target))
		return nil
	}
	if astray.Step == len(reference.Target) {
		id := reference.Target.Key(astray.Choices[0])
		c.report(model.Errorf(path, "Refer to one of the outputs of %s, such as %s.", reference.Target, id).
			WithFix("Use "+id.String(), retargeted(whole, reference, id)))
		return nil
	}
	if reference.Target[0].Item != 0 && astray.Step == 0 {
		c.reportCertain(deletedItem(c.scope, reference, whole, path))
		return nil
	}
	step := reference.Target[astray.Step]
	diagnostic := model.Errorf(path, "%s has no %s.", reference.Target[:astray.Step], model.Path{step})
	if spelled := reference.Target.String(); astray.Step == 0 && slices.Contains(model.BuiltInTypes, spelled) {
		diagnostic = model.Errorf(path, "Add a variable of the type %s, and refer to that.", spelled)
	} else if astray.Step == 0 {
		diagnostic = model.Errorf(path, "No resource or variable is called %q.", step.Key)
	}
	if closest := c.closest(path.Join(reference.Target), step.Key, astray.Choices); closest != "" {
		meant := slices.Clone(reference.Target)
		meant[astray.Step] = model.Step{Key: closest}
		meant = c.scope.Bound(meant)
		diagnostic.Message += didYouMean(meant.String())
		diagnostic = diagnostic.WithFix("Use "+meant.String(), retargeted(whole, reference, meant))
	}
	c.reportBySchema(diagnostic, c.scope.ItemOf(reference.Target))
	return nil
}

// withoutKey reports a reference that reads a repeated resource as if it were one.
func (c *checker) withoutKey(referent *model.Referent, reference, whole *model.Value, path model.Path) {
	if !referent.Item.InResource() || c.scope.ResourceAt(referent.Item).RepeatedBy() == "" {
		return
	}
	option := c.scope.ResourceAt(referent.Item).RepeatedBy()
	d := model.Errorf(path, "%s", check.NeedsKey(c.scope.Address(referent.Item).String(), option))
	if option == model.CountOption && c.scope.Project.ValueAt(path) == whole {
		label, text := "Use the first", link.Spell(c.scope, whole)
		// With a condition for a count there may be no first.
		if count := c.scope.ResourceAt(referent.Item).Options.Field(option); whole == reference && strings.Contains(count.Text, "?") {
			label, text = "Use it where it exists", "one("+strings.Replace(text, "[0]", "[*]", 1)+")"
		}
		d = d.WithFix(label, link.Value(c.scope, model.NewExpression(text)))
	}
	c.reportCertain(d)
}

// unexpandedLocal reports a reference that still leads to a local.
// Usable locals have been replaced by now, so something is wrong with this one.
func (c *checker) unexpandedLocal(referent *model.Referent, reference *model.Value, path model.Path) {
	if !referent.Item.InLocal() {
		return
	}
	if _, value := c.scope.Project.Item(referent.Item); !(*value).Is(model.Source) && !endsInSource(*value, reference.Target[1:]) {
		c.reportCertain(model.Errorf(path, "%s gives no usable value here: it is empty, of the wrong shape, part of a circle, or too large.", reference.Target))
	}
}

func retargeted(whole, reference *model.Value, target model.Path) *model.Value {
	if whole == reference {
		return model.NewReference(target)
	}
	return whole.With(model.Path{}.Index(slices.Index(whole.Items, reference)), model.NewReference(target))
}

// endsInSource reports whether the way into a value leads to source text, or into it.
func endsInSource(v *model.Value, steps model.Path) bool {
	for _, step := range steps {
		if v = v.Child(step); v.Is(model.Source) {
			return true
		}
	}
	return false
}
