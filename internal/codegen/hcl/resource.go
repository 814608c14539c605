package hcl

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// resources returns one member for each resource of the program, in the same order.
func (t *translator) resources() []*member {
	var members []*member
	for _, resource := range t.program.Resources {
		if isMapped(resource) {
			members = append(members, &member{path: resource.Path, comment: resource.Comment, value: t.resource(resource)})
			continue
		}
		t.reportUnmapped(resource)
		note := "Left out, for want of a Terraform mapping: " + resource.Name + " (" + resource.Schema.Type + ")"
		if resource.Comment != "" {
			note = resource.Comment + "\n" + note
		}
		members = append(members, &member{path: resource.Path, comment: note})
	}
	return members
}

func (t *translator) reportUnmapped(resource *program.Resource) {
	if resource.Schema.Terraform != nil {
		t.reportUnfindable(resource)
		return
	}
	advice := "If its package bridges a Terraform provider, run `formwork add terraform:NAMESPACE/NAME`. Otherwise use a Pulumi target, or add it by hand."
	if resource.Schema.Token == model.StackReference {
		advice = "Terraform cannot read a Pulumi stack. Give its outputs as variables, or use a Pulumi target."
	} else if resource.Schema.Unpaired != "" {
		advice = resource.Schema.Unpaired
	} else if !strings.Contains(resource.Schema.Type, ":") {
		advice = "Check the spelling, or add its provider with `formwork add terraform:NAMESPACE/NAME`."
	} else if source := pins.LikelyProviderSource(resource.Schema.Package.Name); source != "" {
		advice = "Run `formwork add terraform:" + source + "`, or use a Pulumi target."
	}
	t.report(model.LeftOutf(resource.Path.Key(model.TypeKey),
		"%q is left out of this code, because the catalog does not say which Terraform resource matches the type %q. %s",
		resource.Name, resource.Schema.Type, advice))
}

func (t *translator) resource(resource *program.Resource) *block {
	if isCall(resource) {
		return t.call(resource)
	}
	mapping := resource.Schema.Terraform
	declaration := t.opening(resource)
	for _, name := range slices.Sorted(maps.Keys(mapping.Constants)) {
		declaration.set(name, literal(mapping.Constants[name]))
	}
	if isExisting(resource) {
		t.findByID(resource, declaration)
		return declaration
	}
	t.fields(valueContext{resource: resource, mapping: mapping}, resource.Inputs, &declaration.object, true)
	for _, path := range mapping.Objects {
		declaration.at(path)
	}
	return declaration
}

// finishAll completes the resources' blocks, once every reference to them has been translated.
func (t *translator) finishAll(members []*member) {
	for i, resource := range t.program.Resources {
		if declaration, ok := members[i].value.(*block); ok {
			t.requestResponse(resource, declaration)
			t.finish(resource, declaration)
		}
	}
}

// requestResponse lists the parts of a resource's response that references read.
func (t *translator) requestResponse(resource *program.Resource, declaration *block) {
	var requested tuple
	for _, path := range slices.Compact(slices.Sorted(slices.Values(t.responsePaths[resource]))) {
		requested = append(requested, &member{value: literal(path)})
	}
	if requested != nil {
		declaration.set(resource.Schema.Terraform.Response.Argument, requested)
	}
}

// fields adds an object's fields to into, the required ones first. Only a block can hold blocks.
func (t *translator) fields(in valueContext, o *program.Object, into *object, inBlock bool) {
	fields := t.withFallbacks(in, o, inBlock)
	rank := func(field program.Field) int {
		switch mapped, _ := in.mapping.Field(o.Definition.Token, field.Property.Name); {
		case mapped.Fallback == model.FallBackToName:
			return 0
		case field.Property.Required || mapped.Fallback != "":
			return 1
		}
		return 2
	}
	slices.SortStableFunc(fields, func(a, b program.Field) int { return rank(a) - rank(b) })

	for _, field := range fields {
		name, path := field.Property.Name, field.Value.Info().Path
		mapped, exists := in.mapping.Field(o.Definition.Token, name)
		if in.mapping.Lacking != nil && in.mapping.Lacks(path[len(in.resource.Inputs.Path):]) {
			exists = false
		}
		isMeta := in.resource != nil && o == in.resource.Inputs && slices.Contains(metaArgumentsOf(in.resource), mapped.Name())
		if _, isKept := field.Value.(*program.Source); isKept || t.isBare && in.resource != nil && in.resource.Schema.TerraformKind != "" {
			exists = true // it was written for Terraform
		}
		if !exists || isMeta || inBlock && !isIdentifier(mapped.Name()) {
			t.report(model.Errorf(path, "%q is only a comment in this code, because Formwork knows no such field in %s.", name, describe(in.resource.Schema)))
			into.add(&member{path: path, name: key(name), value: t.value(valueContext{mapping: sameNames}, field.Value), leftOut: true})
			continue
		}
		if mapped.WriteOnly {
			t.requiredVersion = writeOnlyVersion
		}
		if (mapped.Block || hasRepeat(field.Value)) && inBlock && suitsBlocks(field.Value) {
			if nested := t.blocks(in, mapped, field.Value); len(nested) > 0 {
				t.checkRepeats(mapped, nested)
				into.add(&member{path: path, value: nested})
			}
			continue
		}
		spelled := mapped.At.Last().Key
		if !inBlock || len(mapped.At) > 1 {
			spelled = key(spelled)
		}
		into.at(mapped.At.Parent()).add(&member{path: path, name: spelled, value: t.argument(in, mapped, field.Value)})
	}
}

