package model

// The functions that a Call may name, spelled as in Pulumi YAML without `fn::`.
const (
	FileAsset     = "fileAsset"
	StringAsset   = "stringAsset"
	RemoteAsset   = "remoteAsset"
	FileArchive   = "fileArchive"
	RemoteArchive = "remoteArchive"
	AssetArchive  = "assetArchive"
)

// Function describes what a Call takes and gives.
type Function struct {
	Name     string
	Label    string
	Argument *Type
	Result   TypeKind
}

var plainText = &Type{Kind: StringType, Plain: true}

// Functions lists every function that a project can call.
var Functions = []Function{
	{FileAsset, "Local file", plainText, AssetType},
	{StringAsset, "Inline text", plainText, AssetType},
	{RemoteAsset, "File at a URL", plainText, AssetType},
	{FileArchive, "Local folder or archive", plainText, ArchiveType},
	{RemoteArchive, "Archive at a URL", plainText, ArchiveType},
	{AssetArchive, "Archive of named files", &Type{Kind: MapType, Plain: true, Element: &Type{Kind: AssetType, Plain: true}}, ArchiveType},
}

// FunctionNamed returns the function with that name, or nil.
func FunctionNamed(name string) *Function {
	for i := range Functions {
		if Functions[i].Name == name {
			return &Functions[i]
		}
	}
	return nil
}
