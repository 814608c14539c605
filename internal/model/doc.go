// Package model holds the nouns that every other package shares: schemas, projects, values, paths,
// rules and diagnostics.
//
// These words have one meaning throughout the code:
//
//   - An item is a variable, a local, a resource or an output. A module's call, a data source and a
//     provider's settings are all resources.
//   - Source text is a value that is stored as HCL or YAML code, such as `var.size * 2`.
//   - A kept setting is an imported argument or block that no form holds. It stays source text, and is written back as it came.
//   - A reference is a value that points at an item, and a mention is the same inside source text.
//     What either leads to is its referent.
//   - A handle is how a reference spells its item: the name, or more where several items share that.
//   - An instance is one of the copies that `count` or `for_each` makes of a resource.
//   - A variable's value in force is the one that a deployment would use now: the given value, or else the default.
//   - Own files are the person's files that a project was read from, and that edits are written back to.
//   - A target is a language or a service that code is generated for.
package model
