package csharp

import (
	"html"
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
)

// runtimeVersion is the version of the Pulumi package that programs are written for.
const runtimeVersion = "3.107.1"

// runtimeTypes are the types of the Pulumi package that a provider may well be named like.
var runtimeTypes = strings.Fields("Alias Archive Asset Config Deployment Input Log Output Resource Stack Union Urn")

// externAlias names a root of its own for a package whose namespace is also a type, as Pulumi.Archive is.
// The compiler could otherwise find neither. It is empty for all others.
func externAlias(namespace string) string {
	if name, isPulumis := strings.CutPrefix(namespace, "Pulumi."); isPulumis && slices.Contains(runtimeTypes, name) {
		return name + "Package"
	}
	return ""
}

func projectFile(p *program.Program) source.File {
	w := source.NewWriter("  ")
	element := func(name string, body func()) {
		w.Gap()
		w.Block("<"+name+">", "</"+name+">", body)
		w.Line()
	}
	reference := func(name, version string) {
		w.Write(`<PackageReference Include="`, name, `" Version="`, html.EscapeString(version), `" `)
		if root := externAlias(name); root != "" {
			w.Write(`Aliases="`, root, `" `)
		}
		w.Line("/>")
	}
	w.Block(`<Project Sdk="Microsoft.NET.Sdk">`, "</Project>", func() {
		element("PropertyGroup", func() {
			w.Line("<OutputType>Exe</OutputType>")
			w.Line("<TargetFramework>net8.0</TargetFramework>")
			w.Line("<RollForward>Major</RollForward>")
			w.Line("<Nullable>enable</Nullable>")
		})
		element("ItemGroup", func() {
			reference("Pulumi", runtimeVersion)
			for _, pkg := range p.PublishedPackages() {
				if pkg.Version == "" {
					w.Line("<!-- The schema gives no version, so this takes the newest. -->")
					pkg.Version = "*"
				}
				reference(packageNamespace(pkg), pkg.Version)
			}
		})
		w.Gap()
	})
	w.Line()
	// A project that is named like a package it uses, such as `pulumi`, could not be restored.
	return w.File("Infrastructure.csproj")
}
