package terraform

import (
	"bytes"
	"slices"
	"strings"

	"formwork/internal/model"

	"github.com/hashicorp/hcl/v2"
)

type comment struct {
	hcl.Range
	// saved means that the project holds it.
	saved bool
}

// firstCommentFrom returns the position among the comments of the first that starts at offset or later.
func (f *File) firstCommentFrom(offset int) int {
	i, _ := slices.BinarySearchFunc(f.comments, offset, func(c comment, offset int) int { return c.Start.Byte - offset })
	return i
}

func (f *File) saveComments(where hcl.Range) (saved []comment) {
	saved = f.comments[f.firstCommentFrom(where.Start.Byte):f.firstCommentFrom(where.End.Byte)]
	for i := range saved {
		saved[i].saved = true
	}
	return saved
}

// adjoins reports whether nothing stands between a comment and offset, not even an empty line.
func (f *File) adjoins(c comment, offset int) bool {
	end := c.Start.Byte + len(bytes.TrimRight(c.SliceBytes(f.source), "\n"))
	between := f.source[end:offset]
	return len(bytes.TrimSpace(between)) == 0 && bytes.Count(between, []byte("\n")) <= 1
}

func (f *File) startsLine(c comment) bool {
	before := bytes.TrimRight(f.source[:c.Start.Byte], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// withComments widens a block's range to the comments directly above it.
func (files Files) withComments(where hcl.Range) hcl.Range {
	f := files.named(where.Filename)
	for _, c := range slices.Backward(f.comments[:f.firstCommentFrom(where.Start.Byte)]) {
		if !f.adjoins(c, where.Start.Byte) || !f.startsLine(c) {
			break
		}
		where.Start = c.Start
	}
	return where
}

// comment returns the words of the comments directly above a block.
func (files Files) comment(block hcl.Range) string {
	above := files.withComments(block)
	above.End = block.Start
	return files.named(block.Filename).words(above)
}

// heading returns the words of the comments that open the file and belong to no block.
func (f *File) heading() string {
	if len(f.comments) == 0 || len(bytes.TrimSpace(f.source[:f.comments[0].Start.Byte])) > 0 {
		return ""
	}
	last := 0
	for last+1 < len(f.comments) && f.adjoins(f.comments[last], f.comments[last+1].Start.Byte) {
		last++
	}
	if len(f.body.Blocks) > 0 && f.adjoins(f.comments[last], f.body.Blocks[0].Range().Start.Byte) {
		return ""
	}
	return f.words(hcl.RangeBetween(f.comments[0].Range, f.comments[last].Range))
}

func (f *File) words(where hcl.Range) string {
	var lines []string
	for _, c := range f.saveComments(where) {
		text := strings.TrimRight(string(c.SliceBytes(f.source)), "\n")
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

func (files Files) lostComments() []model.Position {
	var lost []model.Position
	for _, f := range files {
		for _, c := range f.comments {
			if !c.saved {
				lost = append(lost, files.position(c.Range))
			}
		}
	}
	return lost
}
