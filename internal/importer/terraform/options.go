package terraform

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

var lifecycleOptions = map[string]string{
	"create_before_destroy": model.CreateBeforeDestroy, "prevent_destroy": model.Protect, "ignore_changes": model.IgnoreChanges,
}

func setOption(resource *model.Resource, option string, v *model.Value) {
	resource.Options = resource.Options.With(model.Path{}.Key(option), v)
}

func (d *declaration) offers(option string) bool {
	return d.schema == nil && option == model.DependsOn || d.schema != nil && d.schema.Options().Property(option) != nil
}

// resourceAt returns the resource of the project that e names as a whole, or nil.
func (r *reader) resourceAt(e hclsyntax.Expression) *declaration {
	if d, rest := r.target(chainOf(e)); d != nil && d.typeName != "" && len(rest) == 0 {
		return d
	}
	return nil
}

func (r *reader) dependsOn(d *declaration, resource *model.Resource, m member) bool {
	items, isTuple := itemsOf(m.value)
	dependencies := model.NewList()
	for _, item := range items {
		other := r.resourceAt(item)
		if other == nil {
			return false
		}
		dependencies.Items = append(dependencies.Items, model.NewReference(model.Path{}.Key(other.name)))
	}
	if !isTuple || !d.offers(model.DependsOn) {
		return false
	}
	r.places.Value(dependencies, r.files.position(m.start))
	setOption(resource, model.DependsOn, dependencies)
	return true
}

func (r *reader) lifecycle(d *declaration, resource *model.Resource, body *hclsyntax.Body) {
	for _, m := range membersOf(body) {
		option, v := lifecycleOptions[m.name], constant(m.value)
		if option == model.IgnoreChanges {
			v = ignored(d, m.value)
		} else if !v.Is(model.Bool) {
			v = nil
		}
		if v == nil || !d.offers(option) || d.existing {
			r.keepMember(d.item, "lifecycle.", m)
			continue
		}
		r.places.Value(v, r.files.position(m.start))
		setOption(resource, option, v)
	}
}

// ignored returns the paths in `ignore_changes`, or nil when one of them leads to no input.
func ignored(d *declaration, e hclsyntax.Expression) *model.Value {
	if e != nil && hcl.ExprAsKeyword(e) == "all" {
		return model.NewList(model.NewString(model.AllInputs))
	}
	items, isTuple := itemsOf(e)
	if !isTuple {
		return nil
	}
	s, paths := shapeOf(d.schema), model.NewList()
	for _, item := range items {
		path := s.follow(s.Properties, s.inputField, chainOf(item), false)
		if path == nil {
			return nil
		}
		paths.Items = append(paths.Items, model.NewString(path.String()))
	}
	return paths
}

// importByID reads an `import` block that names a resource of the project and a written ID, and nothing more.
func (r *reader) importByID(block *hclsyntax.Block) bool {
	to, id := block.Body.Attributes["to"], textIn(block.Body, "id")
	if to == nil || id == "" || len(membersOf(block.Body)) != 2 {
		return false
	}
	d := r.resourceAt(to.Expr)
	if d == nil || !d.offers(model.ImportID) || d.existing {
		return false
	}
	resource := &r.project.Resources[d.item[1].Index]
	if resource.Options.Field(model.ImportID) != nil {
		return false
	}
	v := model.NewString(id)
	r.places.Value(v, r.files.position(block.TypeRange))
	setOption(resource, model.ImportID, v)
	return true
}
