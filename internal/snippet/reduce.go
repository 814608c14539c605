package snippet

import (
	"bytes"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/pins"
	"formwork/internal/projectfile"
)

// reduction is a project with only one item and what that reads.
type reduction struct {
	scope    *model.Scope
	selected model.Path
	reads    []Read
	given    []given

	target  string
	own     map[string]Own
	project *model.Project
	// stem starts each placeholder, and is nowhere in the project's own text.
	stem string
}

// given is an item that the person's program has. It is generated under a placeholder, since
// emitters re-case names and the program's name may be an expression.
type given struct {
	id                model.ItemID
	placeholder, name string
	// key and typeName are the Read's.
	key, typeName string
}

func reduce(whole *model.Scope, item model.Path, target string, own map[string]Own) *reduction {
	r := &reduction{target: target, own: own, project: whole.Project.Copy(), stem: "qz"}
	for text := bytes.ToLower(projectfile.Compact(whole.Project)); bytes.Contains(text, []byte(r.stem)); {
		r.stem += letters(int(crc32.ChecksumIEEE(text) >> 1))
	}
	selected := *r.project.ID(item)
	values := r.takeOwnValues(whole, item)
	r.scope = model.NewScope(r.project, whole.Schemas)
	needed, kept := r.follow(whole, item, values)

	p := r.project
	p.Description = ""
	p.Variables = slices.DeleteFunc(p.Variables, func(v model.Variable) bool { return !needed[v.ID] })
	p.Locals = slices.DeleteFunc(p.Locals, func(v model.NamedValue) bool { return !needed[v.ID] })
	p.Resources = slices.DeleteFunc(p.Resources, func(v model.Resource) bool { return !needed[v.ID] })
	p.Outputs = slices.DeleteFunc(p.Outputs, func(v model.NamedValue) bool { return !needed[v.ID] })
	p.Kept = slices.DeleteFunc(slices.Clone(p.Kept), func(entry model.Entry) bool {
		return !kept[entry.Key] && (target != model.HCLSource || !strings.HasPrefix(entry.Key, pins.RequirementKey))
	})
	r.scope = model.NewScope(link.Respell(p), whole.Schemas)
	for _, candidate := range p.Items(item.Section()) {
		if *p.ID(candidate) == selected {
			r.selected = candidate
		}
	}
	return r
}

// takeOwnValues puts a variable in place of each value of a resource that the program has by itself.
// It returns all the values that could be such, by the ID of their resource.
func (r *reduction) takeOwnValues(whole *model.Scope, item model.Path) map[model.ItemID][]Read {
	values, variables := map[model.ItemID][]Read{}, map[string]*model.Value{}
	if !item.InResource() {
		return values
	}
	_, inputs := whole.Project.Item(item)
	for _, reference := range whole.ExpandAll(*inputs).References() {
		referent, _ := whole.Resolve(reference)
		key := reference.String()
		if _, isSeen := variables[key]; isSeen || referent == nil || !referent.Item.InResource() || !slices.Contains(model.VariableTypes, referent.Type.String()) {
			continue
		}
		read := r.read(Read{Key: key, Type: referent.Type.String(), IsValue: true, MayBeOutput: true, Own: Own{IsOutput: true}})
		id := *whole.Project.ID(referent.Item)
		values[id], variables[key] = append(values[id], read), nil
		if read.Name != "" {
			variable := model.Variable{ID: model.NewItemID(), Type: read.Type, Secret: read.MayBeOutput && read.IsOutput}
			variable.Name = r.give(variable.ID, read)
			r.project.Variables = append(r.project.Variables, variable)
			variables[key] = model.NewReference(model.Path{{Key: variable.Name, Item: variable.ID}})
		}
	}
	r.project = link.Rewrite(r.project, func(v *model.Value) *model.Value {
		if v.Is(model.Reference) && variables[v.Target.String()] != nil {
			return variables[v.Target.String()]
		}
		return v
	})
	return values
}

// read completes a Read with what the person has said of it.
func (r *reduction) read(read Read) Read {
	read.MayBeOutput = read.MayBeOutput && r.target != model.HCLSource && r.target != model.YAMLSource
	if own, isSaid := r.own[read.Key]; isSaid {
		read.Own = own
	}
	isSubtraction := strings.Contains(read.Name, "-") && r.target != model.HCLSource && r.target != model.YAMLSource
	if read.Name != "" && (!ownName().MatchString(read.Name) || isSubtraction) {
		read.Mistake = "Write a name as your code has it, such as network or args.vpcId."
	}
	return read
}

