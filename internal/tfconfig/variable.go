package tfconfig

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Declaration is what variables and outputs have in common.
type Declaration struct {
	Name                    string
	Block                   *hclsyntax.Block
	Description, Deprecated string
	Sensitive, Ephemeral    bool
	// Err is the first thing that Terraform would refuse in the block. The rest is read as far as it can be.
	Err error
}

// Output is an `output` block.
type Output struct{ Declaration }

// Variable is a `variable` block.
type Variable struct {
	Declaration
	// Type is nil when the block states none, or one that is wrong.
	Type *Type
	// Default is as Module.Constant gives it. It is nil when the variable is required.
	Default  *model.Value
	Nullable bool
	// TypeSyntax and DefaultSyntax are the arguments that Type and Default were read from, or nil.
	TypeSyntax, DefaultSyntax *hclsyntax.Attribute
	Validations               []Validation
}

// Validation is a `validation` block. Its Message may be nil.
type Validation struct{ Condition, Message *hclsyntax.Attribute }

func (m *Module) readOutput(block *hclsyntax.Block) *Output { return &Output{m.readDeclaration(block)} }

func (m *Module) readVariable(block *hclsyntax.Block) *Variable {
	arguments := block.Body.Attributes
	v := &Variable{Declaration: m.readDeclaration(block), TypeSyntax: arguments[model.TypeKey], DefaultSyntax: arguments[model.DefaultKey]}
	if slices.Contains(model.ModuleArguments, v.Name) {
		v.refuse(m.ErrorAt(block.LabelRanges[0], "Terraform allows no variable called %q, as that word has its own meaning in a module block.", v.Name))
	}
	v.Nullable = m.flag(&v.Declaration, "nullable", true)
	if v.TypeSyntax != nil {
		var err error
		v.Type, err = m.wholeType(v.TypeSyntax.Expr)
		v.refuse(err)
	}
	if v.DefaultSyntax != nil {
		v.Default = m.Constant(v.Type, v.DefaultSyntax.Expr)
	}
	for _, inner := range block.Body.Blocks {
		if condition := inner.Body.Attributes["condition"]; inner.Type == "validation" && condition != nil {
			v.Validations = append(v.Validations, Validation{condition, inner.Body.Attributes["error_message"]})
		}
	}
	return v
}

func (m *Module) readDeclaration(block *hclsyntax.Block) Declaration {
	d := Declaration{Name: block.Labels[0], Block: block}
	if !hclsyntax.ValidIdentifier(d.Name) {
		d.refuse(m.ErrorAt(block.LabelRanges[0], "%q cannot be a name, which holds only letters, digits, _ and -, and starts with a letter or _.", d.Name))
	}
	d.Description, d.Deprecated = m.prose(&d, model.DescriptionKey), m.prose(&d, "deprecated")
	d.Sensitive, d.Ephemeral = m.flag(&d, "sensitive", false), m.flag(&d, "ephemeral", false)
	return d
}

func (d *Declaration) refuse(err error) { d.Err = cmp.Or(d.Err, err) }

// prose returns the text of an argument such as `description`, or "" when that would need evaluating.
func (m *Module) prose(d *Declaration, name string) string {
	argument := d.Block.Body.Attributes[name]
	if argument == nil {
		return ""
	}
	switch v := m.constant(argument.Expr); {
	case v.IsScalar():
		return v.Text
	case !v.Is(model.Null) && (v != nil || len(argument.Expr.Variables()) > 0):
		d.refuse(m.ErrorAt(argument.Expr.Range(), "%s must be plain text.", name))
	}
	return ""
}

func (m *Module) flag(d *Declaration, name string, otherwise bool) bool {
	argument := d.Block.Body.Attributes[name]
	if argument == nil {
		return otherwise
	}
	isOn, isValid := m.truthOf(argument.Expr)
	if !isValid {
		d.refuse(m.ErrorAt(argument.Expr.Range(), "%s must be true or false.", name))
	}
	return isOn
}

// truthOf reads a boolean argument. One that is wrong, or that would need evaluating, counts as true:
// for `sensitive` that hides more, and for `nullable` it refuses less.
func (m *Module) truthOf(e hclsyntax.Expression) (isOn, isValid bool) {
	v := hclfile.Convert(model.BooleanType, m.constant(e))
	if v.Is(model.Bool) {
		return v.Text == "true", true
	}
	return true, v == nil && len(e.Variables()) == 0
}

// Written returns every range in the given files that sets an argument of a variable, including those that an override replaces.
func (m *Module) Written(v *Variable, argument string) (places []hcl.Range) {
	for _, file := range m.Files {
		source := m.unmerged[file.Name]
		for _, block := range source.Body.Blocks {
			if set := block.Body.Attributes[argument]; set != nil && block.Type == variableBlock && block.Labels[0] == v.Name {
				places = append(places, source.inGivenFile(set.SrcRange))
			}
		}
	}
	return places
}
