package history

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

const (
	movedBlock  = "moved"
	importBlock = "import"
	// maxBlocks bounds the work and the code, since each instance may have the names from all blocks.
	maxBlocks = 200
)

// Of reads the blocks that a module keeps as source text.
func Of(scope *model.Scope) *History {
	h := &History{scope: scope}
	for _, kept := range scope.Project.Kept {
		kind := kindOf(kept)
		if kind == "" || len(h.held) == maxBlocks {
			continue
		}
		block := hclfile.BlockIn(kept.Value.Text)
		if block == nil || len(block.Body.Attributes) != 2 || len(block.Body.Blocks) > 0 {
			continue
		}
		if h.held == nil {
			h.renames, h.moves = map[model.Address][]Rename{}, map[model.Address]map[Key][]Move{}
			h.imports, h.movedAway, h.held = map[model.Address][]Import{}, map[model.Address][]Key{}, map[string]bool{}
		}
		if kind == movedBlock && h.readMove(block.Body, pathOf(kept)) || kind == importBlock && h.readImport(block.Body, pathOf(kept)) {
			h.held[kept.Key] = true
		}
	}
	return h
}

// Refusal returns the error for a kept `moved` or `import` block that no History holds. It reports false for other entries.
func Refusal(kept model.Entry) (model.Diagnostic, bool) {
	switch kindOf(kept) {
	case movedBlock:
		return model.LeftOutf(pathOf(kept), "This is left out of this code, because Formwork writes aliases only for moves within one module and type, "+
			"and for at most %d blocks. Delete it unless a Pulumi stack has the old name, and else add the alias by hand.", maxBlocks), true
	case importBlock:
		return model.LeftOutf(pathOf(kept), "This is left out of this code, because Formwork imports only into an instance of this module whose key and ID "+
			"are written out, and from at most %d blocks. Write it so, or use `pulumi import`.", maxBlocks), true
	}
	return model.Diagnostic{}, false
}

// SharedID is the error for an import ID among the options of a resource that repeats.
func SharedID(item model.Path) model.Diagnostic {
	return model.LeftOutf(model.OptionsPath(item).Key(model.ImportID),
		"This is left out of this code, because one ID cannot import every instance. Write an import block for each, with its key.")
}

// kindOf returns movedBlock, importBlock or "".
func kindOf(kept model.Entry) string {
	if word, _, _ := strings.Cut(kept.Key, "."); kept.Value.Language == model.HCLSource && (word == movedBlock || word == importBlock) {
		return word
	}
	return ""
}

func pathOf(kept model.Entry) model.Path { return model.Path{}.Key(model.KeptKey).Key(kept.Key) }

func (h *History) readMove(body *hclsyntax.Body, path model.Path) bool {
	from, fromKey, hasFrom := instanceIn(body, "from")
	to, toKey, hasTo := instanceIn(body, "to")
	if !hasFrom || !hasTo || from.Prefix != to.Prefix {
		return false
	}
	// With a key on either side, Terraform takes both sides for single instances.
	if !fromKey.IsSet && !toKey.IsSet {
		h.renames[to] = append(h.renames[to], Rename{Path: path, Label: from.Label})
		return true
	}
	// A move from [0] to ["0"] keeps the text of the key.
	if fromKey.IsSet && (from != to || fromKey != toKey) {
		h.movedAway[from] = append(h.movedAway[from], fromKey)
	}
	if h.moves[to] == nil {
		h.moves[to] = map[Key][]Move{}
	}
	h.moves[to][toKey] = append(h.moves[to][toKey], Move{Path: path, From: Name{from.Label, fromKey}})
	return true
}

func (h *History) readImport(body *hclsyntax.Body, path model.Path) bool {
	to, key, hasTo := instanceIn(body, "to")
	item := h.scope.At(to)
	if !hasTo || item == nil || !item.InResource() {
		return false
	}
	resource := h.scope.ResourceAt(item)
	schema := h.scope.Schemas.For(resource)
	if schema == nil || schema.Terraform == nil || schema.Options().Property(model.ImportID) == nil {
		return false
	}
	id, isPlain := schema.Terraform.ImportedID(hclfile.TextIn(body, "id"))
	namesOneInstance := key.IsSet && resource.RepeatedBy() != ""
	isRepeat := slices.ContainsFunc(h.imports[to], func(other Import) bool { return other.Key == key })
	if id == "" || !isPlain || !namesOneInstance || isRepeat {
		return false
	}
	h.imports[to] = append(h.imports[to], Import{Path: path, Key: key, ID: id})
	return true
}

// instanceIn reads an argument such as `aws_subnet.main`, `aws_subnet.main[0]` or `module.app["blue"]`.
// It reports false for an address inside a called module, and for a key that is not written out.
func instanceIn(body *hclsyntax.Body, name string) (address model.Address, key Key, ok bool) {
	argument := body.Attributes[name]
	if argument == nil {
		return address, key, false
	}
	traversal, problems := hcl.AbsTraversalForExpr(argument.Expr)
	if problems.HasErrors() {
		return address, key, false
	}
	words := []string{traversal.RootName()}
	for i, step := range traversal[1:] {
		attribute, isAttribute := step.(hcl.TraverseAttr)
		index, isIndex := step.(hcl.TraverseIndex)
		switch isLast := i+2 == len(traversal); {
		case isAttribute:
			words = append(words, attribute.Name)
		case isIndex && isLast:
			key = KeyOf(hclfile.Primitive(index.Key).Literal())
		default:
			return address, key, false
		}
	}
	address, ok = model.ParseAddress(words)
	return address, key, ok && address.String() == strings.Join(words, ".")
}
