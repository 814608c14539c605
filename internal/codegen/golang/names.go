package golang

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"formwork/internal/model"
	"formwork/internal/naming"
)

// The keys of Definition.SDKNames that the schema reader fills for Go.
const (
	nameKey = "go"
	// argumentsKey is present when a lookup takes a struct of arguments.
	argumentsKey = "go.Args"
	// These are present when another declaration has the name of the type's list or map.
	listClashKey = "go.Array"
	mapClashKey  = "go.Map"
)

// reservedWords lists what an identifier of ours must not hide: Go's words and the boilerplate's.
func reservedWords() []string {
	words := []string{"main", "init", "ctx", "err", "pulumi", "config"}
	for word := token.BREAK; word <= token.VAR; word++ {
		words = append(words, word.String())
	}
	return append(words, types.Universe.Names()...)
}

// sdkPackage is where an SDK keeps one module of its schema.
type sdkPackage struct {
	importPath string
	// name is the one in the package clause, and alias the one that programs usually give it.
	name, alias         string
	modulePath, version string
}

var (
	versionElement = regexp.MustCompile(`^v[0-9]`)
	majorVersion   = regexp.MustCompile(`^v[0-9]+/`)
)

// moduleRoot returns the folder of an SDK's go.mod. That lies above its `go` folder, or inside it when the major version follows.
func moduleRoot(importPath string) string {
	const folder = "/go/"
	above := strings.LastIndex(importPath, folder)
	if above < 0 {
		return importPath
	}
	inside := above + len(folder)
	if version := majorVersion.FindString(importPath[inside:]); version != "" {
		return importPath[:inside] + strings.TrimSuffix(version, "/")
	}
	return importPath[:above]
}

func locate(provider *model.Package, module string) sdkPackage {
	info := provider.Languages.Go
	base := cmp.Or(info.ImportBasePath, "github.com/pulumi/pulumi-"+provider.Name+"/sdk/go/"+provider.Name)
	found := sdkPackage{importPath: base, version: strings.TrimPrefix(provider.Version, "v")}
	found.modulePath = cmp.Or(info.ModulePath, moduleRoot(base))

	if override, overridden := info.ModuleToPackage[module]; overridden {
		module = override
	}
	module = strings.ToLower(module)
	found.name = path.Base(module)
	switch {
	case module == "":
		found.name = strings.ReplaceAll(cmp.Or(info.RootPackageName, path.Base(base)), "-", "")
	case info.ImportPathPattern != "":
		// Each service is a Go module, and its API versions are folders inside that.
		service, inside, _ := strings.Cut(module, "/")
		found.modulePath = strings.NewReplacer("{module}", service, "{baseImportPath}", base).Replace(info.ImportPathPattern)
		found.importPath = path.Join(found.modulePath, inside)
	default:
		found.importPath = base + "/" + module
	}

	found.alias = found.name
	if versionElement.MatchString(found.name) {
		found.alias = cmp.Or(module, provider.Name)
	}
	found.alias = cmp.Or(info.PackageImportAliases[found.importPath], found.alias)
	return found
}

var notInPackageName = regexp.MustCompile(`^[^a-z]+|[^a-z0-9]+`)

func packageIdentifier(name string) string {
	return cmp.Or(notInPackageName.ReplaceAllString(strings.ToLower(name), ""), "sdk")
}

// typeName is the unqualified name of a resource, a lookup, an object or an enum.
func typeName(definition *model.Definition) string {
	return cmp.Or(definition.SDKNames[nameKey], exported(definition.Name()))
}

// PropertyName returns the struct field that holds a property of owner, which is the resource or one of its objects.
func PropertyName(schema *model.Schema, owner *model.Definition, property *model.Property) string {
	if owner == &schema.Definition && !schema.Lookup {
		return fieldName(property, typeName(owner))
	}
	return fieldName(property, "")
}

// fieldName is a property's name in structs. Only a resource passes its own name.
func fieldName(property *model.Property, resourceName string) string {
	name := exported(property.Name)
	isConversion := resourceName != "" && (name == "To"+resourceName+"Output" || name == "To"+resourceName+"OutputWithContext")
	if isConversion || slices.Contains([]string{"ID", "URN", "GetProvider", "ElementType"}, name) {
		return name + "_"
	}
	return name
}

// accessorName is the method that reads a property from an object's Output or PtrOutput.
func accessorName(property *model.Property, onPointer bool) string {
	name := exported(property.Name)
	switch {
	case onPointer && (name == "ElementType" || name == "IsSecret"):
		return name + "Prop"
	case onPointer:
		return name
	case strings.EqualFold(property.Name, "elementType"), strings.EqualFold(property.Name, "isSecret"):
		return "Get" + fieldName(property, "")
	}
	return fieldName(property, "")
}

var underscores = regexp.MustCompile(`_+`)

// memberName is an enum's constant: `TierBasic`, or `Tier_Basic_V2` when the member has several parts.
func memberName(enum *model.Definition, member *model.EnumValue) string {
	name := cmp.Or(member.Name, valueAsName(enum, member.Value))
	name = naming.SpellOut(name)
	if strings.HasPrefix(name, "$") {
		name = exported(name)
	} else {
		name = identifier(joinCapitalised(name, "_"))
	}
	name = underscores.ReplaceAllString(name, "_")
	if strings.Index(name, "_") > 0 {
		name = "_" + name
	}
	return typeName(enum) + name
}

func valueAsName(enum *model.Definition, value *model.Value) string {
	number, err := strconv.ParseFloat(value.Text, 64)
	switch {
	case err == nil && enum.Underlying == model.NumberType:
		return fmt.Sprint(number)
	case err == nil && enum.Underlying == model.IntegerType:
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return value.Text
}

// exported spells `x-max-age` as XMaxAge and `$ref` as Ref.
func exported(name string) string {
	return cmp.Or(identifier(joinCapitalised(strings.TrimLeft(name, "$"), "")), "_")
}

// joinCapitalised capitalises each part of a hyphenated name.
func joinCapitalised(name, separator string) string {
	if !strings.Contains(name, "-") {
		return naming.UpperFirstRune(name)
	}
	parts := strings.Split(strings.TrimSuffix(name, "-"), "-")
	for i, part := range parts {
		parts[i] = naming.UpperFirstRune(part)
	}
	return strings.Join(parts, separator)
}

// identifier puts underscores where Go would not accept the name.
func identifier(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
		name = "_" + name
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}
