package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/pins"
)

// terraformTargets are the targets that can have a Terraform provider's types, and call modules.
var terraformTargets = []string{model.HCLSource, "infra-manager"}

// leaveOutTerraform returns the items that the target cannot have, by the text of their paths: the
// module calls and Terraform's own types, and all that rests on their outputs. It reports each once.
func (l *lowerer) leaveOutTerraform(order []model.Path) map[string]model.Path {
	if !l.isPulumi() {
		return nil
	}
	project := l.scope.Project
	causeOf, dependents := map[string]model.Path{}, map[string][]string{}
	var causes []model.Path
	for _, item := range project.Items(model.ResourcesKey) {
		resource := project.ResourceAt(item)
		if schema := l.scope.Schemas.ByType[resource.SchemaKey()]; resource.IsModule() && l.called(item) == nil || schema != nil && schema.TerraformKind != "" && !resource.IsBackend() {
			causes, causeOf[item.String()] = append(causes, item), item
		}
	}
	if len(causes) == 0 {
		return nil
	}
	for _, item := range slices.Concat(order, project.Items(model.OutputsKey)) {
		name, _ := project.Item(item)
		for _, reference := range project.References(item) {
			if cause := causeOf[l.scope.ItemOf(reference).String()]; cause != nil && causeOf[item.String()] == nil {
				causeOf[item.String()] = cause
				dependents[cause.String()] = append(dependents[cause.String()], strconv.Quote(*name))
			}
		}
	}
	for _, cause := range causes {
		also := ""
		if names := dependents[cause.String()]; names != nil {
			also = ", along with what uses its outputs (" + strings.Join(names, ", ") + ")"
		}
		resource := project.ResourceAt(cause)
		reason, advice := l.whyTerraformOnly(resource)
		if resource.IsModule() && l.isWithheld(cause) {
			reason, advice = "calls a module from the catalog that has a secret written in its code", "Give the module that secret through a sensitive variable, and add it again."
		}
		l.diagnostics = append(l.diagnostics, model.LeftOutf(cause.Key(model.TypeKey),
			"%q %s, so it is left out of this Pulumi code%s. %s", resource.Name, reason, also, advice))
	}
	return causeOf
}

func (l *lowerer) whyTerraformOnly(resource *model.Resource) (reason, advice string) {
	if resource.IsModule() {
		return "calls a Terraform module whose code Formwork does not have", l.howToAdd(resource) + " The targets " + english.Series(terraformTargets, "and") + " need no code."
	}
	schema := l.scope.Schemas.ByType[resource.SchemaKey()]
	advice = "Run `formwork add pulumi:" + pins.LikelyPulumiPackage(schema.Package.Name) + "`, or use the target hcl."
	switch schema.TerraformKind {
	case model.TerraformData:
		return "is a data source with no matching Pulumi function in the catalog", cmp.Or(schema.Unpaired, advice)
	case model.TerraformSettings:
		return "holds the settings of a Terraform provider that no Pulumi package in the catalog matches", "Give them to Pulumi with `pulumi config set`, or use the target hcl."
	default:
		return "has no matching Pulumi resource in the catalog", cmp.Or(schema.Unpaired, advice)
	}
}

func (l *lowerer) isWithheld(call model.Path) bool {
	if l.translator == nil || l.module.Called == nil {
		return false
	}
	module := l.module.Called(call)
	return module != nil && module.IsWithheld
}

// howToAdd says how Formwork gets the code of a call's module. The version matters, since a call gets no other.
func (l *lowerer) howToAdd(call *model.Resource) string {
	source := l.scope.SourceOf(call)
	if isLocal := source == "" || modulesource.IsLocal(source); isLocal && l.module.Folder == "" {
		return "The catalog holds no module's subfolders, so copy the outer module into your own folder."
	} else if isLocal {
		return "Open a folder that holds both the call and the module."
	}
	command := []string{"formwork", "add", source}
	if call.Version != "" {
		command = append(command, "--version", call.Version)
	}
	return "Put it in the catalog with `" + shellescape.QuoteCommand(command) + "`."
}
