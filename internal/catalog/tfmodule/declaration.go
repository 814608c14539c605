package tfmodule

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

const (
	variableBlock = "variable"
	outputBlock   = "output"
)

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: variableBlock, LabelNames: []string{"name"}},
		{Type: outputBlock, LabelNames: []string{"name"}},
	}}
	blockSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "type"}, {Name: "default"}, {Name: "nullable"}, {Name: "sensitive"}, {Name: "description"}, {Name: "deprecated"},
	}}
)

// declaration is a variable or output block, with its overrides applied.
type declaration struct {
	kind, name string
	where      hcl.Range
	arguments  map[string]expression
}

// expression is HCL with the text that its ranges point into.
type expression struct {
	hcl.Expression
	source []byte
}

func (e expression) inner(inner hcl.Expression) expression { return expression{inner, e.source} }

func (e expression) text() string { return string(e.Range().SliceBytes(e.source)) }

func readDeclarations(files []model.ModuleFile) ([]*declaration, error) {
	var all, overrides []*declaration
	for _, file := range files {
		if !hclfile.IsConfiguration(file.Name) {
			continue
		}
		found, err := declarationsIn(file)
		if err != nil {
			return nil, err
		}
		if hclfile.IsOverride(file.Name) {
			overrides = append(overrides, found...)
		} else {
			all = append(all, found...)
		}
	}
	byName := map[[2]string]*declaration{}
	for _, d := range all {
		if first := byName[[2]string{d.kind, d.name}]; first != nil {
			return nil, hclfile.ErrorAt(d.where, "The %s %q is already declared at %s:%d.", d.kind, d.name, first.where.Filename, first.where.Start.Line)
		}
		byName[[2]string{d.kind, d.name}] = d
	}
	for _, d := range overrides {
		base := byName[[2]string{d.kind, d.name}]
		if base == nil {
			return nil, hclfile.ErrorAt(d.where, "This overrides the %s %q, which no other file declares.", d.kind, d.name)
		}
		maps.Copy(base.arguments, d.arguments)
	}
	return all, nil
}

func declarationsIn(file model.ModuleFile) ([]*declaration, error) {
	source := []byte(file.Text)
	body, err := parse(file.Name, source)
	if err != nil {
		return nil, err
	}
	content, _, diagnostics := body.PartialContent(fileSchema)
	if err := hclfile.FirstError(file.Name, diagnostics); err != nil {
		return nil, err
	}
	var found []*declaration
	for _, block := range content.Blocks {
		d := &declaration{kind: block.Type, name: block.Labels[0], where: block.LabelRanges[0], arguments: map[string]expression{}}
		if !hclsyntax.ValidIdentifier(d.name) {
			return nil, hclfile.ErrorAt(d.where, "%q cannot be a name, which holds only letters, digits, _ and -, and starts with a letter or _.", d.name)
		}
		inside, _, diagnostics := block.Body.PartialContent(blockSchema)
		if err := hclfile.FirstError(file.Name, diagnostics); err != nil {
			return nil, err
		}
		for name, attribute := range inside.Attributes {
			d.arguments[name] = expression{attribute.Expr, source}
		}
		found = append(found, d)
	}
	return found, nil
}

func parse(name string, source []byte) (hcl.Body, error) {
	if strings.HasSuffix(name, ".json") {
		return hclfile.ParseJSON(name, source)
	}
	body, _, err := hclfile.Parse(name, source)
	return body, err
}
