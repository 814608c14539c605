// Package bridge is the browser module's side of the conversation with the page: JSON in, JSON out.
// It has no use for syscall/js, so tests can run it anywhere.
package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"formwork/internal/editor"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/web/templates"
)

// Session is one open editor.
type Session struct {
	editor *editor.Editor
	// shown is the view that the page has.
	shown  *editor.View
	base   string
	writer projectfile.Writer
}

// request has any of its parts; they are applied in this order.
type request struct {
	// Open starts from a project. Painted is the one that the page shows, if that is another.
	Open *struct {
		Project string        `json:"project"`
		Painted string        `json:"painted"`
		Target  string        `json:"target"`
		Base    string        `json:"base"`
		Limits  editor.Limits `json:"limits"`
	} `json:"open"`
	// Catalog is the server's answer about Types, as text so that its numbers stay exact.
	Types   []string `json:"types"`
	Catalog string   `json:"catalog"`
	// Generated are the generator's diagnostics for the project as it is.
	Generated *[]model.Diagnostic `json:"generated"`
	Events    []editor.Event      `json:"events"`
}

type reply struct {
	editor.Effects
	Patches       []string `json:"patches"`
	MissingTypes  []string `json:"missingTypes,omitempty"`
	MissingProse  string   `json:"missingProse,omitempty"`
	UnknownTypes  []string `json:"unknownTypes,omitempty"`
	KnowsAllTypes bool     `json:"knowsAllTypes,omitempty"`
	Target        string   `json:"target"`
	Selected      string   `json:"selected"`
	Error         string   `json:"error,omitempty"`
}

// Handle answers a request. A fault is reported, not raised, so that the project can still be saved.
func (s *Session) Handle(text string) (answer string) {
	encode := func(r reply) string {
		encoded, _ := json.Marshal(r) // holds only strings and booleans
		return string(encoded)
	}
	defer func() {
		if fault := recover(); fault != nil {
			answer = encode(reply{Error: fmt.Sprint(fault)})
		}
	}()
	result, err := s.handle(text)
	if err != nil {
		result = reply{Error: err.Error()}
	}
	return encode(result)
}

func (s *Session) handle(text string) (result reply, err error) {
	var r request
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return result, err
	}
	if result.Changed, err = s.load(&r); err != nil {
		return result, err
	}
	if r.Generated != nil {
		s.editor.SetGenerated(*r.Generated)
	}
	for _, event := range r.Events {
		changed := result.Changed
		result.Effects = s.editor.Update(event)
		result.Changed = result.Changed || changed
	}
	view := s.editor.View()
	if result.Patches, err = templates.Patches(templates.WithBase(context.Background(), s.base), s.shown, view); err != nil {
		return result, err
	}
	if s.shown = view; r.Open != nil {
		result.UnknownTypes = s.editor.UnknownTypes()
	}
	result.KnowsAllTypes, result.MissingProse = len(s.editor.UnknownTypes()) == 0, s.editor.MissingProse()
	result.MissingTypes, result.Target, result.Selected = s.editor.MissingTypes(), view.Target, view.Heading.Path
	return result, nil
}

func (s *Session) load(r *request) (changed bool, _ error) {
	var schemas model.Schemas
	if r.Catalog != "" {
		if err := json.Unmarshal([]byte(r.Catalog), &schemas); err != nil {
			return false, err
		}
	}
	switch {
	case r.Open != nil:
		if s.base = r.Open.Base; r.Open.Painted != "" {
			if err := s.open(r.Open.Painted, model.Schemas{}, r.Open.Target, r.Open.Limits); err != nil {
				return false, err
			}
		}
		return false, s.open(r.Open.Project, schemas, r.Open.Target, r.Open.Limits)
	case s.editor == nil:
		return false, errors.New("no project is open")
	case r.Catalog != "":
		return s.editor.AddSchemas(r.Types, schemas), nil
	}
	return false, nil
}

func (s *Session) open(file string, schemas model.Schemas, target string, limits editor.Limits) error {
	project, err := projectfile.Decode([]byte(file))
	if err != nil {
		return err
	}
	s.editor = editor.New(project, schemas, target).Limit(limits)
	s.shown = cmp.Or(s.shown, s.editor.View())
	return nil
}

// Portable returns, as JSON, what links and autosaves need to know, or null until the secrets are known.
// To spare each autosave the work, it leaves out a project file that is the same as the whole one.
func (s *Session) Portable(forOthers bool) string {
	if !s.editor.KnowsSecrets() {
		return "null"
	}
	strip := s.editor.WithoutSecrets
	if forOthers {
		strip = s.editor.ForOthers
	}
	project, leftOut := strip()
	portable := map[string]any{"name": project.Title(), "resources": len(project.Resources), "leftOut": append([]string{}, leftOut...)}
	if forOthers || len(leftOut) > 0 {
		portable["project"] = string(projectfile.Compact(project))
	}
	text, _ := json.Marshal(portable) // it holds only strings and a number
	return string(text)
}

// Project returns the project file, indented for people or compact for the server.
func (s *Session) Project(indented bool) string {
	if indented {
		return string(projectfile.Encode(s.editor.Project()))
	}
	return string(s.writer.Compact(s.editor.Project()))
}
