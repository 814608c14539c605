package engine

import (
	"fmt"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/splice/hclsplice"
	"formwork/internal/splice/yamlsplice"
)

// Set puts an expression at an address in the files of a project that has just been read. An empty expression removes what is there.
// It returns the new files, and the errors that the change adds. isWhole says that the files are the whole module.
func (j *Job) Set(address, expression string, isWhole bool) (own *model.OwnFiles, added []Problem, err error) {
	place, err := model.ParsePath(address)
	if err != nil || len(place) == 0 || place[0].IsIndex {
		return nil, nil, fmt.Errorf("%q is not an address such as aws_instance.web.instance_type or aws_instance.web.tags[\"Team name\"]", address)
	}
	var texts map[string]string
	if own = j.Scope.Project.Own; own.Language == model.YAMLSource {
		texts, err = yamlsplice.Set(own, place, expression)
	} else {
		texts, err = hclsplice.Set(own, place, expression, j.isBlock)
	}
	if err != nil {
		return nil, nil, err
	}
	own = own.With(texts)
	after, err := LoadOwn(j.types, own)
	if problem, isInput := InputProblem(err); isInput {
		return own, []Problem{problem}, nil
	} else if err != nil {
		return nil, nil, err
	}
	after.UseFiles(j.files)
	after.proceed = j.proceed
	after.parsed = j.parsed // most expressions are the same in both
	if added = after.errors(isWhole); len(added) > 0 {
		added = newErrors(j.errors(isWhole), added)
	}
	return own, added, nil
}

// errors lists the project's errors. A reference to something undeclared is one only if the files are the whole module.
func (j *Job) errors(isWhole bool) []Problem {
	j.document.IsPart = !isWhole
	return slices.DeleteFunc(j.Locate(j.Check()), func(p Problem) bool { return p.Severity != model.Error })
}

// newErrors returns the errors in after that are not in before.
// It first pairs errors by place and message, and then by message alone, since removing an item moves the places of others.
func newErrors(before, after []Problem) []Problem {
	for _, key := range []func(Problem) [2]string{
		func(p Problem) [2]string { return [2]string{p.Message, p.Place} },
		func(p Problem) [2]string { return [2]string{p.Message} },
	} {
		after, before = unpaired(after, before, key), unpaired(before, after, key)
	}
	return after
}

// unpaired drops a problem for each of the others that has its key.
func unpaired(problems, others []Problem, key func(Problem) [2]string) []Problem {
	left := map[[2]string]int{}
	for _, other := range others {
		left[key(other)]++
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p Problem) bool {
		left[key(p)]--
		return left[key(p)] >= 0
	})
}

// isBlock reports whether Terraform writes a resource's field as a block.
func (j *Job) isBlock(address string, field model.Path) bool {
	for _, item := range j.Scope.Project.Items(model.ResourcesKey) {
		resource := j.Scope.ResourceAt(item)
		schema := j.Scope.Schemas.For(resource)
		isMeant := j.Scope.Address(item).String() == address || resource.IsProvider() && strings.HasPrefix(address+".", resource.Type+".")
		if schema == nil || schema.Terraform == nil || !isMeant {
			continue
		}
		definition, isBlock := &schema.Definition, false
		for _, step := range field {
			if step.IsIndex {
				continue
			} else if definition == nil || schema.Terraform.Property(definition, step.Key) == nil {
				return false
			}
			property := schema.Terraform.Property(definition, step.Key)
			mapped, _ := schema.Terraform.Field(definition.Token, property.Name)
			definition, isBlock = schema.Definitions[property.Type.Innermost().Token], mapped.Block
		}
		return isBlock
	}
	return false
}
