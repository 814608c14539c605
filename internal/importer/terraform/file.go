package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// files is a module's text, with a record of the comments that the project has taken from it.
type files struct {
	*tfconfig.Module
	savedComments map[model.Position]bool
}

// IsInterface reports whether a module declares variables and deploys nothing, as its variables.tf does.
func IsInterface(module *tfconfig.Module) bool {
	hasValues := len(module.Values) > 0 || slices.ContainsFunc(module.Given, func(file tfconfig.File) bool { return model.OwnFile{Name: file.Name}.IsOptional(".") })
	return len(module.Variables) > 0 && !hasValues && !slices.ContainsFunc(module.Blocks(), func(block *hclsyntax.Block) bool {
		return !slices.Contains([]string{variableBlock, outputBlock, localsBlock, terraformBlock}, block.Type)
	})
}

// text returns source to keep, indented as if it stood alone.
func (f files) text(where hcl.Range) string {
	f.saveComments(where)
	// A heredoc's last word needs its line end.
	return strings.TrimSpace(string(hclwrite.Format([]byte(f.Text(where) + "\n"))))
}
