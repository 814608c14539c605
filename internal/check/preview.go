package check

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// Preview is what an expression comes to, for showing beside it.
type Preview struct {
	// Type is in words such as "a list of texts". It is empty when nothing is known of it.
	Type string
	// Values has one entry for each instance, or none when no value is known or may be shown.
	Values []InstanceValue
	// Why says why there are no Values, in words that follow "because".
	Why string
}

// InstanceValue is a value in the instance with that Key.
type InstanceValue struct{ Key, Text string }

// Preview returns what the expression at a path comes to.
func (i *Info) Preview(path model.Path) Preview {
	if name, _ := i.Scope.Project.Item(path); name == nil {
		return Preview{}
	}
	facts := i.values.concluded(path.Item()).facts[path.String()]
	preview := Preview{Type: describeType(i.typeAt(path.Item(), path.String()))}
	if len(facts) == 0 {
		preview.Why = "it has no instance with the values in force"
	}
	for _, f := range facts {
		switch {
		case f.isHidden:
			return Preview{Type: preview.Type, Why: "it is secret"}
		case f.Value.IsKnown() && f.Value.Type() == cty.String && !f.Value.IsNull() && f.Value.AsString() != "":
			preview.Values = append(preview.Values, InstanceValue{f.frame.key, clipped(f.Value.AsString())})
		case f.Value.IsKnown():
			preview.Values = append(preview.Values, InstanceValue{f.frame.key, shown(f.Value)})
		case preview.Why == "":
			preview.Why = string(f.Gap)
		}
	}
	return preview
}

// IsHidden reports whether the expression at a path reads a secret.
func (i *Info) IsHidden(path model.Path) bool {
	return slices.ContainsFunc(i.types.concluded(path.Item()).facts[path.String()], func(f fact) bool { return f.isHidden })
}

// typeAt returns the type that either pass gives an expression.
func (i *Info) typeAt(item model.Path, path string) cty.Type {
	for _, p := range []*pass{i.types, i.values} {
		for _, f := range p.concluded(item).facts[path] {
			if t := f.Value.Type(); t != cty.DynamicPseudoType {
				return t
			}
		}
	}
	return cty.DynamicPseudoType
}

// Keys lists the keys of a repeated resource's instances. It reports false when they are not known.
func (i *Info) Keys(item model.Path) (keys []string, areKnown bool) {
	for _, instance := range i.Instances(item) {
		if instance.standsForAll() {
			return nil, false
		}
		keys = append(keys, instance.key)
	}
	return keys, true
}

// Items counts the items of the collection at a path. It reports false unless that number is known, and is the same in each instance.
func (i *Info) Items(path model.Path) (count int, isKnown bool) {
	for _, f := range i.values.concluded(path.Item()).facts[path.String()] {
		v, _ := f.Value.Unmark()
		if !hasKnownLength(v) || isKnown && v.LengthInt() != count {
			return 0, false
		}
		count, isKnown = v.LengthInt(), true
	}
	return count, isKnown
}

// Unchecked counts the expressions and references whose values no rule could judge.
type Unchecked struct {
	// Later have a type, which was checked, and get their values at deployment.
	Later int `json:"knownAtDeployment"`
	// Untyped have not even a type.
	Untyped int `json:"withoutType"`
	// TooCostly were given up.
	TooCostly int `json:"tooCostly"`
}

// Unchecked counts the unchecked values of the project itself, without those in called modules.
func (i *Info) Unchecked() (count Unchecked) {
	for _, item := range append(i.Scope.Project.Items(model.Sections...), nil) {
		values := i.values.concluded(item).facts
		for path := range i.types.concluded(item).facts {
			isKnown, isCostly := true, false
			for _, f := range values[path] {
				isKnown, isCostly = isKnown && f.Value.IsWhollyKnown(), isCostly || f.Gap == expr.TooCostly
			}
			switch {
			case isKnown:
			case isCostly:
				count.TooCostly++
			case i.typeAt(item, path) == cty.DynamicPseudoType:
				count.Untyped++
			default:
				count.Later++
			}
		}
	}
	return count
}

// IsUntyped reports whether the expression at a path has neither a type nor a known value.
func (i *Info) IsUntyped(path model.Path) bool {
	facts := i.values.concluded(path.Item()).facts[path.String()]
	isKnown := len(facts) > 0
	for _, f := range facts {
		isKnown = isKnown && f.Value.IsKnown()
	}
	return !isKnown && i.typeAt(path.Item(), path.String()) == cty.DynamicPseudoType
}
