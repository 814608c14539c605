package typescript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/typescript/js"
)

// The versions that projects pin.
const (
	PulumiVersion     = "3.246.0"
	TypeScriptVersion = "5.9.3"
	NodeTypesVersion  = "20.19.43"
)

type manifest struct {
	Name            string            `json:"name"`
	Private         bool              `json:"private"`
	Main            string            `json:"main"`
	Scripts         map[string]string `json:"scripts"`
	Dependencies    map[string]string `json:"dependencies"`
	DevDependencies map[string]string `json:"devDependencies"`
}

func packageManifest(p *program.Program) source.File {
	dependencies := map[string]string{"@pulumi/pulumi": PulumiVersion}
	for _, pkg := range p.PublishedPackages() {
		dependencies[packageName(pkg)] = cmp.Or(pkg.Version, "latest")
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", js.Indent)
	// Strings and maps of them always encode.
	_ = encoder.Encode(manifest{
		Name:            cmp.Or(strings.TrimLeft(strings.ToLower(p.Name), "_.-"), "project"),
		Private:         true,
		Main:            "index.ts",
		Scripts:         map[string]string{"build": "tsc"},
		Dependencies:    dependencies,
		DevDependencies: map[string]string{"@types/node": NodeTypesVersion, "typescript": TypeScriptVersion},
	})
	return source.File{Name: "package.json", Text: text.String()}
}

var compilerSettings = source.File{Name: "tsconfig.json", Text: `{
  "compilerOptions": {
    "strict": true,
    "target": "es2022",
    "module": "commonjs",
    "moduleResolution": "node",
    "outDir": "bin",
    "skipLibCheck": true
  },
  "files": ["index.ts"]
}
`}
