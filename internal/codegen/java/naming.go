package java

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

var (
	keywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default do
		double else enum extends false final finally float for goto if implements import instanceof int interface long
		native new null package private protected public return short static strictfp super switch synchronized this
		throw throws transient true try var void volatile while`)
	reservedLocals = slices.Concat(keywords, []string{"yield"})

	// The SDK adds an underscore to methods that would clash with these.
	objectMethods   = strings.Fields("builder clone equals finalize getClass hashCode notify notifyAll toString wait")
	resourceMethods = strings.Fields(`getChildResources getId getResourceName getResourceType getUrn id
		pulumiChildResources pulumiResourceName pulumiResourceType urn`)
)

// groupID is the Maven group of a package's SDK, and the start of its Java packages.
func groupID(pkg model.Package) string {
	base := strings.TrimSuffix(pkg.Languages.Java.BasePackage, ".")
	if base == "" && pkg.Namespace != "" {
		base = "com." + strings.ReplaceAll(pkg.Namespace, "-", "")
	}
	return cmp.Or(base, "com.pulumi")
}

func rootPackage(pkg model.Package) string {
	return dotted(groupID(pkg) + "." + cmp.Or(pkg.Languages.Java.Packages[pkg.Name], pkg.Name))
}

func modulePackage(pkg model.Package, module string) string {
	if module == "" {
		return rootPackage(pkg)
	}
	return rootPackage(pkg) + "." + dotted(cmp.Or(pkg.Languages.Java.Packages[module], module))
}

// resourceClass is a qualified name, as argsClass and enumClass are.
func resourceClass(schema *model.Schema) string {
	if schema.Token == model.StackReference {
		return "com.pulumi.resources.StackReference"
	}
	return modulePackage(schema.Package, schema.Module) + "." + className(&schema.Definition)
}

func argsClass(pkg model.Package, object *model.Definition, suffix string) string {
	return modulePackage(pkg, object.Module) + ".inputs." + className(object) + suffix
}

func outputClass(pkg model.Package, object *model.Definition, suffix string) string {
	return modulePackage(pkg, object.Module) + ".outputs." + className(object) + suffix
}

// functionsClass has a static method for each lookup of a module.
func functionsClass(lookup *model.Schema) string {
	return modulePackage(lookup.Package, lookup.Module) + "." + identifier(naming.UpperFirstRune(cmp.Or(lookup.Module, lookup.Package.Name))+"Functions")
}

func functionName(lookup *model.Schema) string {
	name := className(&lookup.Definition)
	first, size := utf8.DecodeRuneInString(name)
	return identifier(string(unicode.ToLower(first)) + name[size:])
}

func enumClass(pkg model.Package, enum *model.Definition) string {
	return modulePackage(pkg, enum.Module) + ".enums." + className(enum)
}

func className(definition *model.Definition) string {
	return identifier(naming.UpperFirstRune(definition.Name()))
}

// PropertyName returns the builder method that sets an input.
func PropertyName(_ *model.Schema, _ *model.Definition, property *model.Property) string {
	return methodName(property)
}

// fieldName is the private field that holds a property.
func fieldName(property *model.Property) string {
	return identifier(cmp.Or(property.SDKNames["java"], property.Name))
}

// methodName is the name of a builder's setter and of an output object's getter.
func methodName(property *model.Property) string {
	name := identifier(property.Name)
	if slices.Contains(objectMethods, name) {
		return name + "_"
	}
	return name
}

// outputGetter is the method of a resource that returns an output.
func outputGetter(property *model.Property) string {
	name := methodName(property)
	if property != model.IDOutput && property != model.URNOutput && slices.Contains(resourceMethods, name) {
		return name + "_"
	}
	return name
}

var underscores = regexp.MustCompile(`_+`)

// enumMember spells `a,b` as `A_b`, and `default` as `Default_`.
func enumMember(enum *model.Definition, member *model.EnumValue) string {
	name := source.MemberName(enum, member)
	words := strings.Split(identifier(name), "$")
	for i, word := range words {
		words[i] = naming.UpperFirstRune(word)
	}
	return underscores.ReplaceAllString(strings.Join(words, "$"), "_")
}

func dotted(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = identifier(part)
	}
	return strings.Join(parts, ".")
}

// identifier spells `azure-native` as `azurenative`, `core/v1` as `core_v1` and `default` as `default_`.
func identifier(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case r == '-':
			return -1
		case r == '$', unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		}
		return '_'
	}, name)
	if first, _ := utf8.DecodeRuneInString(name); name == "" || unicode.IsDigit(first) {
		name = "_" + name
	}
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}
