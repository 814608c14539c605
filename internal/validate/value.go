package validate

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/english"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/suggest"
)

// entered checks a value that must be set, such as a list's item.
func (c *checker) entered(t *model.Type, v *model.Value, path model.Path) {
	if !v.IsSet() {
		c.reportCertain(missing(path, "Enter a value, or remove this."))
		return
	}
	c.value(t, v, path)
}

func (c *checker) value(t *model.Type, v *model.Value, path model.Path) {
	v = c.scope.Expand(v)
	switch v.Kind {
	case model.Null:
		if t.IsUntyped() || c.schema.TerraformModule != nil {
			break
		}
		if c.schema.TerraformKind != "" {
			c.report(model.Warningf(path, "Providers differ on null here: some pass over it, and some refuse it. Enter %s, or remove this.", c.describe(t)))
		} else {
			c.report(model.Errorf(path, "Must be %s, not null.", c.describe(t)))
		}
	case model.Source:
		c.diagnostics = append(c.diagnostics, deletedMentions(c.scope, v, path)...)
		if v.Language == model.YAMLSource {
			c.report(model.Warningf(path, "Formwork keeps this as written, and cannot check it."))
		}
	case model.Reference:
		c.reference(t, v, path)
	case model.Template:
		c.template(t, v, path)
	case model.Number:
		if _, err := model.ParseNumber(v.Text); errors.Is(err, model.ErrNumberTooLarge) {
			c.reportCertain(model.Errorf(path, "This number has too many digits."))
		} else if err != nil {
			c.reportCertain(c.notANumber(v.Text, path))
		} else {
			c.literal(t, v, path)
		}
	case model.Unset, model.Bool, model.String, model.List, model.Map, model.Call:
		c.literal(t, v, path)
	}
}

// notANumber offers to make an expression of text such as `var.size` that was typed into a number's box.
func (c *checker) notANumber(text string, path model.Path) model.Diagnostic {
	d := model.Errorf(path, "Must be a number, written like 42, -7 or 0.5.")
	name, err := model.ParsePath(text)
	isDottedName := err == nil && len(name) > 1 && hclsyntax.ValidIdentifier(name[0].Key)
	if isDottedName && (c.schema.Terraform != nil || c.schema.TerraformModule != nil) {
		return d.WithFix("Make it an expression", link.Value(c.scope, model.NewExpression(text)))
	}
	return d
}

func (c *checker) literal(t *model.Type, v *model.Value, path model.Path) {
	member := c.schema.Member(t, v)
	switch {
	case v.IsValueCall():
		c.valueCall(t, v, path)
	case member == nil:
		c.mismatch(t, v, path)
	case member.Kind == model.IntegerType && !v.IsInteger():
		c.report(model.Errorf(path, "Must be a whole number."))
	case member.Kind == model.ObjectType:
		c.rememberedObject(c.schema.Defined(member.Token), v, path)
	case v.Is(model.List, model.Map):
		c.collection(member, v, path)
	case v.Is(model.Call):
		c.call(t, member, v, path)
	default:
		c.enumMember(t, member, v, path)
	}
}

func (c *checker) mismatch(t *model.Type, v *model.Value, path model.Path) {
	asText := model.NewString(v.Text)
	if v.IsScalar() && c.schema.Member(t, asText) != nil {
		c.report(model.Warningf(path, "Text is expected, so this is taken as %q. Put it in quotes to say so.", v.Text).WithFix("Make it text", asText))
		c.literal(t, asText, path)
		return
	}
	wrong := model.Errorf(path, "Must be %s, not %s.", c.describe(t), describeValue(v))
	for _, meant := range readings(v) {
		if c.schema.Member(t, meant.Value) != nil {
			c.report(wrong.WithFix(meant.Label, meant.Value))
			return
		}
	}
	c.report(wrong)
}

// readings lists other values that v may have been meant as.
func readings(v *model.Value) []model.Fix {
	var fixes []model.Fix
	if v.Is(model.String) && model.NewNumber(v.Text).Number() != nil {
		fixes = append(fixes, model.Fix{Label: "Make it a number", Value: model.NewNumber(v.Text)})
	}
	if truth, err := strconv.ParseBool(v.Text); err == nil && v.IsScalar() {
		fixes = append(fixes, model.Fix{Label: "Use " + strconv.FormatBool(truth), Value: model.NewBool(truth)})
	}
	if !v.Is(model.List) {
		fixes = append(fixes, model.Fix{Label: "Make it a list", Value: model.NewList(v)})
	} else if v.Len() == 1 && v.Items[0].IsSet() {
		fixes = append(fixes, model.Fix{Label: "Use its one item", Value: v.Items[0]})
	}
	return fixes
}

