// Package model holds the nouns that every other package shares: schemas, projects, values, paths,
// rules and diagnostics. It imports nothing else from Formwork.
package model
