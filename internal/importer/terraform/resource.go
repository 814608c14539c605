package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// instructions lists the meta-arguments of each kind of block. They are for Terraform itself, and are never inputs.
var instructions = map[string][]string{
	string(model.TerraformResource): {"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"},
	string(model.TerraformData):     {"count", "depends_on", "for_each", "lifecycle", "provider"},
	string(model.TerraformSettings): {"alias", "for_each", "version"},
	moduleBlock:                     model.ModuleArguments,
}

func (r *reader) resource(d *declaration, resource *model.Resource) {
	resource.Comment = r.files.comment(d.block.Range())
	r.mark(d.item.Key(model.TypeKey), d.block.LabelRanges[0])
	s := shapeOf(d.schema)
	s.isDoubtful = d.isDoubtful
	if d.edition != "" {
		setOption(resource, model.ProviderEdition, model.NewString(d.edition))
	}
	var inputs []member
	for _, m := range membersOf(d.block.Body) {
		switch _, isConstant := s.mapping.Constants[m.name]; {
		case isConstant:
		case slices.Contains(instructions[d.block.Type], m.name):
			r.instruction(d, resource, m)
		case m.name == model.Timeouts && r.timeouts(d, resource, m):
		case d.existing && m.name == s.mapping.ByID && m.blocks == nil:
			setOption(resource, model.ExistingID, r.value(destination{s, textType}, m.start, m.value))
		case d.existing, s.mapping.Exhaustive && s.mapping.Property(&s.Definition, m.name) == nil && !s.holdsObject(&s.Definition, model.Path{}.Key(m.name)):
			r.keepMember(d.item, "", m)
		default:
			inputs = append(inputs, m)
		}
	}
	if object := r.object(s, &s.Definition, inputs); object.Len() > 0 {
		resource.Inputs = object
	}
}

func (r *reader) instruction(d *declaration, resource *model.Resource, m member) {
	isCall, written := d.block.Type == moduleBlock, hclfile.Scalar(m.value)
	switch {
	case isCall && m.name == model.SourceKey:
		// The call needs no source of its own only when that is the folder in which downloads bundle the catalog's module.
		// Any other folder is the person's own, and any other source says which version is meant.
		if d.schema == nil || d.schema.TerraformModule.Source != written.Literal() || !d.schema.TerraformModule.Bundled {
			resource.Source = written.Literal()
		}
		r.mark(d.item.Key(model.SourceKey), m.start)
	case isCall && m.name == model.VersionKey && written.Is(model.String):
		resource.Version = written.Text
		r.mark(d.item.Key(model.VersionKey), m.start)
	case m.name == model.Provider && r.chooseProvider(d, resource, m):
	case m.name == model.Provider && r.isImpliedProvider(d, m):
	case m.name == model.ProviderAlias && written.Is(model.String):
		r.places.Value(written, r.files.Position(m.start))
		setOption(resource, model.ProviderAlias, written)
	case r.repeat(d, resource, m):
	case m.name == "depends_on" && r.dependsOn(d, resource, m):
	case m.name == "lifecycle" && len(m.blocks) == 1 && len(m.blocks[0].Labels) == 0 && !isCall:
		r.lifecycle(d, resource, m.blocks[0].Body)
	default:
		r.keepMember(d.item, "", m)
	}
}

// isImpliedProvider reports whether generated code has the same `provider` argument without being told.
// It has one where the provider's local name differs from the start of the type's name.
func (r *reader) isImpliedProvider(d *declaration, m member) bool {
	if m.blocks != nil || d.schema == nil || hcl.ExprAsKeyword(m.value) != r.pins.LocalName(d.schema.Terraform.Provider) {
		return false
	}
	return model.StableOf(providerName(d.block)) != model.ImpliedProvider(d.block.Labels[0])
}

// dropRequests removes the argument that lists which parts of the API's response to export, if generated code would list
// them all anyway because references read them.
func (r *reader) dropRequests(d *declaration) {
	argument := d.schema.Terraform.Response.Argument
	attribute := d.block.Body.Attributes[argument]
	if attribute == nil {
		return
	}
	items, isTuple := itemsOf(attribute.Expr)
	for _, item := range items {
		requested, err := model.ParsePath(hclfile.Scalar(item).Literal())
		if err != nil || len(requested) == 0 || !slices.ContainsFunc(d.response, func(read model.Path) bool { return read.HasPrefix(requested) }) {
			return
		}
	}
	if kept := r.project.KeptBy(d.item); isTuple {
		if *kept = slices.DeleteFunc(*kept, func(entry model.Entry) bool { return entry.Key == argument }); len(*kept) == 0 {
			*kept = nil
		}
	}
}
