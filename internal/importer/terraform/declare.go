package terraform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// declaration is something that has an address.
type declaration struct {
	start hcl.Range
	label string
	// A local has an expression, and all else a block.
	block *hclsyntax.Block
	local hclsyntax.Expression
	// item and name are set when the project holds it.
	item model.Path
	name string
	// typeName is a resource's type in the project. Only a module can lack a schema.
	typeName string
	schema   *model.Schema
	// existing marks the data source of a Pulumi resource.
	existing bool
	// unknown says why a block has no schema.
	unknown string
	// response lists the parts of an API's response that references read.
	response []model.Path
}

var labelCounts = map[string]int{
	string(model.TerraformResource): 2, string(model.TerraformData): 2, string(model.TerraformSettings): 1,
	variableBlock: 1, moduleBlock: 1, outputBlock: 1, localsBlock: 0, terraformBlock: 0,
}

func (r *reader) declareAll(types Types) error {
	var all []*declaration
	for i, block := range r.files.blocks() {
		found, err := r.declare(block)
		if err != nil {
			return err
		}
		if all = append(all, found...); max(i+1, len(all)) > model.MaxItems {
			return r.errorAt(block.TypeRange, "A project may have at most %d blocks and locals.", model.MaxItems)
		}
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
	r.nameAll()
	return nil
}

func (r *reader) declare(block *hclsyntax.Block) ([]*declaration, error) {
	count, isKnown := labelCounts[block.Type]
	switch {
	case isKnown && len(block.Labels) != count:
		return nil, r.errorAt(block.TypeRange, "A %s block has %s in quotes before its {.", block.Type, []string{"nothing", "its name", "its type and its name"}[count])
	case block.Type == localsBlock:
		return r.declareLocals(block)
	case len(block.Labels) == 0:
		return nil, nil
	}
	d := &declaration{start: block.TypeRange, label: block.Labels[len(block.Labels)-1], block: block}
	return []*declaration{d}, r.register(keyOf(block), d)
}

func (r *reader) declareLocals(block *hclsyntax.Block) ([]*declaration, error) {
	var locals []*declaration
	for _, m := range membersOf(block.Body) {
		if m.blocks != nil {
			return nil, r.errorAt(m.start, "A local is written as %s = …, not as a block.", m.name)
		}
		d := &declaration{start: m.start, label: m.name, local: m.value}
		if err := r.register(model.LocalAddress+"."+m.name, d); err != nil {
			return nil, err
		}
		locals = append(locals, d)
	}
	return locals, nil
}

func (r *reader) register(address string, d *declaration) error {
	if first := r.declared[address]; first != nil {
		at := r.files.position(first.start)
		return r.errorAt(d.start, "%s is already declared on line %d%s.", address, at.Line, strings.TrimSuffix(" of "+at.File, " of "))
	}
	r.declared[address] = d
	return nil
}

// sectionOf returns where the project holds a declaration, or "" when it stays source text.
func (r *reader) sectionOf(d *declaration) string {
	switch {
	case d.local != nil:
		return model.LocalsKey
	case d.block.Type == variableBlock && r.variableType(d.block.Body) != "":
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
}

// nameAll gives variables, locals and resources one set of names. A resource that cannot have its
// label keeps that as its name in the state.
func (r *reader) nameAll() {
	wanted, taken := map[string]int{}, map[string]bool{}
	shared := slices.DeleteFunc(slices.Clone(r.held), func(d *declaration) bool { return d.item[0].Key == model.OutputsKey })
	for _, d := range shared {
		wanted[d.label]++
	}
	for _, d := range shared {
		if !taken[d.label] && (wanted[d.label] == 1 || d.item[0].Key != model.ResourcesKey) {
			d.name, taken[d.label] = d.label, true
		}
	}
	for _, d := range shared {
		for n := 1; d.name == ""; n++ {
			if name := d.qualifiedName(n); !taken[name] {
				d.name, taken[name] = name, true
			}
		}
	}
	for _, d := range r.held {
		if d.item[0].Key == model.OutputsKey {
			d.name = d.label
		}
		name, _ := r.project.Item(d.item)
		*name = d.name
	}
}

// qualifiedName is the n-th choice, such as `subnet_main` for `aws_subnet.main`.
func (d *declaration) qualifiedName(n int) string {
	name := d.label + "_" + model.LocalAddress
	if d.block != nil {
		name = d.label + "_" + d.block.Type
		if _, thing, found := strings.Cut(d.block.Labels[0], "_"); found && len(d.block.Labels) == 2 {
			name = thing + "_" + d.label
		} else if alias := textIn(d.block.Body, "alias"); alias != "" && d.block.Type == string(model.TerraformSettings) {
			name = d.label + "_" + alias
		}
	}
	if n > 1 {
		name += "_" + strconv.Itoa(n)
	}
	return name
}