// give returns the placeholder of something that the program has. It is as long as the name, so that lines break alike.
func (r *reduction) give(id model.ItemID, read Read) string {
	placeholder := r.stem + letters(len(r.given)) + "x"
	placeholder += strings.Repeat("x", max(len(read.Name)-len(placeholder), 0))
	r.given = append(r.given, given{id, placeholder, read.Name, read.Key, read.Type})
	return placeholder
}

// letters spells a number with a to j, since a digit would start a new word in a name.
func letters(number int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(number))
}

// follow finds the items and the kept blocks that the item needs, nearest first. It stops at what the program has.
func (r *reduction) follow(whole *model.Scope, selected model.Path, values map[model.ItemID][]Read) (needed map[model.ItemID]bool, kept map[string]bool) {
	needed, kept = map[model.ItemID]bool{*r.project.ID(selected): true}, map[string]bool{}
	queue := []model.Path{selected}
	need := func(item model.Path) {
		if item != nil && !needed[*r.project.ID(item)] {
			needed[*r.project.ID(item)], queue = true, append(queue, item)
		}
	}
	declaring := map[string]model.Entry{}
	for _, entry := range r.project.Kept {
		for _, name := range link.KeptNames([]model.Entry{entry}, r.target) {
			declaring[name] = entry
		}
	}
	var followSource func(*model.Value)
	followSource = func(v *model.Value) {
		for _, mention := range v.Mentions {
			need(r.scope.WithID(mention.Item))
			if entry, isKept := declaring[v.Spelling(mention)]; isKept && mention.Item == 0 && !kept[entry.Key] {
				kept[entry.Key] = true
				followSource(entry.Value)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		item := queue[i]
		if id := *r.project.ID(item); i > 0 && whole.WithID(id) != nil && !item.InLocal() {
			r.reads = append(r.reads, r.settle(whole, item, selected))
			r.reads = append(r.reads, values[id]...)
			delete(values, id)
		}
		for _, dependency := range r.scope.Dependencies(item) {
			need(dependency)
		}
		r.project.Contents(item).Walk(followSource)
	}
	// What is left is of resources whose values are all the program's own.
	for _, resource := range whole.Project.Resources {
		r.reads = append(r.reads, values[resource.ID]...)
	}
	return needed, kept
}

// settle marks a variable or a resource as the snippet's, or empties one that the program has.
func (r *reduction) settle(whole *model.Scope, item, selected model.Path) Read {
	key := model.Path{whole.Handle(item)}.String()
	if item.InVariable() {
		variable := r.project.VariableAt(item)
		read := r.read(Read{Key: key, Type: variable.Type, MayBeOutput: selected.InResource(), Own: Own{IsOutput: variable.Secret}})
		if read.Name != "" {
			// To the emitters, a secret is the variable that is an output.
			*variable = model.Variable{ID: variable.ID, Name: r.give(variable.ID, read), Type: variable.ValueType().String(), Secret: read.MayBeOutput && read.IsOutput || !read.MayBeOutput && variable.Secret}
		}
		return read
	}
	resource := r.project.ResourceAt(item)
	read := r.read(Read{Key: key, Type: resource.Type})
	if read.Name == "" {
		name, _ := whole.Project.Item(selected)
		resource.Comment = strings.TrimSpace(*name + " needs this. If your program has it already, use yours instead.\n" + resource.Comment)
		return read
	}
	emptied := model.Resource{ID: resource.ID, Name: r.give(resource.ID, read), Type: resource.Type, Source: resource.Source, Version: resource.Version}
	if resource.IsExisting() {
		emptied.Options = model.NewMap(model.Entry{Key: model.ExistingID, Value: model.NewString("id")})
	}
	if resource.IsProvider() {
		// Its options say whether a resource has to name it, and how.
		emptied.Options = resource.Options
		if resource.HasAlias() {
			emptied.Options = resource.Options.With(model.Path{}.Key(model.ProviderAlias), model.NewString(emptied.Name))
		}
	}
	*resource = emptied
	return read
}

// note says what the snippet takes from the program.
func (r *reduction) note() string {
	var lines []string
	for _, g := range r.given {
		lines = append(lines, "From your program: "+g.name+", for "+g.key+" ("+g.typeName+").")
	}
	return strings.Join(lines, "\n")
}

// withOwnNames replaces the placeholders. In HCL a name with a dot is a whole address, and any other is a label.
func (r *reduction) withOwnNames(code string) string {
	for _, g := range r.given {
		prefix := ""
		if r.target == model.HCLSource && strings.Contains(g.name, ".") {
			prefix = `(?:[A-Za-z_][\w-]*\.)*`
		}
		code = regexp.MustCompile(prefix+g.placeholder).ReplaceAllLiteralString(code, g.name)
	}
	return code
}
