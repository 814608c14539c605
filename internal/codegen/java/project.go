package java

import (
	"html"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const (
	// runtimeVersion is the version of com.pulumi:pulumi that programs are written for.
	runtimeVersion = "1.36.1"
	// gsonVersion is the one that it runs with, but does not offer to the compiler.
	gsonVersion = "2.10"
)

// pom writes the elements of a Maven project.
type pom struct{ *source.Writer }

func projectFile(p *program.Program, needsGson bool) source.File {
	w := pom{source.NewWriter("    ")}
	w.Line(`<?xml version="1.0" encoding="UTF-8"?>`)
	w.Block(`<project xmlns="http://maven.apache.org/POM/4.0.0">`, "</project>", func() {
		w.text("modelVersion", "4.0.0")
		w.Gap()
		w.coordinates(mainPackage, p.Name, "1.0-SNAPSHOT")
		w.Gap()
		w.element("properties", func() {
			w.text("project.build.sourceEncoding", "UTF-8")
			w.text("maven.compiler.release", "17")
			w.Line("<!-- A provider SDK that was built for 0.5 or older needs the version that its own POM names. -->")
			w.text("pulumi.version", runtimeVersion)
			w.Line("<!-- Pulumi overrides these two to find the plugins that the program needs. -->")
			w.text("mainClass", mainPackage+"."+mainClass)
			w.Line("<mainArgs/>")
		})
		w.Gap()
		w.element("dependencies", func() { w.dependencies(p, needsGson) })
		w.Gap()
		w.element("build", func() { w.element("plugins", w.plugins) })
	})
	w.Line()
	return w.File("pom.xml")
}

func (w pom) dependencies(p *program.Program, needsGson bool) {
	w.element("dependency", func() { w.coordinates("com.pulumi", "pulumi", "${pulumi.version}") })
	hasLocalSDK := len(p.LocalPackages()) > 0
	if hasLocalSDK {
		w.element("dependency", func() { w.coordinates("com.google.code.findbugs", "jsr305", "3.0.2") })
	}
	if needsGson || hasLocalSDK {
		w.element("dependency", func() { w.coordinates("com.google.code.gson", "gson", gsonVersion) })
	}
	for _, pkg := range p.PublishedPackages() {
		if pkg.Version == "" {
			w.Line("<!-- The schema gives no version, so this takes the newest. -->")
			pkg.Version = "[0,)"
		}
		w.element("dependency", func() { w.coordinates(groupID(pkg), pkg.Name, pkg.Version) })
	}
}

// handlesJSON reports whether the program has Gson's JsonElement, as a value or in a method's signature.
func handlesJSON(p *program.Program) bool {
	found := false
	p.Walk(func(x program.Expr) {
		reference, isReference := x.(*program.Reference)
		found = found || x.Info().Slot.Contains(model.JSONType) || isReference && reference.From.Contains(model.JSONType)
	})
	return found
}

func (w pom) plugins() {
	w.element("plugin", func() { w.coordinates("org.apache.maven.plugins", "maven-resources-plugin", "3.3.1") })
	w.element("plugin", func() { w.coordinates("org.apache.maven.plugins", "maven-compiler-plugin", "3.13.0") })
	w.element("plugin", func() {
		w.coordinates("org.codehaus.mojo", "exec-maven-plugin", "3.5.0")
		w.element("configuration", func() {
			w.text("mainClass", "${mainClass}")
			w.text("commandlineArgs", "${mainArgs}")
		})
	})
}

func (w pom) coordinates(group, artifact, version string) {
	w.text("groupId", group)
	w.text("artifactId", artifact)
	w.text("version", version)
}

func (w pom) element(name string, body func()) {
	w.Block("<"+name+">", "</"+name+">", body)
	w.Line()
}

func (w pom) text(name, text string) {
	w.Line("<", name, ">", html.EscapeString(text), "</", name, ">")
}

// installCommands first copies the SDKs that `pulumi install` has generated, since it does not link them for Java.
func installCommands(p *program.Program) (commands []string) {
	for _, pkg := range p.LocalPackages() {
		commands = append(commands, "cp -r sdks/"+pkg.Name+"/src/. src")
	}
	return append(commands, "mvn compile")
}
