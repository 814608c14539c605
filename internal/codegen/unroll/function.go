package unroll

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

func (f *frame) callIn(e *hclsyntax.FunctionCallExpr) (cty.Value, error) {
	name := strings.TrimPrefix(e.Name, "core::")
	if (name == "try" || name == "can") && e.ExpandFinal {
		return refuse("Formwork cannot spread a list into " + expr.Gap(name)), nil
	} else if name == "try" || name == "can" && len(e.Args) == 1 {
		return f.attempt(name, e.Args)
	}
	arguments, err := f.evaluateAll(e.Args)
	if err != nil {
		return cty.NilVal, err
	}
	if last := len(arguments) - 1; e.ExpandFinal {
		rest := f.opened(arguments[last], "way to spread a list")
		if leafOf(rest) != nil {
			return rest, nil
		} else if rest.IsNull() || !rest.CanIterateElements() || isMapping(rest) {
			return cty.NilVal, errors.New("only a list can be spread")
		}
		arguments = append(arguments[:last], rest.AsValueSlice()...)
	}
	return f.function(name, arguments...)
}

// attempt evaluates `try` or `can`. YAML cannot catch a failure, so an argument that may fail while deploying has to be fixed.
func (f *frame) attempt(name string, alternatives []hclsyntax.Expression) (v cty.Value, err error) {
	err = errors.New("try needs an argument")
	for i, alternative := range alternatives {
		if v, err = f.evaluate(alternative); err != nil {
			continue
		}
		isSafe := true
		f.eachLeaf(v, func(l *leaf) { isSafe = isSafe && !l.mayFail && (l.spelling != nil || l.instance != nil) })
		if !isSafe && (name == "can" || i < len(alternatives)-1) {
			if v = f.whole(v, "function "+name); leafOf(v) != nil {
				return v, nil
			}
		}
		break
	}
	if name == "can" {
		return cty.BoolVal(err == nil), nil
	}
	return v, err
}

// enteredCall evaluates a call that the project holds as one of its own functions.
func (f *frame) enteredCall(v *model.Value, arguments []cty.Value) (cty.Value, error) {
	function := model.FunctionNamed(v.Text)
	if start := v.Items[0]; model.TakesFile(v.Text) && v.Text != model.ReadWorkingFile && f.call != nil && !start.Is(model.Reference) && !strings.HasPrefix(start.Text, "/") {
		arguments[0] = orRefusal(f.text(f.folder(), cty.StringVal("/"), arguments[0]))
	}
	switch {
	case v.Text == model.Select:
		return f.index(arguments[1], arguments[0])
	case function.Terraform != "":
		return f.function(function.Terraform, arguments...)
	case function.Arguments[0].Type.Kind == model.ResourceType && f.isPlainValue(v):
		return (&leaf{spelling: v, known: cty.UnknownVal(cty.String), gap: "it is Pulumi's to tell"}).value(), nil
	}
	spelling, refusal := f.spell(arguments[0], anywhere)
	if refusal != nil {
		return refusal.value(), nil
	}
	return (&leaf{spelling: model.NewCall(v.Text, spelling), known: cty.DynamicVal, gap: "it holds an asset or an archive"}).value(), nil
}

// rearranging lists the functions that only move or count the items of collections.
var rearranging = []string{"chunklist", "coalescelist", "concat", "element", "flatten", "keys", "length", "merge", "one", "reverse", "slice", "values"}

// alike lists Terraform's functions that YAML has too, each with the project's name for it and the types of its arguments.
var alike = map[string]struct {
	function  string
	arguments []cty.Type
}{
	"base64decode": {model.FromBase64, []cty.Type{cty.String}},
	"base64encode": {model.ToBase64, []cty.Type{cty.String}},
	"sha1":         {model.SHA1, []cty.Type{cty.String}},
	"split":        {model.Split, []cty.Type{cty.String, cty.String}},
	"join":         {model.Join, []cty.Type{cty.String, cty.List(cty.String)}},
	"jsonencode":   {model.ToJSON, []cty.Type{cty.DynamicPseudoType}},
	"length":       {model.Length, []cty.Type{cty.DynamicPseudoType}},
	"one":          {model.SingleOrNone, []cty.Type{cty.DynamicPseudoType}},
	"nonsensitive": {model.Unsecret, []cty.Type{cty.DynamicPseudoType}},
}

var conversionsTo = map[string]cty.Type{
	"tostring": cty.String, "tonumber": cty.Number, "tobool": cty.Bool,
	"tolist": cty.List(cty.DynamicPseudoType), "tomap": cty.Map(cty.DynamicPseudoType), "toset": cty.Set(cty.DynamicPseudoType),
}

