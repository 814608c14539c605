// Package described reads allowed values and ranges from the descriptions of a schema's inputs.
// Prose is often stale or mangled, so its rules are only ever warnings.
package described

import (
	"slices"

	"formwork/internal/model"
)

// maxFields bounds the places that are read in one type, the shallowest first, since types recurse.
const maxFields = 2000

type object struct {
	definition *model.Definition
	at         model.Path
	// outer holds the tokens of this object and those around it.
	outer []string
}

// Rules returns what the descriptions say about the inputs whose values nothing else limits.
// It returns none where the provider itself was asked, or where a module's own conditions decide.
func Rules(schema *model.Schema) []model.Rule {
	if schema.TerraformModule != nil || schema.Terraform != nil && schema.Terraform.Provider.Probed {
		return nil
	}
	limited := map[string]bool{}
	for _, rule := range schema.Rules {
		if rule.Allowed != nil || rule.Range != nil {
			limited[rule.At.String()] = true
		}
	}
	var rules []model.Rule
	read, fields := map[*model.Property]*model.Rule{}, 0
	for queue := []object{{definition: &schema.Definition}}; len(queue) > 0 && fields < maxFields; queue = queue[1:] {
		holder := queue[0]
		for _, property := range holder.definition.Properties {
			fields++
			at, t := holder.at.Key(property.Name), property.Type
			for t.Element != nil {
				at, t = at.Index(model.EveryIndex), t.Element
			}
			if t.Kind == model.ObjectType && !slices.Contains(holder.outer, t.Token) {
				queue = append(queue, object{schema.Definitions[t.Token], at, append(slices.Clip(holder.outer), t.Token)})
			}
			// What a map's description lists may as well be its keys.
			if property.Type.Kind == model.MapType || property.Constant != nil || limited[at.String()] {
				continue
			}
			if _, isRead := read[property]; !isRead {
				read[property] = readLimit(property, t.Kind)
			}
			if limit := read[property]; limit != nil {
				rule := *limit
				rule.At, rule.Severity = at, model.Warning
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func readLimit(property *model.Property, kind model.TypeKind) *model.Rule {
	isNumber := kind == model.IntegerType || kind == model.NumberType
	if kind != model.StringType && !isNumber {
		return nil
	}
	rule := &model.Rule{}
	if isNumber {
		rule.Range = readRange(property.Description)
	}
	if rule.Range == nil {
		rule.Allowed = readValues(property.Description, isNumber)
	}
	if rule.Range == nil && rule.Allowed == nil {
		return nil
	}
	if fallback := property.Default; fallback.IsScalar() && !slices.ContainsFunc(rule.Allowed, fallback.SameScalar) &&
		(rule.Range == nil || fallback.Number() == nil || !rule.Range.Hold(fallback)) {
		rule.Except = []*model.Value{fallback}
	}
	return rule
}
