package csharp

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/codegen/library"
	"formwork/internal/codegen/source"
	"formwork/internal/lazy"
)

// helperClass holds our helpers, so that they take no name from a person's program.
const helperClass = "Fn"

//go:embed helpers/*.cs
var helperSources embed.FS

// Helpers are the members that helperClass may have.
var Helpers = sync.OnceValue(func() *library.Library { return library.Read(helperSources, "helpers/*.cs") })

// imports lists the types, and after a dot the extension methods, that helpers take from each namespace.
var imports = map[string]string{
	systemNamespace: `ArgumentException ArithmeticException Convert DateTimeOffset Environment Exception FormatException FormattableString
		Func Guid Math StringComparison TimeSpan Type Uri .AsSpan`,
	"System.Collections":   "ICollection IDictionary IList",
	genericNamespace:       "Comparer Dictionary IEnumerable IReadOnlyDictionary IReadOnlyList KeyValuePair List",
	immutableNamespace:     "ImmutableArray",
	"System.Globalization": "CultureInfo StringInfo",
	ioNamespace:            "Directory File IOException Path SearchOption",
	linqNamespace: `Enumerable .Aggregate .All .Any .Cast .Chunk .FirstOrDefault .GroupBy .LastOrDefault .OfType .Order .OrderBy .Reverse
		.Select .SelectMany .Skip .TakeWhile .ToArray .ToDictionary .Where .Zip`,
	"System.Net":                      "IPAddress",
	"System.Numerics":                 "BigInteger INumber",
	"System.Runtime.CompilerServices": "Unsafe",
	"System.Security.Cryptography":    "MD5 SHA1 SHA256 SHA512",
	"System.Text":                     "Encoding Rune StringBuilder UTF8Encoding",
	jsonNamespace:                     "JsonElement JsonSerializer JsonSerializerOptions JsonValueKind Utf8JsonReader Utf8JsonWriter",
	serializationNamespace:            "JsonConverter",
	regexNamespace:                    "Match Regex",
	tasksNamespace:                    "Task",
	"Pulumi":                          "InputList InputMap Output",
}

func helperImports() []string {
	return strings.Fields(strings.Join(slices.Collect(maps.Values(imports)), " "))
}

// helper calls one, whose name may be followed by type arguments.
func (p *project) helper(name string, arguments ...code) code {
	plain, _, _ := strings.Cut(name, "<")
	p.helpers = append(p.helpers, plain)
	return call(helperClass+"."+name, arguments...)
}

var commentOrWord = lazy.Regexp(`//.*|\.?\w+`)

// HelperFile returns the class with the wanted helpers, and with those that they need.
func HelperFile(wanted []string) source.File {
	members := strings.Join(Helpers().Pick(wanted), "\n\n")
	mentioned := commentOrWord().FindAllString(members, -1)
	var usings []string
	for _, namespace := range slices.SortedFunc(maps.Keys(imports), systemFirst) {
		if slices.ContainsFunc(strings.Fields(imports[namespace]), func(word string) bool { return slices.Contains(mentioned, word) }) {
			usings = append(usings, "using "+namespace+";\n")
		}
	}
	if len(usings) > 0 {
		usings = append(usings, "\n")
	}
	const summary = "/// <summary>Functions that give just what Terraform's do, where .NET has none or its own differ.</summary>\n"
	return source.File{Name: helperClass + ".cs", Text: strings.Join(usings, "") + summary + "static class " + helperClass + "\n{\n" + members + "\n}\n"}
}

func systemFirst(a, b string) int {
	return strings.Compare(strings.Replace(a, systemNamespace, "", 1), strings.Replace(b, systemNamespace, "", 1))
}