func (f *frame) function(name string, arguments ...cty.Value) (cty.Value, error) {
	isRearranging := slices.Contains(rearranging, name)
	switch t, converts := conversionsTo[name]; {
	case len(arguments) == 0:
	case name == "sensitive":
		return f.sensitive(arguments)
	case name == "templatefile" && len(arguments) == 2:
		return f.templateFile(arguments[0], arguments[1])
	case strings.HasPrefix(name, "file"):
		return f.ofFile(name, arguments)
	case !f.hasLeaf(arguments...) && name != "jsonencode" && name != "base64encode":
		// Constants are worked out at once. Those two functions stay in the code, so that a document or a script stays readable.
	case converts && len(arguments) == 1:
		return f.conversion(name, arguments[0], t)
	case len(alike[name].arguments) == len(arguments) && (!isRearranging || leafOf(arguments[0]) != nil):
		return f.inYAML(name, arguments)
	case isRearranging:
		return f.rearranged(name, arguments)
	case name == "format":
		return f.format(arguments)
	case name == "lookup" && len(arguments) == 3:
		return f.lookup(arguments[0], arguments[1], arguments[2])
	case name == "zipmap" && len(arguments) == 2:
		return f.zipmap(arguments[0], arguments[1])
	case name == "coalesce":
		return f.coalesce(arguments)
	}
	return f.fixed("function "+name, calling(name), arguments...)
}

// conversion evaluates tostring, tolist and their like. The leaves in a collection stay live if they have the right type already.
func (f *frame) conversion(name string, v cty.Value, t cty.Type) (cty.Value, error) {
	l, err := f.worked("function "+name, calling(name), v)
	if err != nil {
		f.at.fix(l.restsOn...)
		return cty.NilVal, err
	} else if l.known.Type() != cty.DynamicPseudoType {
		t = l.known.Type()
	}
	return f.converted(v, t)
}

// inYAML spells a call of one of the functions in alike, or fixes it where YAML's function would give something else.
func (f *frame) inYAML(name string, arguments []cty.Value) (_ cty.Value, err error) {
	function := alike[name].function
	if l := leafOf(arguments[0]); l != nil && name == "one" && l.slot.holdsOne() && l.spelling != nil {
		return l.onlyItem(), nil
	} else if l != nil && (name == "one" || name == "length") && l.slot.of != nil && l.slot.of.Kind == model.ObjectType {
		return f.fixed("way to count these blocks", calling(name), arguments...)
	}
	if known, _ := f.settled(arguments[0]); name == "jsonencode" && holdsNumber(known, hasExponentInJSON) {
		return f.fixed("way to write this number in full", calling(name), arguments...)
	} else if (name == "one" || name == "length") && known.Type() == cty.DynamicPseudoType {
		return f.fixed("way to look inside a value of no type", calling(name), arguments...)
	}
	for i, t := range alike[name].arguments {
		if arguments[i], err = f.converted(arguments[i], t); err != nil {
			return cty.NilVal, err
		}
	}
	v, err := f.live("function "+name, calling(name), func(spelling ...*model.Value) *model.Value {
		if function == model.Join && !spelling[0].Is(model.String) {
			function = model.JoinWith
		} else if function == model.ToJSON {
			return jsonOf(spelling[0])
		}
		return model.NewCall(function, spelling...)
	}, arguments...)
	if name == "one" || name == "base64decode" {
		return failing(v, err)
	} else if err == nil && name == "nonsensitive" && leafOf(v) != nil {
		leafOf(v).isSecret = false
	}
	return v, err
}

// jsonOf spells the JSON of a document. YAML's runtime loses the mark of a secret that is null, so the text gets that mark instead.
func jsonOf(document *model.Value) *model.Value {
	text := model.NewCall(model.ToJSON, document)
	if document.Contains(func(v *model.Value) bool { return v.IsSecretCall() && v.Items[0].Is(model.Null) }) {
		return model.NewCall(model.Secret, text)
	}
	return text
}

// sensitive marks a value as a secret, which from then on counts as unknown.
func (f *frame) sensitive(arguments []cty.Value) (cty.Value, error) {
	spelling, refusal := f.spell(arguments[0], anywhere)
	if refusal != nil {
		return refusal.value(), nil
	}
	if spelling.IsSecretCall() {
		return arguments[0], nil
	}
	known, _ := f.settled(arguments[0])
	if anything, file := f.at.hasFixed(); file || anything && !f.hasLeaf(arguments[0]) {
		return refuse(wouldShowSecret), nil
	}
	function := model.SecretValue
	if known.Type() == cty.String {
		function = model.Secret
	}
	return (&leaf{spelling: model.NewCall(function, spelling), known: cty.UnknownVal(known.Type()), gap: "it holds a secret", isSecret: true}).value(), nil
}

const wouldShowSecret expr.Gap = "Pulumi YAML cannot work it out, and Formwork writes out no secret"

