// Package tfcondition applies the `validation` blocks of Terraform modules: Rules turns the common
// forms into rules that run in the browser, and Check evaluates every condition.
package tfcondition

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/model"
	"formwork/internal/tfcondition/eval"
)

// Budgets, in the evaluator's steps.
const (
	stepsPerCondition = 250_000
	// stepsPerPass is for reading one module, and for checking one project.
	stepsPerPass = 1_000_000
)

const cachedModules = 32

// module is what a module's files say about its conditions. Once read it never changes.
type module struct {
	variables []*variable
	byName    map[string]*variable
	locals    map[string]*eval.Expression
	// unread names the files that could not be parsed.
	unread []string
}

type variable struct {
	name       string
	constraint eval.Constraint
	// fallback is the default before conversion, or nil when the variable is required.
	fallback            *cty.Value
	sensitive, nullable bool
	// unreadable means that its type, default or flags could not be worked out.
	unreadable bool
	conditions []condition
}

type condition struct {
	// place is the file and line.
	place         string
	test, message *eval.Expression
	rules         []model.Rule
}

var modules, _ = lru.New[[sha256.Size]byte, *module](cachedModules)

func load(files []model.ModuleFile) *module {
	digest := sha256.New()
	for _, file := range files {
		fmt.Fprintf(digest, "%q%d:%s", file.Name, len(file.Text), file.Text)
	}
	key := [sha256.Size]byte(digest.Sum(nil))
	m, isCached := modules.Get(key)
	if !isCached {
		m = read(files)
		modules.Add(key, m)
	}
	return m
}

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "variable", LabelNames: []string{"name"}}, {Type: "locals"}}}

	variableSchema = &hcl.BodySchema{
		Attributes: []hcl.AttributeSchema{{Name: "type"}, {Name: "default"}, {Name: "sensitive"}, {Name: "ephemeral"}, {Name: "nullable"}},
		Blocks:     []hcl.BlockHeaderSchema{{Type: "validation"}},
	}
	validationSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "condition"}, {Name: "error_message"}}}
)

// reader reads what it can. What is wrong with a module is for the catalog to report.
type reader struct {
	*module
	constants   *eval.Evaluator
	validations []validation
}

// validation is a block as written, kept until every variable and local is known.
type validation struct {
	of            *variable
	test, message attribute
}

func read(files []model.ModuleFile) *module {
	budget := eval.NewBudget(stepsPerPass)
	r := &reader{
		module:    &module{byName: map[string]*variable{}, locals: map[string]*eval.Expression{}},
		constants: &eval.Evaluator{Budget: budget},
	}
	for _, file := range inReadingOrder(files) {
		body, isParsed := parse(file)
		if !isParsed {
			r.unread = append(r.unread, file.Name)
			continue
		}
		content, _, _ := body.PartialContent(fileSchema)
		for _, block := range content.Blocks {
			if block.Type == "variable" {
				r.variable(file, block)
				continue
			}
			locals, _ := block.Body.JustAttributes()
			for name, local := range locals {
				r.locals[name] = eval.Compile(attribute{local, file}.expression())
			}
		}
	}
	withoutInputs := newCall(r.module, budget, func(*variable) eval.Result { return eval.Unknown(eval.NotEntered) })
	for _, block := range r.validations {
		c := condition{
			place:   fmt.Sprintf("%s:%d", block.test.file.Name, block.test.Range.Start.Line),
			test:    eval.Compile(block.test.expression()),
			message: eval.Compile(block.message.expression()),
		}
		budget.Lend(stepsPerCondition, func() { c.rules = rulesOf(withoutInputs, block.of, block.test, c.message) })
		block.of.conditions = append(block.of.conditions, c)
	}
	return r.module
}

// inReadingOrder keeps the configuration files, with those that override others last.
func inReadingOrder(files []model.ModuleFile) []model.ModuleFile {
	var primary, overrides []model.ModuleFile
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b model.ModuleFile) int { return strings.Compare(a.Name, b.Name) }) {
		switch stem, isConfiguration := strings.CutSuffix(strings.TrimSuffix(file.Name, ".json"), ".tf"); {
		case !isConfiguration || strings.HasPrefix(stem, "."):
		case stem == "override" || strings.HasSuffix(stem, "_override"):
			overrides = append(overrides, file)
		default:
			primary = append(primary, file)
		}
	}
	return append(primary, overrides...)
}

// variable reads a block into the variable of its name, so that an override replaces only what it sets.
func (r *reader) variable(file model.ModuleFile, block *hcl.Block) {
	v := r.byName[block.Labels[0]]
	if v == nil {
		v = &variable{name: block.Labels[0], nullable: true, constraint: eval.Constraint{Type: cty.DynamicPseudoType}}
		r.byName[v.name], r.variables = v, append(r.variables, v)
	}
	content, _, _ := block.Body.PartialContent(variableSchema)
	for _, setting := range variableSchema.Attributes {
		if found := content.Attributes[setting.Name]; found != nil {
			r.constants.Lend(stepsPerCondition, func() { v.unreadable = !r.setting(v, attribute{found, file}) || v.unreadable })
		}
	}
	for _, inner := range content.Blocks {
		parts, _, _ := inner.Body.PartialContent(validationSchema)
		if test := parts.Attributes["condition"]; test != nil {
			r.validations = append(r.validations, validation{v, attribute{test, file}, attribute{parts.Attributes["error_message"], file}})
		}
	}
}

func (r *reader) setting(v *variable, setting attribute) (isRead bool) {
	if setting.Name == "type" {
		v.constraint, isRead = r.constants.Constraint(setting.typeExpression())
		return isRead
	}
	result := r.constants.Evaluate(eval.Compile(setting.constant()))
	if setting.Name == "default" {
		v.fallback = &result.Value
		return result.Known()
	}
	flag, isRead := valueAs(result, cty.Bool)
	if setting.Name == "nullable" {
		v.nullable = isRead && flag.True()
	} else {
		v.sensitive = v.sensitive || !isRead || flag.True()
	}
	return isRead
}
