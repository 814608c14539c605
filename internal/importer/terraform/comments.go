package terraform

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// firstCommentFrom returns the position among the comments of the first that starts at offset or later.
func firstCommentFrom(source *tfconfig.Source, offset int) int {
	i, _ := slices.BinarySearchFunc(source.Comments, offset, func(c hcl.Range, offset int) int { return c.Start.Byte - offset })
	return i
}

func (f files) saveComments(where hcl.Range) []hcl.Range {
	source := f.Source(where)
	saved := source.Comments[firstCommentFrom(source, where.Start.Byte):firstCommentFrom(source, where.End.Byte)]
	for _, comment := range saved {
		f.savedComments[f.Position(comment)] = true
	}
	return saved
}

// adjoins reports whether nothing stands between a comment and offset, not even an empty line.
func adjoins(source *tfconfig.Source, comment hcl.Range, offset int) bool {
	end := comment.Start.Byte + len(bytes.TrimRight(comment.SliceBytes(source.Text), "\n"))
	between := source.Text[end:offset]
	return len(bytes.TrimSpace(between)) == 0 && bytes.Count(between, []byte("\n")) <= 1
}

func startsLine(source *tfconfig.Source, comment hcl.Range) bool {
	before := bytes.TrimRight(source.Text[:comment.Start.Byte], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// withComments widens a block's range to the comments directly above it.
func (f files) withComments(where hcl.Range) hcl.Range {
	source := f.Source(where)
	for _, comment := range slices.Backward(source.Comments[:firstCommentFrom(source, where.Start.Byte)]) {
		if !adjoins(source, comment, where.Start.Byte) || !startsLine(source, comment) {
			break
		}
		where.Start = comment.Start
	}
	return where
}

// comment returns the words of the comments directly above a block.
func (f files) comment(block hcl.Range) string {
	above := f.withComments(block)
	above.End = block.Start
	return f.words(above)
}

// remark returns the words of a comment that follows on the last line of something.
func (f files) remark(where hcl.Range) string {
	source := f.Source(where)
	i := firstCommentFrom(source, where.End.Byte)
	if i == len(source.Comments) || len(bytes.Trim(source.Text[where.End.Byte:source.Comments[i].Start.Byte], " \t")) > 0 {
		return ""
	}
	return f.words(source.Comments[i])
}

// localComment joins the comments above a local and after it. The first of a block also gets the block's.
func (r *reader) localComment(d *declaration) string {
	var parts []string
	if d.opens != nil {
		parts = append(parts, r.files.comment(d.opens.Range()))
	}
	parts = append(parts, r.files.comment(d.start), r.files.remark(d.local.Range()))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// heading returns the words of the comments that open the first file and belong to no block.
func (f files) heading() string {
	source := f.Sources[0]
	comments := source.Comments
	if len(comments) == 0 || len(bytes.TrimSpace(source.Text[:comments[0].Start.Byte])) > 0 {
		return ""
	}
	last := 0
	for last+1 < len(comments) && adjoins(source, comments[last], comments[last+1].Start.Byte) {
		last++
	}
	if len(source.Body.Blocks) > 0 && adjoins(source, comments[last], source.Body.Blocks[0].Range().Start.Byte) {
		return ""
	}
	return f.words(hcl.RangeBetween(comments[0], comments[last]))
}

func (f files) words(where hcl.Range) string {
	var lines []string
	for _, comment := range f.saveComments(where) {
		text := strings.TrimRight(f.Text(comment), "\n")
		if inner, isLong := strings.CutPrefix(text, "/*"); isLong {
			text = strings.TrimSpace(strings.TrimSuffix(inner, "*/"))
		} else if inner, isHash := strings.CutPrefix(text, "#"); isHash {
			text = inner
		} else {
			text = text[len("//"):]
		}
		lines = append(lines, strings.TrimPrefix(text, " "))
	}
	return strings.Join(lines, "\n")
}

func (f files) lostComments() []model.Position {
	return slices.DeleteFunc(f.Comments(), func(at model.Position) bool { return f.savedComments[at] })
}
