package model

// Package is a provider, with what its schema says about each language's SDK.
// The maps hold only the modules that one Schema reaches.
type Package struct {
	Name              string    `json:"name"`
	DisplayName       string    `json:"displayName,omitempty"`
	Version           string    `json:"version,omitempty"`
	Namespace         string    `json:"namespace,omitempty"`
	PluginDownloadURL string    `json:"pluginDownloadURL,omitempty"`
	Languages         Languages `json:"language"`
	Repository        string    `json:"repository,omitempty"`
	License           string    `json:"license,omitempty"`
	Attribution       string    `json:"attribution,omitempty"`
	// Bridged marks a package that runs a Terraform provider.
	Bridged bool `json:"formworkBridged,omitempty"`
	// Local is set for a package that no registry has an SDK of.
	Local *LocalPackage `json:"formworkLocal,omitempty"`
}

// LocalPackage is an entry of `packages` in Pulumi.yaml, from which `pulumi install` generates the SDK.
type LocalPackage struct {
	Source  string `json:"source"`
	Version string `json:"version"`
	// Parameters is empty where the schema does not tell them.
	Parameters []string `json:"parameters,omitempty"`
}

// Languages mirrors the `language` section of a Pulumi schema.
type Languages struct {
	NodeJS NodeJSInfo `json:"nodejs,omitzero"`
	Python PythonInfo `json:"python,omitzero"`
	Go     GoInfo     `json:"go,omitzero"`
	CSharp CSharpInfo `json:"csharp,omitzero"`
	Java   JavaInfo   `json:"java,omitzero"`
}

// NodeJSInfo holds the overrides of the Node.js SDK.
type NodeJSInfo struct {
	PackageName     string            `json:"packageName,omitempty"`
	ModuleToPackage map[string]string `json:"moduleToPackage,omitempty"`
	Compatibility   string            `json:"compatibility,omitempty"`
}

// PythonInfo holds the overrides of the Python SDK.
type PythonInfo struct {
	PackageName         string            `json:"packageName,omitempty"`
	ModuleNameOverrides map[string]string `json:"moduleNameOverrides,omitempty"`
	Compatibility       string            `json:"compatibility,omitempty"`
}

// GoInfo holds the overrides of the Go SDK.
type GoInfo struct {
	ImportBasePath                 string            `json:"importBasePath,omitempty"`
	ImportPathPattern              string            `json:"importPathPattern,omitempty"`
	ModulePath                     string            `json:"modulePath,omitempty"`
	RootPackageName                string            `json:"rootPackageName,omitempty"`
	ModuleToPackage                map[string]string `json:"moduleToPackage,omitempty"`
	PackageImportAliases           map[string]string `json:"packageImportAliases,omitempty"`
	DisableObjectDefaults          bool              `json:"disableObjectDefaults,omitempty"`
	GenerateResourceContainerTypes bool              `json:"generateResourceContainerTypes,omitempty"`
}

// CSharpInfo holds the overrides of the .NET SDK.
type CSharpInfo struct {
	RootNamespace string            `json:"rootNamespace,omitempty"`
	Namespaces    map[string]string `json:"namespaces,omitempty"`
	Compatibility string            `json:"compatibility,omitempty"`
}

// JavaInfo holds the overrides of the Java SDK.
type JavaInfo struct {
	BasePackage string            `json:"basePackage,omitempty"`
	Packages    map[string]string `json:"packages,omitempty"`
}
