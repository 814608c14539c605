// Package templates renders pages on the server, and parts of the editor in the browser too.
package templates

import (
	"formwork/internal/editor"
)

// Site is what every page needs to know about the server.
type Site struct {
	// Static is the path that static files are under, with a final slash.
	Static string
	// HasModule is false in a binary that was built without the browser module.
	HasModule bool
}

// TypeLink is a type of the catalog in a list.
type TypeLink struct {
	Type, Package, Summary string
	// Alias is the type's name in the other tool.
	Alias      string
	Deprecated bool
	// Only says which languages the type has, unless it has all.
	Only string
	// LacksForm marks a type that has only a reference page.
	LacksForm bool
}

// TypeResults are the best matches of a search, out of Total.
type TypeResults struct {
	Query   string
	Types   []TypeLink
	Total   int
	Filters []Filter
	Recipes []Recipe
	// Clouds stands in for the results of an empty query.
	Clouds []Cloud
	// ToDocs has each type lead to its page first, and not to its form.
	ToDocs bool
}

// Cloud lists the types that most people start from.
type Cloud struct {
	Name  string
	Types []string
}

// Recipe is a small stack in a list. Cloud is empty for one of no built-in cloud.
type Recipe struct {
	Name, Title, Description, Cloud string
	Resources                       int
}

// Filter limits a search to one package. Query turns it on, or off when it is On.
type Filter struct {
	Name, Query string
	Count       int
	On          bool
}

// Example is a worked example on the home page.
type Example struct {
	Name, Description string
	Types             []string
}

// Home is the start page.
type Home struct {
	Results  TypeResults
	Recipes  []Recipe
	Examples []Example
	// Pasted is code that could not be opened, and PasteError says why.
	Pasted, PasteError string
	// Damaged names the catalog's files that cannot be read.
	Damaged []string
}

// Boot is what the page's script starts from.
type Boot struct {
	// Project is the project file's text. As JSON inside this JSON, its numbers would pass through doubles.
	Project   string `json:"project"`
	Target    string `json:"target"`
	Static    string `json:"static"`
	HasModule bool   `json:"hasModule"`
	// Pasted is true when the page's address would not bring the project back.
	Pasted bool `json:"pasted"`
	// Base is the path that the site is under.
	Base   string        `json:"base"`
	Limits editor.Limits `json:"limits"`
	// Options is the query that a playground's requests for code repeat.
	Options string `json:"options,omitempty"`
	// Host is the origin of the page that a playground talks to, if any.
	Host string `json:"host,omitempty"`
	// Failure says why a playground has an empty project instead of the one that its address asks for.
	Failure string `json:"failure,omitempty"`
	// Catalog, when set, has the schemas of the project, as the module would ask for them.
	Catalog string `json:"catalog,omitempty"`
	// Disk is set when the project is saved back to where it was opened from.
	Disk *Disk `json:"disk,omitempty"`
	// Notices are about the file that was opened.
	Notices []string `json:"-"`
}

// Disk is the folder or file of `formwork edit`.
type Disk struct {
	Path     string `json:"-"`
	Token    string `json:"token"`
	Language string `json:"language"`
	// Revision differs after each change on disk.
	Revision string `json:"revision"`
}
