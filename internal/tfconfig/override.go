package tfconfig

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// merger applies override files. Where Terraform's documentation and its source differ, it follows the source.
type merger struct {
	// declared holds blocks and locals by address.
	declared map[string]*node
	// settings holds the `terraform` blocks of the files that are done.
	settings []*node
}

// merge refuses what is declared twice, and replaces the sources with merged ones if there are overrides.
func (m *Module) merge() error {
	g := &merger{declared: map[string]*node{}}
	var files []*node
	for _, source := range m.Sources {
		file, read := fileNode(source), g.declare
		if isOverride(source.Name) {
			read = g.override
		}
		if err := read(file); err != nil {
			return err
		}
		for _, n := range file.members {
			if n.name == terraformBlock {
				g.settings = append(g.settings, n)
			}
		}
		files = append(files, file)
	}
	if !isOverride(m.Sources[len(m.Sources)-1].Name) {
		return nil
	}
	for i, file := range files {
		b := &builder{Source: &Source{Name: file.source.Name}}
		file.print(b)
		b.write("\n")
		if err := b.parse(); err != nil {
			return err
		}
		m.Sources[i], m.sources[b.Name] = b.Source, b.Source
	}
	return nil
}

func (g *merger) declare(file *node) error {
	for _, n := range file.members {
		switch {
		case n.name == localsBlock:
			for _, local := range n.open() {
				if err := g.register(model.LocalAddress+"."+local.name, local); err != nil {
					return err
				}
			}
		case len(n.block.Labels) > 0:
			if err := g.register(Address(n.block), n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *merger) register(address string, n *node) error {
	if first := g.declared[address]; first != nil {
		at := first.source.position(first.start())
		return n.errorf("%s is already declared on line %d%s.", address, at.Line, strings.TrimSuffix(" of "+at.File, " of "))
	}
	g.declared[address] = n
	return nil
}

const nothingToOverride = "This overrides %s, which no other file declares."

// override merges an override file's blocks into those of the earlier files. The file keeps only the blocks that are new.
func (g *merger) override(file *node) (err error) {
	var added []*node
	for _, n := range file.members {
		address := Address(n.block)
		switch base := g.declared[address]; {
		case n.name == localsBlock:
			err = g.overrideLocals(n)
		case n.name == terraformBlock:
			if g.overrideSettings(n); len(n.members) > 0 {
				added = append(added, n)
			}
		case topLevelBlocks[n.name] == 0, n.name == "check":
			err = n.errorf("An override file cannot have %s blocks. Move this one to another file.", n.name)
		case base != nil:
			err = overrideBlock(base, n)
		case n.name == providerBlock && hclfile.TextIn(n.block.Body, "alias") == "":
			// A provider that has no block counts as having an empty one.
			g.declared[address], added = n, append(added, n)
		default:
			err = n.errorf(nothingToOverride, address)
		}
		if err != nil {
			return err
		}
	}
	file.members = added
	return nil
}

func (g *merger) overrideLocals(block *node) error {
	for _, local := range block.open() {
		address := model.LocalAddress + "." + local.name
		if g.declared[address] == nil {
			return local.errorf(nothingToOverride, address)
		}
		*g.declared[address] = *local
	}
	return nil
}

// fixed lists what an override file may not set, each as `BLOCK.NAME`.
var fixed = []string{
	"resource.depends_on", "data.depends_on", "ephemeral.depends_on", "module.depends_on", "output.depends_on",
	"variable.validation", "output.precondition", "lifecycle.precondition", "lifecycle.postcondition",
}

func overrideBlock(base, override *node) error {
	var replacing []*node
	for _, member := range override.open() {
		switch place := base.name + "." + member.name; {
		case changesNothing(place, base, member):
		case slices.Contains(fixed, place):
			return member.errorf("An override file cannot set %s. Set it in the block that this one overrides.", member.name)
		case member.name == lifecycleBlock && member.block != nil:
			own := base.member(lifecycleBlock)
			if own == nil || own.block == nil {
				own = member.emptied()
				base.replace([]*node{own})
			}
			if err := overrideBlock(own, member); err != nil {
				return err
			}
		default:
			replacing = append(replacing, member)
		}
	}
	base.replace(replacing)
	return nil
}

// emptied returns a copy of a block that has nothing in it.
func (n *node) emptied() *node {
	n.open()
	empty := *n
	empty.members = nil
	return &empty
}

// changesNothing reports whether Terraform passes over an overriding argument.
func changesNothing(place string, base, member *node) bool {
	if member.argument == nil {
		return false
	}
	e := member.argument.Expr
	list, isList := e.(*hclsyntax.TupleConsExpr)
	isEmptyList := isList && len(list.Exprs) == 0
	switch place {
	case "lifecycle.replace_triggered_by":
		return true
	case "lifecycle.ignore_changes":
		own := base.member(member.name)
		return isEmptyList || own != nil && own.argument != nil && hcl.ExprAsKeyword(own.argument.Expr) == "all"
	case "module.providers":
		providers, isObject := e.(*hclsyntax.ObjectConsExpr)
		return isObject && len(providers.Items) == 0
	case "output.description":
		text := hclfile.Scalar(e)
		return text.Is(model.String) && text.Text == ""
	}
	return isEmptyList && slices.Contains(fixed, place)
}

// stateKeepers are the settings that say where the state is. Overriding with any one of them replaces the others too.
var stateKeepers = []string{"backend", "cloud", "state_store"}

// overrideSettings removes from the earlier `terraform` blocks each setting that this block sets again.
func (g *merger) overrideSettings(block *node) {
	block.members = slices.DeleteFunc(block.open(), g.mergeSetting)
	set := map[string]bool{}
	for _, setting := range block.members {
		set[setting.settingName()] = true
	}
	for _, earlier := range g.settings {
		earlier.members = slices.DeleteFunc(earlier.open(), func(setting *node) bool { return set[setting.settingName()] })
	}
}

func (n *node) settingName() string {
	switch {
	case slices.Contains(stateKeepers, n.name):
		return stateKeepers[0]
	case n.block != nil:
		return Address(n.block)
	}
	return n.name
}

// mergeSetting merges `required_providers` or `encryption` into the earlier block of that name, since these are overridden
// entry by entry.
func (g *merger) mergeSetting(setting *node) (isMerged bool) {
	if setting.block == nil || setting.name != requiredProviders && setting.name != "encryption" {
		return false
	}
	for _, earlier := range g.settings {
		if base := earlier.member(setting.name); base != nil && base.block != nil {
			mergeParts(base, setting)
			return true
		}
	}
	return false
}

// mergeParts replaces arguments, and merges each nested block into the one that has its header.
func mergeParts(base, override *node) {
	blocks := map[string]*node{}
	for _, own := range base.open() {
		if own.block != nil {
			blocks[Address(own.block)] = own
		}
	}
	var arguments []*node
	for _, part := range override.open() {
		if part.block == nil {
			arguments = append(arguments, part)
		} else if own := blocks[Address(part.block)]; own != nil {
			own.replace(part.open())
		} else {
			base.members = append(base.members, part)
		}
	}
	base.replace(arguments)
}
