// Package expect works out what a project should deploy, and compares that with what arrived.
// It reads the project and its schemas, and shares no code with lowering or the emitters.
package expect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// Expectation is the surroundings to run a project in, and what it should deploy there.
type Expectation struct {
	Config []judge.Setting
	Mocks  []judge.Mock
	// Files are those that the project reads, to be put beside its program.
	Files []judge.File
	// Deployment is in the judges' notation, with the additions below.
	Deployment judge.Deployment
}

// filledIn stands for an unset field that an SDK may give one of these defaults or constants.
type filledIn []any

// maybeSecret wraps a value that the schema calls secret. SDKs mark only some of those, and leave the
// rest to the engine.
type maybeSecret struct{ value any }

// jsonText stands for any JSON text of this value, where the provider parses it.
type jsonText struct{ value any }

func secretIf(maybe bool, value any) any {
	if maybe {
		return maybeSecret{value}
	}
	return value
}

type evaluator struct {
	scope *model.Scope
	// roots holds what each variable and resource stands for, by name.
	roots map[string]any
	files []judge.File
}

// Of evaluates a valid project.
func Of(scope *model.Scope) Expectation {
	e := &evaluator{scope: scope, roots: map[string]any{}}
	project := scope.Project
	want := Expectation{Config: e.configure(), Mocks: e.mock(), Deployment: judge.Deployment{Outputs: map[string]any{}, Settings: map[string]any{}}}
	for _, resource := range project.Resources {
		schema := scope.Schemas.ByType[resource.SchemaKey()]
		registered := judge.Resource{Type: schema.Token, Name: resource.StateName(), Options: e.options(&resource)}
		if !resource.IsExisting() {
			registered.Inputs = e.entries(schema, []*model.Definition{&schema.Definition}, nil, resource.Inputs)
		}
		if resource.Type == model.StackReference {
			registered.Inputs[model.NameKey] = registered.ExistingID
		}
		switch {
		case resource.Options.Field(model.StackConfig).Literal() == "true":
			for i := range resource.Inputs.Len() {
				input := resource.Inputs.Entries[i].Key
				want.Deployment.Settings[schema.Package.Name+":"+input] = registered.Inputs[input]
			}
		case schema.Lookup:
			want.Deployment.Lookups = append(want.Deployment.Lookups, registered)
		default:
			want.Deployment.Resources = append(want.Deployment.Resources, registered)
		}
	}
	for _, output := range project.Outputs {
		want.Deployment.Outputs[output.Name] = e.value(nil, nil, output.Value)
	}
	want.Files = e.files
	return want
}

func (e *evaluator) options(resource *model.Resource) judge.Options {
	set := resource.Options.Field
	options := judge.Options{
		Protect:             set(model.Protect).Literal() == "true",
		DeleteBeforeReplace: set(model.CreateBeforeDestroy).Literal() == "false",
		ImportID:            set(model.ImportID).Literal(),
		Provider:            e.provider(resource),
		RetainOnDelete:      set(model.RetainOnDelete).Literal() == "true",
		Version:             set(model.PluginVersion).Literal(),
	}
	if parent := e.named(set(model.Parent)); parent != nil {
		options.Parent = parent.StateName()
	}
	for i, key := range model.TimeoutKeys {
		options.Timeouts[i] = set(model.Timeouts).Field(key).Literal()
	}
	for i := range set(model.Aliases).Len() {
		options.Aliases = append(options.Aliases, set(model.Aliases).Items[i].Text)
	}
	for _, target := range set(model.DependsOn).References() {
		options.DependsOn = append(options.DependsOn, e.scope.ResourceAt(e.scope.ItemOf(target)).StateName())
	}
	for i := range set(model.IgnoreChanges).Len() {
		options.IgnoreChanges = append(options.IgnoreChanges, set(model.IgnoreChanges).Items[i].Text)
	}
	if resource.Type == model.StackReference {
		options.ExistingID = asText(e.value(nil, nil, cmp.Or(resource.Inputs.Field(model.NameKey), model.NewString(resource.StateName()))))
	}
	if resource.IsExisting() {
		// Go's SDK, and YAML with it, waits before a read but does not tell the engine for what.
		options.DependsOn = nil
		options.ExistingID = asText(revealed(e.value(nil, nil, set(model.ExistingID))))
	}
	return options
}

// named returns the resource that an option names, or nil.
func (e *evaluator) named(option *model.Value) *model.Resource {
	if !option.Is(model.Reference) {
		return nil
	}
	return e.scope.ResourceAt(e.scope.ItemOf(option.Target))
}

// provider names the explicit provider of a resource: its own, the declared default, or that of an ancestor.
func (e *evaluator) provider(resource *model.Resource) string {
	packageName, _, _ := strings.Cut(resource.Type, ":")
	candidates := []*model.Resource{e.named(resource.Options.Field(model.Provider))}
	for _, other := range e.scope.Project.Resources {
		if other.Options.Field(model.DefaultProvider).Literal() == "true" {
			candidates = append(candidates, &other)
		}
	}
	for ancestor := resource; ancestor != nil; ancestor = e.named(ancestor.Options.Field(model.Parent)) {
		candidates = append(candidates, e.named(ancestor.Options.Field(model.Provider)))
	}
	for _, candidate := range candidates {
		if candidate != nil && candidate.Type == model.PulumiProviderPrefix+packageName {
			return candidate.StateName()
		}
	}
	return ""
}