func (f *frame) rearranged(name string, arguments []cty.Value) (cty.Value, error) {
	lacking := "function " + name
	// The first item of a list is the same with any length.
	if l := leafOf(arguments[0]); name == "element" && l != nil && l.spelling != nil && len(arguments) == 2 && arguments[1].RawEquals(cty.Zero) && l.known.Type().IsListType() {
		return f.index(arguments[0], cty.Zero)
	}
	for i, argument := range arguments {
		if arguments[i] = f.opened(argument, lacking); name == "flatten" {
			arguments[i] = f.withListsOpened(arguments[i])
		}
		if leafOf(arguments[i]) != nil {
			return arguments[i], nil
		}
	}
	v, _, err := f.run(calling(name), arguments...)
	if err != nil || !v.IsWhollyKnown() {
		return f.fixed(lacking, calling(name), arguments...)
	}
	// Unlike the others, this function gives a secret if there is one anywhere in its arguments.
	if name == "coalescelist" && f.holdsSecret(cty.TupleVal(arguments)) {
		return f.sensitive([]cty.Value{v})
	}
	return v, nil
}

func (f *frame) holdsSecret(v cty.Value) (holds bool) {
	f.eachLeaf(v, func(l *leaf) { holds = holds || l.isSecret })
	return holds
}

// withListsOpened opens each leaf in nested lists that may itself be a list. It returns the first refusal.
func (f *frame) withListsOpened(v cty.Value) cty.Value {
	if l := leafOf(v); l != nil {
		if t := l.known.Type(); l.instance != nil || t.IsPrimitiveType() || t.IsMapType() || t.IsObjectType() {
			return v
		}
		return f.opened(v, "function flatten")
	} else if v.IsNull() || !v.CanIterateElements() || isMapping(v) || !f.hasLeaf(v) {
		return v
	}
	var refusals []cty.Value
	opened := withParts(v, func(_ string, part cty.Value) cty.Value {
		inner := f.withListsOpened(part)
		if leafOf(inner) != nil && leafOf(inner) != leafOf(part) {
			refusals = append(refusals, inner)
		}
		return inner
	})
	return append(refusals, opened)[0]
}

func (f *frame) lookup(in, key, fallback cty.Value) (cty.Value, error) {
	const lacking = "function lookup"
	key, err := f.asScalar(key, cty.String, lacking)
	if err != nil || leafOf(key) != nil {
		return key, err
	}
	if in = f.opened(in, lacking); leafOf(in) != nil {
		return in, nil
	} else if in.IsNull() || !isMapping(in) {
		return cty.NilVal, errors.New("lookup takes a map")
	}
	if found, exists := in.AsValueMap()[key.AsString()]; exists {
		return found, nil
	} else if in.Type().IsMapType() && in.Type().ElementType() != leafType {
		return f.converted(fallback, in.Type().ElementType())
	}
	return fallback, nil
}

func (f *frame) zipmap(keys, values cty.Value) (cty.Value, error) {
	const lacking = "function zipmap"
	if keys = f.whole(keys, lacking); leafOf(keys) != nil {
		return keys, nil
	}
	if values = f.opened(values, lacking); leafOf(values) != nil {
		return values, nil
	}
	v, gap, err := f.run(calling("zipmap"), keys, values)
	if err == nil && !v.IsWhollyKnown() {
		return refuse(gap), nil
	}
	return v, err
}

// coalesce lets its last argument stay live, since only those before it have to be known.
func (f *frame) coalesce(arguments []cty.Value) (cty.Value, error) {
	const lacking = "function coalesce"
	last := len(arguments) - 1
	before, _ := f.settled(cty.TupleVal(arguments[:last]))
	l := leafOf(arguments[last])
	if l == nil || l.known.IsKnown() || l.known.Type() != cty.String || !before.IsWhollyKnown() {
		return f.fixed(lacking, calling("coalesce"), arguments...)
	}
	if v, err := f.fixed(lacking, calling("coalesce"), append(slices.Clone(arguments[:last]), cty.StringVal(""))...); err == nil {
		return v, nil
	}
	return failing(arguments[last], nil)
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// format becomes a template, in which each plain %s stays live.
func (f *frame) format(arguments []cty.Value) (cty.Value, error) {
	const lacking = "function format"
	pattern, err := f.asScalar(arguments[0], cty.String, lacking)
	if err != nil || leafOf(pattern) != nil {
		return pattern, err
	}
	literals, verbs := formatVerb.Split(pattern.AsString(), -1), formatVerb.FindAllString(pattern.AsString(), -1)
	taking := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return verb == "%%" })
	if len(taking) != len(arguments)-1 || strings.Contains(strings.Join(verbs, ""), "[") || strings.Contains(strings.Join(literals, ""), "%") {
		return f.fixed(lacking, calling("format"), arguments...)
	}
	parts, rest := []cty.Value{cty.StringVal(literals[0])}, arguments[1:]
	for i, verb := range verbs {
		part := cty.StringVal("%")
		if verb != "%%" {
			part, rest = rest[0], rest[1:]
			if l := leafOf(part); l == nil || verb != "%s" && (verb != "%v" || l.known.Type() != cty.String) {
				if part, err = f.fixed(lacking, calling("format"), cty.StringVal(verb), part); err != nil {
					return cty.NilVal, err
				}
			}
		}
		parts = append(parts, part, cty.StringVal(literals[i+1]))
	}
	return f.text(parts...)
}
