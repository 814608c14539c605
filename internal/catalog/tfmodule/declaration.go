package tfmodule

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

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
		if !isConfiguration(file.Name) {
			continue
		}
		found, err := declarationsIn(file)
		if err != nil {
			return nil, err
		}
		if isOverride(file.Name) {
			overrides = append(overrides, found...)
		} else {
			all = append(all, found...)
		}
	}
	byName := map[[2]string]*declaration{}
	for _, d := range all {
		if first := byName[[2]string{d.kind, d.name}]; first != nil {
			return nil, errorAt(d.where, "The %s %q is already declared at %s:%d.", d.kind, d.name, first.where.Filename, first.where.Start.Line)
		}
		byName[[2]string{d.kind, d.name}] = d
	}
	for _, d := range overrides {
		base := byName[[2]string{d.kind, d.name}]
		if base == nil {
			return nil, errorAt(d.where, "This overrides the %s %q, which no other file declares.", d.kind, d.name)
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
	if err := firstError(file.Name, diagnostics); err != nil {
		return nil, err
	}
	var found []*declaration
	for _, block := range content.Blocks {
		d := &declaration{kind: block.Type, name: block.Labels[0], where: block.LabelRanges[0], arguments: map[string]expression{}}
		if !hclsyntax.ValidIdentifier(d.name) {
			return nil, errorAt(d.where, "%q cannot be a name, which holds only letters, digits, _ and -, and starts with a letter or _.", d.name)
		}
		inside, _, diagnostics := block.Body.PartialContent(blockSchema)
		if err := firstError(file.Name, diagnostics); err != nil {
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
	if isJSON(name) {
		if err := checkJSON(source); err != nil {
			return nil, inFile(name, err)
		}
		file, diagnostics := hcljson.Parse(source, name)
		return file.Body, firstError(name, diagnostics)
	}
	tokens, diagnostics := hclsyntax.LexConfig(source, name, hcl.InitialPos)
	if len(diagnostics) > 0 && diagnostics[0].Subject != nil {
		// Text copied from a page brings characters that look like spaces.
		if r, _ := utf8.DecodeRune(diagnostics[0].Subject.SliceBytes(source)); !unicode.IsPrint(r) && r != '\n' {
			return nil, errorAt(*diagnostics[0].Subject, "The invisible character %U cannot stand here. Replace it with a plain space or line end.", r)
		}
	}
	if err := firstError(name, diagnostics); err != nil {
		return nil, err
	}
	if err := checkTokens(tokens); err != nil {
		return nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if err := firstError(name, diagnostics); err != nil {
		return nil, err
	}
	if stray := slices.Collect(maps.Values(file.Body.(*hclsyntax.Body).Attributes)); len(stray) > 0 {
		first := slices.MinFunc(stray, func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte })
		return nil, errorAt(first.NameRange, "%q is set outside any block, as in a .tfvars file. A module declares its inputs in variable blocks.", first.Name)
	}
	return file.Body, nil
}
