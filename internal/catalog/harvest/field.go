package harvest

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
)

// The bounds on the optional fields that are probed in one type, the shallowest first. Each probe of a
// vast type costs the provider about a second, whatever it holds, so those get about one probe's worth.
const (
	maxFields     = 1000
	vastType      = 5000
	maxVastFields = 150
)

func countFields(block *tfjson.SchemaBlock) int {
	if block == nil {
		return 0
	}
	count := len(block.Attributes)
	for _, nested := range block.NestedBlocks {
		count += 1 + countFields(nested.Block)
	}
	return count
}

type kind int

const (
	otherKind kind = iota
	textKind
	numberKind
	flagKind
	objectKind
)

type collection int

const (
	listOf collection = iota
	setOf
	mapOf
)

// field is an argument or block at one place in a type.
type field struct {
	id       int
	name     string
	parent   *field
	children []*field
	kind     kind
	// within lists the collections between the field and its values, from the outside in.
	within   []collection
	required bool

	block bool
	// single marks a block that the catalog shows as an object, and bounded one whose schema limits its repeats.
	single, bounded bool
	minBlocks       int
	// members are the attributes of an object type, all of which must be written.
	members []string

	// filler is the value that the field has in probes that are about other fields.
	filler setting
	// needs are the fields without which the provider will not look at this one.
	needs []*field
	// rivals is shared by all fields that are joined by conflicts.
	rivals *rivalry
	// soughtAmong is the number of fields in the last search for more rivals.
	soughtAmong int
}

// pending is a field whose children have not been read yet.
type pending struct {
	*field
	inside func() []pending
}

func (s *survey) readFields(block *tfjson.SchemaBlock) {
	s.root = &field{kind: objectKind, required: true}
	limit := maxFields
	if s.vast = countFields(block) > vastType; s.vast {
		limit = maxVastFields
	}
	for queue := []pending{{s.root, func() []pending { return blockFields(block) }}}; len(queue) > 0; queue = queue[1:] {
		holder := queue[0]
		holder.id = len(s.fields)
		holder.filler = nonsense(holder.field)
		s.fields = append(s.fields, holder.field)
		if holder.inside == nil {
			continue
		}
		for _, child := range holder.inside() {
			isPlumbing := holder.field == s.root && (child.name == "timeouts" || child.name == "id" && s.mode == "resource")
			if child.required || !isPlumbing && len(s.fields)+len(queue) < limit {
				child.parent = holder.field
				holder.children = append(holder.children, child.field)
				queue = append(queue, child)
			}
		}
	}
}

func blockFields(block *tfjson.SchemaBlock) []pending {
	if block == nil {
		return nil
	}
	fields := attributeFields(block.Attributes)
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		nested := block.NestedBlocks[name]
		f := &field{name: name, kind: objectKind, block: true, within: nesting(nested.NestingMode), required: nested.MinItems > 0}
		f.single, f.bounded, f.minBlocks = nested.MaxItems == 1, nested.MaxItems > 0, int(nested.MinItems)
		fields = append(fields, pending{f, func() []pending { return blockFields(nested.Block) }})
	}
	return fields
}

func attributeFields(attributes map[string]*tfjson.SchemaAttribute) []pending {
	var fields []pending
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		switch attribute, nested := attributes[name], attributes[name].AttributeNestedType; {
		case !attribute.Required && !attribute.Optional:
		case nested != nil:
			f := &field{name: name, kind: objectKind, within: nesting(nested.NestingMode), required: attribute.Required}
			fields = append(fields, pending{f, func() []pending { return attributeFields(nested.Attributes) }})
		default:
			fields = append(fields, typedField(&field{name: name, required: attribute.Required}, attribute.AttributeType))
		}
	}
	return fields
}

func typedField(f *field, t cty.Type) pending {
	switch {
	case t == cty.NilType:
	case t.IsListType():
		f.within = append(f.within, listOf)
		return typedField(f, t.ElementType())
	case t.IsSetType():
		f.within = append(f.within, setOf)
		return typedField(f, t.ElementType())
	case t.IsMapType():
		f.within = append(f.within, mapOf)
		return typedField(f, t.ElementType())
	case t.IsObjectType():
		f.kind, f.members = objectKind, slices.Sorted(maps.Keys(t.AttributeTypes()))
		return pending{f, func() (fields []pending) {
			for _, name := range f.members {
				fields = append(fields, typedField(&field{name: name}, t.AttributeType(name)))
			}
			return fields
		}}
	case t.IsPrimitiveType():
		f.kind = map[cty.Type]kind{cty.String: textKind, cty.Number: numberKind, cty.Bool: flagKind}[t]
	}
	return pending{field: f}
}

func nesting(mode tfjson.SchemaNestingMode) []collection {
	return map[tfjson.SchemaNestingMode][]collection{
		tfjson.SchemaNestingModeList: {listOf}, tfjson.SchemaNestingModeSet: {setOf}, tfjson.SchemaNestingModeMap: {mapOf},
	}[mode]
}

func (f *field) child(name string) *field {
	if i := slices.IndexFunc(f.children, func(child *field) bool { return child.name == name }); i >= 0 {
		return f.children[i]
	}
	return nil
}

// holds reports whether other is the field or lies in it.
func (f *field) holds(other *field) bool {
	for other != nil && other != f {
		other = other.parent
	}
	return other != nil
}

func (f *field) depth() int {
	if f.parent == nil {
		return 0
	}
	return 1 + f.parent.depth()
}

// path leads to the field.
func (f *field) path() model.Path {
	if f.parent == nil {
		return nil
	}
	return f.parent.valuePath().Key(f.name)
}

// valuePath leads to each value in the field.
func (f *field) valuePath() model.Path {
	path := f.path()
	for range f.within {
		if !f.single {
			path = path.Index(model.EveryIndex)
		}
	}
	return path
}

// isObscured reports whether errors about the field may point at something else.
func (f *field) isObscured() bool {
	holder := f.parent
	return f.depth() > maxLocatedDepth || holder != nil && holder.parent != nil && (!holder.block || slices.Contains(holder.within, setOf) || holder.isObscured())
}
