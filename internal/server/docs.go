package server

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/reference"
	"formwork/web/templates/docs"
)

const year = 365 * 24 * 60 * 60

func (s *server) packages(c echo.Context) error {
	index, err := reference.Builder{Types: s.catalog}.Packages()
	if err != nil {
		return err
	}
	results, err := s.search(c.QueryParam("q"))
	if err != nil {
		return err
	}
	results.ToDocs = true
	return s.render(c, http.StatusOK, docs.IndexPage(s.assets.site(), index, &results))
}

// docs answers with a type's page, or else with the index of a package or a module.
func (s *server) docs(c echo.Context) error {
	name, builder := strings.TrimSuffix(strings.TrimPrefix(s.pathOf(c), "/docs/"), "/"), reference.Builder{Types: s.catalog}
	if name == "" {
		return s.packages(c)
	}
	builder.Anchor = c.QueryParam("at")
	builder.Number, _ = strconv.Atoi(c.QueryParam("page")) // anything else means the first
	page, err := builder.Page(name, c.QueryParam("target"), rememberedTarget(c))
	if err != nil {
		return err
	}
	if page != nil {
		// A page with one language is no choice of it.
		if page.Target == c.QueryParam("target") && len(page.Targets) > 1 {
			c.SetCookie(&http.Cookie{Name: targetCookie, Value: page.Target, Path: s.BasePath + "/", MaxAge: year, SameSite: http.SameSiteLaxMode})
		}
		c.Response().Header().Add(echo.HeaderVary, "Cookie")
		return s.render(c, http.StatusOK, docs.TypePage(s.assets.site(), page))
	}
	index, err := builder.Index(name)
	if err != nil {
		return err
	} else if index == nil {
		return s.unknownType(c, name)
	}
	return s.render(c, http.StatusOK, docs.IndexPage(s.assets.site(), index, nil))
}
