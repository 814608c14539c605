package golang

import (
	"cmp"
	"strconv"

	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// goType spells a term's type. Null is a nil pointer, slice, map or interface.
func (p *printer) goType(t *term.Type) string {
	switch {
	case t.Deferred:
		return p.outputType(t)
	case p.isPointer(t):
		return "*" + p.goType(t.WithNull(false))
	case t.IsPrimitive():
		return primitives[declaredKinds[t.Kind]].plain
	case isLookupResult(t):
		return p.sdkOf(t.Schema).function("") + "Result"
	}
	switch t.Kind {
	case term.ListKind:
		return "[]" + p.goType(t.Element)
	case term.MapKind:
		return "map[string]" + p.goType(t.Element)
	case term.RecordKind:
		return p.record(t.Record).name
	case term.SDKKind:
		return p.sdkOf(t.Schema).valueType(t.Declared, false)
	case term.ResourceKind:
		return "*" + p.sdkOf(t.Schema).function("")
	case term.ComponentKind:
		return "*" + p.names[t.Component]
	}
	return "any"
}

// isPointer reports whether a value that is known is held by pointer for the sake of null.
func (p *printer) isPointer(t *term.Type) bool { return t.Nullable && p.needsPointer(t) }

// needsPointer reports whether the type has no nil of its own.
func (p *printer) needsPointer(t *term.Type) bool {
	return t.IsPrimitive() || t.Kind == term.RecordKind || t.Kind == term.SDKKind && p.sdkOf(t.Schema).hasPointer(t.Declared)
}

func isLookupResult(t *term.Type) bool {
	return t.Kind == term.SDKKind && t.Schema.Lookup && t.Declared.Token == t.Schema.Token
}

// builtInStem is what package pulumi starts the names of the type's inputs and outputs with, such as StringArray.
// It is empty for a dynamic value. The package has none for a collection with null in it, or one that is nested deeply.
func builtInStem(t *term.Type) (stem string, exists bool) {
	suffix, depth := "", 0
	for ; t.Element != nil; t, depth = t.Element, depth+1 {
		if t.Element.Nullable || t.Element.Deferred {
			return "", false
		}
		suffix = map[term.Kind]string{term.ListKind: "Array", term.MapKind: "Map"}[t.Kind] + suffix
	}
	if t.IsPrimitive() {
		stem = primitives[declaredKinds[t.Kind]].input
	}
	if t.Nullable {
		suffix = "Ptr"
	}
	return stem + suffix, (t.IsPrimitive() || t.Kind == term.DynamicKind) && depth <= 3 && suffix != "MapArrayArray"
}

// anyOutput is the type of an output for which no SDK is sure to have one. ApplyT gives its value as an `any`.
const anyOutput = "pulumi.Output"

func (p *printer) outputType(t *term.Type) string {
	if stem, exists := builtInStem(t); exists {
		return "pulumi." + cmp.Or(stem, "Any") + "Output"
	} else if isLookupResult(t) && !t.Nullable {
		return p.goType(t.Now()) + "Output"
	}
	return anyOutput
}

func hasOutputType(t *term.Type) bool {
	_, exists := builtInStem(t)
	return exists || isLookupResult(t) && !t.Nullable
}

// inputType takes a value of the type, known or not.
func inputType(t *term.Type) string {
	if stem, exists := builtInStem(t); exists {
		return "pulumi." + stem + "Input"
	}
	return "pulumi.Input"
}

// structType is a struct that the program declares.
type structType struct {
	name string
	// fields are by the names that the project gives them.
	fields map[string]string
}

func newStruct(name string, fields []string, reserved ...string) structType {
	declared, scope := structType{name, map[string]string{}}, naming.NewScope(naming.Pascal, reserved...)
	for _, field := range fields {
		declared.fields[field] = scope.Declare(field, "value")
	}
	return declared
}

func (p *project) record(record *term.Record) structType {
	if _, isNamed := p.records[record]; !isNamed {
		var fields []string
		for _, field := range record.Fields {
			fields = append(fields, field.Name)
		}
		p.records[record] = newStruct(p.types.Declare(record.Name, "value"), fields)
	}
	return p.records[record]
}

// recordTypes declares structs whose tags serve configuration, and toData too.
func (p *printer) recordTypes(records []*term.Record) {
	for _, record := range records {
		declared := p.record(record)
		p.structure(declared.name, func() {
			for _, field := range record.Fields {
				p.Line(declared.fields[field.Name], " ", p.goType(field.Type), " ", quote("json:"+strconv.Quote(field.Name)))
			}
		})
	}
}

func (p *printer) structure(name string, fields func()) {
	p.needsGofmt = true
	if lines := p.apart(fields); lines.IsEmpty() {
		p.Line("type ", name, " struct{}")
	} else {
		p.under("type "+name+" struct", func() { p.Append(lines) })
	}
	p.Gap()
}
