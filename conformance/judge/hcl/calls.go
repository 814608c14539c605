package hcl

import (
	"encoding/json"
	"fmt"
	"strings"

	"formwork/internal/model"
)

var listOfText = &model.Type{Kind: model.ListType, Element: &model.Type{Kind: model.StringType}}

func (e *evaluator) call(v *model.Value) any {
	argument, isSecret := reveal(e.value(&model.Schema{}, model.Any, v.Items[0]))
	switch v.Text {
	case model.ToJSON:
		// Terraform sorts keys and escapes HTML, as Go does.
		text, _ := json.Marshal(normalised(argument))
		return secretIf(isSecret, string(text))
	case model.Secret:
		return secret{fmt.Sprint(argument)}
	case model.Join:
		items, isSecret := reveal(e.value(&model.Schema{}, listOfText, v.Items[1]))
		list, _ := items.([]any)
		texts := make([]string, len(list))
		for i, item := range list {
			texts[i] = fmt.Sprint(item)
		}
		return secretIf(isSecret, strings.Join(texts, fmt.Sprint(argument)))
	case model.ReadFile:
		for _, file := range e.program.Files {
			if file.Name == argument {
				return file.Text
			}
		}
	}
	e.inapplicable = true
	return nil
}
