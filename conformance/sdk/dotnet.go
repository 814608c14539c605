package sdk

import (
	"net/http"
	"net/http/httptest"
	"sync"
	_ "unsafe" // for go:linkname

	dotnet "github.com/pulumi/pulumi-dotnet/pulumi-language-dotnet/v3/codegen"
	"github.com/pulumi/pulumi/pkg/v3/codegen"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// The .NET generator expects to run once in a process. It remembers each Kubernetes class that it
// has written here, and would leave those out of every later SDK.
//
//go:linkname dotnetClassesWritten github.com/pulumi/pulumi-dotnet/pulumi-language-dotnet/v3/codegen.generatedTypes
var dotnetClassesWritten codegen.Set

var dotnetTurn sync.Mutex

func generateDotnet(bound *schema.Package) (map[string][]byte, error) {
	dotnetTurn.Lock()
	defer dotnetTurn.Unlock()
	clear(dotnetClassesWritten)
	// This generator downloads the package's logo.
	logo := httptest.NewServer(http.NotFoundHandler())
	defer logo.Close()
	bound.LogoURL = logo.URL
	return dotnet.GeneratePackage(tool, bound, nil, nil)
}
