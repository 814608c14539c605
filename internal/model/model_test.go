package model_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"formwork/internal/model"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

var (
	awkwardText = rapid.StringOfN(rapid.SampledFrom([]rune(`a1$${}[]."\* 日`+"\n")), 0, 8, -1)

	references = rapid.Custom(func(t *rapid.T) *model.Value {
		path := model.Path{}.Key(awkwardText.Draw(t, "name"))
		for range rapid.IntRange(0, 3).Draw(t, "steps") {
			if rapid.Bool().Draw(t, "isIndex") {
				path = path.Index(rapid.IntRange(0, 99).Draw(t, "index"))
			} else {
				path = path.Key(awkwardText.Draw(t, "key"))
			}
		}
		return model.NewReference(path)
	})

	interpolated = rapid.Map(rapid.SliceOfN(rapid.OneOf(references, rapid.Map(awkwardText, model.NewString)), 0, 5),
		func(parts []*model.Value) *model.Value { return model.Concatenate(parts...) })
)

func values(depth int) *rapid.Generator[*model.Value] {
	leaves := rapid.OneOf(interpolated, rapid.Map(awkwardText, model.NewNumber), rapid.SampledFrom([]*model.Value{
		{}, model.NewNull(), model.NewBool(false), model.NewNumber("1.10"), model.NewNumber("9007199254740993"),
		model.NewCall(model.FileAsset, model.NewString("a")), {Kind: model.Source, Language: model.YAMLSource, Text: "a: b"},
	}))
	if depth == 0 {
		return leaves
	}
	inner := values(depth - 1)
	entries := rapid.Custom(func(t *rapid.T) model.Entry {
		return model.Entry{Key: rapid.SampledFrom([]string{"", "a", "$ref", "$map"}).Draw(t, "key"), Value: inner.Draw(t, "value")}
	})
	return rapid.OneOf(leaves,
		rapid.Map(rapid.SliceOfN(inner, 0, 3), func(items []*model.Value) *model.Value { return model.NewList(items...) }),
		rapid.Map(rapid.SliceOfN(entries, 0, 3), func(entries []model.Entry) *model.Value { return model.NewMap(entries...) }))
}

func TestInterpolatedTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := interpolated.Draw(t, "value")
		got, err := model.ParseInterpolated(want.Interpolated())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("%q: %v\n%s", want.Interpolated(), err, diff)
		}
	})
}

func TestValuesReadBackFromJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := values(3).Draw(t, "value"), &model.Value{}
		text, _ := want.MarshalJSON()
		err := got.UnmarshalJSON(text)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%s: %v\n%s", text, err, diff)
		}
	})
}

func TestDollarsReadAsInPulumiYAML(t *testing.T) {
	for text, want := range map[string]string{"$${x}": "${x}", "a$$b": "a$b", "$": "$", "$a": "$a", "$$$${x}": "$${x}", "%{x}": "%{x}"} {
		if got, err := model.ParseInterpolated(text); err != nil || !got.SameScalar(model.NewString(want)) {
			t.Errorf("%q reads as %+v (%v), want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"${", "${}", "${a", "${[0]}", "${a..b}"} {
		if _, err := model.ParseInterpolated(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	original := model.NewMap(model.Entry{Key: "list", Value: model.NewList(model.NewString("a"))})
	changed := original.With(model.Path{}.Key("list").Index(0).Key("deep"), model.NewBool(true))
	before, _ := original.MarshalJSON()
	after, _ := changed.MarshalJSON()
	if string(before) != `{"list":["a"]}` || string(after) != `{"list":[{"deep":true}]}` {
		t.Errorf("before: %s, after: %s", before, after)
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]error{
		"0": nil, "-1.50": nil, "1e3": nil,
		"": model.ErrNotANumber, "007": model.ErrNotANumber, "1/2": model.ErrNotANumber, "0x10": model.ErrNotANumber, "NaN": model.ErrNotANumber,
		"1e999999999": model.ErrNumberTooLarge, strings.Repeat("9", 500): model.ErrNumberTooLarge,
	} {
		if _, err := model.ParseNumber(text); !errors.Is(err, want) {
			t.Errorf("%.20q: %v, want %v", text, err, want)
		}
	}
}
