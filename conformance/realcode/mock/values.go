package mock

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// Invent returns a value that depends only on its place, and differs from place to place.
func Invent(kind cty.Type, place string) cty.Value {
	switch {
	case kind == cty.Number:
		return cty.NumberIntVal(int64(crc32.ChecksumIEEE([]byte(place))%60000 + 1))
	case kind == cty.Bool:
		return cty.BoolVal(crc32.ChecksumIEEE([]byte(place))%2 == 0)
	case kind.IsObjectType():
		fields := map[string]cty.Value{}
		for name, field := range kind.AttributeTypes() {
			fields[name] = Invent(field, place+"."+name)
		}
		return cty.ObjectVal(fields)
	case kind.IsTupleType():
		var elements []cty.Value
		for i, element := range kind.TupleElementTypes() {
			elements = append(elements, Invent(element, fmt.Sprintf("%s[%d]", place, i)))
		}
		return cty.TupleVal(elements)
	case kind.IsMapType():
		return cty.MapVal(map[string]cty.Value{"key": Invent(kind.ElementType(), place+".key")})
	case kind.IsCollectionType():
		elements := []cty.Value{Invent(kind.ElementType(), place+"[0]")}
		// Code often takes the first three of something, such as a region's zones.
		for i := 1; i < 3 && kind.ElementType().IsPrimitiveType(); i++ {
			elements = append(elements, Invent(kind.ElementType(), fmt.Sprintf("%s[%d]", place, i)))
		}
		return collect(kind, elements)
	}
	return cty.StringVal(inventText(place))
}

func collect(kind cty.Type, elements []cty.Value) cty.Value {
	if kind.IsSetType() {
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// inventText has the form that code expects from the name, since code decodes and splits such text.
func inventText(place string) string {
	name, sum := place[strings.LastIndexByte(place, '.')+1:], crc32.ChecksumIEEE([]byte(place))
	has := func(word string) bool { return strings.Contains(name, word) }
	switch {
	case has("cidr") && has("ipv6"):
		return fmt.Sprintf("fd00:%x:%x::/56", sum>>16, sum&0xffff)
	case has("cidr"):
		return fmt.Sprintf("%d.%d.0.0/16", sum>>8&127+1, sum&255)
	case has("certificate") || has("base64") || has("private_key") || name == "client_key" || name == "data":
		return base64.StdEncoding.EncodeToString([]byte(place))
	case name == "secret_string":
		return fmt.Sprintf(`{"password":%q,"username":%q}`, place+".password", place+".username")
	case strings.HasPrefix(name, "endpoints["):
		return "https://" + place + ":443"
	case has("json") || has("policy"):
		return fmt.Sprintf(`{"mock":%q}`, place)
	case strings.HasSuffix(name, "arn"):
		return "arn:aws:mock:region:123456789012:mock/" + place
	}
	return place
}

// complete fills in the computed attributes that a block leaves unset. Real providers also fill in
// blocks and attributes that their schemas do not call computed, so it makes those that the code reads.
func (p *provider) complete(block *tfjson.SchemaBlock, config cty.Value, place string, fill func(cty.Type, string) cty.Value) cty.Value {
	if !config.IsKnown() || config.IsNull() || config.LengthInt() == 0 {
		return config
	}
	fields := config.AsValueMap()
	for name, attribute := range block.Attributes {
		if (attribute.Computed || p.read[name]) && fields[name].IsNull() {
			fields[name] = fill(attributeType(attribute), place+"."+name)
		}
	}
	for name, nested := range block.NestedBlocks {
		switch value, kind := fields[name], fields[name].Type(); {
		case !value.IsKnown() || value.IsNull() || kind.IsMapType():
		case kind.IsObjectType():
			fields[name] = p.complete(nested.Block, value, place+"."+name, fill)
		case value.LengthInt() > 0:
			elements := value.AsValueSlice()
			for i, element := range elements {
				elements[i] = p.complete(nested.Block, element, fmt.Sprintf("%s.%s[%d]", place, name, i), fill)
			}
			fields[name] = collect(kind, elements)
		case p.read[name]:
			fields[name] = fill(kind, place+"."+name)
		}
	}
	return cty.ObjectVal(fields)
}
