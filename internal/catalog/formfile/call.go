package formfile

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/hashicorp/go-version"
	"go.yaml.in/yaml/v3"

	"formwork/internal/gitrepo"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/secrets"
	"formwork/internal/tfconfig"
	"formwork/internal/yamlnode"
)

func (r *reader) source(node *yaml.Node) error {
	source, err := textOf(node, "source")
	switch {
	case err != nil:
		return err
	case strings.ContainsFunc(source, unicode.IsControl) || strings.TrimSpace(source) != source:
		return yamlnode.Errorf(node, "source must be one line, with no spaces around it.")
	case modulesource.IsLocal(source) && !tfconfig.IsRelativeSource(source), strings.HasPrefix(strings.TrimPrefix(source, "git::"), "file:"):
		return yamlnode.Errorf(node, "source is a path on one machine. Give a registry's address, a Git address, or a path from the calling module that starts with ./ or ../.")
	case secrets.PublicAddress(source) != source:
		return yamlnode.Errorf(node, "source holds a password or a token, which every reader of the form would see. Leave it to Git's credential helpers.")
	}
	r.schema.TerraformModule.Source, r.schema.TerraformModule.NamesSource = source, true
	return nil
}

func (r *reader) version(node *yaml.Node) error {
	text, err := textOf(node, "version")
	if err != nil {
		return err
	} else if _, err := version.NewConstraint(text); err != nil {
		return yamlnode.Errorf(node, "version must be one such as 2.1.0, or a constraint such as ~> 2.1.")
	} else if yamlnode.Field(r.root, "source") != nil && !modulesource.IsRegistry(r.schema.TerraformModule.Source) {
		return yamlnode.Errorf(node, "Terraform takes a version only for a module from a registry. A Git source names its version with ?ref=.")
	}
	r.schema.TerraformModule.Version = text
	return nil
}

func (r *reader) name(node *yaml.Node) (err error) {
	r.form.Name, _, err = r.template(node, "name")
	return err
}

func (r *reader) file(node *yaml.Node) (err error) {
	var outline string
	if r.form.File, outline, err = r.template(node, "file"); err == nil && !gitrepo.IsFilePath(outline) {
		return yamlnode.Errorf(node, "file must be a path inside the repository, such as services/${var.name}.tf.")
	}
	return err
}

var proposeKeys = []string{model.GitHub, model.GitLab, "branch"}

func (r *reader) propose(node *yaml.Node) error {
	if err := yamlnode.CheckKeys(node, proposeKeys); err != nil {
		return err
	}
	site, given := model.GitHub, yamlnode.Field(node, model.GitHub)
	if other := yamlnode.Field(node, model.GitLab); (given == nil) == (other == nil) {
		return yamlnode.Errorf(node, "propose needs either github or gitlab, with the repository's web address.")
	} else if other != nil {
		site, given = model.GitLab, other
	}
	address := gitrepo.WebAddress(given.Value)
	if address == nil {
		return yamlnode.Errorf(given, "%s must be the repository's web address and no more, such as https://%[1]s.com/acme/infra.", site)
	}
	branch, err := textOf(yamlnode.Field(node, "branch"), "branch")
	if err != nil {
		return err
	} else if branch = cmp.Or(branch, "main"); !gitrepo.IsBranch(branch) {
		return yamlnode.Errorf(yamlnode.Field(node, "branch"), "Git allows no branch of this name.")
	}
	r.form.Repository = &model.Repository{Site: site, URL: address.String(), Branch: branch}
	return nil
}
