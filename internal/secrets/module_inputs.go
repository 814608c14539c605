package secrets

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// InputsUsedAsSecrets returns the paths, among a module's inputs, of those that its blocks put in a place that is named like a secret.
// It leaves out inputs that are so named themselves, and those named for where a secret is kept, such as `key_arn`.
func InputsUsedAsSecrets(blocks []*hclsyntax.Block) (paths []model.Path) {
	// No text is needed, since only references are followed.
	d := &document{source: &model.Value{Kind: model.Source}}
	r := hclReader{document: d, anonymous: map[*hclsyntax.AnonSymbolExpr]*node{}}
	var body hclsyntax.Body
	for _, block := range blocks {
		if block.Type == variableBlock {
			r.declare(model.VariableAddress, block.Labels[0])
		} else if block.Type != "output" {
			body.Blocks = append(body.Blocks, block)
		}
	}
	root, s := r.file(&body), new(Finder).newSearch()
	s.declare(d)
	s.walk(root, destination{})
	s.walkNamed()
	isListed := map[string]bool{}
	for _, t := range s.named {
		for _, part := range t.secretParts {
			path := model.Path{}.Key(t.name).Join(part)
			if !t.isVariable || isPointerName(path) || IsSecretName(lastKey(path)) || slices.Contains(path, anyMember) {
				continue
			}
			if len(paths) >= maxSecretParts {
				path = path[:1]
			}
			if !isListed[path.String()] {
				isListed[path.String()], paths = true, append(paths, path)
			}
		}
	}
	return paths
}

// maxSecretParts is far more than a real module has. Each costs a search of every call's inputs, so past it whole inputs are listed.
const maxSecretParts = 200

// IsWrittenIn reports whether a literal value under that name has text in it that is taken for a secret.
func IsWrittenIn(name string, v *model.Value) bool {
	if !v.Is(model.String, model.List, model.Map) {
		return false
	}
	s := new(Finder).newSearch()
	s.walk(fromValue(v), destination{traits: traits{level: levelByName("", name), name: name}})
	return len(s.found) > 0
}
