// Package connect lets one resource of a project use another, by a pattern: a small project in which the
// resources called client and target stand for the two. It only adds, and says what it added.
package connect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// maxStem leaves room for an ending in the shortest names that clouds allow.
const maxStem = 20

// The names of the two resources in a pattern.
const (
	Client = "client"
	Target = "target"
)

// Change is one thing that connecting does, or leaves to the person.
type Change struct {
	Kind ChangeKind
	// Place is an item or a path in it, and Detail its value.
	Place, Detail string
}

// ChangeKind says what a Change is.
type ChangeKind string

// The kinds of change.
const (
	Added ChangeKind = "Add"
	Set   ChangeKind = "Set"
	// Kept is a value that was there, where the pattern has another.
	Kept ChangeKind = "Change by hand"
	// Check is a choice that may be the wrong one.
	Check ChangeKind = "Check"
	// Open is a field whose value the project does not tell.
	Open ChangeKind = "Fill in"
)

// Pair is the two resources to connect.
type Pair struct {
	Client, Target model.Path
	// TargetIsNew lets the target be changed. One that may be deployed is not, since a change could replace it or lock others out.
	TargetIsNew bool
	// Inherit names the client's inputs that added resources take over.
	Inherit []string
}

// IsUnfinished reports whether a resource has nothing entered although it needs something, so that it cannot have been deployed.
func IsUnfinished(scope *model.Scope, item model.Path) bool {
	resource := scope.ResourceAt(item)
	schema := scope.Schemas.For(resource)
	return resource.Inputs.Len() == 0 && schema != nil && slices.ContainsFunc(schema.Properties, func(p *model.Property) bool { return p.Required })
}

// connector applies one pattern.
type connector struct {
	Pair
	pattern *model.Scope
	project *model.Project
	// before is the project as it was. Items are only added, so its paths stay good.
	before *model.Scope
	// roles holds the project's client and target.
	roles map[string]model.Path
	// bound holds the project's item for each of the pattern's that it has.
	bound map[model.ItemID]model.Path
	// given holds the outputs of a pattern's item whose place the project fills with something else. Its other outputs are unknown.
	given   map[model.ItemID]map[string]*model.Value
	filler  *strings.Replacer
	changes []Change
}

// Apply returns the project with the pattern applied to two of its resources.
func Apply(scope, pattern *model.Scope, pair Pair) (*model.Project, []Change) {
	c := &connector{
		Pair: pair, pattern: pattern, project: scope.Project, before: scope, roles: map[string]model.Path{Client: pair.Client, Target: pair.Target},
		bound: map[model.ItemID]model.Path{}, given: map[model.ItemID]map[string]*model.Value{},
	}
	var fillings []string
	for _, role := range []string{Client, Target} {
		name := c.stemOf(role)
		fillings = append(fillings, "{{"+role+"}}", strings.ReplaceAll(strings.TrimRight(name[:min(len(name), maxStem)], "_"), "_", "-"), "{{"+strings.ToUpper(role)+"}}", strings.ToUpper(name))
	}
	c.filler = strings.NewReplacer(fillings...)
	for _, resource := range pattern.Project.Resources {
		if item := c.roles[resource.Name]; item != nil {
			c.bound[resource.ID] = item
		}
	}
	for _, resource := range pattern.Project.Resources {
		if item := c.roles[resource.Name]; item != nil {
			c.recognise(resource.Inputs, scope.ResourceAt(item).Inputs)
		}
		if resource.Name == Target && !pair.TargetIsNew {
			c.leaveUnknown(resource.Inputs)
		}
	}
	for _, item := range slices.Concat(pattern.Project.Items(model.VariablesKey), pattern.Order()) {
		c.place(item)
	}
	return link.Respell(c.project), c.changes
}

func (c *connector) nameOf(item model.Path) string {
	name, _ := c.project.Item(item)
	return *name
}

// stemOf returns the start of new names: the resource's label, or its name in the cloud while the label is still the default.
func (c *connector) stemOf(role string) string {
	resource := c.before.ResourceAt(c.roles[role])
	if role == Client && resource.Name == edit.NameForType(&model.Project{}, resource.Type) {
		for _, entry := range cmp.Or(resource.Inputs, model.NewMap()).Entries {
			isOwnName := entry.Key == "name" || strings.HasSuffix(resource.Type+"_name", "_"+entry.Key)
			if stem := naming.Snake(entry.Value.Literal()); isOwnName && plainStem.MatchString(stem) {
				return stem
			}
		}
	}
	return cmp.Or(naming.Snake(resource.Name), role)
}

var plainStem = regexp.MustCompile(`^[a-z]\w*$`)

func (c *connector) note(kind ChangeKind, place, detail string) {
	c.changes = append(c.changes, Change{kind, place, detail})
}

