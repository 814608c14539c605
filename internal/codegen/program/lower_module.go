package program

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// moduleTargets are the targets that can call a Terraform module.
var moduleTargets = []string{model.HCLSource, "infra-manager"}

// leaveOutModules returns the items that the target cannot have, by the text of their paths: the
// module calls, and all that rests on their outputs. It reports each call once.
func (l *lowerer) leaveOutModules(order []model.Path) map[string]model.Path {
	if slices.Contains(moduleTargets, l.language) {
		return nil
	}
	project := l.scope.Project
	callBehind, dependents := map[string]model.Path{}, map[string][]string{}
	var calls []model.Path
	for _, item := range project.Items(model.ResourcesKey) {
		if project.Resources[item[1].Index].IsModule() {
			calls, callBehind[item.String()] = append(calls, item), item
		}
	}
	if len(calls) == 0 {
		return nil
	}
	for _, item := range slices.Concat(order, project.Items(model.OutputsKey)) {
		name, value := project.Item(item)
		for _, reference := range l.scope.ExpandAll(*value).References() {
			if call := callBehind[l.scope.Named(reference[0].Key).String()]; call != nil && callBehind[item.String()] == nil {
				callBehind[item.String()] = call
				dependents[call.String()] = append(dependents[call.String()], strconv.Quote(*name))
			}
		}
	}
	for _, call := range calls {
		also := ""
		if names := dependents[call.String()]; names != nil {
			also = ", along with what uses its outputs (" + strings.Join(names, ", ") + ")"
		}
		l.diagnostics = append(l.diagnostics, model.Errorf(call.Key(model.TypeKey),
			"%q calls a Terraform module, so it is left out of this Pulumi code%s. Use the target %s.",
			project.Resources[call[1].Index].Name, also, model.Series(moduleTargets, "or")))
	}
	return callBehind
}
