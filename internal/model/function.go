package model

import (
	"cmp"
	"slices"
)

// The functions that a Call may name, spelled as in Pulumi YAML without `fn::`.
const (
	FileAsset     = "fileAsset"
	StringAsset   = "stringAsset"
	RemoteAsset   = "remoteAsset"
	FileArchive   = "fileArchive"
	RemoteArchive = "remoteArchive"
	AssetArchive  = "assetArchive"

	ToJSON   = "toJSON"
	ReadFile = "readFile"
	Secret   = "secret"
	Join     = "join"

	ToBase64         = "toBase64"
	FromBase64       = "fromBase64"
	FileBase64       = "filebase64"
	FileBase64SHA256 = "filebase64sha256"
	SHA1             = "sha1"
	Split            = "split"
	Select           = "select"
	Length           = "length"
	SingleOrNone     = "singleOrNone"
	Unsecret         = "unsecret"
	ResourceName     = "pulumiResourceName"
	ResourceToken    = "pulumiResourceType"

	// SecretValue is like Secret, for a value that is not text. JoinWith is like Join, for a separator that is not a literal.
	SecretValue = "secretValue"
	JoinWith    = "joinWith"

	// ReadWorkingFile is Terraform's file() without path.module, so it reads from the root module's folder.
	// That differs from ReadFile only inside a called module.
	ReadWorkingFile = "readWorkingFile"
)

// Function describes what a Call takes and gives.
type Function struct {
	Name      string
	Label     string
	Result    TypeKind
	Arguments []*Property
	// Terraform is the name of the Terraform function that does the same with the same arguments, or "".
	Terraform string
}

var (
	anyText   = &Type{Kind: StringType}
	plainText = &Type{Kind: StringType, Plain: true}
	textList  = &Type{Kind: ListType, Element: anyText}
)

func takes(label string, t *Type) []*Property {
	return []*Property{{Name: label, Type: t, Required: true}}
}

// Functions lists the functions that a Call can name: Pulumi YAML's, which every target and the form support.
// Terraform's own functions occur only inside source text, and their table is in package expr/funcs.
var Functions = []Function{
	{FileAsset, "Local file", AssetType, takes("Path", plainText), ""},
	{StringAsset, "Inline text", AssetType, takes("Text", plainText), ""},
	{RemoteAsset, "File at a URL", AssetType, takes("URL", plainText), ""},
	{FileArchive, "Local folder or archive", ArchiveType, takes("Path", plainText), ""},
	{RemoteArchive, "Archive at a URL", ArchiveType, takes("URL", plainText), ""},
	{AssetArchive, "Archive of named files", ArchiveType, takes("Files", &Type{Kind: MapType, Plain: true, Element: &Type{Kind: AssetType, Plain: true}}), ""},

	{ToJSON, "JSON document", StringType, takes("Document", Any), "jsonencode"},
	{ReadFile, "Text of a file", StringType, takes("Path", plainText), "file"},
	{ReadWorkingFile, "Text of a file in the working folder", StringType, takes("Path", plainText), "file"},
	{Secret, "Secret text", StringType, takes("Text", anyText), "sensitive"},
	{Join, "Joined list", StringType, append(takes("Separator", plainText), takes("Items", textList)...), "join"},

	{JoinWith, "Joined list", StringType, append(takes("Separator", anyText), takes("Items", textList)...), "join"},
	{ToBase64, "Text in Base64", StringType, takes("Text", anyText), "base64encode"},
	{FromBase64, "Text from Base64", StringType, takes("Base64", anyText), "base64decode"},
	{FileBase64, "File in Base64", StringType, takes("Path", plainText), "filebase64"},
	{FileBase64SHA256, "SHA-256 of a file, in Base64", StringType, takes("Path", plainText), "filebase64sha256"},
	{SHA1, "SHA-1 of a text", StringType, takes("Text", anyText), "sha1"},
	{ResourceName, "Name of a resource", StringType, takes("Resource", wholeResource), ""},
	{ResourceToken, "Type of a resource", StringType, takes("Resource", wholeResource), ""},
	{Split, "Parts of a text", ListType, append(takes("Separator", anyText), takes("Text", anyText)...), "split"},
	{Length, "Length", IntegerType, takes("Value", Any), "length"},
	{Select, "Item of a list", AnyType, append(takes("Position", Any), takes("Items", Any)...), ""},
	{SingleOrNone, "Only item, or null", AnyType, takes("Items", Any), "one"},
	{SecretValue, "Secret value", AnyType, takes("Value", Any), "sensitive"},
	{Unsecret, "Value that is no longer secret", AnyType, takes("Value", Any), "nonsensitive"},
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

// NewCall returns a call of one of the Functions. Arguments that are left out are unset.
func NewCall(function string, arguments ...*Value) *Value {
	items := make([]*Value, len(FunctionNamed(function).Arguments))
	copy(items, arguments)
	return &Value{Kind: Call, Text: function, Items: items}
}

// Argument returns an argument of a call. One that is not entered yet is empty.
func (v *Value) Argument(i int) *Value {
	switch kind := FunctionNamed(v.Text).Arguments[i].Type.Kind; {
	case v.Items[i].IsSet():
		return v.Items[i]
	case kind == MapType || kind == AnyType:
		return NewMap()
	case kind == ListType:
		return NewList()
	}
	return NewString("")
}

// IsValueCall reports whether v calls a function whose result is neither always text nor an asset.
func (v *Value) IsValueCall() bool { return v.Is(Call) && !v.IsText() && !v.IsAssetCall() }

// IsAssetCall reports whether v makes an asset or an archive.
func (v *Value) IsAssetCall() bool {
	return v.Is(Call) && (v.Type().Kind == AssetType || v.Type().Kind == ArchiveType)
}

// IsSecretCall reports whether v marks its argument as a secret.
func (v *Value) IsSecretCall() bool { return v.Is(Call) && (v.Text == Secret || v.Text == SecretValue) }

// TakesFile reports whether the function's argument is a path from the project's folder.
func TakesFile(function string) bool {
	return slices.Contains([]string{FileAsset, FileArchive, ReadFile, ReadWorkingFile, FileBase64, FileBase64SHA256}, function)
}

// NameInYAML returns what follows `fn::` in a call of the function.
func NameInYAML(function string) string {
	return cmp.Or(map[string]string{SecretValue: Secret, JoinWith: Join, ReadWorkingFile: ReadFile}[function], function)
}

// Joined returns the texts with the separator between them.
// The result is a String or a Template where possible, and otherwise a call of Join.
func Joined(separator string, texts []*Value) *Value {
	var parts []*Value
	for i, text := range texts {
		if !text.Is(String, Reference, Template) {
			return NewCall(Join, NewString(separator), NewList(texts...))
		}
		if i > 0 {
			parts = append(parts, NewString(separator))
		}
		parts = append(parts, text)
	}
	return Concatenate(parts...)
}

// AboutResource returns the result of a call of ResourceName or ResourceToken, which is known without deploying.
func (s *Scope) AboutResource(call *Value) (text string, isKnown bool) {
	item := s.WholeResource(call.Items[0])
	if item == nil || call.Text != ResourceName && call.Text != ResourceToken {
		return "", false
	}
	resource := s.ResourceAt(item)
	if call.Text == ResourceName {
		return resource.StateName(), true
	} else if schema := s.Schemas.For(resource); schema != nil && !resource.IsProvider() {
		return cmp.Or(schema.Pulumi, schema).Token, true
	}
	return resource.Type, true
}
