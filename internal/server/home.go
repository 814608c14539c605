package server

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"formwork/examples"
	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/reference"
	"formwork/web/templates"
)

const (
	maxResults = 8
	maxRecipes = 3
	maxQuery   = 200
)

func (s *server) home(c echo.Context) error { return s.renderHome(c, http.StatusOK, templates.Home{}) }

func (s *server) renderHome(c echo.Context, status int, home templates.Home) (err error) {
	if home.Results, err = s.search(c.QueryParam("q")); err != nil {
		return err
	}
	if home.Recipes, err = s.findRecipes("", ""); err != nil {
		return err
	}
	if home.Damaged, err = s.damagedFiles(); err != nil {
		return err
	}
	if home.Examples, err = listExamples(); err != nil {
		return err
	}
	return s.render(c, status, templates.HomePage(s.assets.site(), home))
}

func (s *server) searchTypes(c echo.Context) error {
	results, err := s.search(c.QueryParam("q"))
	if err != nil {
		return err
	}
	results.ToDocs = c.QueryParam("to") == "docs"
	return s.render(c, http.StatusOK, templates.TypeLinks(results))
}

func (s *server) search(query string) (templates.TypeResults, error) {
	text, provider := catalog.SplitQuery(query[:min(len(query), maxQuery)])
	results := templates.TypeResults{Query: query}
	if text == "" && provider == "" {
		for _, cloud := range catalog.Clouds() {
			results.Clouds = append(results.Clouds, templates.Cloud{Name: cloud.Name, Types: cloud.Common})
		}
		return results, nil
	}
	matches, err := s.catalog.Search(text, reference.PagesWithoutForms())
	if err != nil {
		return results, err
	}
	counts := map[string]int{}
	for _, match := range matches {
		counts[match.Package.Name]++
		if provider != "" && !strings.EqualFold(provider, match.Package.Name) {
			continue
		}
		if results.Total++; results.Total <= maxResults {
			results.Types = append(results.Types, templates.TypeLink{
				Type: match.Type, Package: match.Package.Name + " " + match.Package.Version, Summary: match.Summary, Deprecated: match.Deprecated,
				Alias: match.Alias, Only: s.onlyIn(match), LacksForm: match.Package == reference.PagesWithoutForms(),
			})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		filter := templates.Filter{Name: name, Count: counts[name], On: strings.EqualFold(name, provider), Query: text}
		if !filter.On {
			filter.Query = catalog.ProviderFilter + name + " " + text
		}
		results.Filters = append(results.Filters, filter)
	}
	if provider == "" {
		best := ""
		if len(results.Types) > 0 {
			best = results.Types[0].Type
		}
		results.Recipes, err = s.findRecipes(text, best)
		results.Recipes = results.Recipes[:min(len(results.Recipes), maxRecipes)]
	}
	return results, err
}

var listExamples = sync.OnceValues(func() ([]templates.Example, error) {
	var listed []templates.Example
	for _, name := range examples.Names() {
		document, err := readExample(name)
		if err != nil {
			return nil, err
		}
		example := templates.Example{Name: document.Project.Name, Description: document.Project.Description}
		for _, resource := range document.Project.Resources {
			if typeName := model.TokenName(resource.Type); !slices.Contains(example.Types, typeName) {
				example.Types = append(example.Types, typeName)
			}
		}
		listed = append(listed, example)
	}
	return listed, nil
})

func readExample(name string) (*model.Document, error) {
	text, found := examples.Project(name)
	if !found {
		return nil, echo.ErrNotFound
	}
	document, err := importer.Read(catalog.Open(""), text)
	if err == nil {
		document.Project = document.Project.WithoutFiles() // an example is a start for a whole project
	}
	return document, err
}

// onlyIn says which languages a match has, unless it has all. Loading the type would slow each key.
func (s *server) onlyIn(match catalog.Match) string {
	switch {
	case match.Package == reference.PagesWithoutForms():
		return "page only"
	case match.Type == model.DeploymentType:
		return model.TargetLabel(model.InfraManager) + " only"
	case match.Alias != "", strings.HasPrefix(match.Type, model.ModulePrefix):
		return ""
	case match.Kind != "":
		return "HCL only"
	case !s.catalog.HasMapping(match.Token):
		return "no HCL"
	}
	return ""
}
