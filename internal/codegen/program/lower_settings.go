package program

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// settings turns a default provider into entries of Pulumi's configuration.
func (l *lowerer) settings(item model.Path) (settings []Setting) {
	provider := l.resource(item)
	delete(l.resources, item.String())
	secret, taken := l.secretInputs(item), link.KeptNames(l.scope.Project.Kept, model.YAMLSource)
	for _, field := range provider.Inputs.Fields {
		node := settingNode(field.Value)
		setting := Setting{Path: field.Value.Info().Path, Key: provider.Schema.Package.Name + ":" + field.Property.Name, IsStructured: node.Kind != yaml.ScalarNode}
		switch {
		case node.Tag == "!!null", node.Kind == yaml.MappingNode && len(node.Content) == 0:
			continue
		case slices.Contains(taken, setting.Key):
			l.diagnostics = append(l.diagnostics, model.Errorf(setting.Path, "This is left out of this code, because %s is also kept as source text. Remove one of them.", setting.Key))
			continue
		case !secret[field.Property.Name] && !IsSecret(field.Value):
			setting.YAML = entryText(textNode(setting.Key), &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(model.ValueKey), node}})
		}
		settings = append(settings, setting)
	}
	return settings
}

// secretInputs names the inputs of a provider that have secret text anywhere in them.
func (l *lowerer) secretInputs(item model.Path) map[string]bool {
	declared := l.scope.ResourceAt(item)
	alone := &model.Project{Resources: []model.Resource{{Name: declared.Name, Type: declared.Type, Inputs: l.scope.ExpandAll(declared.Inputs)}}}
	names := map[string]bool{}
	for _, secret := range new(secrets.Finder).Find(model.NewScope(alone, l.scope.Schemas)) {
		if !secret.IsDoubtful && secret.Path.IsField() {
			names[alone.Keys(secret.Path)[0].Key] = true
		}
	}
	return names
}

// keptSettings takes the project's kept `config` out of its kept entries when that holds only
// providers' settings. The Pulumi CLI reads those from Pulumi.yaml for every language.
func (l *lowerer) keptSettings(kept []model.Entry) (settings []Setting, others []model.Entry) {
	i := slices.IndexFunc(kept, func(entry model.Entry) bool { return entry.Key == "config" && entry.Value.Language == model.YAMLSource })
	if i < 0 || l.language == model.YAMLSource || l.language == model.HCLSource {
		return nil, kept
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(kept[i].Value.Text), &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, kept
	}
	for entry := range slices.Chunk(document.Content[0].Content, 2) {
		if namespace, _, found := strings.Cut(entry[0].Value, ":"); !found || namespace == l.scope.Project.Name {
			return nil, kept
		}
		settings = append(settings, Setting{Path: model.Path{}.Key(model.KeptKey).Key("config"), Key: entry[0].Value, YAML: entryText(entry[0], entry[1])})
	}
	return settings, slices.Concat(kept[:i], kept[i+1:])
}

// keepApartFromProviders renames a project whose own configuration would be a provider's.
func (l *lowerer) keepApartFromProviders(p *Program) {
	isProvider := slices.ContainsFunc(p.Packages, func(pkg model.Package) bool { return pkg.Name == p.Name })
	if !l.isPulumi() || !isProvider || len(p.Variables) == 0 {
		return
	}
	l.diagnostics = append(l.diagnostics, model.Warningf(model.Path{}.Key(model.NameKey),
		"Pulumi would give the variables of a project called %[1]s to the provider %[1]s as its settings, so this code calls the project %[1]s-project. A stack that exists needs `pulumi stack rename`.", p.Name))
	p.Name += "-project"
}
