package terraform

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

func (r *reader) source(where hcl.Range) *model.Value {
	return model.NewExpression(r.files.text(where))
}

// keep adds source text to an item's kept settings, or else to the project's, and returns its path.
func (r *reader) keep(holder model.Path, key string, where hcl.Range) model.Path {
	kept, free, use := r.project.KeptBy(holder), key, holder.Key(key).String()
	if r.keptKeys[use]++; r.keptKeys[use] > 1 {
		free += "." + strconv.Itoa(r.keptKeys[use])
	}
	*kept = append(*kept, model.Entry{Key: free, Value: r.source(where)})
	path := holder.Key(model.KeptKey).Key(free)
	r.mark(path, where)
	return path
}

func (r *reader) keepMember(holder model.Path, prefix string, m member) {
	if m.blocks == nil {
		r.keep(holder, prefix+m.name, hcl.RangeBetween(m.start, m.value.Range()))
	}
	for _, block := range m.blocks {
		r.keep(holder, prefix+m.name, r.files.withComments(block.Range()))
	}
}

// otherBlocks reads or keeps the blocks that are not items of the project.
func (r *reader) otherBlocks(mentioned func() map[string]bool) {
	moves := r.readMoves()
	for _, block := range r.files.Blocks() {
		key := tfconfig.Address(block)
		d := r.declared[key]
		switch {
		case block.Type == localsBlock, d != nil && d.item != nil, moves[block]:
		case block.Type == terraformBlock:
			r.settings(block)
		case block.Type == importBlock && r.importByID(block):
		case r.isImplied(block) && !mentioned()[key]:
			r.files.comment(block.Range()) // generated code says the same
			r.reportEmptySettings(block)
		default:
			path := r.keep(nil, key, r.files.withComments(block.Range()))
			if d != nil && d.unknown != "" {
				r.diagnostics = append(r.diagnostics, model.Warningf(path, "%s The block is kept as source text, and is not checked.", d.unknown).WithGap(model.UnknownTypeGap))
			}
		}
	}
}

// eachSource visits all source text, with the path of the item or the kept block that holds it.
func (r *reader) eachSource(visit func(model.Path, *model.Value)) {
	walk := func(path model.Path, root *model.Value) {
		root.Walk(func(v *model.Value) {
			if v.Kind == model.Source {
				visit(path, v)
			}
		})
	}
	for _, item := range r.project.Items(model.Sections...) {
		walk(item, r.project.Contents(item))
	}
	for _, entry := range r.project.Kept {
		walk(model.Path{}.Key(model.KeptKey).Key(entry.Key), entry.Value)
	}
}

// mentioned returns the addresses in the items' source text, and in the blocks that will be kept.
func (r *reader) mentioned() map[string]bool {
	found := map[string]bool{}
	note := func(text string) {
		for _, mention := range link.Scan(model.HCLSource, text) {
			found[text[mention.Start:mention.End]] = true
		}
	}
	r.eachSource(func(_ model.Path, v *model.Value) { note(v.Text) })
	for _, block := range r.files.Blocks() {
		if d := r.declared[tfconfig.Address(block)]; block.Type != localsBlock && (d == nil || d.item == nil) {
			note(r.files.Raw(block.Range()))
		}
	}
	return found
}