// value evaluates v for a place that takes any of the types. No types means that it takes anything.
func (e *evaluator) value(schema *model.Schema, types []*model.Type, v *model.Value) any {
	v = e.throughLocals(v)
	switch v.Kind {
	case model.Reference:
		return onValue(e.follow(v.Target), func(value any) any { return asTextIfNeeded(types, value) })
	case model.Template:
		return e.text("", e.value(nil, nil, model.NewList(v.Items...)))
	case model.Call:
		return e.call(v)
	case model.List:
		items := []any{}
		for _, item := range v.Items {
			items = append(items, e.value(schema, elements(types, model.ListType), item))
		}
		return items
	case model.Map:
		return e.entries(schema, objectsFor(schema, types, v), elements(types, model.MapType), v)
	case model.Unset, model.Null, model.Bool, model.Number, model.String, model.Source:
	}
	return asTextIfNeeded(types, scalar(v))
}

// entries evaluates a value that is one of the objects, or else a map of one of the types.
func (e *evaluator) entries(schema *model.Schema, objects []*model.Definition, types []*model.Type, v *model.Value) map[string]any {
	result := map[string]any{}
	for i := range v.Len() {
		entry, fieldTypes, secret := v.Entries[i], slices.Clone(types), false
		for _, object := range objects {
			if property := object.Property(entry.Key); property != nil {
				fieldTypes, secret = append(fieldTypes, property.Type.Alternatives()...), secret || property.Secret
			}
		}
		if result[entry.Key] = secretIf(secret, e.value(schema, fieldTypes, entry.Value)); len(objects) > 0 && (&model.Property{Name: entry.Key}).IsDocument() {
			result[entry.Key] = onValue(result[entry.Key], inAnySpelling)
		}
	}
	for _, object := range objects {
		for _, property := range object.Properties {
			for _, preset := range []*model.Value{property.Constant, property.Default} {
				if others, isFilled := result[property.Name].(filledIn); preset.IsScalar() && (isFilled || result[property.Name] == nil) {
					result[property.Name] = append(others, secretIf(property.Secret, scalar(preset)))
				}
			}
		}
	}
	return result
}

// objectsFor lists the objects among the types that have all of v's keys.
func objectsFor(schema *model.Schema, types []*model.Type, v *model.Value) []*model.Definition {
	var objects []*model.Definition
	for _, t := range types {
		if t.Kind != model.ObjectType {
			continue
		}
		object := schema.Definitions[t.Token]
		if !slices.ContainsFunc(v.Entries, func(entry model.Entry) bool { return object.Property(entry.Key) == nil }) {
			objects = append(objects, object)
		}
	}
	return objects
}

func elements(types []*model.Type, collection model.TypeKind) []*model.Type {
	var result []*model.Type
	for _, t := range types {
		if t.Kind == collection {
			result = append(result, t.Element.Alternatives()...)
		} else if t.IsUntyped() {
			result = append(result, t)
		}
	}
	return result
}

func scalar(v *model.Value) any {
	switch v.Kind {
	case model.Bool:
		return v.Text == "true"
	case model.Number:
		return json.Number(v.Text)
	case model.String:
		return v.Text
	case model.Unset, model.Null, model.List, model.Map, model.Reference, model.Template, model.Call, model.Source:
	}
	return nil
}

// asTextIfNeeded spells a number or a boolean as text where the place takes text and not that.
func asTextIfNeeded(types []*model.Type, value any) any {
	takes := func(kind model.TypeKind) bool {
		return slices.ContainsFunc(types, func(t *model.Type) bool { return t.Kind == kind || t.IsUntyped() })
	}
	fits := true
	switch value := value.(type) {
	case json.Number:
		fits = takes(model.NumberType) || takes(model.IntegerType) && model.NewNumber(value.String()).IsInteger()
	case bool:
		fits = takes(model.BooleanType)
	}
	if !fits && takes(model.StringType) {
		return asText(value)
	}
	return value
}

func asText(value any) string {
	if number, ok := value.(json.Number); ok {
		double, _ := number.Float64()
		return strconv.FormatFloat(double, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// throughLocals replaces a reference to a local by the part of the local that it names.
func (e *evaluator) throughLocals(v *model.Value) *model.Value {
	if !v.Is(model.Reference) {
		return v
	}
	for _, local := range e.scope.Project.Locals {
		if local.Name != v.Target[0].Key {
			continue
		}
		value := e.throughLocals(local.Value)
		for _, step := range v.Target[1:] {
			if value.Is(model.Reference) {
				value = model.NewReference(append(slices.Clip(value.Target), step))
			} else {
				value = e.throughLocals(value.Child(step))
			}
		}
		return value
	}
	return v
}

func (e *evaluator) follow(target model.Path) any {
	value := e.roots[target[0].Key]
	for _, step := range target[1:] {
		value = onValue(value, func(holder any) any {
			if step.IsIndex {
				return holder.([]any)[step.Index]
			}
			return holder.(map[string]any)[step.Key]
		})
	}
	return value
}

// onValue applies change inside any secrecy, which stays on the result.
func onValue(value any, change func(any) any) any {
	if maybe, ok := value.(maybeSecret); ok {
		return maybeSecret{onValue(maybe.value, change)}
	}
	if inner, ok := unwrapSecret(value); ok {
		return judge.Secret(onValue(inner, change))
	}
	return change(value)
}

func unwrapSecret(value any) (any, bool) {
	if fields, ok := value.(map[string]any); ok && fields[judge.SignatureKey] == judge.SecretSignature {
		return fields["value"], true
	}
	return value, false
}
