package validate

import (
	"math/big"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/gitaddress"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// maxInputValues is how many variables Infrastructure Manager takes.
const maxInputValues = 150

// deploymentCheck holds the limits of a deployment that span fields or resources. The rest are in its rule file.
type deploymentCheck struct {
	scope       *model.Scope
	path        model.Path
	settings    *model.Value
	diagnostics []model.Diagnostic
}

// Deployment returns the problems between a deployment's settings and what it deploys.
func Deployment(scope *model.Scope) []model.Diagnostic {
	item, settings := blueprint.Deployment(scope)
	if item == nil {
		return nil
	}
	d := &deploymentCheck{scope: scope, path: model.ValuePath(item), settings: settings}
	for i := item.ItemIndex() + 1; i < len(scope.Project.Resources); i++ {
		if scope.Project.Resources[i].IsDeployment() {
			d.report(model.Errorf(model.ItemPath(model.ResourcesKey, i).Key(model.NameKey), "A project has one deployment. Remove this one."))
		}
	}
	d.onlyLiterals(settings, d.path)
	d.source()
	d.variables()
	d.externalValues()
	return d.diagnostics
}

func (d *deploymentCheck) report(diagnostic model.Diagnostic) {
	d.diagnostics = append(d.diagnostics, diagnostic)
}

func (d *deploymentCheck) onlyLiterals(v *model.Value, path model.Path) {
	for i := range v.Len() {
		if v.Nth(i).Contains(isComputed) {
			d.report(model.Errorf(path.Key(v.Entries[i].Key), "This is sent before anything is deployed, so it cannot hold a reference."))
		}
	}
}

func (d *deploymentCheck) source() {
	source := d.settings.Field(blueprint.SourceSetting)
	folder := strings.TrimSuffix(source.Field(blueprint.GCSSetting).Literal(), "/") + "/"
	if artifacts := d.settings.Field("artifactsGcsBucket").Literal(); folder != "/" && strings.HasPrefix(artifacts+"/", folder) {
		d.report(model.Errorf(d.path.Key("artifactsGcsBucket"), "This lies inside the source, %s. Choose a folder outside it.", folder))
	}
	root := blueprint.RootCall(d.scope)
	if !source.Is(model.Unset, model.Null) {
		d.sourceAgainstCalls(source, root != nil)
		return
	} else if root == nil {
		return
	}
	call := d.scope.ResourceAt(root)
	schema := d.scope.Schemas.For(call)
	isAtHand := false
	if schema != nil && schema.TerraformModule != nil {
		isAtHand = schema.TerraformModule.Bundled || schema.TerraformModule.InPlace && call.Source == ""
	}
	if from := d.scope.SourceOf(call); from == "" || strings.HasPrefix(from, ".") && !isAtHand {
		d.report(missing(d.path.Key(blueprint.SourceSetting), "Say where the module is: in Git or in Cloud Storage."))
	}
}

// sourceAgainstCalls finds a source that would deploy other code than the project's.
func (d *deploymentCheck) sourceAgainstCalls(source *model.Value, deploysModuleAlone bool) {
	path, fetched := d.path.Key(blueprint.SourceSetting), blueprint.ModuleSource(source)
	own, ownIsGit := blueprint.GitIn(source)
	for i := range d.scope.Project.Resources {
		call := &d.scope.Project.Resources[i]
		from := d.scope.SourceOf(call)
		if !call.IsModule() || fetched == "" || from == "" || modulesource.IsLocal(from) {
			continue
		}
		git, isGit := gitaddress.Parse(from)
		sameFolder := from == fetched || isGit && ownIsGit && git.SameFolder(own)
		switch {
		case !deploysModuleAlone && sameFolder:
			d.report(model.Errorf(path, "This would deploy the module of %s alone, without the inputs in its form. A project with variables, outputs or more resources needs a root module of its own. Clear the source to upload that.", call.Name).WithFix("Clear the source", nil))
			return
		case !deploysModuleAlone, sameFolder && git.Ref == own.Ref:
		case isGit && ownIsGit:
			d.report(model.Errorf(path, "This would deploy %s, but the source of %s is %s. Clear it to follow the module.", fetched, call.Name, from).WithFix("Follow the module", nil))
		default:
			d.report(model.Warningf(path, "This deploys %s, and not the source of %s, %s.", fetched, call.Name, from).WithFix("Follow the module", nil))
		}
	}
}

// variables checks everything that goes into the request's inputValues.
func (d *deploymentCheck) variables() {
	given := map[string]bool{}
	check := func(name string, v *model.Value, path model.Path, secret bool) {
		switch {
		case !v.IsSet():
			return
		case d.settings.Field(blueprint.ExternalValues).Field(name) != nil:
			d.report(model.Errorf(path, "%s also comes from another deployment. Remove one of the two.", name).WithFix("Remove this value", nil))
		case given[name]:
			d.report(model.Errorf(path, "%s is also set in the module's form. Remove one of the two.", name))
		case secret:
			d.report(model.Warningf(path, "This is sensitive, and anyone who can read the deployment can read its inputs. Have the module read it from Secret Manager."))
		}
		given[name] = true
		d.doubles(v, path)
	}
	if root := blueprint.RootCall(d.scope); root != nil {
		call := d.scope.ResourceAt(root)
		schema, inputs := d.scope.Schemas.For(call), d.scope.ExpandAll(call.Inputs)
		for i := range inputs.Len() {
			entry := inputs.Entries[i]
			secret := schema != nil && schema.Property(entry.Key) != nil && schema.Property(entry.Key).Secret
			check(entry.Key, entry.Value, model.ValuePath(root).Key(entry.Key), secret)
		}
	}
	if values := d.settings.Field(blueprint.InputValues); values.Is(model.Map) {
		for i, entry := range values.Entries {
			variable := d.scope.At(model.Address{Prefix: model.VariableAddress, Label: entry.Key})
			check(entry.Key, entry.Value, d.path.Key(blueprint.InputValues).Index(i), variable != nil && d.scope.Project.VariableAt(variable).Secret)
		}
	}
	if len(given) > maxInputValues {
		d.report(model.Errorf(d.path.Key(blueprint.InputValues), "A deployment takes at most %d input values, and this one has %d.", maxInputValues, len(given)))
	}
}

var largestExactInteger = big.NewRat(1<<53, 1)

func (d *deploymentCheck) doubles(v *model.Value, path model.Path) {
	v.Walk(func(inner *model.Value) {
		number := inner.Number()
		if number == nil {
			return
		}
		switch arrives, same := model.AsDouble(inner.Text); {
		case arrives == "":
			d.report(model.Errorf(path, "Infrastructure Manager sends numbers as doubles, and %s is too large for that.", inner.Text))
		case !same:
			d.report(model.Warningf(path, "Infrastructure Manager sends numbers as doubles, so %s arrives as %s.", inner.Text, arrives))
		case new(big.Rat).Abs(number).Cmp(largestExactInteger) > 0:
			d.report(model.Warningf(path, "Infrastructure Manager sends numbers as doubles, which past 2^53 may change the last digits of %s.", inner.Text))
		}
	})
}

func (d *deploymentCheck) externalValues() {
	own, values := blueprint.DeploymentNameIn(d.settings), d.settings.Field(blueprint.ExternalValues)
	if !values.Is(model.Map) {
		return
	}
	for i, entry := range values.Entries {
		path := d.path.Key(blueprint.ExternalValues).Index(i).Key(blueprint.FromDeployment)
		other, wellFormed := blueprint.ParseDeploymentName(entry.Value.Field(blueprint.FromDeployment).Literal())
		switch {
		case !wellFormed || own.Project == "" || own.Location == "":
		case other == own:
			d.report(model.Errorf(path, "A deployment cannot take its own output."))
		case other.Location != own.Location || other.Project != own.Project:
			near := blueprint.DeploymentName{Project: own.Project, Location: own.Location, ID: other.ID}
			elsewhere := model.Errorf(path, "Must be in the same project and location as this deployment: %s and %s.", own.Project, own.Location)
			if other.Location == own.Location && isDigits(other.Project) != isDigits(own.Project) {
				elsewhere.Severity = model.Warning // a number and an ID may be one project
			}
			d.report(elsewhere.WithFix("Use "+near.String(), model.NewString(near.String())))
		}
	}
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
