package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/proposal"
	"formwork/internal/prose"
	"formwork/web/templates"
)

// embed answers with the playground. A mistake in its address is a notice in a working page, since
// the page's author sees nothing else.
func (s *server) embed(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, contentSecurityPolicy+s.frameAncestors())

	options, project := readEmbedOptions(c.QueryParams()), &model.Project{Name: "my-stack"}
	options.proposal.File = c.QueryParam("file")
	failure := ""
	if typeName := c.QueryParam("type"); typeName != "" {
		schemas, err := s.catalog.Schemas(typeName)
		if err != nil {
			return err
		}
		if schema := schemas.ByType[typeName]; schema != nil {
			project = editor.NewProject(schema)
			options.checkFields(schema)
			options.fitTo(schema)
		} else {
			failure = prose.ForVisitors(schemas.Unknown(typeName))
			options.mistakes = append(options.mistakes, failure)
		}
	}
	job, err := engine.Open(s.catalog, &model.Document{Project: project})
	if err != nil {
		return err
	}
	boot := s.boot(job, openingTarget(c, job.Scope, offeredTargets(options.limits), ownTargets(job.Scope)))
	boot.Limits, boot.Host, boot.Notices, boot.Failure = options.limits, c.QueryParam("host"), options.mistakes, failure
	boot.Options = options.forCode(c.QueryParams())
	view, code, err := s.firstPaint(job, &boot, options)
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.EmbedPage(s.assets.site(), view, code, boot, options.theme))
}

type embedOptions struct {
	limits   editor.Limits
	proposal proposal.Options
	theme    string
	mistakes []string
}

// maxListed bounds the lists in an address.
const maxListed = 200

func readEmbedOptions(query url.Values) *embedOptions {
	o := &embedOptions{}
	list := func(name string) []string {
		words := strings.FieldsFunc(query.Get(name), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		return words[:min(len(words), maxListed)]
	}
	isOn := func(name string) bool { return query.Has(name) && query.Get(name) != "false" }
	o.limits.ReadOnly, o.limits.Plain = isOn("readonly"), isOn("plain")
	o.limits.Type, o.limits.Source = query.Get("subject"), query.Get("source")
	o.proposal.Repository = model.Repository{URL: query.Get("repository"), Site: query.Get("site"), Branch: query.Get("branch")}
	o.proposal.File = query.Get("path")
	for _, target := range list("targets") {
		if o.isOneOf("targets", target, model.TargetNames()) && !slices.Contains(o.limits.Targets, target) {
			o.limits.Targets = append(o.limits.Targets, target)
		}
	}
	if target := query.Get("target"); target != "" {
		o.isOneOf("target", target, model.TargetNames())
	}
	if theme := query.Get("theme"); theme != "" && o.isOneOf("theme", theme, []string{"light", "dark", "auto"}) {
		o.theme = theme
	}
	fields := list("fields")
	if i := slices.IndexFunc(editor.Modes, func(mode editor.Mode) bool { return slices.Equal(fields, []string{strings.ToLower(string(mode))}) }); i >= 0 {
		o.limits.Mode, fields = editor.Modes[i], nil
	}
	for _, field := range fields {
		if path, err := model.ParsePath(field); err != nil {
			o.mistakes = append(o.mistakes, fmt.Sprintf("fields: %q is no path of an input: %s.", field, err))
		} else {
			o.limits.Fields = append(o.limits.Fields, slices.DeleteFunc(path, func(step model.Step) bool { return step.IsIndex }))
		}
	}
	return o
}

// fitTo makes a plain form one for the type. A module's shows all its inputs, unless its definition or the address says otherwise.
func (o *embedOptions) fitTo(schema *model.Schema) {
	if !o.limits.Plain {
		return
	}
	if o.limits.Type = schema.Type; schema.TerraformModule != nil {
		o.limits.Source = schema.TerraformModule.Source
		if form := schema.Form(); form == nil || form.Fields == nil {
			o.limits.Mode = cmp.Or(o.limits.Mode, editor.ShowAll)
		}
	}
}

// forCode returns the options that the code depends on, for readEmbedOptions. There `file` is the one to show, so the template is `path`.
func (o *embedOptions) forCode(address url.Values) string {
	query := url.Values{"subject": {o.limits.Type}, "source": {o.limits.Source}, "path": {o.proposal.File}}
	for _, name := range []string{"targets", "plain", "repository", "site", "branch", "host"} {
		query[name] = address[name]
	}
	return query.Encode()
}

func (o *embedOptions) isOneOf(option, value string, choices []string) bool {
	known := slices.Contains(choices, value)
	if !known {
		o.mistakes = append(o.mistakes, fmt.Sprintf("%s: %q is not %s.", option, value, english.Series(choices, "or")))
	}
	return known
}

func (o *embedOptions) checkFields(schema *model.Schema) {
	for _, field := range o.limits.Fields {
		definition := &schema.Definition
		for _, step := range field {
			if definition == nil || definition.Property(step.Key) == nil {
				o.mistakes = append(o.mistakes, fmt.Sprintf("fields: %s has no input %s.", schema.Type, field))
				break
			}
			definition = schema.Definitions[definition.Property(step.Key).Type.Innermost().Token]
		}
	}
}
