package sample

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

//go:embed guesses.yaml
var guessFile []byte

// guess is the text or the number for the Terraform arguments whose path ends in a certain way.
type guess struct {
	Ending       ending
	Text, Number string
}

type ending struct{ *regexp.Regexp }

// UnmarshalText reads a pattern that starts at a word, and may be followed by a plural's letters.
func (e *ending) UnmarshalText(text []byte) (err error) {
	e.Regexp, err = regexp.Compile(`[._](` + string(text) + `)(s|es)?$`)
	return err
}

const (
	anyProvider = "any"
	azureGroup  = "/subscriptions/12345678-1234-4234-8234-123456789012/resourceGroups/example"
)

var guesses = sync.OnceValue(func() (byProvider map[string][]guess) {
	if err := yaml.Unmarshal(guessFile, &byProvider); err != nil {
		panic(err) // the file is built in
	}
	return byProvider
})

// guessed returns the first value that is given for the argument at place, or "".
func (s *sampler) guessed(place model.Path, valueOf func(guess) string) string {
	_, typeName := model.SplitTerraformType(s.schema.Type)
	path := typeName
	for _, step := range place {
		if !step.IsIndex {
			path += "." + step.Key
		}
	}
	for _, provider := range []string{model.ImpliedProvider(typeName), anyProvider} {
		for _, g := range guesses()[provider] {
			if valueOf(g) != "" && g.Ending.MatchString(path) {
				words := strings.FieldsFunc(path, func(r rune) bool { return r == '_' || r == '.' })
				return strings.NewReplacer("SERVICE", words[1], "THING", words[len(words)-2], "GROUP", azureGroup).Replace(valueOf(g))
			}
		}
	}
	return ""
}

func (s *sampler) text(name string, place model.Path) string {
	text := kebab(name)
	if name == "name" {
		text = "example"
	}
	if s.schema.TerraformKind == "" {
		return text
	}
	if guessed := s.guessed(place, func(g guess) string { return g.Text }); guessed != "" {
		text = guessed
	}
	return varied(text, position(place))
}

// wholeNumber is for Terraform, whose schemas do not say which numbers must be whole.
func (s *sampler) wholeNumber(place model.Path) *model.Value {
	n, err := strconv.Atoi(s.guessed(place, func(g guess) string { return g.Number }))
	if err != nil {
		n = 1
	}
	return model.NewInteger(n + position(place))
}

// position tells apart the items of a list, as equal ones count only once in a set.
func position(place model.Path) int {
	sum := 0
	for _, step := range place {
		sum += step.Index
	}
	return sum
}

// varied returns the text for the item at a position, in the same format as the first item's.
func varied(text string, position int) string {
	if position == 0 {
		return text
	}
	if i := strings.LastIndex(text, "example"); i >= 0 {
		i += len("example")
		return text[:i] + strconv.Itoa(position+1) + text[i:]
	}
	if i := strings.LastIndexAny(text, "0123456789"); i >= 0 {
		return text[:i] + strconv.Itoa((int(text[i]-'0')+position)%10) + text[i+1:]
	}
	return text + strconv.Itoa(position+1)
}

// refines reports whether example only shows a format, and text is a more fitting value in that format.
func refines(text, example string) bool {
	switch example {
	case "{}":
		return strings.HasPrefix(text, "{") && json.Valid([]byte(text))
	case "arn:aws:iam::123456789012:role/example":
		return strings.HasPrefix(text, "arn:")
	}
	return false
}