// enumMember checks a scalar against the enums among the alternatives of t.
// If t also takes any text, an unlisted value is only a warning.
func (c *checker) enumMember(t, member *model.Type, v *model.Value, path model.Path) {
	var listed []*model.Value
	for _, alternative := range t.Alternatives() {
		if alternative.Kind != model.EnumType {
			continue
		}
		enum := c.schema.Definitions[alternative.Token]
		if found := enum.Member(v); found != nil {
			c.deprecated(found.Deprecated, path)
			return
		}
		for _, value := range enum.Values {
			if value.Value.Kind == v.Kind {
				listed = append(listed, value.Value)
			}
		}
	}
	switch {
	case member.Kind == model.EnumType:
		c.report(notListed(model.Error, v, listed, path))
	case len(listed) > 0:
		c.report(notListed(model.Warning, v, listed, path))
	}
}

// maxListed is how many allowed values a message spells out.
const maxListed = 13

func notListed(severity model.Severity, v *model.Value, listed []*model.Value, path model.Path) model.Diagnostic {
	texts := make([]string, len(listed))
	for i, value := range listed {
		texts[i] = value.Text
	}
	diagnostic := model.Errorf(path, "%q is not allowed.", v.Text)
	if severity == model.Warning {
		diagnostic = model.Warningf(path, "%q is not a known value.", v.Text)
	}
	if closest := suggest.Closest(v.Text, texts); closest != "" && v.Is(model.String) {
		diagnostic.Message += didYouMean(closest)
		return diagnostic.WithFix("Use "+closest, listed[slices.Index(texts, closest)])
	}
	if len(texts) > maxListed {
		texts = append(texts[:maxListed], "one of "+strconv.Itoa(len(texts)-maxListed)+" more")
	}
	diagnostic.Message += " Use " + english.Series(texts, "or") + "."
	return diagnostic
}

func (c *checker) deprecated(notice string, path model.Path) {
	if notice != "" {
		c.report(model.Warningf(path, "Deprecated: %s", prose.PlainText(notice)))
	}
}

func (c *checker) collection(t *model.Type, v *model.Value, path model.Path) {
	if t.Element == nil {
		t = &model.Type{Kind: model.ListType, Element: t} // untyped all the way down
	} else if c.schema.TerraformModule != nil || c.schema.TerraformKind != "" && t.Element.IsUntyped() {
		c.moduleCollection(t, v, path)
	}
	for i, item := range v.Items {
		c.entered(t.ElementAt(i), item, path.Index(i))
	}
	seen := make(map[string]bool, len(v.Entries))
	for i, entry := range v.Entries {
		switch {
		case seen[entry.Key] && entry.Key != "":
			c.reportCertain(model.Errorf(path.Index(i), "The key %q is used twice. Change or remove one.", entry.Key))
		case entry.Key == "" && seen[entry.Key]:
			c.report(missing(path.Index(i), "Enter a key, or remove this."))
		case entry.Key == "" && entry.Value.IsSet():
			c.report(model.Warningf(path.Index(i), "The key is empty."))
		}
		seen[entry.Key] = true
		c.entered(t.Element, entry.Value, path.Index(i))
	}
}

var kindDescriptions = map[model.TypeKind]string{
	model.StringType: "text", model.IntegerType: "a whole number", model.NumberType: "a number", model.BooleanType: "true or false",
	model.AssetType: "an asset", model.ArchiveType: "an archive", model.ListType: "a list", model.MapType: "a map",
	model.ObjectType: "an object", model.AnyType: "any value", model.JSONType: "any value",
}

func (c *checker) describe(t *model.Type) string {
	var descriptions []string
	for _, alternative := range t.Alternatives() {
		kind := alternative.Kind
		if kind == model.EnumType {
			kind = c.schema.Definitions[alternative.Token].Underlying
		}
		if !slices.Contains(descriptions, kindDescriptions[kind]) {
			descriptions = append(descriptions, kindDescriptions[kind])
		}
	}
	return strings.Join(descriptions, " or ")
}

func describeValue(v *model.Value) string {
	switch v.Kind {
	case model.Bool:
		return v.Text
	case model.Number:
		return "a number"
	case model.List:
		return "a list"
	case model.Map:
		return "a map"
	case model.Call:
		return kindDescriptions[model.FunctionNamed(v.Text).Result]
	case model.Unset, model.Null, model.String, model.Reference, model.Template, model.Source:
	}
	return "text"
}
