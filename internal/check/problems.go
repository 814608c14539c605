package check

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
)

// concluded returns an item's record once its conditions and kept settings are checked too.
// A nil item stands for the project's kept blocks.
// These checks are separate from record, because they may read other items that in turn depend on this one.
func (p *pass) concluded(item model.Path) *record {
	if p.isUncalled {
		return &record{}
	}
	if item == nil && p.records[itemKey{}] == nil {
		p.records[itemKey{}] = &record{facts: map[string][]fact{}}
	}
	r := p.records[itemKey{}]
	if item != nil {
		r = p.record(item)
	}
	if r.isConcluded {
		return r
	}
	r.isConcluded = true
	f := &frame{item: item, record: r, isUncertain: p.isUncertain}
	switch {
	case item.InResource():
		for _, instance := range r.instances {
			p.kept(instance.frame)
		}
		return r
	case item.InVariable():
		p.validations(f)
	case item.InOutput():
		p.revealing(f)
	}
	p.kept(f)
	return r
}

// Problems returns what is wrong with the expressions of an item, or with no item of the project's kept blocks.
//
// An error is what Terraform refuses as the project stands. What it would refuse only with other values is a warning.
func (i *Info) Problems(item model.Path) (problems []model.Diagnostic) {
	ofTypes, ofValues := i.types.concluded(item).findings, i.values.concluded(item).findings
	has := func(findings []finding, other finding) bool {
		return slices.ContainsFunc(findings, func(f finding) bool { return atSamePath(f.Diagnostic, other.Diagnostic) })
	}
	add := func(f finding, isRefused bool, otherwise string) {
		// Each pass has its own words for one fault, and each instance repeats it.
		if slices.ContainsFunc(problems, func(d model.Diagnostic) bool {
			return overlaps(d, f.Diagnostic) && (d.Severity == model.Error || !isRefused || f.doubt != "")
		}) {
			return
		}
		switch d := f.Diagnostic; {
		case d.Severity == model.Error && f.doubt != "":
			f.Severity, f.circumstances = model.Warning, f.circumstances+" "+f.doubt
		case d.Severity == model.Error && !isRefused:
			f.Severity, f.circumstances = model.Warning, f.circumstances+otherwise
		}
		problems = append(problems, f.Under(f.circumstances))
	}
	for _, f := range ofTypes {
		if f.isStatic {
			add(f, true, "")
		}
	}
	for _, f := range ofTypes {
		if !f.isStatic {
			add(f, has(ofValues, f) || has(i.literally.concluded(item).findings, f), " Terraform passes over this with the values in force.")
		}
	}
	for _, f := range ofValues {
		if f.isWhole {
			problems = append(problems, f.said())
		} else {
			add(f, f.isCertain, " Terraform refuses this unless there turns out to be no such instance.")
		}
	}
	return problems
}

// said returns the diagnostic for a validation's verdict. That is about the whole value, so it never repeats another finding.
func (f finding) said() model.Diagnostic {
	if !f.isCertain {
		f.Severity = model.Warning
	}
	return f.Under(f.circumstances)
}

func atSamePath(a, b model.Diagnostic) bool { return slices.Equal(a.Path, b.Path) }

func overlaps(a, b model.Diagnostic) bool {
	return atSamePath(a, b) && (a.Within == nil || b.Within == nil || a.Within.Start < b.Within.End && b.Within.Start < a.Within.End)
}

// Instances returns a resource's instances, with the variables' values in force. If their number is not known, one stands for all.
func (i *Info) Instances(item model.Path) []*Instance { return i.values.concluded(item).instances }

// Supposed returns the instances that a resource with none would have if it had any, with no variable's value known.
func (i *Info) Supposed(item model.Path) []*Instance {
	if i.supposing == nil {
		i.supposing = i.newPass(withValues)
		i.supposing.given = func(string) (result, bool) { return unknown(cty.DynamicPseudoType, atDeployment), true }
	}
	return i.supposing.record(item).instances
}

// Called returns what is known of the module that a resource calls, whatever its inputs are. It may be nil.
func (i *Info) Called(item model.Path) *Info {
	return i.types.record(item).instances[0].Called
}

// Trace says where a value among an instance's inputs came from.
type Trace struct {
	// Written is the path in the project of the literal, or of the expression that gave the value.
	Written model.Path
	// IsComputed is false for what is written out.
	IsComputed bool
	// IsCertain is false inside an instance or a block that may not exist.
	IsCertain bool
	IsSecret  bool
	// Circumstances is a sentence after a space, or "". It says what the value is and where that comes from.
	Circumstances string
	// Gap says why the value is not known, in words that follow "because".
	Gap string
	// Input names the input of the module's call that the value comes from, if any.
	Input string
}

// Trace follows a path among the instance's inputs back to where its value is written. Both paths start at the project.
func (in *Instance) Trace(resolved model.Path) Trace {
	last, written := trace{fact: fact{frame: in.frame}}, resolved[:min(len(resolved), model.PartSteps)]
	inner, value := model.Path{}, in.Inputs
	for _, step := range resolved[len(written):] {
		// The resolver goes to a map's rows by position, where a rule goes by key.
		if _, isField := in.traces[inner.Join(model.Path{step}).String()]; !isField && value.Position(step) >= 0 {
			if _, isRow := in.traces[inner.Index(value.Position(step)).String()]; isRow {
				step = model.Step{Index: value.Position(step), IsIndex: true}
			}
		}
		inner, value = inner.Join(model.Path{step}), value.Child(step)
		if t, isTraced := in.traces[inner.String()]; isTraced {
			last, written = t, t.written
		} else if !last.isComputed {
			written = written.Join(model.Path{step})
		}
	}
	t := Trace{
		Written: written, IsComputed: last.isComputed, IsCertain: !last.frame.isUncertain,
		IsSecret: last.isHidden || last.Sensitive, Gap: string(last.Gap), Input: inputAmong(last.origins),
	}
	switch {
	case !last.isComputed:
		t.Circumstances = circumstances(last.frame.key, "", nil)
	case value.IsScalar() && !t.IsSecret:
		t.Circumstances = circumstances(last.frame.key, quoted(value), last.origins)
	default:
		t.Circumstances = circumstances(last.frame.key, "", last.origins)
	}
	return t
}

func quoted(v *model.Value) string {
	if v.Is(model.String) {
		return shown(cty.StringVal(v.Text))
	}
	return clipped(v.Text)
}
