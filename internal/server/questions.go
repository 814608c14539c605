package server

import (
	"slices"

	"formwork/internal/model"
)

// questionsOf returns what the rules of a provider's settings ask for, or nil.
func questionsOf(settings *model.Schema) *model.Questions {
	questions := &model.Questions{Type: settings.Type, Start: model.NewMap()}
	for _, rule := range settings.Rules {
		if rule.Ask != "" && !rule.IsConditional() && len(rule.At) == 1 && settings.TypeAt(rule.At).Kind == model.StringType {
			if i := slices.IndexFunc(settings.Rules, func(other model.Rule) bool { return other.Suggest != nil && slices.Equal(other.At, rule.At) }); i >= 0 {
				rule.Suggest, rule.AsOf = settings.Rules[i].Suggest, settings.Rules[i].AsOf
			}
			questions.Rules = append(questions.Rules, rule)
		}
	}
	if questions.Rules == nil {
		return nil
	}
	for _, name := range settings.Terraform.Provider.Blocks {
		block := model.NewMap()
		if settings.Property(name).Type.Kind == model.ListType {
			block = model.NewList(block)
		}
		questions.Start.Entries = append(questions.Start.Entries, model.Entry{Key: name, Value: block})
	}
	return questions
}
