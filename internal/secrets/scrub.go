package secrets

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
)

// Without returns the project with no secret written out, and the places of what it leaves out.
// Nothing then deploys until it is given again:
//
//   - A variable loses its default and its value, so a deployment asks for it.
//   - A value of the form is left blank, which is an error.
//   - Text within a template or within source text becomes a new secret variable.
func (f *Finder) Without(scope *model.Scope) (project *model.Project, leftOut []string) {
	return f.without(scope, scope.Project)
}

// ForOthers is Without, and also drops what is set aside, since that is out of sight.
func (f *Finder) ForOthers(scope *model.Scope) (project *model.Project, leftOut []string) {
	project = scope.Project.Copy()
	for _, item := range project.Items(model.Sections...) {
		*project.SetAsideBy(item) = nil
	}
	return f.without(scope, project)
}

// without finds the secrets in the scope's project, and takes them out of from: that project, or a copy without what is set aside.
func (f *Finder) without(scope *model.Scope, from *model.Project) (project *model.Project, leftOut []string) {
	s := f.searchProject(scope, trialsOf(scope.Project))
	s.findAliased()
	for _, secret := range s.secrets() {
		leftOut = append(leftOut, secret.labels(from)...)
	}
	if from == scope.Project {
		leftOut = append(leftOut, s.placesSetAside()...)
	}
	if project = from.Copy(); len(leftOut) > 0 {
		project = s.scrubbed(project)
	}
	leftOut = append(leftOut, scrubComments(from, project, s.texts())...)
	f.files.age()
	for i, module := range project.Modules {
		var places []string
		project.Modules[i], places = f.moduleWithout(module)
		leftOut = append(leftOut, places...)
	}
	if project.Own != nil {
		var places []string
		project.Own, places = f.ownWithout(scope, s.texts())
		leftOut = append(leftOut, places...)
	}
	seen := map[string]bool{}
	return project, slices.DeleteFunc(leftOut, func(place string) bool {
		isRepeated := seen[place]
		seen[place] = true
		return isRepeated
	})
}

// scrubComments takes out of the items' comments what the comments of files lose, and returns the places.
func scrubComments(from, project *model.Project, known []string) (leftOut []string) {
	for _, item := range from.Items(model.Sections...) {
		comment := project.CommentOf(item)
		if *comment == "" {
			continue
		}
		lines := strings.Split(*comment, "\n")
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(withoutCommentedSecrets("# "+line, known), "# ")
		}
		safe := strings.Join(lines, "\n")
		// A local's comment may have stood at the end of its secret's line.
		if i := item.ItemIndex(); item.InLocal() && project.Locals[i].Value != from.Locals[i].Value {
			*comment = ""
		} else if safe != *comment {
			*comment, leftOut = safe, append(leftOut, "the comment of "+from.Place(item))
		}
	}
	return leftOut
}

func (s *search) scrubbed(project *model.Project) *model.Project {
	for _, item := range project.Items(model.VariablesKey) {
		if s.hasWrittenValue(s.namedItems[item.String()]) {
			// A default would otherwise stand in for the value that is left out.
			for _, path := range model.OwnValues(item) {
				_, value := project.Item(path)
				*value = nil
			}
		}
	}
	added := newVariables(s)
	project = link.Rewrite(project, s.replacer(added))
	items := project.Items(model.Sections...)
	for _, holder := range append(items, nil) {
		kept := project.KeptBy(holder)
		*kept = slices.DeleteFunc(slices.Clone(*kept), func(entry model.Entry) bool { return strings.TrimSpace(entry.Value.Text) == "" })
	}
	for _, item := range items {
		*project.SetAsideBy(item) = withoutBlanks(*project.SetAsideBy(item))
	}
	for i := range project.Resources {
		project.Resources[i].Source, _ = withoutCredentials(project.Resources[i].Source)
	}
	// A project with too many items would not open. A reference to no variable is refused at deployment too.
	project.Variables = append(project.Variables, added.list[:min(len(added.list), max(model.MaxItems-len(items), 0))]...)
	return project
}