// place gives one of the pattern's items its counterpart in the project. What it refers to has one already.
func (c *connector) place(item model.Path) {
	id := *c.pattern.Project.ID(item)
	name, _ := c.pattern.Project.Item(item)
	if own := c.bound[id]; own != nil {
		c.complete(own, c.pattern.ResourceAt(item))
		return
	} else if c.given[id] != nil || c.accompaniesOwn(*name) || c.isNeedless(item) {
		return
	}
	words := strings.Split(*name, "_")
	for i, word := range words {
		if c.roles[word] != nil {
			words[i] = c.stemOf(word)
		}
	}
	free := edit.Numbered(strings.Join(words, "_"), c.project)
	if item.InVariable() {
		variable := c.pattern.Project.Variables[item.ItemIndex()]
		variable.Name = free
		c.project, c.bound[id] = edit.AddVariable(c.project, variable)
		c.note(Added, free+" (variable)", "")
		return
	}
	c.bound[id] = c.addResource(*c.pattern.ResourceAt(item), free)
}

// complete gives a resource of the project what the pattern has for it. A helper that the project brings stays as it is.
func (c *connector) complete(own model.Path, wanted *model.Resource) {
	switch {
	case wanted.Name == Target && !c.TargetIsNew:
		c.expect(model.ValuePath(own), wanted.Inputs)
	case c.roles[wanted.Name] != nil || IsUnfinished(c.before, own):
		settings := c.inProjectTerms(*wanted, c.nameOf(own))
		c.changes = slices.DeleteFunc(c.changes, func(change Change) bool {
			rest, isOwn := strings.CutPrefix(change.Place, c.nameOf(own)+".")
			inner, _ := model.ParsePath(rest) // any other place is not set
			return change.Kind == Open && isOwn && inner != nil && c.project.ValueAt(model.ValuePath(own).Join(inner)).IsSet()
		})
		c.merge(model.ValuePath(own), settings.Inputs)
		c.merge(model.OptionsPath(own), settings.Options)
	}
}

// accompaniesOwn reports whether a name starts with that of a helper which the project brings. What comes with a new role must not widen one that exists.
func (c *connector) accompaniesOwn(name string) bool {
	return slices.ContainsFunc(c.pattern.Project.Resources, func(helper model.Resource) bool {
		own := c.bound[helper.ID]
		isOwn := own == nil && c.given[helper.ID] != nil || own != nil && own.ItemIndex() < len(c.before.Project.Resources) && !IsUnfinished(c.before, own)
		return isOwn && c.roles[helper.Name] == nil && strings.HasPrefix(name, helper.Name+"_")
	})
}

// isNeedless reports whether an item is a data source that only helpers read which will not be added.
func (c *connector) isNeedless(item model.Path) bool {
	if !item.InResource() || !strings.HasPrefix(c.pattern.ResourceAt(item).Type, model.DataPrefix) {
		return false
	}
	return !slices.ContainsFunc(c.pattern.Project.Items(model.ResourcesKey), func(other model.Path) bool {
		reader := c.pattern.ResourceAt(other)
		isWritten := c.roles[reader.Name] != nil || c.bound[reader.ID] == nil && c.given[reader.ID] == nil
		return isWritten && slices.ContainsFunc(c.pattern.Dependencies(other), item.HasPrefix)
	})
}

// inProjectTerms also puts a resource where the client is: with its provider, and in its region or project.
func (c *connector) inProjectTerms(resource model.Resource, name string) model.Resource {
	resource.Name, resource.Inputs, resource.Options = name, c.translated(resource.Inputs, name), c.translated(resource.Options, "")
	client, schema := c.before.ResourceAt(c.Client), c.pattern.Schemas.For(&resource)
	if schema == nil || schema.Package.Name != model.ImpliedProvider(client.Type) {
		return resource
	}
	resource.Options = resource.Options.With(model.Path{}.Key(model.Provider), client.Options.Field(model.Provider))
	for _, input := range c.Inherit {
		if schema.Property(input) != nil && !resource.Inputs.Field(input).IsSet() {
			resource.Inputs = resource.Inputs.With(model.Path{}.Key(input), client.Inputs.Field(input))
		}
	}
	return resource
}

// addResource uses a resource that is there already if it has all of these inputs.
func (c *connector) addResource(resource model.Resource, name string) (item model.Path) {
	noted := len(c.changes)
	resource = c.inProjectTerms(resource, name)
	isWhole := len(c.changes) == noted
	if i := slices.IndexFunc(c.project.Resources, func(own model.Resource) bool {
		isAlike := own.Type == resource.Type && len(own.Kept) == 0 && same(own.Options.Field(model.Provider), resource.Options.Field(model.Provider))
		return isAlike && (same(own.Inputs, resource.Inputs) || isWhole && resource.Inputs.Len() > 0 && covers(own.Inputs, resource.Inputs))
	}); i >= 0 {
		c.changes = c.changes[:noted]
		return model.ItemPath(model.ResourcesKey, i)
	}
	c.project, item = edit.AddResource(c.project, resource)
	c.changes = slices.Insert(c.changes, noted, Change{Added, name + " (" + resource.Type + ")", spelled(resource.Inputs)})
	return item
}
