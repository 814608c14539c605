package csharp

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

// target is the key of this SDK's overrides in SDKNames.
const target = "csharp"

var keywords = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
	delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
	interface internal is lock long namespace new null object operator out override params private protected public
	readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof
	uint ulong unchecked unsafe ushort using virtual void volatile while`)

// reservedLocals adds the contextual keywords that can start an expression, and the program's own names.
var reservedLocals = slices.Concat(keywords, strings.Fields("args async await config from global nameof var"))

// importedNames are the namespaces and types that programs use, which an alias or a class would hide.
var importedNames = slices.Concat(helperImports(), strings.Fields(`Alias Archive Array AssetArchive AssetOrArchive ComponentResource
	ComponentResourceOptions Config CustomResourceOptions CustomTimeouts Deployment Fn FileArchive FileAsset Guid ImmutableDictionary Input
	InputJson InputUnion InvokeOptions JsonDocument JsonPropertyName Program Pulumi RemoteArchive RemoteAsset RunException StackReference
	StringAsset System Union`))

// inheritedNames are the members that every record or component has.
var inheritedNames = strings.Fields(`Clone Deconstruct EqualityContract Equals Finalize GetHashCode GetResourceName GetResourceType GetType
	MemberwiseClone PrintMembers ReferenceEquals RegisterOutputs ToString Urn`)

func pascal(name string) string { return identifier(strings.ReplaceAll(name, " ", "")) }

// packageNamespace is also the name of the NuGet package, such as `Pulumi.AzureNative`.
func packageNamespace(pkg model.Package) string {
	root := pkg.Languages.CSharp.RootNamespace
	if root == "" && pkg.Namespace != "" {
		root = joinWords(pkg.Namespace)
	}
	return dotted(cmp.Or(root, "Pulumi") + "." + namespaceOf(pkg, pkg.Name))
}

// namespaceOf spells the name of a package or a module: `apps/v1` is `Apps.V1`.
func namespaceOf(pkg model.Package, name string) string {
	if override, found := pkg.Languages.CSharp.Namespaces[name]; found {
		return override
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = joinWords(part)
	}
	return strings.Join(parts, ".")
}

// resourceClass also names a lookup's class. It is relative to the package's namespace, as argsClass and enumType are.
func resourceClass(schema *model.Schema) string {
	name := cmp.Or(schema.SDKNames[target], schema.Name())
	return dotted(modulePrefix(schema.Package, schema.Module) + naming.UpperFirstRune(name))
}

// argsClass names an object among the inputs of owner.
func argsClass(owner *model.Schema, object *model.Definition) string {
	pkg, ending := owner.Package, "Args"
	if owner.Lookup && hasOlderNames(pkg) {
		// These SDKs had given the shorter name to the class that takes no outputs.
		ending = "InputArgs"
	}
	module, class := modulePrefix(pkg, object.Module), naming.UpperFirstRune(object.Name())+ending
	if isKubernetesLayout(pkg) {
		return dotted("Types.Inputs." + module + class)
	}
	return dotted(module + "Inputs." + class)
}

// plainArgsClass names an object among the inputs of a lookup that is called at once.
func plainArgsClass(owner *model.Schema, object *model.Definition) string {
	if hasOlderNames(owner.Package) {
		return strings.TrimSuffix(argsClass(owner, object), "InputArgs") + "Args"
	}
	return strings.TrimSuffix(argsClass(owner, object), "Args")
}

// outputClass names an object among the outputs of owner, or the result of a lookup.
func outputClass(owner *model.Schema, token string) string {
	if owner.Lookup && token == owner.Token {
		return resourceClass(owner) + "Result"
	}
	pkg, object := owner.Package, owner.Definitions[token]
	module, class := modulePrefix(pkg, object.Module), naming.UpperFirstRune(object.Name())
	if owner.Lookup && hasOlderNames(pkg) {
		class += "Result"
	}
	if isKubernetesLayout(pkg) {
		return dotted("Types.Outputs." + module + class)
	}
	return dotted(module + "Outputs." + class)
}

// hasOlderNames reports whether the SDK marks the classes of its lookups with endings of their own.
func hasOlderNames(pkg model.Package) bool {
	return isKubernetesLayout(pkg) || pkg.Languages.CSharp.Compatibility == "tfbridge20"
}

func enumType(pkg model.Package, enum *model.Definition) string {
	return dotted(modulePrefix(pkg, enum.Module) + naming.UpperFirstRune(enum.Name()))
}

func modulePrefix(pkg model.Package, module string) string {
	if module == "" {
		return ""
	}
	return namespaceOf(pkg, module) + "."
}

// isKubernetesLayout reports whether the SDK keeps its input classes under Types and has no nullable outputs.
func isKubernetesLayout(pkg model.Package) bool {
	return pkg.Languages.CSharp.Compatibility == "kubernetes20"
}

// PropertyName returns the property that holds an input.
func PropertyName(_ *model.Schema, _ *model.Definition, property *model.Property) string {
	return propertyName(property)
}

// exportedKey is the key that the runtime sends a field of an output class under.
func exportedKey(property *model.Property) string {
	name := propertyName(property)
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

func propertyName(property *model.Property) string {
	return identifier(cmp.Or(property.SDKNames[target], joinWords(property.Name)))
}

var underscores = regexp.MustCompile(`_+`)

// enumMember spells `a,b` as `A_b`, and `1x` of the enum Size as `Size_1x`.
func enumMember(enum *model.Definition, member *model.EnumValue) string {
	name := strings.TrimPrefix(source.MemberName(enum, member), "@")
	switch spelled := underscores.ReplaceAllString(naming.UpperFirstRune(legalCharacters(name)), "_"); {
	case name == "Equals":
		return "EqualsValue"
	case strings.HasPrefix(spelled, "_"):
		return dotted(naming.UpperFirstRune(enum.Name()) + spelled)
	default:
		return spelled
	}
}

// joinWords spells `azure-native` as `AzureNative`.
func joinWords(name string) string {
	if !strings.Contains(name, "-") {
		return naming.UpperFirstRune(name)
	}
	words := strings.Split(name, "-")
	for i, word := range words {
		words[i] = naming.UpperFirstRune(word)
	}
	return strings.Join(words, "")
}

// dotted keeps a qualified name from a wrong schema or project from being read as other code.
func dotted(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = identifier(part)
	}
	return strings.Join(parts, ".")
}

func identifier(name string) string {
	if name = legalCharacters(strings.TrimPrefix(name, "@")); slices.Contains(keywords, name) {
		return "@" + name
	}
	return name
}

func legalCharacters(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc) {
			return r
		}
		return '_'
	}, name)
	if first, _ := utf8.DecodeRuneInString(name); first != '_' && !unicode.In(first, unicode.L, unicode.Nl) {
		return "_" + name
	}
	return name
}
