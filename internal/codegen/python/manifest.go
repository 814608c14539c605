package python

import (
	"regexp"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// The versions that projects pin.
const (
	PulumiVersion = "3.246.0"
	// setuptoolsVersion still has pkg_resources. A schema does not say whether its SDK needs that.
	setuptoolsVersion = "80.9.0"
)

var versionText = regexp.MustCompile(`^[0-9][0-9A-Za-z.+-]*$`)

func requirements(packages []model.Package) source.File {
	w := source.NewWriter("")
	w.Line("pulumi==", PulumiVersion)
	for _, pkg := range packages {
		w.Write(strings.ReplaceAll(importName(pkg), "_", "-"))
		if versionText.MatchString(pkg.Version) {
			w.Write("==", pkg.Version)
		}
		w.Line()
	}
	if len(packages) > 0 {
		w.Comment("#", "Provider SDKs from before 2024 import pkg_resources, which later releases lack.")
		w.Line("setuptools==", setuptoolsVersion)
	}
	return w.File("requirements.txt")
}
