package formfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v3"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
	"formwork/internal/suggest"
	"formwork/internal/yamlnode"
)

// maxExpression is in bytes. A form evaluates its expressions on every keystroke.
const maxExpression = 1000

// template returns a template as an expression, and its outline, in which a letter stands for each part that is worked out.
func (r *reader) template(node *yaml.Node, key string) (expression, outline string, err error) {
	text, err := expressionText(node, key)
	if err != nil {
		return "", "", err
	} else if _, err := hclfile.ParseTemplate([]byte(text)); err != nil {
		return "", "", syntaxFault(node, key, err)
	}
	expression = hclfile.QuotedTemplate(text)
	parsed, err := hclfile.ParseExpression([]byte(expression))
	if err != nil {
		return "", "", syntaxFault(node, key, err)
	}
	outline = outlineOf(parsed)
	for _, part := range partsOf(parsed) {
		if t := r.typeOfReference(string(part.Range().SliceBytes([]byte(expression)))); !t.IsPrimitive() && !t.IsUntyped() {
			return "", "", yamlnode.Errorf(node, "%s: only text, numbers, true and false can stand in a template, and not a %s.", key, t.Kind)
		}
	}
	reads, err := r.inputsIn(node, key, parsed)
	if i := slices.IndexFunc(reads, func(name string) bool { return isSecret(r.schema.Property(name)) }); i >= 0 {
		return "", "", yamlnode.Errorf(node, "%s cannot show %s, which is sensitive.", key, reads[i])
	} else if err == nil && len(reads) == 0 && strings.HasPrefix(text, model.VariableAddress+".") {
		return "", "", yamlnode.Errorf(node, "%s is a template, so an input goes in ${…}, as in ${%s}.", key, text)
	} else if err == nil {
		err = r.tryOut(node, key, `"text ${`+expression+`}"`)
	}
	return expression, outline, err
}

func partsOf(template hclsyntax.Expression) []hclsyntax.Expression {
	switch template := template.(type) {
	case *hclsyntax.TemplateExpr:
		return template.Parts
	case *hclsyntax.TemplateWrapExpr:
		return []hclsyntax.Expression{template.Wrapped}
	}
	return nil
}

// typeOfReference returns Any for an expression that is more than a path into the inputs.
func (r *reader) typeOfReference(expression string) *model.Type {
	if path, err := model.ParsePath(expression); err == nil && len(path) > 1 && path[0].Key == model.VariableAddress {
		return cmp.Or(r.schema.TypeAt(path[1:]), model.Any)
	}
	return model.Any
}

func outlineOf(template hclsyntax.Expression) (outline string) {
	for _, part := range partsOf(template) {
		if literal := hclfile.Scalar(part); literal.IsScalar() {
			outline += literal.Text
		} else {
			outline += "x"
		}
	}
	return outline
}

func (r *reader) condition(node *yaml.Node, field *model.FormField) (err error) {
	if field.When, err = expressionText(node, "when"); err != nil {
		return err
	}
	parsed, err := hclfile.ParseExpression([]byte(field.When))
	if err != nil {
		return syntaxFault(node, "when", err)
	} else if field.Reads, err = r.inputsIn(node, "when", parsed); err != nil {
		return err
	} else if len(field.At) == 1 && slices.Contains(field.Reads, field.At[0].Key) {
		return yamlnode.Errorf(node, "%s cannot show or not by its own value.", field.At)
	} else if !r.givesTruth(field.When) {
		return yamlnode.Errorf(node, `when must give true or false, as var.stage == "prod" does.`)
	}
	return r.tryOut(node, "when", "!("+field.When+"\n)")
}

func expressionText(node *yaml.Node, key string) (string, error) {
	text, err := textOf(node, key)
	if len(text) > maxExpression {
		return "", yamlnode.Errorf(node, "%s may have at most %d characters.", key, maxExpression)
	}
	return strings.TrimSpace(text), err
}

func syntaxFault(node *yaml.Node, key string, err error) error {
	if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax {
		return yamlnode.Errorf(node, "%s: %s", key, syntax.Message)
	}
	return yamlnode.Errorf(node, "%s: %v", key, err)
}

// inputsIn names the inputs that an expression reads. It refuses all else that a form could not evaluate.
func (r *reader) inputsIn(node *yaml.Node, key string, parsed hclsyntax.Expression) (names []string, _ error) {
	compiled := expr.Compile(parsed)
	for _, call := range compiled.Calls {
		if expr.Signature(call.Name) == "" {
			return nil, yamlnode.Errorf(node, "%s: there is no function %s.%s", key, call.Name, didYouMean(call.Name, expr.FunctionNames()))
		} else if _, needsHost := funcs.WithHost[call.Name]; needsHost {
			return nil, yamlnode.Errorf(node, "%s: a form cannot run %s.", key, call.Name)
		}
	}
	for _, reference := range compiled.References {
		if root := reference.RootName(); root != model.VariableAddress || len(reference) < 2 {
			if r.schema.Property(root) != nil {
				return nil, yamlnode.Errorf(node, "%s reads an input as var.%s.", key, root)
			}
			return nil, yamlnode.Errorf(node, "%s can read only the module's inputs, as var.NAME, and not %s.", key, root)
		}
		name := expr.StepName(reference[1])
		if r.schema.Property(name) == nil {
			return nil, r.unknownInput(node, model.Path{}.Key(name))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// tryOut fails for an expression that is wrong whatever the inputs are.
func (r *reader) tryOut(node *yaml.Node, key, expression string) error {
	if _, err := r.unknown.OfInputs(theCall, expression); err != nil {
		return yamlnode.Errorf(node, "%s: %v", key, err)
	}
	return nil
}

// givesTruth reports false for a condition that is seen to give something else. Terraform would take text that may say "true".
func (r *reader) givesTruth(condition string) bool {
	if t := r.typeOfReference(condition); !t.IsUntyped() {
		return t.Kind == model.BooleanType
	}
	byDefault, _ := r.blank.OfInputs(theCall, condition) // it may fail only for the defaults
	return byDefault.Is(model.Unset, model.Bool)
}

func didYouMean(typed string, choices []string) string {
	if closest := suggest.Closest(typed, choices); closest != "" {
		return " Did you mean " + closest + "?"
	}
	return ""
}

// isSecret goes by the name too, since many modules leave out the mark.
func isSecret(input *model.Property) bool {
	return input.Secret || input.Type.Kind == model.StringType && secrets.IsSecretName(input.Name)
}
