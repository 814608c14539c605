package program

import (
	"encoding/json"
	"strconv"

	"formwork/internal/model"
)

// documentIn returns the JSON document that is all of a value, or nil.
func documentIn(e Expr) *JSON {
	inner := withoutLocal(e)
	if secret, isSecret := inner.(*Secret); isSecret {
		inner = secret.Text
	}
	document, _ := inner.(*JSON)
	return document
}

// exactJSON writes a document out as text when it has a number that no runtime would spell as Terraform does.
// YAML keeps the document, so that a program which is read and written again stays as it was.
func (l *lowerer) exactJSON(e *JSON) Expr {
	var awkward *Number
	Walk(e.Document, func(inner Expr) {
		if number, isNumber := inner.(*Number); isNumber && awkward == nil && !survivesAsJSON(number.Text) {
			awkward = number
		}
	})
	if awkward == nil || !l.isPulumi() {
		return e
	}
	if document, isConstant := plainData(e.Document); isConstant && l.language != model.YAMLSource {
		text, _ := json.Marshal(document) // it holds only JSON's own types
		return &String{Node: e.Node, Text: string(text)}
	}
	if _, same := model.AsDouble(awkward.Text); same {
		l.diagnostics = append(l.diagnostics, model.Warningf(awkward.Path, "Terraform writes this number out in full, and this code may write it with an exponent. Make it text to keep its digits."))
	}
	return e
}

// survivesAsJSON reports whether a double, printed as JavaScript and Go print them, has all the number's digits and no exponent.
func survivesAsJSON(number string) bool {
	double, _ := strconv.ParseFloat(number, 64)
	printed, _ := json.Marshal(double) // infinity gives no text, which equals no number
	return string(printed) == inFull(number)
}

func inFull(text string) string {
	number, _ := model.ParseNumber(text)
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

// plainData returns a document as package json takes it, if all of it is written out.
func plainData(e Expr) (data any, isConstant bool) {
	isConstant = true
	inside := func(e Expr) any {
		value, ok := plainData(e)
		isConstant = isConstant && ok
		return value
	}
	switch e := e.(type) {
	case *Null:
	case *Bool:
		data = e.Value
	case *Number:
		data = json.Number(inFull(e.Text))
	case *String:
		data = e.Text
	case *List:
		items := []any{}
		for _, item := range e.Items {
			items = append(items, inside(item))
		}
		data = items
	case *Map:
		entries := map[string]any{}
		for _, entry := range e.Entries {
			entries[entry.Key] = inside(entry.Value)
		}
		data = entries
	case *Local:
		data = inside(e.Value)
	case *Enum, *Object, *Reference, *Template, *Call, *JSON, *FileText, *Secret, *Join, *Source, *Computed, *Repeated, *When, *Awaited:
		isConstant = false
	}
	return data, isConstant
}
