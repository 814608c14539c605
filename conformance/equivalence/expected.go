package equivalence

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode/mock"
)

// An expected value is one of Terraform's in Pulumi's names and shapes. It is made of what encoding/json decodes,
// and of these.
type (
	// record is an object whose unset fields may arrive with their defaults.
	record struct {
		fields map[string]any
		schema.ObjectTypeSpec
	}
	// unordered is a set.
	unordered []any
	// several is a list where Pulumi has one item. Schemas do not say so of attributes, so the mocks invent such lists.
	several []any
	// noBlocks is a list of blocks that is empty, which Terraform does not tell from an absent one.
	noBlocks struct{}
	// hidden is a value that must be secret.
	hidden struct{ value any }
	// localFile is a path where Pulumi has an asset or an archive.
	localFile string
	// document is JSON that the provider parses.
	document string
	// untyped is a scalar in a place where Pulumi takes any, so that the provider converts it.
	untyped struct{ value any }
)

// shape is the Terraform side of a place.
type shape struct {
	kind cty.Type
	// block describes the objects in it, where a schema does.
	block                *tfjson.SchemaBlock
	isBlock, isSensitive bool
}

func blockShape(block *tfjson.SchemaBlock) shape {
	return shape{kind: mock.BlockType(block), block: block}
}

func (s shape) field(name string) shape {
	field := shape{kind: s.kind.AttributeType(name), isSensitive: s.isSensitive}
	if s.block == nil {
		return field
	}
	if nested := s.block.NestedBlocks[name]; nested != nil {
		field.block, field.isBlock = nested.Block, true
	} else if attribute := s.block.Attributes[name]; attribute.AttributeNestedType != nil {
		field.block, field.isSensitive = &tfjson.SchemaBlock{Attributes: attribute.AttributeNestedType.Attributes}, s.isSensitive || attribute.Sensitive
	} else {
		field.isSensitive = s.isSensitive || attribute.Sensitive
	}
	return field
}

func (s shape) element() shape {
	if s.kind.IsCollectionType() {
		s.kind = s.kind.ElementType()
	} else {
		s.kind = cty.DynamicPseudoType
	}
	return s
}

// holdsSensitive reports whether the provider's schema alone would explain a mark on the place.
func (s shape) holdsSensitive() bool {
	if s.isSensitive || s.block == nil {
		return s.isSensitive
	}
	object := blockShape(s.block)
	for name := range object.kind.AttributeTypes() {
		if object.field(name).holdsSensitive() {
			return true
		}
	}
	return false
}

// parsedByProviders matches the names of the arguments whose JSON is compared by its meaning.
var parsedByProviders = regexp.MustCompile(`(policy|policies|definitions?|pattern|json|schema|document|settings|parameters|template_content|body)\.$`)

// expected converts a value. Marks are OpenTofu's sensitive_values for it, and the place is spelled as in the pins.
func (p partner) expected(value, marks any, s shape, t schema.TypeSpec, place string) any {
	if value == nil {
		return nil
	}
	if marks == true && !s.holdsSensitive() {
		return hidden{p.expected(value, nil, s, t, place)}
	}
	t, named := p.resolve(t)
	switch value := value.(type) {
	case []any:
		return p.expectedList(value, marks, s, t, place)
	case map[string]any:
		if s.kind.IsObjectType() && t.Type == "array" {
			return []any{p.expected(value, marks, s, *t.Items, place)}
		}
		if s.kind.IsObjectType() && named != nil {
			return p.expectedObject(value, marks, s, *named, place)
		}
		entries, marked := map[string]any{}, asMap(marks)
		for key, entry := range value {
			entries[key] = p.expected(entry, marked[key], s.element(), *cmp.Or(t.AdditionalProperties, &schema.TypeSpec{}), place)
		}
		return entries
	}
	return expectedScalar(value, t, place)
}

func asMap(value any) map[string]any {
	entries, _ := value.(map[string]any)
	return entries
}

// resolve returns the type of an enum's values, the plain member of a union, or a type with the object that it names.
func (p partner) resolve(t schema.TypeSpec) (schema.TypeSpec, *schema.ObjectTypeSpec) {
	if len(t.OneOf) > 0 && t.Type == "" {
		return p.resolve(t.OneOf[0])
	}
	token, _ := url.PathUnescape(strings.TrimPrefix(t.Ref, "#/types/"))
	switch named, isNamed := p.source.Spec.Types[token]; {
	case !isNamed:
		return t, nil
	case len(named.Enum) > 0:
		return schema.TypeSpec{Type: named.Type}, nil
	default:
		return t, &named.ObjectTypeSpec
	}
}

