package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"formwork/internal/catalog/builtin"
	"formwork/internal/catalog/recipefile"
	"formwork/internal/connect"
	"formwork/internal/english"
	"formwork/internal/importer"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// Recipes returns the team's recipes and connections, and then the built-in ones that those do not replace.
func (c *Catalog) Recipes() (*recipefile.File, error) {
	current, err := c.contents()
	if err != nil {
		return nil, err
	}
	return current.recipes()
}

func (s *snapshot) recipes() (*recipefile.File, error) { return s.readRecipes() }

func readRecipes(paths []string) (files []*recipefile.File, faults []Fault) {
	for _, path := range paths {
		var file *recipefile.File
		text, err := readText(path)
		if err == nil {
			file, err = recipefile.Parse(text)
		}
		if err != nil {
			faults = append(faults, Fault{path, inFile(path, err)})
		} else {
			files = append(files, file)
		}
	}
	return files, faults
}

func (s *snapshot) allRecipes() (*recipefile.File, error) {
	files, _ := s.teamRecipes()
	builtIn, err := builtin.Recipes()
	all := &recipefile.File{}
	for _, file := range slices.Concat(files, builtIn) {
		for _, recipe := range file.Recipes {
			if !slices.ContainsFunc(all.Recipes, func(known recipefile.Recipe) bool { return known.Name == recipe.Name }) {
				all.Recipes = append(all.Recipes, recipe)
			}
		}
		for _, c := range file.Connections {
			if !slices.ContainsFunc(all.Connections, func(known recipefile.Connection) bool {
				return known.Client == c.Client && known.Target == c.Target && known.Title == c.Title
			}) {
				all.Connections = append(all.Connections, c)
			}
		}
	}
	return all, err
}

// addRecipes is stricter than loading: it reads each piece of code, which visitors would otherwise be the first to do.
func (c *Catalog) addRecipes(path string, text []byte, options AddOptions) (string, error) {
	file, err := recipefile.Parse(text)
	if err != nil {
		return "", err
	}
	for _, recipe := range file.Recipes {
		_, failure := c.checkCode(recipe.Terraform, func(d model.Diagnostic, _ *model.Value) bool { return !d.Missing })
		err = cmp.Or(err, failure)
	}
	for _, connection := range file.Connections {
		err = cmp.Or(err, c.checkConnection(connection))
	}
	if err != nil {
		return "", err
	}
	size := english.Count(len(file.Recipes), "recipe") + ", " + english.Count(len(file.Connections), "connection")
	return c.storeTeamFile(recipesFolder, path, text, size, options)
}

// ReadCode returns the project in a recipe's or a connection's code. Its error has the place of that code in the file.
func (c *Catalog) ReadCode(code recipefile.Code) (*model.Document, error) {
	document, err := importer.ReadFile(c, importer.File{Name: "main.tf", Data: []byte(code.Text)})
	if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax {
		return nil, &model.SyntaxError{Position: code.At, Message: fmt.Sprintf("In line %d of this code: %s", syntax.Line, syntax.Message)}
	} else if err == nil {
		*document.Project = *document.Project.WithoutFiles() // a recipe is a start for a whole project, with its requirements
	}
	return document, err
}

// checkCode fails for the first error in the code that counts, and for a block that has no form, such as one of an unknown type.
func (c *Catalog) checkCode(code recipefile.Code, counts func(model.Diagnostic, *model.Value) bool) (*model.Scope, error) {
	document, err := c.ReadCode(code)
	if err != nil {
		return nil, err
	}
	schemas, err := c.SchemasFor(document.Project)
	link.Read(document.Project, schemas)
	scope := model.NewScope(document.Project, schemas)
	for _, d := range slices.Concat(document.Diagnostics, validate.Project(scope)) {
		isUnchecked := d.Severity == model.Warning && d.Path.HasPrefix(model.Path{}.Key(model.KeptKey))
		if err == nil && (isUnchecked || d.Severity == model.Error && counts(d, scope.Project.ValueAt(d.Path))) {
			err = &model.SyntaxError{Position: code.At, Message: "In this code, at " + scope.Project.Place(d.Path) + ": " + d.Message}
		}
	}
	return scope, err
}

func (c *Catalog) checkConnection(connection recipefile.Connection) error {
	for _, code := range []recipefile.Code{connection.Terraform, connection.New} {
		if code.Text == "" {
			continue
		}
		// A pattern's resources are not whole, and its text has blanks.
		scope, err := c.checkCode(code, func(d model.Diagnostic, v *model.Value) bool {
			return !d.Missing && !strings.Contains(v.Literal(), "{{")
		})
		if err != nil {
			return err
		} else if fault := connect.FaultIn(scope.Project, scope.Schemas, connection.Client, connection.Target); fault != "" {
			return &model.SyntaxError{Position: code.At, Message: fault}
		}
	}
	return nil
}
