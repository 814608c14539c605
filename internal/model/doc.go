// Package model holds the nouns that every other package shares: schemas, projects, values, paths,
// rules and diagnostics.
package model
