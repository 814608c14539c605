// Package validate finds the problems in a project. The browser, the server and the CLI all run it.
package validate

import (
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/pins"
	"formwork/internal/secrets"
	"formwork/internal/suggest"
)

// Project returns every problem in the project, item by item.
func Project(scope *model.Scope) []model.Diagnostic {
	diagnostics := slices.Concat(Structure(scope), Deployment(scope))
	for _, item := range scope.Project.Items(model.Sections...) {
		diagnostics = append(diagnostics, Item(scope, item)...)
	}
	return append(diagnostics, new(secrets.Finder).Warnings(scope)...)
}

// Structure returns the problems between items: their names, and cycles.
func Structure(scope *model.Scope) []model.Diagnostic {
	return slices.Concat(names(scope), earlierNames(scope), renames(scope), providers(scope), cycles(scope), backends(scope), kept(scope, nil))
}

// Item returns the problems inside one variable, local, resource or output.
func Item(scope *model.Scope, item model.Path) []model.Diagnostic { return Recheck(scope, item, nil) }

// Memo holds what was found in each object. It is good for as long as only literal text is edited.
type Memo map[*model.Value]remembered

type remembered struct {
	path        model.Path
	diagnostics []model.Diagnostic
}

// Recheck is Item, but passes over the objects that the memo has seen in the same place.
func Recheck(scope *model.Scope, item model.Path, memo Memo) []model.Diagnostic {
	c := &checker{scope: scope, schema: &model.Schema{}, memo: memo, item: item, diagnostics: kept(scope, item)}
	switch i := item[1].Index; item[0].Key {
	case model.VariablesKey:
		c.variable(item, &scope.Project.Variables[i])
		c.givenValue(item.Key(model.ValueKey), &scope.Project.Variables[i])
	case model.ResourcesKey:
		c.resource(item, &scope.Project.Resources[i])
	default:
		_, value := scope.Project.Item(item)
		c.entered(model.Any, *value, model.ValuePath(item))
	}
	return withoutShadowed(c.diagnostics)
}

type checker struct {
	scope  *model.Scope
	schema *model.Schema
	memo   Memo
	spent  int
	// item is the one being checked. pins is read when the first error needs it.
	item        model.Path
	pins        *pins.Pins
	diagnostics []model.Diagnostic
}

// report is for what the item's own schema says.
func (c *checker) report(diagnostic model.Diagnostic) { c.reportBySchema(diagnostic, c.item) }

// reportCertain is for what is wrong with any version of a provider.
func (c *checker) reportCertain(diagnostic model.Diagnostic) {
	c.spent += reportSteps
	c.diagnostics = append(c.diagnostics, diagnostic)
}

func (c *checker) variable(item model.Path, variable *model.Variable) {
	path := model.ValuePath(item)
	switch {
	case variable.IsBuiltIn():
		c.builtIn(item, variable)
	case !slices.Contains(model.VariableTypes, variable.Type):
		c.report(model.Errorf(item.Key(model.TypeKey), "The type must be one of %s.", strings.Join(slices.Concat(model.VariableTypes, model.BuiltInTypes), ", ")))
	case variable.Default.Is(model.Unset, model.Null):
	case !isLiteral(variable.Default):
		c.report(model.Errorf(path, "A default must be a plain value, with no references and no null inside it."))
	default:
		c.value(variable.ValueType(), variable.Default, path)
	}
}

func (c *checker) builtIn(item model.Path, variable *model.Variable) {
	for _, key := range []string{model.DefaultKey, model.ValueKey} {
		if _, value := c.scope.Project.Item(item.Key(key)); (*value).IsSet() {
			c.report(model.Errorf(item.Key(key), "The deployment knows %s by itself, so this is never used.", variable.Type).WithFix("Remove it", nil))
		}
	}
	if variable.Secret {
		c.report(model.Errorf(item.Key(model.SecretKey), "%s cannot be a secret.", variable.Type).WithFix("Make it plain", model.NewBool(false)))
	}
}

func (c *checker) givenValue(path model.Path, variable *model.Variable) {
	switch v := variable.Value; {
	case v.Is(model.Unset, model.Null):
		return
	case !v.Is(model.Source) && !isLiteral(v):
		c.report(model.Errorf(path, "This is given before anything is deployed, so it must be a plain value, with no references."))
	default:
		c.value(variable.ValueType(), v, path)
	}
}

func isLiteral(v *model.Value) bool {
	literal := true
	v.Walk(func(inner *model.Value) {
		literal = literal && (inner.IsScalar() || inner.Is(model.List, model.Map, model.Unset))
	})
	return literal
}

