package link

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Spell writes a value as a Terraform expression, so that a person can go on editing it as one.
// It returns "" for a value that only Pulumi can express.
// A reference to a resource with a count reads its first instance.
func Spell(scope *model.Scope, v *model.Value) string {
	s := speller{Scope: scope}
	if text := s.value(v, ""); !s.failed {
		return text
	}
	return ""
}

type speller struct {
	*model.Scope
	failed bool
}

func (s *speller) value(v *model.Value, indent string) string {
	if !v.IsSet() {
		return "null"
	}
	switch v.Kind {
	case model.Unset, model.Null:
		return "null"
	case model.Bool, model.Number:
		return v.Text
	case model.String:
		return `"` + hclfile.Escape(v.Text) + `"`
	case model.List:
		return "[" + s.items(v.Items, indent) + "]"
	case model.Map:
		return s.entries(v, indent)
	case model.Reference:
		return s.reference(v.Target)
	case model.Template:
		return `"` + s.parts(v.Items) + `"`
	case model.Call:
		return s.call(v, indent)
	case model.Source:
	}
	s.failed = s.failed || !v.IsHCL()
	return v.Text
}

func (s *speller) items(items []*model.Value, indent string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = s.value(item, indent)
	}
	return strings.Join(texts, ", ")
}

func (s *speller) entries(v *model.Value, indent string) string {
	if v.Len() == 0 {
		return "{}"
	}
	text := "{\n"
	for _, entry := range v.Entries {
		key := entry.Key
		if !hclsyntax.ValidIdentifier(key) || key == "for" {
			key = s.value(model.NewString(key), "")
		}
		text += indent + "  " + key + " = " + s.value(entry.Value, indent+"  ") + "\n"
	}
	return text + indent + "}"
}

func (s *speller) parts(parts []*model.Value) string {
	var text strings.Builder
	for i, part := range parts {
		switch {
		case !part.Is(model.String):
			text.WriteString("${" + s.value(part, "") + "}")
		case i+1 < len(parts) && strings.HasSuffix(part.Text, "$"):
			// Before a reference, a dollar sign would escape that.
			text.WriteString("${" + s.value(part, "") + "}")
		default:
			text.WriteString(hclfile.Escape(part.Text))
		}
	}
	return text.String()
}

func (s *speller) call(v *model.Value, indent string) string {
	if v.Text == model.Select {
		return s.value(v.Items[1], indent) + "[" + s.value(v.Items[0], indent) + "]"
	}
	function := model.FunctionNamed(v.Text).Terraform
	s.failed = s.failed || function == ""
	path := v.Items[0]
	readsFromModule := model.TakesFile(v.Text) && v.Text != model.ReadWorkingFile
	if readsFromModule && path.Is(model.String, model.Template, model.Reference) && !strings.HasPrefix(path.Text, "/") {
		parts := []*model.Value{path}
		if path.Is(model.Template) {
			parts = path.Items
		}
		return function + `("${path.module}/` + s.parts(parts) + `")`
	}
	return function + "(" + s.items(v.Items, indent) + ")"
}

func (s *speller) reference(reference model.Path) string {
	item := s.ItemOf(reference)
	if item == nil {
		return reference.String()
	} else if item.InVariable() && s.Project.VariableAt(item).IsBuiltIn() {
		s.failed = s.failed || s.Project.VariableAt(item).Type != model.StackName
		return "terraform.workspace"
	}
	text := s.Address(item).String()
	if item.InResource() && s.ResourceAt(item).RepeatedBy() == model.CountOption {
		text += "[0]"
	}
	referent, _ := s.Resolve(reference)
	if referent == nil || referent.Schema == nil || referent.Schema.Terraform == nil {
		s.failed = s.failed || s.Address(item).Prefix == ""
		return text + steps(reference[1:])
	}
	mapping, holder := referent.Schema.Terraform, ""
	for i, access := range referent.Steps {
		if access.Property == nil {
			text, holder = text+steps(model.Path{access.Step}), access.Type.Token
			continue
		}
		field, exists := mapping.Field(holder, access.Key)
		if i == 0 {
			field, exists = mapping.Output(referent.Schema.Token, access.Key)
		}
		s.failed = s.failed || !exists && referent.Schema.TerraformKind == ""
		text, holder = text+steps(field.At), access.Type.Token
		switch {
		case access.Type.Kind == model.ListType && field.Collection == model.TerraformSet && i+1 < len(referent.Steps):
			text = "tolist(" + text + ")"
		case access.Type.Kind == model.ListType:
		case field.Collection == model.TerraformListOfOne:
			text += "[0]"
		case field.Collection == model.TerraformSetOfOne:
			text = "one(" + text + ")"
		}
	}
	return text
}

func steps(path model.Path) (text string) {
	for _, step := range path {
		switch {
		case step.IsIndex:
			text += "[" + strconv.Itoa(step.Index) + "]"
		case hclsyntax.ValidIdentifier(step.Key):
			text += "." + step.Key
		default:
			text += `["` + hclfile.Escape(step.Key) + `"]`
		}
	}
	return text
}