// replacer returns what each value that holds no others becomes. It leaves the others alone.
func (s *search) replacer(added *variables) func(*model.Value) *model.Value {
	literals, documents := map[*model.Value]*node{}, map[*model.Value]*document{}
	for n := range s.found {
		literals[n.written] = n
	}
	for _, d := range s.documents {
		documents[d.source] = d
	}
	replaced := map[*model.Value]*model.Value{}
	for _, v := range s.repositories {
		safe, _ := withoutCredentials(v.Text)
		replaced[v] = model.NewString(safe)
	}
	return func(v *model.Value) *model.Value {
		result, isDone := replaced[v]
		switch n := literals[v]; {
		case isDone:
			return result
		case documents[v] != nil:
			result = s.rewritten(documents[v], added)
		case n == nil:
			return v
		case n.isPart:
			result = added.referenceFor(n, s.found[n])
		case s.passwordsOnly(n) != nil:
			result = withoutPasswords(n.text, s.passwordsOnly(n), added)
		}
		replaced[v] = result
		return result
	}
}

// withoutPasswords returns a script that reads a new variable in the place of each password.
func withoutPasswords(script string, passwords []span, added *variables) *model.Value {
	var parts []*model.Value
	copied := 0
	for _, password := range passwords {
		parts = append(parts, model.NewString(script[copied:password.start]), added.referenceFor(&node{label: "password"}, traits{}))
		copied = password.end
	}
	return model.Concatenate(append(parts, model.NewString(script[copied:]))...)
}

// variables makes the secret variables that take the place of text.
type variables struct {
	list []model.Variable
	// taken holds names in snake case, as some languages would not tell the others apart.
	taken  map[string]bool
	counts map[string]int
}

func newVariables(s *search) *variables {
	v := &variables{taken: map[string]bool{}, counts: map[string]int{}}
	for _, t := range s.named {
		v.taken[snakeCase(t.name)] = true
	}
	if s.scope == nil {
		return v
	}
	project := s.scope.Project
	for _, holder := range append(project.Items(model.Sections...), nil) {
		if name, _ := project.Item(holder); name != nil {
			v.taken[snakeCase(*name)] = true
		}
		// A reference to nothing would bind to a new variable of its name.
		project.Contents(holder).Walk(func(inner *model.Value) {
			if inner.Is(model.Reference) {
				v.taken[snakeCase(inner.Target[0].Key)] = true
			}
			for _, m := range inner.Mentions {
				v.taken[snakeCase(strings.TrimPrefix(inner.Spelling(m), model.VariableAddress+"."))] = true
			}
		})
	}
	return v
}

const (
	leftOutDescription = "Secret text that was left out of a link or an autosave."
	maxNameLength      = 60
)

func (v *variables) referenceFor(n *node, found traits) *model.Value {
	variable := v.standingFor(n, found)
	return model.NewReference(model.Path{{Key: variable.Name, Item: variable.ID}})
}

func (v *variables) standingFor(n *node, found traits) model.Variable {
	wanted := snakeCase(cmp.Or(n.label, found.name, "secret"))
	if n.isPart {
		wanted += "_part"
	}
	// The prefix also keeps the name from those that Terraform reserves.
	wanted = model.ASCIILabel("left_out_" + wanted[:min(len(wanted), maxNameLength)])
	name := wanted
	for v.taken[name] {
		v.counts[wanted]++
		name = wanted + "_" + strconv.Itoa(v.counts[wanted]+1)
	}
	variable := model.Variable{ID: model.NewItemID(), Name: name, Type: string(model.StringType), Description: leftOutDescription, Secret: true}
	if n.scalar == model.Number {
		variable.Type = string(model.NumberType)
	}
	v.taken[name], v.list = true, append(v.list, variable)
	return variable
}
