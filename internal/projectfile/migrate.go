package projectfile

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// takeRepeats makes options of the `count` and `for_each` that earlier files hold as kept text.
func takeRepeats(resource *model.Resource) {
	for _, option := range []string{model.CountOption, model.ForEachOption} {
		i := slices.IndexFunc(resource.Kept, func(entry model.Entry) bool { return entry.Key == model.RepeatOptions[option] })
		if i < 0 || resource.RepeatedBy() != "" || resource.IsProvider() || resource.Kept[i].Value.Language != model.HCLSource {
			continue
		}
		kept, text := resource.Kept[i].Value, hclfile.KeptArgument(resource.Kept, model.RepeatOptions[option])
		over := &model.Value{Kind: model.Source, Language: model.HCLSource, Text: text}
		for _, mention := range kept.Mentions {
			mention.Start -= strings.LastIndex(kept.Text, text)
			mention.End = mention.Start
			over.Mentions = append(over.Mentions, mention)
		}
		resource.Options, resource.Kept = resource.Options.With(model.Path{}.Key(option), over), slices.Delete(resource.Kept, i, i+1)
	}
}
