package golang

import "strings"

// helper is a function that is printed after main when the program needs it.
type helper struct {
	name    string
	imports []string
	text    string
}

var (
	pointerHelper = helper{name: "pointerTo", text: `func pointerTo[T any](value T) *T {
	return &value
}`}

	textHelper = helper{name: "asText", imports: []string{"fmt", "strconv"},
		text: `// asText writes numbers in full, where fmt would write 5e+06.
func asText(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}`}

	convertHelper = helper{name: "convertTo", imports: []string{"encoding/json"},
		text: `// convertTo gives a value the type that an input needs.
func convertTo[T any](value any) (converted T, err error) {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &converted)
	}
	return converted, err
}`}

	jsonHelper = helper{name: "toJSON", imports: []string{"encoding/json"}, text: `func toJSON(document any) string {
	text, err := json.Marshal(document)
	if err != nil {
		panic(err)
	}
	return string(text)
}`}

	fileHelper = helper{name: "readFile", imports: []string{"os"}, text: `func readFile(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(text)
}`}

	joinHelper = helper{name: "joinTexts", imports: []string{"strings"},
		text: `func joinTexts(texts pulumi.StringArrayInput, separator string) pulumi.StringOutput {
	return texts.ToStringArrayOutput().ApplyT(func(known []string) string {
		return strings.Join(known, separator)
	}).(pulumi.StringOutput)
}`}

	idHelper = helper{name: "asID", text: `func asID(text string) pulumi.ID {
	return pulumi.ID(text)
}`}

	waitHelper = helper{name: "waitFor", imports: []string{internalsImport},
		text: `// waitFor keeps the program from ending before a lookup that nothing reads.
func waitFor(ctx *pulumi.Context, result pulumi.Output) error {
	_, err := internals.UnsafeAwaitOutput(ctx.Context(), result)
	return err
}`}

	helpers = []helper{textHelper, convertHelper, pointerHelper, jsonHelper, fileHelper, joinHelper, idHelper, waitHelper}
)

// need adds a helper to the program and returns its name.
func (p *printer) need(h helper) string {
	p.helpers[h.name] = true
	for _, importPath := range h.imports {
		p.imports.use(importPath)
	}
	return h.name
}

func (p *printer) helperFunctions() {
	for _, h := range helpers {
		if p.helpers[h.name] {
			p.Gap()
			for line := range strings.SplitSeq(h.text, "\n") {
				p.Line(line)
			}
		}
	}
}
