package mapping

import "formwork/internal/model"

// origins says where translated values were in the original project. It is a tree with a node for each step of their new paths.
type origins struct {
	inside map[model.Step]*origins
	// was is the path that this value had, or nil.
	was model.Path
	// object is set where the value is one. It gives the origins of all its fields, since one that is not set can still be the subject of a diagnostic.
	object *renamedObject
}

// renamedObject is an object whose fields have been given Pulumi's names.
type renamedObject struct {
	mapping  *model.TerraformMapping
	from, to *model.Definition
	was      model.Path
}

// at returns the node for a new path, and adds it if need be.
func (o *origins) at(path model.Path) *origins {
	for _, step := range path {
		if o.inside == nil {
			o.inside = map[model.Step]*origins{}
		}
		if o.inside[step] == nil {
			o.inside[step] = &origins{}
		}
		o = o.inside[step]
	}
	return o
}

// Origin returns the path in the original project for one in the translated project.
func (t *Translation) Origin(path model.Path) model.Path {
	// The longest start of the path that has an origin decides, and the rest follows as it is.
	var origin model.Path
	rest, node := path, &t.origins
	for i := 0; i < len(path) && node != nil; i++ {
		if field := node.object.originOf(path[i]); field != nil {
			origin, rest = field, path[i+1:]
		}
		if node = node.inside[path[i]]; node != nil && node.was != nil {
			origin, rest = node.was, path[i+1:]
		}
	}
	if origin == nil {
		return path
	}
	return origin.Join(rest)
}

// originOf returns nil for a step that leads to no field which Terraform has.
func (r *renamedObject) originOf(step model.Step) model.Path {
	if r == nil || step.IsIndex || r.to.Property(step.Key) == nil {
		return nil
	}
	field, exists := r.mapping.Field(r.to.Token, step.Key)
	if !exists || r.from.Property(field.Name()) == nil {
		return nil
	}
	return r.was.Key(field.Name())
}
