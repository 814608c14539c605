package terraform

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// declaration is a block or a local that has an address.
type declaration struct {
	start hcl.Range
	label string
	// A local has an expression, and all else a block.
	block *hclsyntax.Block
	local hclsyntax.Expression
	// opens is the `locals` block of which this local is the first.
	opens *hclsyntax.Block
	// variable is set for a `variable` block.
	variable *tfconfig.Variable
	// item and id are set when the project holds it.
	item model.Path
	id   model.ItemID
	// typeName is a resource's type in the project. Only a module can lack a schema.
	typeName string
	schema   *model.Schema
	// existing marks a data source that becomes a Pulumi resource which is looked up by its ID.
	existing bool
	// isDoubtful means that the project uses another version of the provider than the schema is of.
	isDoubtful bool
	// edition is the local name of a provider block that is for another edition than its schema's, as google-beta is.
	edition string
	// unknown says why a block has no schema.
	unknown string
	// response lists the parts of an API's response that references read.
	response []model.Path
}

func (r *reader) declareAll(types Types) error {
	var all []*declaration
	for i, block := range r.files.Blocks() {
		if all = append(all, r.declare(block)...); max(i+1, len(all)) > model.MaxItems {
			return r.files.ErrorAt(block.TypeRange, "A project may have at most %d blocks and locals.", model.MaxItems)
		}
	}
	for _, variable := range r.files.Variables {
		r.declared[tfconfig.Address(variable.Block)].variable = variable
	}
	if err := r.findSchemas(types, all); err != nil {
		return err
	}
	// Variables go first, as their names are the module's interface.
	for _, section := range model.Sections {
		for _, d := range all {
			if r.sectionOf(d) == section {
				r.hold(d, section)
			}
		}
	}
	return nil
}

func (r *reader) declare(block *hclsyntax.Block) (found []*declaration) {
	if block.Type == localsBlock {
		for _, local := range hclfile.Arguments(block.Body) {
			d := &declaration{start: local.NameRange, label: local.Name, local: local.Expr}
			if found == nil {
				d.opens = block
			}
			r.declared[model.LocalAddress+"."+local.Name], found = d, append(found, d)
		}
	} else if len(block.Labels) > 0 {
		d := &declaration{start: block.TypeRange, label: block.Labels[len(block.Labels)-1], block: block}
		r.declared[tfconfig.Address(block)], found = d, append(found, d)
	}
	return found
}

// sectionOf returns where the project holds a declaration, or "" when it stays source text.
func (r *reader) sectionOf(d *declaration) string {
	switch {
	case d.local != nil:
		return model.LocalsKey
	case d.variable != nil && d.variable.Err == nil:
		return model.VariablesKey
	case d.block.Type == outputBlock && d.block.Body.Attributes[model.ValueKey] != nil:
		return model.OutputsKey
	case d.typeName != "":
		return model.ResourcesKey
	}
	return ""
}

func (r *reader) hold(d *declaration, section string) {
	p, count := r.project, 0
	switch section {
	case model.VariablesKey:
		count, p.Variables = len(p.Variables), append(p.Variables, model.Variable{})
	case model.LocalsKey:
		count, p.Locals = len(p.Locals), append(p.Locals, model.NamedValue{})
	case model.ResourcesKey:
		count, p.Resources = len(p.Resources), append(p.Resources, model.Resource{Type: d.typeName})
	case model.OutputsKey:
		count, p.Outputs = len(p.Outputs), append(p.Outputs, model.NamedValue{})
	}
	d.item, r.held = model.ItemPath(section, count), append(r.held, d)
	d.id = model.NewItemID()
	name, _ := p.Item(d.item)
	*name, *p.ID(d.item) = d.label, d.id
	// A provider has no label of its own, only an alias.
	if d.block != nil && d.block.Type == string(model.TerraformSettings) && hclfile.TextIn(d.block.Body, "alias") != "" {
		*name += "_" + hclfile.TextIn(d.block.Body, "alias")
	}
}

// handle returns the start of a reference to the item.
func (d *declaration) handle() model.Path { return model.Path{{Key: d.label, Item: d.id}} }
