package pairing

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// Pair returns a Pulumi resource's schema with the mapping to a Terraform resource, and with that
// one's rules. It changes neither.
func Pair(bridge *pulumi.Bridge, bridged, terraform *model.Schema) *model.Schema {
	m := matchFields(bridge, bridged, terraform)
	ToPulumi(m.pair()).AddRules(terraform.Rules)
	return m.paired
}

// Twin is Pair without the Terraform resource's rules, for a project that is held to those already.
func Twin(bridge *pulumi.Bridge, bridged, terraform *model.Schema) *model.Schema {
	twin := matchFields(bridge, bridged, terraform).paired
	// Pulumi marks a subscription's ID as secret, which would keep it out of the stack's settings.
	// A field that the form asks for is secret only if Terraform says so.
	for _, rule := range terraform.Rules {
		if rule.Ask == "" || len(rule.At) != 1 {
			continue
		}
		if partner := twin.Terraform.Property(&twin.Definition, rule.At[0].Key); partner != nil {
			partner.Secret = terraform.Property(rule.At[0].Key).Secret
		}
	}
	return twin
}

func matchFields(bridge *pulumi.Bridge, bridged, terraform *model.Schema) *matcher {
	paired := clone(bridged)
	written := &model.TerraformMapping{
		Type: terraform.Terraform.Type, Provider: terraform.Terraform.Provider, Exhaustive: true, IsPaired: true,
		Fields: map[string]map[string]model.TerraformField{}, Outputs: map[string]model.TerraformField{},
	}
	if known := bridged.Terraform; known != nil {
		written.Provider.Environment, written.Provider.Login = known.Provider.Environment, known.Provider.Login
		written.ByID = known.ByID
	}
	if timeouts := terraform.Property(model.Timeouts); timeouts != nil && timeouts.Type.Kind == model.ObjectType {
		field, _ := terraform.Terraform.Field(terraform.Token, model.Timeouts)
		written.Timeouts = &model.TerraformTimeouts{Keys: terraform.Definitions[timeouts.Type.Token].PropertyNames(), Argument: !field.Block}
	}
	paired.Terraform = written
	m := &matcher{bridge: bridge, paired: paired, terraform: terraform, matched: map[matchKey]map[string]string{}}
	root := visit{&paired.Definition, &terraform.Definition, &model.Definition{Token: terraform.Token, Properties: terraform.Outputs}}
	var findings []finding
	// What one block lacks is known only once every block of the same Pulumi type has been mapped.
	for range 2 {
		m.findings = map[visit][]finding{}
		findings = m.object(root)
		if m.outputs(root.readable); !m.hasMappedLate {
			break
		}
	}
	paired.Rules = slices.Clone(paired.Rules)
	for _, f := range findings {
		switch f.kind {
		case computed:
			paired.Rules = append(paired.Rules, model.Rule{At: f.at, Forbidden: true, Message: "The provider computes this, so it cannot be set."})
		case onlyOne:
			paired.Rules = append(paired.Rules, model.Rule{At: f.at, Length: &model.Bounds{Max: model.NewInteger(1)}})
		case lacking:
			written.Lacking = append(written.Lacking, f.at)
		case required:
			written.Required = append(written.Required, f.at)
		}
	}
	return m
}

// finding is a difference between the two sides that holds at one path, not for a whole type.
type finding struct {
	at   model.Path
	kind int
}

// The kinds of finding.
const (
	computed = iota // Pulumi offers as an input what the provider only reports
	onlyOne         // Pulumi has a list, and Terraform takes one block
	lacking         // see model.TerraformMapping.Lacking
	required        // see model.TerraformMapping.Required
)

// clone copies all that pairing changes.
func clone(schema *model.Schema) *model.Schema {
	properties := func(all []*model.Property) []*model.Property {
		copies := make([]*model.Property, len(all))
		for i, property := range all {
			copies[i] = new(*property)
		}
		return copies
	}
	copied := *schema
	copied.Properties, copied.Outputs, copied.Definitions = properties(schema.Properties), properties(schema.Outputs), maps.Clone(schema.Definitions)
	for token, definition := range schema.Definitions {
		copied.Definitions[token] = new(*definition)
		copied.Definitions[token].Properties = properties(definition.Properties)
	}
	return &copied
}

