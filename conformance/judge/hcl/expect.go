package hcl

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// Translate implements judge.Translator. It evaluates the project itself, because Terraform makes
// a resource repeat its inputs, which Pulumi's mocks do not.
func (Judge) Translate(program judge.Program) (judge.Deployment, bool) {
	e := evaluate(program)
	for i, resource := range e.deployment.Resources {
		e.deployment.Resources[i].Inputs = normalised(resource.Inputs).(map[string]any)
	}
	for i, lookup := range e.deployment.Lookups {
		e.deployment.Lookups[i].Inputs = normalised(lookup.Inputs).(map[string]any)
	}
	for name, value := range e.deployment.Outputs {
		e.deployment.Outputs[name] = normalised(value)
	}
	return e.deployment, !e.inapplicable
}

// normalised returns v with its text in Unicode form NFC, the only form that Terraform can hold.
// TestTextChangesExactlyWhereWarned shows that Formwork warns wherever this changes anything.
func normalised(v any) any {
	switch v := v.(type) {
	case string:
		return norm.NFC.String(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = normalised(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[norm.NFC.String(key)] = normalised(entry)
		}
		return entries
	}
	return v
}

type evaluator struct {
	program    judge.Program
	resources  map[string]expectation
	deployment judge.Deployment
	// names lists, by kind, the names that need labels, in the order in which code declares them.
	names map[string][]string
	// inapplicable is set by anything that Terraform has no counterpart for.
	inapplicable bool
}

func evaluate(program judge.Program) *evaluator {
	e := &evaluator{program: program, resources: map[string]expectation{}, names: map[string][]string{}}
	// Judge reports a failure to load.
	clouds, err := cloudsFor(program)
	if err != nil {
		return e
	}
	scope := program.Scope
	order := scope.Order()
	for _, item := range order {
		if item.InResource() {
			e.resource(clouds, scope.ResourceAt(item))
		}
	}
	e.deployment.Outputs = map[string]any{}
	for _, output := range scope.Project.Outputs {
		if !output.Value.IsSet() {
			continue
		}
		e.names["output"] = append(e.names["output"], output.Name)
		// Terraform records no output that is null.
		if value, isSecret := reveal(e.value(&model.Schema{}, model.Any, output.Value)); value != nil {
			e.deployment.Outputs[output.Name] = markedIf(isSecret, value)
		}
	}
	for _, variable := range scope.Project.Variables {
		e.names["variable"] = append(e.names["variable"], variable.Name)
	}
	return e
}

func (e *evaluator) resource(clouds []cloud, resource *model.Resource) {
	schema := e.program.Scope.Schemas.ByType[resource.SchemaKey()]
	i := slices.IndexFunc(clouds, func(c cloud) bool { return schema != nil && c.typeOf(schema.Token) != "" })
	// Whether there is a mapping is all that is read of it.
	if i < 0 || schema.Terraform == nil {
		e.inapplicable = true
		return
	}
	c, typeName := clouds[i], clouds[i].typeOf(schema.Token)
	inputs, options := e.entries(schema, &schema.Definition, model.Any, resource.Inputs), e.options(resource)
	// The other stand-ins have neither data sources nor imports, and name their inputs in their own ways.
	if _, isMirror := c.(mirror); !isMirror && (options.ExistingID != "" || options.ImportID != "" || options.IgnoreChanges != nil) {
		e.inapplicable = true
	}
	if options.ImportID != "" {
		withoutIgnored(inputs, options.IgnoreChanges)
	}
	expected := c.expect(schema.Token, mockName(schema, resource), inputs)
	expected.Name, expected.Options = resource.StateName(), options
	e.resources[resource.Name] = expected
	if schema.Lookup || resource.IsExisting() {
		typeName = model.DataPrefix + typeName
	}
	e.names[typeName] = append(e.names[typeName], expected.Name)
	if schema.Lookup {
		e.deployment.Lookups = append(e.deployment.Lookups, expected.Resource)
	} else {
		e.deployment.Resources = append(e.deployment.Resources, expected.Resource)
	}
}

func (e *evaluator) value(schema *model.Schema, slot *model.Type, v *model.Value) any {
	v = e.program.Scope.Expand(v)
	member := schema.Member(slot, v)
	if member == nil {
		member = model.Any
	}
	element := member.Element
	if element == nil {
		element = model.Any
	}
	switch v.Kind {
	case model.Null:
		return nil
	case model.Bool:
		return v.Text == "true"
	case model.Number:
		return plainNumber(v.Text)
	case model.String:
		return v.Text
	case model.List:
		items := []any{}
		for _, item := range slices.DeleteFunc(slices.Clone(v.Items), func(item *model.Value) bool { return !item.IsSet() }) {
			items = append(items, e.value(schema, element, item))
		}
		return items
	case model.Map:
		return e.entries(schema, schema.Definitions[member.Token], element, v)
	case model.Template:
		return e.join(v.Items...)
	case model.Call:
		return e.call(v)
	case model.Reference:
		if target, _ := e.program.Scope.Resolve(v.Target); target != nil && target.Type.IsPrimitive() {
			if fit := target.Fit(slot); fit != nil && fit.Kind == model.StringType && !target.IsText() {
				return e.join(v)
			}
		}
		return e.reference(v.Target)
	case model.Unset, model.Source:
	}
	e.inapplicable = true
	return nil
}

// entries evaluates an object's fields, or with no definition a map's entries.
func (e *evaluator) entries(schema *model.Schema, object *model.Definition, element *model.Type, v *model.Value) map[string]any {
	entries := map[string]any{}
	for i := range v.Len() {
		entry, slot := v.Entries[i], element
		if object != nil && object.Property(entry.Key) != nil {
			slot = object.Property(entry.Key).Type
		}
		if entry.Value.IsSet() {
			entries[entry.Key] = e.value(schema, slot, entry.Value)
		}
	}
	return entries
}

func (e *evaluator) join(parts ...*model.Value) any {
	var text strings.Builder
	anySecret := false
	for _, part := range parts {
		value, isSecret := reveal(e.value(&model.Schema{}, model.Any, part))
		if number, ok := value.(json.Number); ok {
			value = plainNumber(string(number))
		}
		fmt.Fprint(&text, value)
		anySecret = anySecret || isSecret
	}
	return secretIf(anySecret, text.String())
}

func (e *evaluator) reference(target model.Path) any {
	name, rest := target[0].Key, target[1:]
	var value any
	exists := false
	if resource, ok := e.resources[name]; ok && len(rest) > 0 {
		value, exists = resource.read(rest)
		if resolved, _ := e.program.Scope.Resolve(target); resolved != nil {
			value = secretIf(resolved.Secret, value)
		}
	} else if item := e.program.Scope.Named(name); item.InVariable() {
		variable := e.program.Scope.Project.Variables[item.ItemIndex()]
		whole, isSet := setting(e.program, name)
		e.inapplicable = e.inapplicable || variable.IsBuiltIn()
		if !isSet && variable.Default.IsSet() {
			whole, isSet = e.value(&model.Schema{}, model.Any, variable.Default), true
		}
		value, exists = follow(whole, rest)
		value, exists = secretIf(variable.Secret, value), exists && isSet
	}
	e.inapplicable = e.inapplicable || !exists
	return value
}

// plainNumber spells a number as Terraform does: every digit, and no exponent.
func plainNumber(text string) json.Number {
	number, err := model.ParseNumber(text)
	if err != nil {
		return json.Number(text)
	}
	places, _ := number.FloatPrec()
	return json.Number(number.FloatString(places))
}