func (c *checker) resource(item model.Path, resource *model.Resource) {
	typePath, inputsPath := item.Key(model.TypeKey), model.ValuePath(item)
	inputs := resource.Inputs
	if inputs == nil {
		inputs = model.NewMap()
	}
	schema := c.scope.Schemas.ByType[resource.Type]
	if schema == nil {
		c.report(c.unknownType(typePath, resource))
		c.value(model.Any, inputs, inputsPath)
		c.schema = &model.Schema{Type: resource.Type}
		c.options(item, resource)
		return
	}
	c.schema = schema
	c.options(item, resource)
	if schema.Deprecated != "" {
		c.report(model.Warningf(typePath, "Deprecated: %s", model.PlainText(schema.Deprecated)))
	}
	// A resource that is looked up, or whose inputs are one expression, lists no inputs to check.
	if resource.IsExisting() || resource.Inputs.Len() == 0 && slices.ContainsFunc(resource.Kept, func(e model.Entry) bool { return e.Key == "get" || e.Key == "properties" }) {
		return
	}
	c.object(&schema.Definition, inputs, inputsPath)
	c.rules(inputs, inputsPath)
	if c.isOverBudget() {
		c.report(model.Warningf(typePath, "Some inputs are not checked, because trying all of the module's fields and rules on them would take too long."))
	}
	c.diagnostics = slices.DeleteFunc(c.diagnostics, func(d model.Diagnostic) bool {
		return d.Missing && len(d.Path) == len(inputsPath)+1 && c.scope.External(resource, d.Path.Last().Key) != nil
	})
}

func (c *checker) unknownType(path model.Path, resource *model.Resource) model.Diagnostic {
	typeName := resource.Type
	if resource.IsModule() && c.scope.SourceOf(resource) != "" && c.scope.Schemas.Unreadable[typeName] == "" {
		return model.Warningf(path, "Formwork does not have this module, so its inputs are not checked. Paste its variables.tf. Or add the module with `formwork add`.").WithGap(model.UnknownTypeGap)
	}
	if model.IsPulumiOwn(typeName) {
		return model.Warningf(path, "Formwork keeps this as written, and cannot check it.").WithGap(model.UnknownTypeGap)
	}
	if typeName == "" {
		return model.Errorf(path, "The resource has no type.")
	}
	unknown := model.Errorf(path, "%s", c.scope.Schemas.Unknown(typeName))
	if closest := c.scope.Schemas.Closest[typeName]; closest != "" {
		return unknown.WithFix("Use "+closest, model.NewString(closest))
	}
	return unknown
}

// The keys that Pulumi YAML allows beside those that a project holds.
var (
	keptInProject  = []string{"config", "configuration", "runtime", "main", "packages", "plugins", "backend", "options", "template", "author", "website", "license", "stackConfigDir", "pulumi", "components", "namespace", "version"}
	keptInResource = []string{"options", "get", "defaultProvider", "properties"}
	heldKeys       = []string{"name", "description", "resources", "variables", "outputs", "type"}
)

func kept(scope *model.Scope, holder model.Path) []model.Diagnostic {
	known := keptInProject
	if len(holder) > 0 {
		known = keptInResource
	}
	var diagnostics []model.Diagnostic
	for _, entry := range *scope.Project.KeptBy(holder) {
		diagnostics = append(diagnostics, deletedMentions(scope, entry.Value, holder.Key(model.KeptKey).Key(entry.Key))...)
		if entry.Value.Language == model.YAMLSource && !slices.Contains(known, entry.Key) {
			hint := didYouMean(suggest.Closest(entry.Key, slices.Concat(known, heldKeys)))
			diagnostics = append(diagnostics, model.Warningf(holder.Key(model.KeptKey).Key(entry.Key), "Pulumi does not read %q here.%s", entry.Key, hint))
		}
	}
	return diagnostics
}

func (c *checker) closest(place model.Path, word string, choices []string) string {
	if !c.scope.MayAdvise(place) {
		return ""
	}
	return suggest.Closest(word, choices)
}

func didYouMean(closest string) string {
	if closest == "" {
		return ""
	}
	return " Did you mean " + closest + "?"
}

// withoutShadowed drops repeats, and the warnings at a path that has an error.
func withoutShadowed(diagnostics []model.Diagnostic) []model.Diagnostic {
	failing, seen := map[string]bool{}, map[[2]string]bool{}
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == model.Error {
			failing[diagnostic.Path.String()] = true
		}
	}
	return slices.DeleteFunc(diagnostics, func(diagnostic model.Diagnostic) bool {
		key := [2]string{diagnostic.Path.String(), diagnostic.Message}
		repeated := seen[key]
		seen[key] = true
		return repeated || diagnostic.Severity == model.Warning && failing[key[0]]
	})
}

func missing(path model.Path, message string) model.Diagnostic {
	return model.Diagnostic{Severity: model.Error, Path: path, Message: message, Missing: true}
}