type matcher struct {
	bridge            *pulumi.Bridge
	paired, terraform *model.Schema
	// findings holds the result of each visit, as equal blocks occur at thousands of paths.
	findings map[visit][]finding
	// hasMappedLate is set once a field is mapped that an earlier visit of its object could not map.
	hasMappedLate bool
	// matched spares matching the same names again, as Pulumi has a type for each of those paths.
	matched map[matchKey]map[string]string
}

type matchKey struct {
	isResource         bool
	names              string
	writable, readable *model.Definition
}

func (m *matcher) pair() mapping.Pair { return mapping.Pair{Terraform: m.terraform, Pulumi: m.paired} }

// visit is a Pulumi object beside the two views that Terraform has of it. Either view may be nil.
type visit struct{ object, writable, readable *model.Definition }

// object maps an object's fields. The paths of its findings start at the object.
func (m *matcher) object(v visit) []finding {
	found, done := m.findings[v]
	if done {
		return found
	}
	mapped, wasVisited := m.paired.Terraform.Fields[v.object.Token]
	if !wasVisited {
		mapped = map[string]model.TerraformField{}
		m.paired.Terraform.Fields[v.object.Token] = mapped
	}
	names := m.matchOnce(v)
	for _, property := range v.object.Properties {
		name := names[property.Name]
		field, fits := m.field(property, name, v)
		earlier, known := mapped[property.Name]
		if !fits || known && !writtenAlike(earlier, field) {
			if delete(names, property.Name); known {
				found = append(found, finding{model.Path{}.Key(property.Name), lacking})
			}
			continue
		}
		if !known {
			mapped[property.Name], m.hasMappedLate = field, m.hasMappedLate || wasVisited
		}
		found = append(found, m.inside(property, name, v)...)
	}
	if v.writable != nil {
		found = append(found, m.requirements(v, names)...)
	}
	m.findings[v] = found
	return found
}

func writtenAlike(a, b model.TerraformField) bool {
	return slices.Equal(a.At, b.At) && a.Block == b.Block && (a.Block || a.Collection == b.Collection)
}

func (m *matcher) outputs(readable *model.Definition) {
	v := visit{readable: readable}
	names := m.match(m.paired.Token, m.paired.Outputs, readable)
	for _, output := range m.paired.Outputs {
		if field, fits := m.field(output, names[output.Name], v); fits && output.Name != model.IDOutput.Name {
			m.paired.Terraform.Outputs[output.Name] = field
			m.inside(output, names[output.Name], v)
		}
	}
}

// matchOnce is match for a visit. The caller may change the result.
func (m *matcher) matchOnce(v visit) map[string]string {
	var names strings.Builder
	for _, property := range v.object.Properties {
		names.WriteString(property.Name + "=" + property.TerraformName + " ")
	}
	key := matchKey{v.object.Token == m.paired.Token, names.String(), v.writable, v.readable}
	if m.matched[key] == nil {
		m.matched[key] = m.match(v.object.Token, v.object.Properties, v.writable, v.readable)
	}
	return maps.Clone(m.matched[key])
}

// match returns the Terraform name of each property that has one in these views.
func (m *matcher) match(holder string, properties []*model.Property, views ...*model.Definition) map[string]string {
	var ours, theirs []string
	for _, property := range properties {
		ours = append(ours, property.Name)
	}
	for _, view := range views {
		if view != nil {
			for _, property := range view.Properties {
				theirs = append(theirs, property.Name)
			}
		}
	}
	slices.Sort(theirs)
	theirs = slices.Compact(theirs)
	renamed := m.renamed(holder, ours, theirs)
	for _, property := range properties {
		if slices.Contains(theirs, property.TerraformName) {
			renamed[property.Name] = property.TerraformName
		}
	}
	taken := slices.Collect(maps.Values(renamed))
	names := matchNames(
		slices.DeleteFunc(slices.Clone(ours), func(name string) bool { return renamed[name] != "" }),
		slices.DeleteFunc(slices.Clone(theirs), func(name string) bool { return slices.Contains(taken, name) }),
	)
	maps.Copy(names, renamed)
	// Pulumi keeps `urn` for itself, so a droplet's is dropletUrn.
	for _, name := range ours {
		if names[name] == "" && strings.EqualFold(name, m.paired.Name()+"urn") && slices.Contains(theirs, "urn") && !slices.Contains(ours, "urn") {
			names[name] = "urn"
		}
	}
	return names
}

