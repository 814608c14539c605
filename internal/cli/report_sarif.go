package cli

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"formwork/internal/model"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// object is a part of a SARIF log.
type object = map[string]any

// sarifRules are the kinds of result, by the gap or else the severity that each has.
var sarifRules = []struct {
	id            string
	level         model.Severity
	title, advice string
}{
	{string(model.Error), model.Error, "Invalid configuration", "The tool, its provider or a team's rule refuses this. Correct it as the message says."},
	{string(model.Warning), model.Warning, "Doubtful configuration", "This may fail, or do something other than what is meant."},
	{string(model.UnknownTypeGap), model.Warning, "Unknown type", "The catalog has no schema for this, so it was not checked. Add one with formwork add."},
	{string(model.UndecidedRuleGap), model.Warning, "Undecided rule", "A team's rule is about a value that is not known yet. Give its variables with --var-file."},
}

// In a SARIF message braces mark placeholders, and [text](target) is a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

// writeSARIF prints a log in SARIF 2.1.0.
func writeSARIF(w io.Writer, r *report) error {
	rules, results, failures := []object{}, []object{}, []object{}
	for _, rule := range sarifRules {
		rules = append(rules, object{
			"id": rule.id, "defaultConfiguration": object{"level": rule.level},
			"shortDescription": object{"text": rule.title}, "fullDescription": object{"text": rule.advice}, "help": object{"text": rule.advice},
		})
	}
	top := repositoryTop()
	for _, found := range r.findings {
		results = append(results, object{
			"ruleId": cmp.Or(string(found.Gap), string(found.Severity)), "level": found.Severity, "message": object{"text": sarifText.Replace(found.Sentence())},
			"locations": []object{{"physicalLocation": object{"artifactLocation": sarifArtifact(found, top), "region": sarifRegion(found)}}},
		})
	}
	for _, failure := range r.failures {
		failures = append(failures, object{"level": model.Error, "message": object{"text": sarifText.Replace(failure.Error())}})
	}
	return printJSON(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "Formwork", "version": currentVersion(), "rules": rules}},
		"invocations": []object{{"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": failures}},
		"columnKind":  "unicodeCodePoints",
		"results":     results,
	}}})
}

func sarifArtifact(found finding, top string) object {
	if way, isInside := found.below(top); isInside {
		return object{"uri": (&url.URL{Path: way}).String(), "uriBaseId": "%SRCROOT%"}
	} else if !filepath.IsAbs(found.resolved) {
		return object{"uri": (&url.URL{Path: displayName(found.path)}).String()}
	}
	// A path on Windows starts with its drive.
	return object{"uri": (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(found.resolved), "/")}).String()}
}

func sarifRegion(found finding) object {
	if found.Line < 1 || found.Column < 1 {
		return object{"startLine": max(found.Line, 1)}
	}
	return object{"startLine": found.Line, "startColumn": found.Column, "endLine": found.EndLine, "endColumn": found.EndColumn}
}
