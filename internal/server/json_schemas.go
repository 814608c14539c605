package server

import (
	"embed"
	"net/http"

	"github.com/labstack/echo/v4"
)

// jsonSchemas describe formwork.yaml and rule files, so that editors complete them.
//
//go:embed schemas/*.json
var jsonSchemas embed.FS

func jsonSchema(c echo.Context) error {
	text, err := jsonSchemas.ReadFile("schemas/" + c.Param("name"))
	if err != nil {
		return echo.ErrNotFound
	}
	// Editors that run in a browser ask from their own origin.
	c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
	return c.Blob(http.StatusOK, "application/schema+json", text)
}
