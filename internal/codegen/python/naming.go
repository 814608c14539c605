package python

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// keywords get an underscore after them in SDKs. They include Python 2's exec and print.
var keywords = strings.Fields(`
	False None True and as assert async await break class continue def del elif else except exec
	finally for from global if import in is lambda nonlocal not or pass print raise return try while
	with yield`)

// The names that are never given out. Any other is kept free only in a file that needs it.
var (
	builtInTypes   = strings.Fields(`bool dict float int list str`)
	reservedValues = slices.Concat(builtInTypes, strings.Fields(`config json map object pulumi`))
	reservedTypes  = strings.Fields(`Any False Mapping None NotRequired Sequence True TypedDict ValueError`)
)

var underscores = regexp.MustCompile(`_+`)

// orUnderscore replaces a character that no identifier may hold.
func orUnderscore(r rune) rune {
	if unicode.IsLetter(r) || unicode.In(r, unicode.Nl, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc) {
		return r
	}
	return '_'
}

func identifier(name string) string { return withLegalStart(strings.Map(orUnderscore, name)) }

func withLegalStart(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); first != '_' && !unicode.IsLetter(first) && !unicode.Is(unicode.Nl, first) {
		return "_" + name
	}
	return name
}

func avoidKeyword(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// memberName is how SDKs spell a property or a module: `podCIDRs` is pod_cidrs, `SHA256Hash` is
// sha256_hash, and `HTTPGet` is http_get.
func memberName(name string) string {
	letters := []rune(name)
	for i, letter := range letters {
		letters[i] = orUnderscore(letter)
	}
	snake := make([]byte, 0, 64)
	for i, letter := range letters {
		if unicode.IsUpper(letter) {
			if i > 0 && startsWord(letters, i) {
				snake = append(snake, '_')
			}
			letter = unicode.ToLower(letter)
		}
		snake = utf8.AppendRune(snake, letter)
	}
	return avoidKeyword(withLegalStart(string(snake)))
}

// startsWord is true for a capital after anything else, and for the last capital of a run unless
// a digit or a plural's s follows.
func startsWord(letters []rune, i int) bool {
	if !unicode.IsUpper(letters[i]) {
		return false
	}
	if !unicode.IsUpper(letters[i-1]) {
		return true
	}
	if i+1 == len(letters) {
		return false
	}
	next := letters[i+1]
	return !unicode.IsUpper(next) && !unicode.IsDigit(next) && next != 's'
}

// fieldName is the keyword argument of an Args class, and the attribute of a resource or an output.
func fieldName(name string) string {
	if name == "openXJsonSerDe" { // Pulumi's generator keeps the spelling that it had before the rule for plurals.
		return "open_x_json_ser_de"
	}
	return memberName(name)
}

// inputName is the keyword argument of a resource's constructor.
func inputName(name string) string {
	name = fieldName(name)
	if name == "resource_name" || name == "opts" {
		return name + "_"
	}
	return name
}

// PropertyName is the keyword that sets a property of owner, which is the schema's resource or one of its objects.
func PropertyName(schema *model.Schema, owner *model.Definition, property *model.Property) string {
	if schema.Token == model.StackReference {
		return inputName("stack_" + property.Name)
	}
	if owner == &schema.Definition && !schema.Lookup {
		return inputName(property.Name)
	}
	return fieldName(property.Name)
}

// importName is the SDK's top-level module. With hyphens for underscores it is its name on PyPI.
func importName(pkg model.Package) string {
	return identifier(cmp.Or(pkg.Languages.Python.PackageName, cmp.Or(pkg.Namespace, "pulumi")+"_"+pkg.Name))
}

// modulePath leads from an SDK's root to the module of a definition, as in `.apps.v1`.
func modulePath(pkg model.Package, definition *model.Definition) string {
	module, overridden := pkg.Languages.Python.ModuleNameOverrides[definition.Module]
	if !overridden {
		module = strings.ToLower(definition.Module)
	}
	var path strings.Builder
	for part := range strings.SplitSeq(module, "/") {
		if part != "" {
			path.WriteString("." + memberName(part))
		}
	}
	return path.String()
}

// className names a resource or an enum.
func className(definition *model.Definition) string {
	return avoidKeyword(identifier(naming.UpperFirstRune(definition.Name())))
}

// functionName names the form of a function that takes and gives Outputs.
func functionName(definition *model.Definition) string {
	return memberName(naming.UpperFirstRune(definition.Name())) + "_output"
}

// argsClassName names the input class of an object type. Functions take classes of their own, which
// have no suffix outside the SDKs that keep to older names.
func argsClassName(schema *model.Schema, definition *model.Definition) string {
	name, compatibility := definition.Name(), schema.Package.Languages.Python.Compatibility
	if !schema.Lookup || compatibility == "tfbridge20" || compatibility == "kubernetes20" {
		name += "Args"
	}
	words := strings.Split(name, "-")
	for i, word := range words {
		words[i] = naming.UpperFirstRune(word)
	}
	return identifier(strings.Join(words, ""))
}

// enumMemberName is the member's name in the SDK's class. It is empty when there is none.
func enumMemberName(enum *model.Definition, member *model.EnumValue) string {
	name := source.MemberName(enum, member)
	if name == "" {
		return ""
	}
	name = strings.ToTitle(memberName(name))
	if strings.HasPrefix(name, "_") {
		name = strings.ToTitle(memberName(naming.UpperFirstRune(enum.Name()))) + name
	}
	return underscores.ReplaceAllString(name, "_")
}
