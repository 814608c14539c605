// Package tfcondition applies the `validation` blocks of Terraform modules: Rules turns the common
// forms into rules that run in the browser, and Check evaluates every condition.
package tfcondition

import (
	"crypto/sha256"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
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
	locals    map[string]*expr.Expression
}

type variable struct {
	name       string
	constraint expr.Constraint
	// fallback is the default before conversion, or nil when the variable is required.
	fallback            *cty.Value
	sensitive, nullable bool
	// unreadable means that its type or its default could not be worked out.
	unreadable bool
	conditions []condition
}

type condition struct {
	// place is the file and line.
	place         string
	test, message *expr.Expression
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

// read takes files that the catalog has read, and so has reported what is wrong with.
func read(files []model.ModuleFile) *module {
	m := &module{byName: map[string]*variable{}, locals: map[string]*expr.Expression{}}
	config, err := tfconfig.Load(tfconfig.Stored(files))
	if err != nil {
		return m
	}
	budget := expr.NewBudget(stepsPerPass)
	for _, declared := range config.Variables {
		v := readVariable(&expr.Evaluator{Budget: budget}, config, declared)
		m.byName[v.name], m.variables = v, append(m.variables, v)
	}
	for _, block := range config.Blocks() {
		if block.Type == "locals" {
			for name, local := range block.Body.Attributes {
				m.locals[name] = expr.Compile(config.Copy(local))
			}
		}
	}
	withoutInputs := newCall(m, budget, func(*variable) expr.Result { return expr.Unknown(expr.NotEntered) })
	for i, v := range m.variables {
		for _, validation := range config.Variables[i].Validations {
			at := config.Position(validation.Condition.NameRange)
			c := condition{place: fmt.Sprintf("%s:%d", at.File, at.Line), test: expr.Compile(config.Copy(validation.Condition)), message: noMessage}
			if validation.Message != nil {
				c.message = expr.Compile(config.Copy(validation.Message))
			}
			budget.Lend(stepsPerCondition, func() { c.rules = rulesOf(withoutInputs, v, validation.Condition.Expr, c.message) })
			v.conditions = append(v.conditions, c)
		}
	}
	return m
}

var noMessage = expr.Compile(&hclsyntax.LiteralValueExpr{Val: cty.DynamicVal})

// readVariable works out the type and the default as Terraform's own values, which conditions run on.
func readVariable(constants *expr.Evaluator, config *tfconfig.Module, declared *tfconfig.Variable) *variable {
	v := &variable{
		name:       declared.Name,
		constraint: expr.Constraint{Type: cty.DynamicPseudoType},
		sensitive:  declared.Sensitive || declared.Ephemeral,
		nullable:   declared.Nullable,
	}
	hasType, hasDefault := true, true
	if declared.TypeSyntax != nil {
		constants.Lend(stepsPerCondition, func() { v.constraint, hasType = constants.Constraint(config.Copy(declared.TypeSyntax)) })
	}
	if declared.DefaultSyntax != nil {
		constants.Lend(stepsPerCondition, func() {
			result := constants.Evaluate(expr.Compile(config.Copy(declared.DefaultSyntax)), nil)
			v.fallback, hasDefault = &result.Value, result.Known()
		})
	}
	v.unreadable = !hasType || !hasDefault
	return v
}
