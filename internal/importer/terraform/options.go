package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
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
	if d, rest := r.declarationAt(chainOf(e)); d != nil && d.typeName != "" && len(rest) == 0 {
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
		dependencies.Items = append(dependencies.Items, model.NewReference(other.handle()))
	}
	if !isTuple || !d.offers(model.DependsOn) {
		return false
	}
	r.places.Value(dependencies, r.files.Position(m.start))
	setOption(resource, model.DependsOn, dependencies)
	return true
}

func (r *reader) lifecycle(d *declaration, resource *model.Resource, body *hclsyntax.Body) {
	for _, m := range membersOf(body) {
		option, v := lifecycleOptions[m.name], hclfile.Scalar(m.value)
		if option == model.IgnoreChanges {
			v = ignored(d, m.value)
		} else if !v.Is(model.Bool) {
			v = nil
		}
		if v == nil || !d.offers(option) || d.existing {
			r.keepMember(d.item, "lifecycle.", m)
			continue
		}
		r.places.Value(v, r.files.Position(m.start))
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
	to, id := block.Body.Attributes["to"], hclfile.TextIn(block.Body, "id")
	if to == nil || id == "" || len(membersOf(block.Body)) != 2 {
		return false
	}
	d := r.resourceAt(to.Expr)
	if d == nil || !d.offers(model.ImportID) || d.existing {
		return false
	}
	resource := r.project.ResourceAt(d.item)
	id, isPlain := d.schema.Terraform.ImportedID(id)
	if !isPlain || resource.Options.Field(model.ImportID) != nil {
		return false
	}
	v := model.NewString(id)
	r.places.Value(v, r.files.Position(block.TypeRange))
	setOption(resource, model.ImportID, v)
	return true
}

// timeouts reads the block of that name for a Pulumi type, where it is an option.
func (r *reader) timeouts(d *declaration, resource *model.Resource, m member) bool {
	if len(m.blocks) != 1 || m.blocks[0].Type == dynamicBlock || !d.offers(model.Timeouts) || d.existing || d.schema.Terraform.Timeouts == nil {
		return false
	}
	all := model.NewMap()
	for _, operation := range membersOf(m.blocks[0].Body) {
		length := hclfile.Scalar(operation.value)
		if !slices.Contains(model.TimeoutKeys, operation.name) || !length.Is(model.String) {
			return false
		}
		r.places.Value(length, r.files.Position(operation.start))
		all.Entries = append(all.Entries, model.Entry{Key: operation.name, Value: length})
	}
	r.places.Value(all, r.files.Position(m.start))
	setOption(resource, model.Timeouts, all)
	return true
}

// readMoves turns each chain of `moved` blocks that only renames a resource of the project into its aliases, and returns those blocks.
func (r *reader) readMoves() map[*hclsyntax.Block]bool {
	type move struct {
		from  model.Address
		block *hclsyntax.Block
	}
	moves, read := map[string][]move{}, map[*hclsyntax.Block]bool{}
	for _, block := range r.files.Blocks() {
		from, to := block.Body.Attributes["from"], block.Body.Attributes["to"]
		if block.Type != movedBlock || from == nil || to == nil || len(membersOf(block.Body)) != 2 {
			continue
		}
		source, target := plainSteps(chainOf(from.Expr)), plainSteps(chainOf(to.Expr))
		address, steps := source.Address()
		changesOnlyLabel := steps == len(source) && len(target) == 2 && target[0].Key == address.Prefix
		if changesOnlyLabel && r.declared[address.String()] == nil {
			moves[target.String()] = append(moves[target.String()], move{address, block})
		}
	}
	for _, d := range r.held {
		if d.typeName == "" || d.block.Type != string(model.TerraformResource) || !d.offers(model.Aliases) {
			continue
		}
		aliases := model.NewList()
		for last := moves[tfconfig.Address(d.block)]; len(last) == 1 && !read[last[0].block]; last = moves[last[0].from.String()] {
			name := model.NewString(last[0].from.Label)
			r.places.Value(name, r.files.Position(last[0].block.TypeRange))
			aliases.Items, read[last[0].block] = slices.Insert(aliases.Items, 0, name), true
		}
		if aliases.Len() > 0 {
			setOption(r.project.ResourceAt(d.item), model.Aliases, aliases)
		}
	}
	return read
}
