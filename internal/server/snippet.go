package server

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/snippet"
	"formwork/web/templates"
)

type snippetReply struct {
	// Text is empty when Problem says why nothing can be copied. With Text, Problem says what that lacks.
	Text    string `json:"text"`
	Problem string `json:"problem"`
	// HTML is the inside of the form in which people say what their program has.
	HTML string `json:"html"`
}

// snippet answers with the code of one item of the posted project. The query also has the fields of the last reply's form.
func (s *server) snippet(c echo.Context) error {
	job, err := s.load(c)
	if err != nil {
		return err
	}
	item, _ := model.ParsePath(c.QueryParam("item")) // what is no path is no item
	form, own := templates.SnippetForm{Target: c.QueryParam("target")}, ownIn(c.QueryParams())
	code, err := snippet.Of(job.Scope, job.Expressions().Surroundings, item, form.Target, own)
	var reply snippetReply
	if len(code.LeftOut) > 0 {
		reply.Problem = prose.ForVisitors(code.LeftOut[0].Message)
	} else if err != nil {
		reply.Problem = "Nothing was copied, because " + err.Error() + "."
	}
	if err == nil {
		reply.Text = code.Text()
	}
	for _, read := range code.Reads {
		form.Reads = append(form.Reads, templates.SnippetRead{
			Key: read.Key, Type: read.Type, Name: read.Name, Mistake: read.Mistake, IsValue: read.IsValue, MayBeOutput: read.MayBeOutput, IsOutput: read.IsOutput,
		})
		delete(own, read.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if own[key].Name != "" {
			form.Earlier = append(form.Earlier, templates.SnippetRead{Key: key, Name: own[key].Name, IsOutput: own[key].IsOutput})
		}
	}
	html, err := templ.ToGoHTML(c.Request().Context(), templates.SnippetFields(form))
	if reply.HTML = string(html); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, reply)
}

// ownIn reads the form's fields. Names are code, so those that were given for another language do not count.
func ownIn(query url.Values) map[string]snippet.Own {
	own := map[string]snippet.Own{}
	for field := range query {
		if key, isName := strings.CutPrefix(field, templates.OwnName); isName && query.Get(templates.OwnTarget) == query.Get("target") {
			own[key] = snippet.Own{Name: strings.TrimSpace(query.Get(field)), IsOutput: query.Has(templates.OwnOutput + key)}
		}
	}
	return own
}
