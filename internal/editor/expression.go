package editor

import (
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/check"
	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// Preview is what a value comes to.
type Preview struct {
	// Note says what is known of it when its value is not.
	Note string
	// Values has one for each instance, and More counts those that are left out.
	Values []check.InstanceValue
	More   int
}

const maxPreviewed = 6

// takesExpression reports whether some target could write an expression in the field.
func (b controls) takesExpression(f *Field) bool {
	if own := b.project.Own; own != nil && own.Language != model.HCLSource {
		return false
	} else if model.InValidations(f.path) {
		return len(f.path.Field()) == 2 // the condition or the message of one validation
	} else if !f.CanRefer || !f.path.InResource() {
		return f.CanRefer
	}
	// Blocks are repeated instead.
	isBlocks := f.slot.Element != nil && b.schema.IsBlockAt(f.path.Field().Index(0)) && !b.schema.Terraform.TakesBlocksToo(f.slot)
	return b.canRepeat() && (model.InOptions(f.path) || !isBlocks && !b.schema.IsBlockAt(f.path.Field()))
}

// isCondition reports whether the path is that of a validation's condition, which is always an expression.
func isCondition(path model.Path) bool {
	return model.InValidations(path) && path.Last().Key == model.ConditionKey
}

func (b controls) expressionControl(f *Field) {
	f.Control, f.Variants, f.Placeholder, f.volatile = ExpressionControl, nil, "Such as var.size * 2", true
	if isCondition(f.path) {
		f.Placeholder = "Such as length(" + b.scope.Address(f.path.Item()).String() + ") > 3"
	}
	if f.IsSet {
		f.Text = link.Spell(b.scope, f.value)
	}
	b.showDraft(f)
}

// showDraft puts the text in the box exactly as it was typed, and adds completions for the caret's position.
func (b *builder) showDraft(f *Field) {
	remembered := b.memory[f.Path]
	if remembered.asExpression && (remembered.draftOf == f.value || remembered.draftOf == nil && !f.IsSet) {
		f.Text = remembered.draft
		if b.typingAt == f.Path {
			f.Suggestions = b.controls.completions(f, remembered.caret)
		}
	}
}

// preview shows what an expression or a reference comes to.
func (b *builder) preview(f *Field) {
	isComputed := f.value.Is(model.Reference, model.Template) || f.value.IsHCL()
	if !isComputed || f.Control == SelectControl {
		return
	}
	if b.problems.within[f.Path].Errors > 0 && len(f.Messages) > 0 && f.Messages[0].Excerpt != nil {
		return // the excerpt of the error takes the preview's place
	}
	found := b.problems.info.Preview(f.path)
	f.volatile = true
	switch {
	case len(found.Values) > 0:
		f.Preview = previewOf(found.Values)
	case f.Control != ExpressionControl || f.Invalid():
	case found.Type != "" && strings.HasSuffix(found.Why, "known only at deployment"):
		f.Preview = &Preview{Note: naming.UpperFirst(found.Type) + ", known only at deployment."}
	case found.Type != "" && found.Why != "":
		f.Preview = &Preview{Note: "This is " + found.Type + ". Its value is not shown, because " + found.Why + "."}
	case found.Why != "":
		f.Preview = &Preview{Note: "Not checked, because " + found.Why + "."}
	}
}

func previewOf(values []check.InstanceValue) *Preview {
	isSame := true
	for _, v := range values {
		isSame = isSame && v.Text == values[0].Text
	}
	if isSame {
		return &Preview{Values: []check.InstanceValue{{Text: values[0].Text}}}
	}
	shown := min(len(values), maxPreviewed)
	return &Preview{Values: values[:shown], More: len(values) - shown}
}

func endsInComment(text string) bool {
	tokens := hclfile.Tokens(text)
	return len(tokens) > 0 && tokens[len(tokens)-1].Type == hclsyntax.TokenComment
}

// Excerpt is the line of an expression that a message is about, with that part of it set apart.
type Excerpt struct{ Before, Part, After string }

// maxExcerpt is about how many bytes an excerpt has on each side.
const maxExcerpt = 40

func excerptOf(source *model.Value, within *model.TextRange) *Excerpt {
	if within == nil || !source.Is(model.Source) || within.Start < 0 || within.Start >= len(source.Text) || within.End <= within.Start {
		return nil
	}
	before, part := source.Text[:within.Start], source.Text[within.Start:min(within.End, len(source.Text))]
	after, _, _ := strings.Cut(source.Text[within.Start+len(part):], "\n")
	if first, _, hasLines := strings.Cut(part, "\n"); hasLines {
		part, after = first, " …"
	}
	before = strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t")
	if start := len(before) - maxExcerpt; start > 0 {
		for !utf8.RuneStart(before[start]) {
			start--
		}
		before = "…" + before[start:]
	}
	if len(after) > maxExcerpt {
		after = strings.ToValidUTF8(after[:maxExcerpt], "") + "…"
	}
	return &Excerpt{before, part, after}
}