func (p partner) expectedList(items []any, marks any, s shape, t schema.TypeSpec, place string) any {
	marked, _ := marks.([]any)
	marked = slices.Concat(marked, make([]any, len(items)))
	isOne := t.Type != "array" && t.Ref != "pulumi.json#/Any" && t.Type+t.Ref != ""
	switch {
	case len(items) == 0 && isOne:
		return nil
	case len(items) == 0 && (s.isBlock || s.element().kind.IsObjectType()):
		return noBlocks{}
	case len(items) == 1 && isOne:
		return p.expected(items[0], marked[0], s.element(), t, place)
	}
	list := make([]any, len(items))
	if isOne {
		for i, item := range items {
			list[i] = p.expected(item, nil, s.element(), t, place)
		}
		return several(list)
	}
	for i, item := range items {
		list[i] = p.expected(item, marked[i], s.element(), *cmp.Or(t.Items, &schema.TypeSpec{}), place)
	}
	if s.kind.IsSetType() {
		return unordered(list)
	}
	return list
}

// expectedObject keeps Terraform's name for a field with no partner, so that it shows as missing.
func (p partner) expectedObject(fields map[string]any, marks any, s shape, t schema.ObjectTypeSpec, place string) record {
	result, pairs := record{map[string]any{}, t}, p.pair(place, s.kind.AttributeTypes(), t.Properties)
	for name, value := range fields {
		if s.kind.HasAttribute(name) {
			key := cmp.Or(pairs[name], name)
			result.fields[key] = p.expected(value, asMap(marks)[name], s.field(name), t.Properties[key].TypeSpec, place+name+".")
		}
	}
	return result
}

func expectedScalar(value any, t schema.TypeSpec, place string) any {
	text := asText(value)
	switch {
	case t.Ref == "pulumi.json#/Asset" || t.Ref == "pulumi.json#/Archive":
		return localFile(text)
	case t.Type == "array":
		return []any{expectedScalar(value, *t.Items, place)}
	case t.Type == "string" && parsedByProviders.MatchString(place) && json.Valid([]byte(text)) && strings.ContainsAny(text, "{["):
		return document(text)
	case t.Type == "string":
		return text
	case t.Type == "boolean" && (text == "true" || text == "false"):
		return text == "true"
	case t.Type == "integer" || t.Type == "number":
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number
		}
	case t.Type == "":
		return untyped{value}
	}
	return value
}

// asText converts a scalar as Terraform does. Anything else gives its JSON.
func asText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	return strings.TrimSpace(text.String())
}

// expectedOutput keeps Terraform's names and types, as the stack's outputs do.
func expectedOutput(value any, kind cty.Type) any {
	part := func(attribute string, i int) cty.Type {
		switch {
		case kind.IsCollectionType():
			return kind.ElementType()
		case kind.IsObjectType() && kind.HasAttribute(attribute):
			return kind.AttributeType(attribute)
		case kind.IsTupleType():
			return kind.TupleElementType(i)
		}
		return cty.DynamicPseudoType
	}
	switch value := value.(type) {
	case map[string]any:
		entries := map[string]any{}
		for key, entry := range value {
			entries[key] = expectedOutput(entry, part(key, 0))
		}
		return entries
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = expectedOutput(item, part("", i))
		}
		if kind.IsSetType() {
			return unordered(items)
		}
		return items
	}
	return value
}

// arguments returns what an instance must be given, apart from a `timeouts` block that Pulumi has as an option.
func (in *instance) arguments() record {
	given, marks := in.Arguments, any(in.Sensitive)
	if in.isLookup() {
		marks = nil // arguments of functions are stored nowhere
	}
	expected := in.expectedObject(given, marks, blockShape(in.block), in.inputs, in.kind()+" ")
	if _, isInput := in.inputs.Properties["timeouts"]; !isInput {
		delete(expected.fields, "timeouts")
	}
	if triggers := given["triggers_replace"]; in.Type == terraformData && triggers != nil {
		encoded, _ := json.Marshal(triggers) // it was decoded from JSON
		expected.fields["triggers"] = map[string]any{"replace": document(encoded)}
	}
	return expected
}
