package validate

import (
	"slices"

	"formwork/internal/gitrepo"
	"formwork/internal/model"
)

// fixedValues holds a call to the values that its module's form fixes. Like a team's rules, they are about what takes effect.
func (c *checker) fixedValues(inputs *model.Value, root model.Path) {
	form := c.schema.Form()
	if form == nil || c.info.Module != nil && !c.isInstance {
		return
	}
	for _, fixed := range form.Fixed {
		v, wanted := inputs.At(fixed.At), spelled(fixed.Value)
		d := model.Errorf(root.Join(fixed.At), "The team has fixed this at %s.", wanted).WithFix("Use the fixed value", fixed.Value)
		switch unknown := unknownOnTheWay(inputs, fixed.At); {
		case unknown != nil && !c.isInstance:
			continue
		case unknown != nil:
			d = model.Warningf(root.Join(unknown), "The team's fixed value for %s, %s, could not be checked, because %s.", fixed.At, wanted, unknownValue).WithGap(model.UndecidedRuleGap)
		case v.SameLiteral(fixed.Value), !v.IsSet() && c.schema.DefaultAt(inputs, fixed.At).SameLiteral(fixed.Value):
			continue
		case !v.IsSet():
			d.Message = "This is not set, and the team has fixed it at " + wanted + "."
		}
		d.IsTeams = true
		c.dropMissing(d.Path)
		c.reportCertain(d)
	}
}

// dropMissing makes way for what a team says of a required value that is not set.
func (c *checker) dropMissing(path model.Path) {
	c.diagnostics = slices.DeleteFunc(c.diagnostics, func(said model.Diagnostic) bool {
		return said.Missing && !said.IsTeams && slices.Equal(said.Path, path)
	})
}

// unknownOnTheWay returns the place, at or around a path, that holds something which is not known. It returns nil when all is.
func unknownOnTheWay(inputs *model.Value, at model.Path) (unknown model.Path) {
	for end := 1; end < len(at); end++ {
		if inputs.At(at[:end]).IsOpaque() {
			return at[:end]
		}
	}
	inputs.At(at).Walk(func(inner *model.Value) {
		if inner.IsOpaque() {
			unknown = at
		}
	})
	return unknown
}

func spelled(v *model.Value) string {
	text, _ := v.MarshalJSON() // marshalling a value cannot fail
	return string(text)
}

// proposedFile reports inputs that lead the form's `file` out of the repository. A call that was read from code has its file.
func (c *checker) proposedFile() {
	form := c.schema.Form()
	if form == nil || form.File == "" || c.info.Module != nil || c.scope.ResourceAt(c.item).Origin.Key != "" {
		return
	}
	if file, _ := c.info.OfInputs(c.item, form.File); file.IsScalar() && !gitrepo.IsFilePath(file.Text) {
		d := model.Errorf(model.ValuePath(c.item), "These inputs give the file %q, which is not a path inside the repository.", file.Text)
		d.IsTeams = true
		c.reportCertain(d)
	}
}

func (c *checker) unreadForm() {
	if module := c.schema.TerraformModule; module != nil && module.FormFault != "" {
		c.reportCertain(model.Warningf(c.item.Key(model.SourceKey), "The module's form and the rules in it are not used. %s", module.FormFault).WithGap(model.UndecidedRuleGap))
	}
}
