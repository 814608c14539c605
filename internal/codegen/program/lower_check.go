package program

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// checks lowers the validations of each variable that reads none of the items still to come. It returns the variables that have to wait.
func (l *lowerer) checks(p *Program, variables []*Variable, toCome []model.Path) (waiting []*Variable) {
	for _, variable := range variables {
		if variable.bound == nil {
			continue
		}
		validations := l.module.Original.Project.VariableAt(variable.Path).Validations
		if validations.Len() == 0 {
			continue
		} else if slices.ContainsFunc(l.module.Original.Dependencies(variable.Path), func(item model.Path) bool { return slices.ContainsFunc(toCome, item.HasPrefix) }) {
			waiting = append(waiting, variable)
			continue
		}
		for i, validation := range validations.Items {
			path := variable.Path.Key(model.ValidationsKey).Index(i)
			p.Statements = append(p.Statements, l.check(path, validation.Field(model.ConditionKey), validation.Field(model.MessageKey))...)
		}
	}
	return waiting
}

// preconditions lowers the preconditions of an output, or of a resource that is not repeated.
func (l *lowerer) preconditions(item model.Path) (checks []Statement) {
	for _, entry := range *l.module.Original.Project.KeptBy(item) {
		path := item.Key(model.KeptKey).Key(entry.Key)
		if !strings.Contains(entry.Key, preconditionKey) || !l.isTranslated(path, entry.Key) {
			continue
		}
		block := hclfile.BlockIn(entry.Value.Text)
		argument := func(name string) *model.Value {
			if block == nil || block.Body.Attributes[name] == nil {
				return nil
			}
			return model.NewExpression(string(block.Body.Attributes[name].Expr.Range().SliceBytes([]byte(entry.Value.Text))))
		}
		checks = append(checks, l.check(path, argument(model.ConditionKey), argument(model.MessageKey))...)
	}
	return checks
}

// check lowers one condition. It returns no statement for one that always holds, or that has no translation.
func (l *lowerer) check(path model.Path, condition, message *model.Value) []Statement {
	check := &Check{Path: path}
	check.Awaits, check.Fails, check.Message = l.translator.Check(condition, message)
	if d, failed := l.takeProblem(path); failed {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(path, "%s", d.Message))
		return nil
	} else if check.Fails == nil {
		return nil
	}
	return []Statement{check}
}
