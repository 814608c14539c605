package main

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"formwork/internal/model"
)

// What people might type, rightly or wrongly.
var (
	texts = []string{
		"", " ", "a", "ab", "*", "all", "none", "None", "default", "DEFAULT", "auto", "Standard", "standard", "Premium", "Basic",
		"enabled", "ENABLED", "Disabled", "true", "tcp", "TCP", "HTTPS", "GET", "0", "1", "-1", "443", "1.2", "80-90", "v2",
		"my-app", "my_app", "MyApp01", "my app", "app.example.com", "-edge-", "/var/data", "naïve", "日本語", "two\nlines",
		"10.1.0.0/24", "192.168.0.7", "https://example.org/a?b=c", "ops@example.org", "arn:aws:sns:eu-west-1:210987654321:alerts",
		"projects/demo/locations/global", "eu-west-1", "West Europe", "2031-05-06T07:08:09Z", "P7D", "90s", "12:30", `{"a":1}`,
	}
	numbers = []string{"-100", "-2", "-1", "0", "1", "2", "3", "5", "7", "10", "30", "60", "99", "101", "365", "1000", "4096", "65536", "100000", "9999999", "0.25", "2.5"}
)

// anyValue returns a value of the same kind, chosen with no regard to the rules.
func (e *editor) anyValue(v *model.Value) *model.Value {
	switch {
	case v.Is(model.Number):
		return model.NewNumber(pick(e, numbers))
	case !v.Is(model.String):
		return e.emptied(v)
	case e.IntN(8) == 0:
		return model.NewString(e.textOfLength(1 + e.IntN(1<<(2+e.IntN(10)))))
	}
	return model.NewString(pick(e, texts))
}

func (e *editor) textOfLength(length int) string {
	return strings.Repeat(pick(e, []string{"k", "k", "k", "7", "é"}), max(length, 0))
}

// emptied returns one of the ways to say nothing.
func (e *editor) emptied(v *model.Value) *model.Value {
	switch {
	case e.IntN(4) == 0:
		return model.NewNull()
	case v.Is(model.String):
		return model.NewString("")
	case v.Is(model.Number):
		return model.NewInteger(0)
	case v.Is(model.Bool):
		return model.NewBool(false)
	case v.Is(model.List):
		return model.NewList()
	}
	return model.NewMap()
}

// resized fills a list with copies of its first item. Half of the time, copies of text are made to differ.
func (e *editor) resized(v *model.Value, size int) *model.Value {
	if !v.Is(model.List) || v.Len() == 0 {
		return e.emptied(v)
	}
	list, differ := model.NewList(), e.IntN(2) == 0
	for i := range size {
		item := v.Items[0]
		if i > 0 && differ && item.Is(model.String) {
			item = model.NewString(item.Text + strconv.Itoa(i))
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// valueNear returns a value at the edge of what the rule allows, where a rule that is slightly wrong would show.
func (e *editor) valueNear(rule *model.Rule, v *model.Value) *model.Value {
	switch {
	case e.IntN(5) == 0:
	case rule.Allowed != nil && v.Is(model.String):
		return model.NewString(e.slip(pick(e, rule.Allowed).Text))
	case rule.Allowed != nil:
		return e.numberNear(pick(e, rule.Allowed))
	case rule.Range != nil:
		return e.numberNear(e.boundOf(rule.Range))
	case rule.Length != nil:
		size, _ := strconv.Atoi(e.boundOf(rule.Length).Text)
		if size += e.IntN(5) - 2; v.Is(model.String) {
			return model.NewString(e.textOfLength(size))
		}
		return e.resized(v, min(size, 300))
	case v.Is(model.String):
		return model.NewString(e.slip(v.Text))
	}
	return e.anyValue(v)
}

func (e *editor) boundOf(bounds *model.Bounds) *model.Value {
	if bounds.Min == nil || bounds.Max != nil && e.IntN(2) == 0 {
		return bounds.Max
	}
	return bounds.Min
}

func (e *editor) numberNear(bound *model.Value) *model.Value {
	step, _ := new(big.Rat).SetString(pick(e, []string{"-10", "-2", "-1", "-0.5", "0", "0.5", "1", "2", "10"}))
	digits, _ := step.Add(step, bound.Number()).FloatPrec()
	return model.NewNumber(step.FloatString(digits))
}

func (e *editor) slip(text string) string {
	first, _, _ := strings.Cut(text, " ")
	return pick(e, []string{
		text, strings.ToLower(text), strings.ToUpper(text), text + " ", text + "s", fmt.Sprint(text, ",", text), first, "",
		strings.ReplaceAll(text, "_", "-"), strings.NewReplacer("_", "", " ", "", "-", "").Replace(text),
	})
}
