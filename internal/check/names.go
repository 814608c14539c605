package check

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// addressIn returns the address that a reference starts with and how many steps that takes, or no steps.
func addressIn(reference hcl.Traversal) (model.Address, int) {
	// `resource.` may stand before any resource's type.
	if reference.RootName() == string(model.TerraformResource) && len(reference) > 2 {
		return model.Address{Prefix: expr.StepName(reference[1]), Label: expr.StepName(reference[2])}, 3
	}
	words := model.Path{{Key: reference.RootName()}}
	for _, step := range reference[1:min(len(reference), 3)] {
		name, isName := step.(hcl.TraverseAttr)
		if !isName {
			break
		}
		words = append(words, model.Step{Key: name.Name})
	}
	return words.Address()
}

// surroundingNames holds the types of Terraform's own names whose values are known only at deployment.
var surroundingNames = map[string]cty.Type{
	"path.cwd": cty.String, "terraform.workspace": cty.String, "tofu.workspace": cty.String, "terraform.applying": cty.Bool, "tofu.applying": cty.Bool,
}

// name returns the value that a reference starts with, and how many of its steps name that.
func (p *pass) name(reference hcl.Traversal, f *frame) (result, int) {
	if bound, isBound := f.names[reference.RootName()]; isBound {
		return bound, 1
	}
	address, steps := addressIn(reference)
	spelled := address.String()
	switch t, isTerraforms := surroundingNames[spelled]; {
	case steps == 0:
		return unknown(cty.DynamicPseudoType, afterAnError), len(reference)
	case isTerraforms:
		return unknown(t, atDeployment), steps
	case spelled == "path.root", spelled == "path.module" && p.Module == nil:
		return known(cty.StringVal(".")), steps
	case spelled == "path.module" && p.Module.Folder != "":
		return known(cty.StringVal(p.Module.Folder)), steps
	case spelled == "path.module":
		return unknown(cty.String, atDeployment), steps
	}
	item := p.Scope.At(address)
	f.noteRead(item)
	switch {
	case item == nil && p.keeps(spelled) && address.Prefix == model.VariableAddress:
		return unknown(cty.DynamicPseudoType, expr.Gap("it refers to "+spelled+", which is kept as text until you import the code again")), steps
	case item == nil && p.keeps(spelled):
		return unknown(cty.DynamicPseudoType, expr.Gap("it refers to "+spelled+", which is known only at deployment")), steps
	case item == nil:
		return unknown(cty.DynamicPseudoType, expr.Gap("it refers to "+spelled+", which is not in the files that Formwork has")), steps
	case item.InResource():
		return p.resource(item), steps
	default:
		return p.record(item).result, steps
	}
}

// keeps reports whether a kept block declares the address.
func (i *Info) keeps(address string) bool {
	if i.kept == nil {
		i.kept = map[string]bool{}
		for _, entry := range i.Scope.Project.Kept {
			if i.kept[entry.Key] = true; entry.Value.IsHCL() {
				i.declare(cmp.Or(i.Cache.parse(entry.Value.Text).body, &body{}))
			}
		}
	}
	return i.kept[address]
}

// declare notes the addresses of the blocks in kept text.
// The key is not enough: the text may have been edited, and a `check` block can hold a data source.
func (i *Info) declare(kept *body) {
	for _, b := range kept.blocks {
		switch address := strings.Join(b.labels, "."); b.kind {
		case "check":
			i.declare(b.body)
		case string(model.TerraformResource):
			i.kept[address] = true
		default:
			i.kept[b.kind+"."+address] = true
		}
	}
}