// renamed returns the Terraform name of each of an object's fields that the package renames by hand.
func (m *matcher) renamed(holder string, ours, theirs []string) map[string]string {
	names := map[string]string{}
	for key, own := range m.bridge.Renames[m.terraform.Type] {
		name, isNested := strings.CutPrefix(key, pulumi.NestedField)
		if isNested == (holder != m.paired.Token) && slices.Contains(ours, own) && slices.Contains(theirs, name) {
			names[own] = name
		}
	}
	return names
}

func propertyOf(view *model.Definition, name string) *model.Property {
	if view == nil {
		return nil
	}
	return view.Property(name)
}

// field says how Terraform holds a property under that name, and whether it can.
func (m *matcher) field(property *model.Property, name string, v visit) (model.TerraformField, bool) {
	view := v.writable
	if propertyOf(view, name) == nil {
		view = v.readable
	}
	partner := propertyOf(view, name)
	if partner == nil {
		return model.TerraformField{}, false
	}
	field, _ := m.terraform.Terraform.Field(view.Token, name)
	field, fits := m.pair().Reshape(field, mapping.Types{Terraform: partner.Type, Pulumi: property.Type})
	if text, differs := m.bridge.Defaults[property.Default.Literal()]; differs {
		field.Default = model.NewString(text)
	}
	property.Secret = property.Secret || fits && partner.Secret
	return field, fits
}

// inside visits the objects in a property, and returns the findings at and under it.
func (m *matcher) inside(property *model.Property, name string, v visit) []finding {
	at, writable := model.Path{}.Key(property.Name), propertyOf(v.writable, name)
	inner := visit{objectIn(m.paired, property), objectIn(m.terraform, writable), objectIn(m.terraform, propertyOf(v.readable, name))}
	var nested, found []finding
	if inner.object != nil {
		nested = m.object(inner)
	}
	if writable == nil {
		property.Hidden = property.Hidden || v.writable != nil
		return []finding{{at, computed}}
	}
	if (mapping.Types{Terraform: writable.Type, Pulumi: property.Type}).OnlyPulumiHasList() {
		found = append(found, finding{at, onlyOne})
	}
	for t := property.Type; t.Element != nil; t = t.Element {
		at = at.Index(model.EveryIndex)
	}
	for _, f := range nested {
		found = append(found, finding{at.Join(f.at), f.kind})
	}
	return found
}

// objectIn returns the object that a property is or holds, or nil.
func objectIn(schema *model.Schema, property *model.Property) *model.Definition {
	if property == nil {
		return nil
	}
	if t := property.Type.Innermost(); t.Kind == model.ObjectType {
		return schema.Definitions[t.Token]
	}
	return nil
}

// requirements finds what Terraform needs in an object, and Pulumi's schema does not.
func (m *matcher) requirements(v visit, names map[string]string) (found []finding) {
	written, token := m.paired.Terraform, v.object.Token
	partners := map[string]*model.Property{}
	for ours, theirs := range names {
		partners[theirs] = v.object.Property(ours)
	}
	for _, argument := range v.writable.Properties {
		own, _ := m.terraform.Terraform.Field(v.writable.Token, argument.Name)
		switch partner := partners[argument.Name]; {
		case partner == nil && own.Fallback != "":
			// The key is one that no property has, so the fallback is always written.
			written.Fields[token]["terraform:"+argument.Name] = own
		case !argument.Required, partner != nil && partner.Required:
		case partner != nil && (argument.Name == "name" || partner.Name == "name") && partner.Type.Kind == model.StringType && v.object == &m.paired.Definition && !m.paired.Lookup:
			field := written.Fields[token][partner.Name]
			field.Fallback = model.FallBackToName
			written.Fields[token][partner.Name] = field
		default:
			found = append(found, finding{model.Path{}.Key(argument.Name), required})
		}
	}
	return found
}
