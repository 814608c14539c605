package validate

import (
	"slices"

	"formwork/internal/gitrepo"
	"formwork/internal/model"
)

// fixedValues checks that a call has the values which its module's form fixes. As with a team's rules, a default counts as the value.
func (c *checker) fixedValues(inputs *model.Value, root model.Path) {
	form := c.schema.Form()
	if form == nil || c.info.Module != nil && !c.isInstance {
		return
	}
	for _, fixed := range form.Fixed {
		v, wanted := inputs.At(fixed.At), fixed.Value.PlainJSON()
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

// dropMissing removes the general "A value is required" at a path, so that the team's own message is the only one.
func (c *checker) dropMissing(path model.Path) {
	c.diagnostics = slices.DeleteFunc(c.diagnostics, func(said model.Diagnostic) bool {
		return said.Missing && !said.IsTeams && slices.Equal(said.Path, path)
	})
}

// unknownOnTheWay returns the path of an unknown value that is at, inside or around a path. It returns nil when there is none.
func unknownOnTheWay(inputs *model.Value, at model.Path) model.Path {
	for end := 1; end < len(at); end++ {
		if inputs.At(at[:end]).IsOpaque() {
			return at[:end]
		}
	}
	if inputs.At(at).Contains((*model.Value).IsOpaque) {
		return at
	}
	return nil
}

// proposedFile reports inputs for which the form's `file` gives a path outside the repository.
// A call that was read from code already has a file.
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
