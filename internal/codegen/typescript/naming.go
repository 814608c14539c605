package typescript

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// reserved holds the language's words, what CommonJS declares around a module, and our own boilerplate.
var reserved = strings.Fields(`
	arguments await break case catch class const continue debugger default delete do else enum eval
	export extends false finally for function if implements import in instanceof interface let new
	null package private protected public return static super switch this throw true try typeof
	undefined var void while with yield
	__dirname __esModule __filename __proto__ exports globalThis JSON module Object Promise require
	Array Boolean Buffer Error Math Record Set String config fs process pulumi ` + helpersName)

// declareOutputs returns the identifiers of a stack's outputs. An output's identifier is its name in the stack, so
// those that can keep their names choose before declareRest does.
func (p *printer) declareOutputs(declareRest func()) []string {
	identifiers := make([]string, len(p.program.Outputs))
	taken := slices.AppendSeq(slices.Clone(reserved), maps.Values(p.packages))
	for i, output := range p.program.Outputs {
		if js.IsIdentifier(output.Name) && !slices.Contains(taken, output.Name) {
			identifiers[i], taken = output.Name, append(taken, output.Name)
			p.scope.Reserve(output.Name)
		}
	}
	declareRest()
	for i, output := range p.program.Outputs {
		if identifiers[i] == "" {
			identifiers[i] = p.scope.Declare(output.Name, "output")
		}
	}
	return identifiers
}

// declareAll names what a file's statements declare, before any block inside them hides a name.
func (p *printer) declareAll(variables []*program.Variable) {
	for _, variable := range variables {
		p.declare(variable.Binding, "setting")
	}
	for binding, hint := range program.Declarations(p.program.Statements, "module", "value") {
		p.declare(binding, hint)
	}
	for _, resource := range p.program.Resources {
		p.resources[resource.Binding] = resource
	}
}

func (p *printer) declare(binding *term.Binding, hint string) {
	p.names[binding] = p.scope.Declare(binding.Name, hint)
}

// declareInner names a parameter or a loop's variable. The prefix tells it from something further out, as in eachKey.
func (p *printer) declareInner(binding *term.Binding, prefix string) *js.Expr {
	name := binding.Name
	if p.scope.Has(naming.Camel(name)) {
		name = prefix + " " + name
	}
	p.names[binding] = p.scope.Declare(name, "")
	return js.Name(p.names[binding])
}

// inBlock runs body with names and facts of its own.
func (p *printer) inBlock(body func()) {
	scope, facts := p.scope, p.facts
	p.scope, p.facts = scope.Inner(), slices.Clip(facts)
	body()
	p.scope, p.facts = scope, facts
}

// PropertyName is the key that sets a property of owner, which is the schema's resource or one of its objects.
func PropertyName(_ *model.Schema, _ *model.Definition, property *model.Property) string {
	return property.Name
}

// packageName is the SDK's name on npm.
func packageName(pkg model.Package) string {
	return cmp.Or(pkg.Languages.NodeJS.PackageName, "@"+cmp.Or(pkg.Namespace, "pulumi")+"/"+pkg.Name)
}

// sdk is the module of a package that holds a definition, as in `kubernetes.apps.v1`, after any namespace given.
func (p *printer) sdk(pkg model.Package, definition *model.Definition, namespace ...string) *js.Expr {
	return js.Name(p.use(p.packages[pkg.Name])).Dot(namespace...).Dot(modulePath(pkg, definition)...)
}

// sdkName is the qualified name of a resource or an enum.
func (p *printer) sdkName(schema *model.Schema, definition *model.Definition) *js.Expr {
	if definition.Token == model.StackReference {
		return p.pulumi(definition.Name())
	}
	return p.sdk(schema.Package, definition).Dot(naming.UpperFirstRune(definition.Name()))
}

// functionName lowers the capitals that start a name once its words have theirs: `get-vpc` is getVpc, and `aBc` is abc.
func functionName(token string) string {
	name := ""
	for word := range strings.SplitSeq(token, "-") {
		name += naming.UpperFirstRune(word)
	}
	rest := strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLower(r) })
	return strings.ToLower(strings.TrimSuffix(name, rest)) + rest
}

func modulePath(pkg model.Package, definition *model.Definition) []string {
	module, overridden := pkg.Languages.NodeJS.ModuleToPackage[definition.Module]
	if !overridden {
		module = definition.Module
	}
	return strings.FieldsFunc(strings.ToLower(module), func(r rune) bool { return r == '/' })
}

var (
	notInIdentifier = lazy.Regexp(`[^$\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}]`)
	letterFirst     = lazy.Regexp(`^[$\pL\p{Nl}]`)
	underscores     = regexp.MustCompile(`_+`)
)

// enumMemberName is the member's key in the SDK's constant. It is empty when there is none.
func enumMemberName(enum *model.Definition, member *model.EnumValue) string {
	name := source.MemberName(enum, member)
	name = notInIdentifier().ReplaceAllString(naming.UpperFirstRune(name), "_")
	if name == "" || letterFirst().MatchString(name) {
		return underscores.ReplaceAllString(name, "_")
	}
	return naming.UpperFirstRune(enum.Name()) + underscores.ReplaceAllString("_"+name, "_")
}
