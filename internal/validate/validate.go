// Package validate finds the problems in a project. The browser, the server and the CLI all run it.
package validate

import (
	"slices"

	"formwork/internal/blueprint"
	"formwork/internal/check"
	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/suggest"
)

// Project returns every problem in a project that has no surroundings.
func Project(scope *model.Scope) []model.Diagnostic {
	return Checked(check.New(scope, check.Surroundings{}))
}

// Checked returns every problem in a project, item by item.
func Checked(info *check.Info) []model.Diagnostic {
	scope := info.Scope
	return slices.Concat(Structure(scope), Deployment(scope), items(info), info.Secrets().Warnings)
}

func items(info *check.Info) []model.Diagnostic {
	diagnostics := info.Problems(nil)
	for _, item := range info.Scope.Project.Items(model.Sections...) {
		if info.IsGivenUp() {
			return append(diagnostics, model.Errorf(item, "The check was given up here."))
		}
		diagnostics = append(diagnostics, Item(info, item, nil)...)
	}
	return diagnostics
}

// Structure returns the problems between items: their names, and cycles.
func Structure(scope *model.Scope) []model.Diagnostic {
	return slices.Concat(names(scope), earlierNames(scope), renames(scope), providers(scope), cycles(scope), backends(scope), kept(scope, nil))
}

// Memo holds the diagnostics that were found in each object. It stays valid as long as only literal text is edited.
type Memo map[*model.Value]remembered

type remembered struct {
	path        model.Path
	diagnostics []model.Diagnostic
}

// Item returns the problems inside one variable, local, resource or output. It passes over the objects that the memo,
// which may be nil, has seen in the same place.
func Item(info *check.Info, item model.Path, memo Memo) []model.Diagnostic {
	c := newChecker(info, item, memo)
	c.judgesInstances = true
	isListed := c.asWritten()
	c.hideSecretLocals()
	c.expressions()
	if item.InResource() {
		if isListed {
			c.instances(model.ValuePath(item))
			c.admitOverBudget()
		}
		c.history()
		if info.Scope.ResourceAt(item).IsModule() {
			c.calledModules()
			c.proposedFile()
			c.unreadForm()
		}
	}
	return withoutShadowed(c.diagnostics)
}

// AsWritten is like Item, but does not evaluate the item's expressions.
func AsWritten(scope *model.Scope, item model.Path) []model.Diagnostic {
	c := newChecker(check.New(scope, check.Surroundings{}), item, nil)
	c.asWritten()
	return withoutShadowed(c.diagnostics)
}

func (c *checker) admitOverBudget() {
	if c.isOverBudget() {
		const message = "Some inputs are not checked, because trying all of the module's fields and rules on them would take too long."
		c.reportCertain(model.Warningf(c.item.Key(model.TypeKey), message).WithGap(model.UndecidedRuleGap))
	}
}

func newChecker(info *check.Info, item model.Path, memo Memo) *checker {
	return &checker{scope: info.Scope, info: info, schema: &model.Schema{}, memo: memo, item: item, diagnostics: kept(info.Scope, item)}
}

// asWritten checks the item without evaluating it. It reports whether the item is a resource whose inputs were checked against a schema.
func (c *checker) asWritten() bool {
	switch i := c.item.ItemIndex(); c.item.Section() {
	case model.VariablesKey:
		c.variable(c.item, &c.scope.Project.Variables[i])
	case model.ResourcesKey:
		return c.resource(c.item, &c.scope.Project.Resources[i])
	default:
		_, value := c.scope.Project.Item(c.item)
		c.entered(model.Any, *value, model.ValuePath(c.item))
	}
	return false
}

type checker struct {
	info   *check.Info
	scope  *model.Scope
	schema *model.Schema
	memo   Memo
	spent  int
	// item is the one being checked. With isInstance, its expressions have been replaced by their values.
	item       model.Path
	isInstance bool
	// judgesInstances means that the instances will be checked too, so a problem that depends on whether a reference is
	// null can wait for them.
	judgesInstances bool
	diagnostics     []model.Diagnostic
}

// report adds a problem that rests on the item's own schema.
func (c *checker) report(diagnostic model.Diagnostic) { c.reportBySchema(diagnostic, c.item) }

// reportCertain adds a problem that holds whatever the provider's version is.
func (c *checker) reportCertain(diagnostic model.Diagnostic) {
	c.spent += reportSteps
	c.diagnostics = append(c.diagnostics, diagnostic)
}

func (c *checker) resource(item model.Path, resource *model.Resource) (isListed bool) {
	typePath, inputsPath := item.Key(model.TypeKey), model.ValuePath(item)
	inputs := resource.Inputs
	if inputs == nil {
		inputs = model.NewMap()
	}
	schema := c.scope.Schemas.For(resource)
	if schema == nil {
		c.report(c.unknownType(typePath, resource))
		c.value(model.Any, inputs, inputsPath)
		c.schema = &model.Schema{Type: resource.Type}
		c.options(item, resource)
		return false
	}
	c.schema = schema
	c.options(item, resource)
	if module := schema.TerraformModule; module != nil && module.Unmet != "" {
		at := item.Key(model.VersionKey)
		if resource.Version == "" && resource.Source != "" {
			at = item.Key(model.SourceKey)
		}
		c.report(model.Warningf(at, "%s Add that version with `formwork add`.", module.Unmet).WithGap(model.UnknownTypeGap))
	}
	if schema.Deprecated != "" {
		c.report(model.Warningf(typePath, "Deprecated: %s", prose.PlainText(schema.Deprecated)))
	}
	// A resource that is looked up, or whose inputs are one expression, lists no inputs to check.
	replacesInputs := func(kept model.Entry) bool { return kept.Key == "get" || kept.Key == "properties" }
	if resource.IsExisting() || resource.Inputs.Len() == 0 && slices.ContainsFunc(resource.Kept, replacesInputs) {
		return false
	}
	c.object(&schema.Definition, inputs, inputsPath)
	c.rules(inputs, inputsPath)
	c.excuseExternal(inputsPath)
	return true
}

// excuseExternal drops "A value is required" for the inputs that come from another deployment.
func (c *checker) excuseExternal(inputsPath model.Path) {
	c.diagnostics = slices.DeleteFunc(c.diagnostics, func(d model.Diagnostic) bool {
		return d.Missing && len(d.Path) == len(inputsPath)+1 && blueprint.External(c.scope, c.scope.ResourceAt(c.item), d.Path.Last().Key) != nil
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

// The keys that Pulumi YAML allows. A project keeps the first two lists as source text, and has fields for the third.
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
	if len(diagnostics) < 2 {
		return diagnostics
	}
	paths, failing := make([]string, len(diagnostics)), make(map[string]bool, len(diagnostics))
	for i := range diagnostics {
		paths[i] = diagnostics[i].Path.String()
		// An undeclared name may be in a file that we lack, so that error must not hide the warnings beside it.
		if diagnostics[i].Severity == model.Error && !diagnostics[i].IsUndeclared {
			failing[paths[i]] = true
		}
	}
	left, seen := diagnostics[:0], make(map[[2]string]bool, len(diagnostics))
	for i, diagnostic := range diagnostics {
		key := [2]string{paths[i], diagnostic.Message}
		isShadowed := diagnostic.Severity == model.Warning && diagnostic.At == nil && failing[paths[i]]
		if !seen[key] && !isShadowed {
			left = append(left, diagnostic)
		}
		seen[key] = true
	}
	return left
}

func missing(path model.Path, message string) model.Diagnostic {
	return model.Diagnostic{Severity: model.Error, Path: path, Message: message, Missing: true}
}
