package validate

import (
	"regexp"
	"strconv"
	"sync"

	"formwork/internal/english"
	"formwork/internal/format"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

func (r ruleCheck) text(place model.Path, text string) {
	if pattern := compiled(r.Pattern); pattern != nil && !pattern.MatchString(text) {
		r.fail(model.Errorf(place, "Must match the pattern %s%s.", r.Pattern, r.condition()))
	}
	if refused := compiled(r.Refuse); refused != nil && refused.MatchString(text) {
		r.fail(model.Errorf(place, "%s%s.", refusal(refused, text), r.condition()))
	}
	if !format.Fits(r.Format, text) {
		wrong := model.Errorf(place, "Must be %s%s.", english.Series(format.Nouns(r.Format), "or"), r.condition())
		if text == "" {
			wrong.Message = "Empty text is not allowed. " + wrong.Message
		}
		r.fail(wrong)
	}
	if r.Suggest == nil || r.failed != nil {
		return
	}
	// A list that may be stale never gives an error, whatever the rule's severity.
	if meant := suggest.NearMiss(text, r.Suggest, r.IgnoreCase); meant != "" {
		miss := model.Warningf(r.root.Join(place), "%q is not a known value%s. Did you mean %s?", text, r.Dated(), meant)
		r.checker.report(miss.WithFix("Use "+meant, model.NewString(meant)))
	}
}

// document applies a warning's patterns to a JSON document too.
// The deployment may space the JSON differently, so an error's patterns are not applied.
func (r ruleCheck) document(place model.Path) {
	if r.Severity != model.Warning || r.Pattern == "" && r.Refuse == "" {
		return
	}
	if v := r.inputs.At(place); v.Is(model.Call) && v.Text == model.ToJSON && v.Items[0].Is(model.List, model.Map) {
		r.text(place, v.Items[0].PlainJSON())
	}
}

// maxQuoted keeps a message short when a pattern matches much of a text.
const maxQuoted = 40

// refusal says which part of the text is not allowed. It adds "at the start" or the like when the same part would be allowed elsewhere.
func refusal(refused *regexp.Regexp, text string) string {
	at := refused.FindStringIndex(text)
	found := text[at[0]:at[1]]
	switch quoted := strconv.Quote(found); {
	case len(found) > maxQuoted:
		return "This text is not allowed"
	case len(found) == len(text) || refused.MatchString("a"+found+"a"):
		return quoted + " is not allowed"
	case at[0] == 0:
		return quoted + " is not allowed at the start"
	case at[1] == len(text):
		return quoted + " is not allowed at the end"
	default:
		return quoted + " is not allowed there"
	}
}

// maxPatterns bounds the cache, since patterns also come from the modules that people paste.
const maxPatterns = 512

// patterns holds what rules have needed lately.
var patterns = struct {
	sync.Mutex
	byText map[string]*regexp.Regexp
}{byText: map[string]*regexp.Regexp{}}

func compiled(pattern string) *regexp.Regexp {
	if pattern == "" {
		return nil
	}
	patterns.Lock()
	defer patterns.Unlock()
	result, isKnown := patterns.byText[pattern]
	if !isKnown {
		if len(patterns.byText) == maxPatterns {
			clear(patterns.byText)
		}
		result, _ = regexp.Compile(pattern) // rules with a bad pattern are refused
		patterns.byText[pattern] = result
	}
	return result
}
