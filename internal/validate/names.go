package validate

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
)

// names reports a clash at each item that has the name, since either can be the one that is being typed.
func names(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	items, kinds, pulumiTypes, uses := scope.Project.Items(model.Sections...), map[[2]string]int{}, map[string]bool{}, map[string]int{}
	for _, item := range items {
		name, _ := scope.Project.Item(item)
		if kinds[[2]string{kindOf(scope, item), *name}]++; !item.InOutput() {
			uses[*name]++
			pulumiTypes[*name] = pulumiTypes[*name] || scope.Project.Address(item).Prefix == ""
		}
	}
	for _, entry := range scope.Project.Kept {
		if dot := strings.LastIndexByte(entry.Key, '.'); dot > 0 && !strings.HasPrefix(entry.Key, model.ProviderPrefix) {
			kinds[[2]string{entry.Key[:dot], entry.Key[dot+1:]}]++
		}
	}
	for _, key := range link.KeptNames(scope.Project.Kept, model.YAMLSource) {
		kinds[[2]string{model.VariableAddress, key}]++
	}
	for _, item := range items {
		name, _ := scope.Project.Item(item)
		switch path := item.Key(model.NameKey); {
		case *name == "":
			diagnostics = append(diagnostics, missing(path, "Enter a name."))
		case kinds[[2]string{kindOf(scope, item), *name}] > 1:
			diagnostics = append(diagnostics, model.Errorf(path, "Another %s is called %q. Choose a different name.", describeItem(scope, item), *name))
		case item.InVariable() && strings.Contains(*name, ":"):
			diagnostics = append(diagnostics, model.Errorf(path, "Remove the colon. Pulumi reads what comes before one as a provider's name."))
		case !item.InOutput() && uses[*name] > 1 && pulumiTypes[*name]:
			diagnostics = append(diagnostics, model.Warningf(path, "Another item is called %q, so Pulumi code has to make up longer names for them. Choose a different name.", *name))
		}
	}
	return append(diagnostics, stateNames(scope)...)
}

// kindOf returns what makes two items with one name different: the prefix of their addresses, or their Pulumi types.
func kindOf(scope *model.Scope, item model.Path) string {
	if prefix := scope.Project.Address(item).Prefix; prefix != "" {
		return prefix
	}
	typeName := scope.ResourceAt(item).Type
	if schema := scope.Schemas.ByType[typeName]; schema != nil {
		return schema.Token
	}
	return typeName
}

func describeItem(scope *model.Scope, item model.Path) string {
	if !item.InResource() {
		return strings.TrimSuffix(item.Section(), "s")
	}
	return cmp.Or(scope.Project.Address(item).Prefix, model.TokenName(scope.ResourceAt(item).Type), "resource")
}

// stateNames finds resources that have names of their own but would be one resource in the state.
func stateNames(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	first := map[[2]string]string{}
	for i, resource := range scope.Project.Resources {
		key := [2]string{resource.Type, resource.StateName()}
		if schema := scope.Schemas.For(&resource); schema != nil {
			key[0] = schema.Token
		}
		other, taken := first[key]
		if !taken {
			first[key] = resource.Name
		} else if other != resource.Name {
			diagnostics = append(diagnostics, model.Errorf(model.ItemPath(model.ResourcesKey, i).Key(model.LogicalNameKey),
				"%s has the same type and the same name in the state, %q. Choose a different one.", other, key[1]))
		}
	}
	return diagnostics
}

// earlierNames finds aliases that would have two resources claim one entry of the state.
func earlierNames(scope *model.Scope) (diagnostics []model.Diagnostic) {
	resources := scope.Project.Resources
	if !slices.ContainsFunc(resources, func(r model.Resource) bool { return r.Options.Field(model.Aliases).Len() > 0 }) {
		return nil
	}
	holders := map[[2]string]string{}
	for i := range resources {
		holders[[2]string{kindOf(scope, model.ItemPath(model.ResourcesKey, i)), resources[i].StateName()}] = resources[i].Name
	}
	for i := range resources {
		item, aliases := model.ItemPath(model.ResourcesKey, i), resources[i].Options.Field(model.Aliases)
		for j := 0; aliases.Is(model.List) && j < aliases.Len(); j++ {
			alias, path := aliases.Items[j], model.OptionsPath(item).Key(model.Aliases).Index(j)
			key := [2]string{kindOf(scope, item), alias.Literal()}
			switch holder, taken := holders[key]; {
			case !alias.IsScalar():
			case alias.Text == "":
				diagnostics = append(diagnostics, missing(path, "Enter a name, or remove this."))
			case taken:
				diagnostics = append(diagnostics, model.Errorf(path, "%s already has the name %q, now or as an earlier one. Remove this.", holder, alias.Text))
			default:
				holders[key] = resources[i].Name
			}
		}
	}
	return diagnostics
}
