package main

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/catalog"
	"formwork/internal/catalog/builtin/regenerate/npmsdk"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// place is a path of names in a Terraform type. The type itself has the empty path.
type place struct{ typeName, path string }

func (p place) name() string { return p.path[strings.LastIndexByte(p.path, '.')+1:] }

func (p place) inside(name string) place {
	return place{p.typeName, strings.TrimPrefix(p.path+"."+name, ".")}
}

func (p place) holder() place {
	return place{p.typeName, p.path[:max(strings.LastIndexByte(p.path, '.'), 0)]}
}

// source is an output of a resource type.
type source struct{ typeName, output string }

// observations count what the examples of one SDK do, in Terraform's names.
type observations struct {
	// types holds the provider's schemas under their own names and under Pulumi's.
	types map[string]*model.Schema
	// objects counts the objects at each place, and set the fields.
	objects, set map[place]int
	links        map[place]map[source]int
	// byEnding finds the type in a name such as exampleAwsIamRole, which examples give to what they do not declare.
	byEnding map[string]*model.Schema
}

func observe(sdk *npmsdk.SDK, packageName, provider string) (*observations, error) {
	o := &observations{map[string]*model.Schema{}, map[place]int{}, map[place]int{}, map[place]map[source]int{}, map[string]*model.Schema{}}
	types := catalog.Open("")
	listings, err := types.Packages()
	if err != nil {
		return nil, err
	}
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if listing.Source == "" || model.StableOf(listing.Name) != provider || entry.Alias == "" {
				continue
			}
			schema, err := types.Lookup(entry.Type)
			if err != nil {
				return nil, err
			}
			o.types[entry.Type], o.types[entry.Alias], o.byEnding[naming.UpperFirst(naming.Camel(entry.Type))] = schema, schema, schema
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sdk.Pages)) {
		for _, example := range sdk.Examples[key] {
			if program := sdk.Program(packageName, example); program != nil {
				o.program(program)
			}
		}
	}
	return o, nil
}

func (o *observations) program(program *npmsdk.Program) {
	declared := map[string]*model.Schema{}
	for _, resource := range program.Resources {
		declared[resource.Name] = o.types[resource.Type]
	}
	for _, resource := range program.Resources {
		if schema := o.types[resource.Type]; schema != nil {
			o.value(declared, schema.Pulumi, &schema.Pulumi.Definition, place{typeName: schema.Type}, resource.Inputs)
		}
	}
}

// value goes through what is given at a place. The definition is nil where that holds no objects.
func (o *observations) value(declared map[string]*model.Schema, twin *model.Schema, definition *model.Definition, at place, v *model.Value) {
	switch {
	case v.Is(model.Reference):
		if from := o.sourceOf(declared, v.Target); from.output != "" {
			if o.links[at] == nil {
				o.links[at] = map[source]int{}
			}
			o.links[at][from]++
		}
	case v.Is(model.List):
		for _, item := range v.Items {
			o.value(declared, twin, definition, at, item)
		}
	case v.Is(model.Map) && definition != nil:
		o.objects[at]++
		for _, entry := range v.Entries {
			if field, exists := twin.Terraform.Field(definition.Token, entry.Key); exists && definition.Property(entry.Key) != nil {
				inner := at.inside(field.Name())
				o.set[inner]++
				o.value(declared, twin, twin.Definitions[definition.Property(entry.Key).Type.Innermost().Token], inner, entry.Value)
			}
		}
	}
}

func (o *observations) sourceOf(declared map[string]*model.Schema, target model.Path) source {
	schema := declared[target[0].Key]
	for start := 1; schema == nil && start < len(target[0].Key); start++ {
		schema = o.byEnding[target[0].Key[start:]]
	}
	if schema == nil || len(target) < 2 {
		return source{}
	}
	return source{schema.Terraform.Type, terraformOutput(schema, target[1:]).String()}
}

// terraformOutput returns a path among the twin's outputs as the Terraform type's form has it, or nil.
func terraformOutput(schema *model.Schema, steps model.Path) (path model.Path) {
	twin := schema.Pulumi
	ours, theirs := &model.Definition{Properties: schema.Outputs}, &model.Definition{Token: twin.Token, Properties: twin.AllOutputs()}
	fieldOf := twin.Terraform.Output
	var t *model.Type
	for _, step := range steps {
		if step.IsIndex {
			if t != nil && t.Element != nil {
				path, t = path.Index(0), t.Element
			}
			continue
		}
		if ours == nil || theirs == nil {
			return nil
		} else if t != nil && t.Element != nil {
			path = path.Index(0)
		}
		field, _ := fieldOf(theirs.Token, step.Key)
		own, partner := ours.Property(field.Name()), theirs.Property(step.Key)
		if own == nil || partner == nil {
			return nil
		}
		path, t, fieldOf = path.Key(own.Name), own.Type, twin.Terraform.Field
		ours, theirs = schema.Definitions[t.Innermost().Token], twin.Definitions[partner.Type.Innermost().Token]
	}
	return path
}
