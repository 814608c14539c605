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

// leaveOutTerraform returns the items that a Pulumi target cannot have, by the text of their paths. Those are the resources that
// only Terraform has, and all that reads them. Each leads to the resource that is the cause, where one error names them all.
func (l *lowerer) leaveOutTerraform(order []model.Path) map[string]model.Path {
	if !l.isPulumi() {
		return nil
	}
	project := l.scope.Project
	causes := slices.DeleteFunc(project.Items(model.ResourcesKey), func(item model.Path) bool { return !l.isTerraformOnly(item) })
	if len(causes) == 0 {
		return nil
	}
	causeOf, readers := map[string]model.Path{}, map[string][]string{}
	for _, cause := range causes {
		causeOf[cause.String()] = cause
	}
	// An item comes after those that it reads, so one pass finds the indirect readers too.
	for _, item := range slices.Concat(order, project.Items(model.OutputsKey)) {
		name, _ := project.Item(item)
		for _, reference := range project.References(item) {
			if cause := causeOf[l.scope.ItemOf(reference).String()]; cause != nil && causeOf[item.String()] == nil {
				causeOf[item.String()] = cause
				readers[cause.String()] = append(readers[cause.String()], strconv.Quote(*name))
			}
		}
	}
	for _, cause := range causes {
		l.reportTerraformOnly(cause, readers[cause.String()])
	}
	return causeOf
}

// isTerraformOnly is true of a call that cannot become a component, and of a type that mapping has found no Pulumi type for.
func (l *lowerer) isTerraformOnly(item model.Path) bool {
	resource := l.scope.ResourceAt(item)
	if resource.IsModule() {
		module, _ := l.called(item)
		return module == nil
	}
	schema := l.scope.Schemas.For(resource)
	return schema != nil && schema.TerraformKind != "" && !resource.IsBackend()
}

func (l *lowerer) reportTerraformOnly(item model.Path, readers []string) {
	also := ""
	if readers != nil {
		also = ", along with what uses its outputs (" + strings.Join(readers, ", ") + ")"
	}
	reason, advice := l.whyTerraformOnly(item)
	l.diagnostics = append(l.diagnostics, model.LeftOutf(item.Key(model.TypeKey),
		"%q %s, so it is left out of this Pulumi code%s. %s", l.scope.ResourceAt(item).Name, reason, also, advice))
}

func (l *lowerer) whyTerraformOnly(item model.Path) (reason, advice string) {
	resource := l.scope.ResourceAt(item)
	if resource.IsModule() {
		if _, why := l.called(item); why == Withheld {
			return "calls a module from the catalog that has a secret written in its code", "Give the module that secret through a sensitive variable, and add it again."
		}
		return "calls a Terraform module whose code Formwork does not have", l.howToAdd(resource) + " The targets " + english.Series(terraformTargets, "and") + " need no code."
	}
	schema := l.scope.Schemas.For(resource)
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
