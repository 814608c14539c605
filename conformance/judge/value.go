package judge

import "fmt"

// Values are what encoding/json decodes into an `any`, in the notation that Pulumi's runtimes send
// to the engine, so that a judge can pass on a registration's protobuf Struct as JSON:
//
//	secret   {SignatureKey: SecretSignature, "value": VALUE}
//	asset    {SignatureKey: AssetSignature, "text" | "path" | "uri": TEXT}
//	archive  {SignatureKey: ArchiveSignature, "path" | "uri": TEXT}
//	         {SignatureKey: ArchiveSignature, "assets": {NAME: ASSET or ARCHIVE}}
//
// Runtimes differ in how far up they move secrecy, so a secret may be marked on any value around it
// within the same input or output. An asset's empty fields and "hash" are ignored. A number is a
// float64, or a json.Number where the engine keeps every digit.
const (
	SignatureKey     = "4dabf18193072939515e22adb298388d"
	SecretSignature  = "1b47061264138c4ac30d75fd1eb44270"
	AssetSignature   = "c44067f5952c0a294b673a41bacd8c17"
	ArchiveSignature = "0def7320c3a5731c473e5ecbe6d01bc7"
)

// Secret marks a value as secret.
func Secret(value any) map[string]any {
	return map[string]any{SignatureKey: SecretSignature, "value": value}
}

// Asset returns an asset whose field is "text", "path" or "uri".
func Asset(field string, value any) map[string]any {
	return map[string]any{SignatureKey: AssetSignature, field: value}
}

// Archive returns an archive whose field is "assets", "path" or "uri".
func Archive(field string, value any) map[string]any {
	return map[string]any{SignatureKey: ArchiveSignature, field: value}
}

// Leaves spells each scalar in a value as KEY=TEXT, with the nearest key around it. Secrecy does not count,
// and a number loses its fraction, so that every driver spells them alike.
func Leaves(key string, value any) (leaves []string) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		if value[SignatureKey] == SecretSignature {
			return Leaves(key, value["value"])
		}
		for name, field := range value {
			leaves = append(leaves, Leaves(name, field)...)
		}
	case []any:
		for _, item := range value {
			leaves = append(leaves, Leaves(key, item)...)
		}
	case float64:
		return Leaves(key, int64(value))
	default:
		return []string{fmt.Sprintf("%s=%v", key, value)}
	}
	return leaves
}
