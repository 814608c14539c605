package pulumi

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"formwork/internal/model"
)

// goFolder holds the names that one package of a Go SDK declares.
type goFolder struct {
	taken   map[string]bool
	renamed map[string]string
}

// claim declares a name and those derived from it, adding the first suffix that makes all of them free.
func (f *goFolder) claim(name string, derived func(string) []string, suffixes ...string) {
	for _, suffix := range append([]string{""}, suffixes...) {
		names := derived(name + suffix)
		if slices.ContainsFunc(names, func(candidate string) bool { return f.taken[candidate] }) {
			continue
		}
		for i, original := range derived(name) {
			f.taken[names[i]] = true
			if suffix != "" {
				f.renamed[original] = names[i]
			}
		}
		return
	}
}

// goNamer settles collisions in the order that Pulumi's generator does: resources, objects, enums, then functions.
type goNamer struct {
	*Package
	folders map[string]*goFolder
	// resourceTokens are in lower case.
	resourceTokens map[string]bool
}

// addGoNames records the names that the Go SDK changes because of other members of the package.
func (p *Package) addGoNames() {
	p.Info.Languages.Go.ImportBasePath = cmp.Or(p.Info.Languages.Go.ImportBasePath, p.defaultGoImportPath())
	n := goNamer{Package: p, folders: map[string]*goFolder{}, resourceTokens: map[string]bool{}}
	for _, name := range []string{"Provider", "ProviderInput", "ProviderOutput", "ProviderArgs", "NewProvider"} {
		n.folder(&model.Definition{}).taken[name] = true
	}
	for _, token := range p.Tokens() {
		n.claimResource(p.resources[token])
	}
	n.claimTypes()
	for _, token := range p.LookupTokens() {
		n.claimLookup(p.lookups[token])
	}

	for _, resource := range p.resources {
		name := goName(&resource.Definition)
		setGoName(&resource.Definition, "go", n.folder(&resource.Definition).renamed[name])
	}
	for _, definition := range p.definitions {
		name := n.typeName(definition)
		if name != goName(definition) {
			setGoName(definition, "go", name)
		}
		// The generator leaves out a list or map type whose name is taken.
		for _, collection := range []string{"Array", "Map"} {
			if n.folder(definition).taken[name+collection] {
				setGoName(definition, "go."+collection, name+collection)
			}
		}
	}
}

func (n goNamer) claimResource(resource *model.Schema) {
	if n.resourceTokens[strings.ToLower(resource.Token)] {
		return
	}
	n.resourceTokens[strings.ToLower(resource.Token)] = true
	n.folder(&resource.Definition).claim(goName(&resource.Definition), func(name string) []string {
		names := append(goTypeNames(name), name+"Args", "New"+name)
		if !resource.Component {
			names = append(names, name+"State", "Get"+name)
		}
		if n.Info.Languages.Go.GenerateResourceContainerTypes {
			names = append(names, name+"Array", name+"Map")
		}
		return names
	}, "Resource", "Res")
}

func (n goNamer) claimTypes() {
	var enums []*model.Definition
	seen := map[string]bool{}
	for _, token := range slices.Sorted(maps.Keys(n.definitions)) {
		switch definition := n.definitions[token]; {
		case len(definition.Values) > 0:
			enums = append(enums, definition)
		case !seen[strings.ToLower(token)]:
			seen[strings.ToLower(token)] = true
			n.folder(definition).claim(n.typeName(definition), goTypeNames, "Type", "Typ")
		}
	}
	for _, enum := range enums {
		n.folder(enum).claim(n.typeName(enum), goTypeNames, "Enum")
	}
}

// claimLookup renames GetFoo to LookupFoo where a resource's `get` or a type has one of its names.
func (n goNamer) claimLookup(lookup *model.Schema) {
	name, taken := goName(&lookup.Definition), n.folder(&lookup.Definition).taken
	if taken[name] || taken[name+"Args"] || taken[name+"Result"] {
		for verb, other := range map[string]string{"Get": "Lookup", "New": "Create"} {
			if noun, found := strings.CutPrefix(name, verb); found {
				name = other + noun
				setGoName(&lookup.Definition, "go", name)
			}
		}
	}
	taken[name], taken[name+"Result"] = true, true
	// A function that declares inputs takes a struct of them, even an empty one.
	if n.spec.Functions[lookup.Token].Inputs != nil {
		taken[name+"Args"] = true
		setGoName(&lookup.Definition, "go.Args", name+"Args")
	}
}

func goTypeNames(name string) []string { return []string{name, name + "Input", name + "Output"} }

// typeName is an object's or enum's name after the renames so far.
func (n goNamer) typeName(definition *model.Definition) string {
	name := goName(definition)
	switch renamed := n.folder(definition).renamed[name]; {
	case renamed != "":
		return renamed
	case len(definition.Values) == 0 && n.resourceTokens[strings.ToLower(definition.Token)]:
		return name + "Type"
	case len(definition.Values) > 0 && n.resourceTokens[definition.Token]:
		return name + "Enum"
	}
	return name
}

func (n goNamer) folder(definition *model.Definition) *goFolder {
	module, overridden := n.Info.Languages.Go.ModuleToPackage[definition.Module]
	if !overridden {
		module = definition.Module
	}
	module = strings.ToLower(module)
	if n.folders[module] == nil {
		n.folders[module] = &goFolder{taken: map[string]bool{}, renamed: map[string]string{}}
	}
	return n.folders[module]
}

// goName is a definition's name before any collision: `max-age` is MaxAge.
func goName(definition *model.Definition) string {
	parts := strings.FieldsFunc(definition.Name(), func(r rune) bool { return r == '-' || r == '/' })
	for i, part := range parts {
		letters := []rune(part)
		parts[i] = strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	return strings.Join(parts, "")
}

func setGoName(definition *model.Definition, key, name string) {
	if name == "" {
		return
	}
	if definition.SDKNames == nil {
		definition.SDKNames = map[string]string{}
	}
	definition.SDKNames[key] = name
}

// defaultGoImportPath is where the generator puts an SDK whose schema names no import path.
func (p *Package) defaultGoImportPath() string {
	name := p.Info.Name
	root := "example.com/pulumi-" + name
	if p.Info.Namespace != "" {
		root = "github.com/" + p.Info.Namespace + "/pulumi-" + name
	}
	if repository, err := url.Parse(p.spec.Repository); p.spec.Repository != "" && err == nil {
		root = repository.Host + repository.Path
	}
	majorSuffix := ""
	if major, _, _ := strings.Cut(p.Info.Version, "."); major != "0" && major != "1" {
		majorSuffix = "/v" + major
	}
	if p.spec.Meta.SupportPack {
		return root + "/sdk/go" + majorSuffix + "/" + strings.ReplaceAll(name, "-", "")
	}
	return root + "/sdk" + majorSuffix + "/go/" + name
}