func (t *translator) argument(in valueContext, mapped model.TerraformField, e program.Expr) syntax {
	_, isKept := e.(*program.Source)
	switch {
	case isNull(e), isKept:
	case mapped.ID != nil && e.Info().Type.Kind == model.StringType:
		return t.identifier(mapped.ID, e)
	case mapping.HoldsOne(mapped, e.Info().Type):
		return tuple{{value: t.value(in, e)}}
	}
	value := t.value(in, e)
	if items, ok := value.(tuple); ok {
		t.checkRepeats(mapped, items)
	}
	return value
}

func (t *translator) checkRepeats(mapped model.TerraformField, items []*member) {
	if mapped.Collection != model.TerraformSet {
		return
	}
	seen := map[string]bool{}
	for _, item := range items {
		spelled := render(item.value)
		if seen[spelled] {
			t.report(model.Warningf(item.path, "Terraform holds this list as a set, so this repeated item counts only once."))
		}
		seen[spelled] = true
	}
}

// identifier returns the ID of the resource that e names.
func (t *translator) identifier(id *model.TerraformID, e program.Expr) syntax {
	if r, ok := behindLocal(e).(*program.Reference); ok && r.Resource != nil && isMapped(r.Resource) &&
		r.Resource.Schema.Token == id.Token && r.Steps[0].Key == id.Output {
		return code(t.names.address(r.Resource) + ".id")
	}
	if t.dataLabels[id.DataSource] == "" {
		t.dataLabels[id.DataSource] = t.names.declare(model.DataPrefix+id.DataSource, dataLabel)
	}
	name := t.textParts(e)
	if name[0].expression != "" {
		name = slices.Insert(name, 0, textPart{})
	}
	name[0].literal = id.Separator + name[0].literal
	return text{parts: slices.Insert(name, 0, textPart{expression: code("data." + id.DataSource + "." + t.dataLabels[id.DataSource] + "." + id.Attribute)})}
}

// withFallbacks returns an object's fields, with values for the unset ones that Terraform requires or would fill otherwise.
func (t *translator) withFallbacks(in valueContext, o *program.Object, inBlock bool) []program.Field {
	fields := slices.Clone(o.Fields)
	listed := in.mapping.Fields[o.Definition.Token]
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if fallback := listed[name].Fallback; (fallback == "" || fallback == model.FallBackToNull && inBlock) && listed[name].Default == nil {
			continue
		}
		i := slices.IndexFunc(fields, func(field program.Field) bool { return field.Property.Name == name })
		if i < 0 {
			i, fields = len(fields), append(fields, program.Field{Property: &model.Property{Name: name}})
		} else if !isNull(fields[i].Value) {
			continue
		}
		if listed[name].Default != nil {
			// Terraform would put its own default in place of the package's.
			node := program.Node{Path: o.Path.Key(name), Slot: stringType, Type: stringType}
			fields[i].Value = &program.String{Node: node, Text: o.Definition.Property(name).Default.Text}
			continue
		}
		fields[i].Value = t.fallback(in, listed[name].Fallback, o.Path.Key(name))
	}
	return fields
}

func (t *translator) fallback(in valueContext, kind model.TerraformFallback, path model.Path) program.Expr {
	node, name := program.Node{Path: path, Slot: stringType, Type: stringType}, path.Last().Key
	if kind == model.FallBackToNull {
		return &program.Null{Node: node}
	}
	if kind == model.FallBackToName {
		t.report(model.Warningf(path, "Pulumi makes up a name, but Terraform requires one, so this code uses %q. Set %s to choose it.", in.resource.LogicalName, name))
		return &program.String{Node: node, Text: in.resource.LogicalName}
	}
	variable := t.standIn(name, "The "+name+" of each resource that sets none.", stringType, false)
	t.report(model.Warningf(path, "Terraform requires %s, so this code asks for it as the variable %q. Set it here instead if you know it.", name, variable.Name))
	return &program.Reference{Node: node, Variable: variable, From: stringType}
}

func isNull(e program.Expr) bool {
	_, null := behindLocal(e).(*program.Null)
	return null
}

// describe names what a schema is in Terraform, as in `harness_application of harness/harness 0.35.8`.
func describe(schema *model.Schema) string {
	if schema.TerraformModule != nil {
		return schema.Type
	}
	mapping := schema.Terraform
	description := mapping.Type
	for _, name := range slices.Sorted(maps.Keys(mapping.Constants)) {
		description += " (" + mapping.Constants[name] + ")"
	}
	return strings.TrimSpace(description + " of " + mapping.Provider.Source + " " + mapping.Provider.Version)
}
