package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// instructions lists what is addressed to Terraform in each kind of block, and so is never an input.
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
			setOption(resource, model.ExistingID, r.value(place{s, textType}, m.start, m.value))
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
		// A folder that is not in the download is the person's own, wherever the catalog's module lies. Any other source tells the version.
		if d.schema == nil || d.schema.TerraformModule.Source != written.Literal() || !d.schema.TerraformModule.Bundled {
			resource.Source = written.Literal()
		}
		r.mark(d.item.Key(model.SourceKey), m.start)
	case isCall && m.name == model.VersionKey && written.Is(model.String):
		resource.Version = written.Text
		r.mark(d.item.Key(model.VersionKey), m.start)
	case m.name == model.Provider && r.chooseProvider(d, resource, m):
	case m.name == model.Provider && m.blocks == nil && d.schema != nil && hcl.ExprAsKeyword(m.value) == r.pins.LocalName(d.schema.Terraform.Provider) &&
		model.StableOf(providerName(d.block)) != model.ImpliedProvider(d.block.Labels[0]): // generated code says the same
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

// dropRequests removes a resource's request for parts of its response where the references imply all of it.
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
