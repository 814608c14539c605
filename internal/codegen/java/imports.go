package java

import (
	"maps"
	"slices"
	"strings"
)

// libraryPackages holds the package of each class of the JDK and Pulumi that programs use.
// These keep their simple names, so an SDK's class of the same name is written in full.
var libraryPackages = map[string]string{
	mainClass: "", "Boolean": "", "Double": "", "Integer": "", "Object": "", "String": "", "System": "", "Math": "",
	"IllegalArgumentException": "", helperClass: "", argumentsClass: "",

	"Arrays": "java.util", "List": "java.util", "Map": "java.util",
	"ArrayList": "java.util", "LinkedHashMap": "java.util", "Objects": "java.util", "Optional": "java.util",
	"UUID": "java.util", "Pattern": "java.util.regex", "Supplier": "java.util.function",
	"Gson": "com.google.gson", "JsonElement": "com.google.gson", "SerializedName": "com.google.gson.annotations",
	"ComponentResource":        "com.pulumi.resources",
	"ComponentResourceOptions": "com.pulumi.resources", "CustomResourceOptions": "com.pulumi.resources",
	"CustomTimeouts": "com.pulumi.resources", "InvokeArgs": "com.pulumi.resources", "InvokeOptions": "com.pulumi.deployment",
	"Alias": "com.pulumi.core", "Duration": "java.time",
	"Context": "com.pulumi", "Pulumi": "com.pulumi",
	"Either": "com.pulumi.core", "Output": "com.pulumi.core", "TypeShape": "com.pulumi.core",

	"Archive": assetPackage, "AssetOrArchive": assetPackage, "AssetArchive": assetPackage,
	"FileArchive": assetPackage, "RemoteArchive": assetPackage,
	"FileAsset": assetPackage, "RemoteAsset": assetPackage, "StringAsset": assetPackage,
}

const assetPackage = "com.pulumi.asset"

// imports holds qualified names by the simple names that stand for them.
type imports map[string]string

// newImports keeps the names of the program's own classes from standing for others.
func newImports(own []string) imports {
	i := imports{}
	for _, name := range own {
		i[name] = name
	}
	return i
}

func simpleName(qualified string) string { return qualified[strings.LastIndexByte(qualified, '.')+1:] }

// library returns the name of one of libraryPackages, and imports it.
func (i imports) library(name string) string {
	if pkg := libraryPackages[name]; pkg != "" {
		i[name] = pkg + "." + name
	}
	return name
}

// sdkClass returns the simple name of any other class where that is free, and else the qualified one.
func (i imports) sdkClass(qualified string) string {
	name := simpleName(qualified)
	if _, reserved := libraryPackages[name]; reserved || i[name] != "" && i[name] != qualified {
		return qualified
	}
	i[name] = qualified
	return name
}

func (i imports) imported() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(i)), func(class string) bool { return !strings.Contains(class, ".") })
}
