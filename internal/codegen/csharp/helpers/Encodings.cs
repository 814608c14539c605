using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: Utf8
    private static string Utf8(byte[] bytes) => new UTF8Encoding(false, throwOnInvalidBytes: true).GetString(bytes);

    // helper: Base64Encode
    public static string Base64Encode(string text) => Convert.ToBase64String(Encoding.UTF8.GetBytes(text));

    // helper: Base64Decode
    public static string Base64Decode(string text) => text.Contains(' ') || text.Contains('\t')
        ? throw new FormatException("Base64 has no spaces.")
        : Utf8(Convert.FromBase64String(text));

    // helper: UrlEncode
    public static string UrlEncode(string text) => Uri.EscapeDataString(text).Replace("%20", "+");

    // helper: UrlDecode
    public static string UrlDecode(string text) => Regex.IsMatch(text, "%(?![0-9A-Fa-f]{2})")
        ? throw new FormatException("A percent sign must come before two hexadecimal digits.")
        : Regex.Replace(text.Replace('+', ' '), "(%..)+", run => Encoding.UTF8.GetString(Convert.FromHexString(run.Value.Replace("%", ""))));

    // helper: JsonEncode
    /// <summary>Writes JSON as Terraform and Pulumi YAML do, so that the text stays the same.</summary>
    public static string JsonEncode(object? value) => value switch
    {
        null => "null",
        string text => JsonQuote(text),
        IList list => "[" + string.Join(",", list.Cast<object?>().Select(JsonEncode)) + "]",
        IDictionary map => "{" + string.Join(",", Sort(map.Keys.Cast<string>()).Select(key => JsonQuote(key) + ":" + JsonEncode(map[key]))) + "}",
        _ => ToText(value),
    };

    // helper: JsonQuote
    private static string JsonQuote(string text) => "\"" + string.Concat(text.Select(letter => letter switch
    {
        '"' or '\\' => "\\" + letter,
        '\b' => "\\b",
        '\f' => "\\f",
        '\n' => "\\n",
        '\r' => "\\r",
        '\t' => "\\t",
        < ' ' or '<' or '>' or '&' or '\u2028' or '\u2029' => $"\\u{(int)letter:x4}",
        _ => letter.ToString(),
    })) + "\"";

    // helper: FromJson
    public static object? FromJson(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.Object => json.EnumerateObject().GroupBy(field => field.Name).ToDictionary(same => same.Key, same => FromJson(same.Last().Value)),
        JsonValueKind.Array => json.EnumerateArray().Select(FromJson).ToArray(),
        JsonValueKind.String => json.GetString(),
        JsonValueKind.Number => json.GetDouble(),
        JsonValueKind.True or JsonValueKind.False => json.GetBoolean(),
        _ => null,
    };

    // helper: JsonDecode
    public static object? JsonDecode(string text) => FromJson(JsonSerializer.Deserialize<JsonElement>(text));

    // helper: Plain
    /// <summary>Turns the records in a value into maps, which Pulumi can send.</summary>
    public static object? Plain(object? value) => FromJson(JsonSerializer.SerializeToElement(value));

    // helper: ParseJson
    /// <summary>Reads a setting with plain values in its untyped places, where .NET would leave a JsonElement.</summary>
    public static T ParseJson<T>(string text) =>
        JsonSerializer.Deserialize<T>(text, new JsonSerializerOptions { Converters = { new PlainConverter() } })!;

    // helper: PlainConverter
    private sealed class PlainConverter : JsonConverter<object>
    {
        public override object? Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) => FromJson(JsonElement.ParseValue(ref reader));

        public override void Write(Utf8JsonWriter writer, object value, JsonSerializerOptions options) => JsonSerializer.Serialize(writer, value);
    }

    // helper: CsvDecode
    public static Dictionary<string, string>[] CsvDecode(string text)
    {
        const string Cell = """(?:"(?<cell>(?:[^"]|"")*)"|(?<cell>[^",\n]*))""";
        var rows = new List<string[]>();
        for (string rest = text.Replace("\r\n", "\n"); (rest = rest.TrimStart('\n')) != "";)
        {
            Match row = Regex.Match(rest, $@"^{Cell}(?:,{Cell})*(?:\n|\z)");
            rows.Add(row.Groups["cell"].Captures.Select(cell => cell.Value.Replace("\"\"", "\"")).ToArray());
            rest = row.Success ? rest[row.Length..] : throw new FormatException("A quotation mark is out of place.");
        }
        return rows.Count > 0 && rows[0].Distinct().Count() == rows[0].Length
            ? rows.Skip(1).Select(row => ZipMap(rows[0], row)).ToArray()
            : throw new FormatException("The first line must give each column a name of its own.");
    }

    // helper: Hash
    private static string Hash(string algorithm, string encoding, byte[] content)
    {
        byte[] hash = algorithm switch
        {
            "md5" => MD5.HashData(content),
            "sha1" => SHA1.HashData(content),
            "sha256" => SHA256.HashData(content),
            _ => SHA512.HashData(content),
        };
        return encoding == "hex" ? Convert.ToHexString(hash).ToLowerInvariant() : Convert.ToBase64String(hash);
    }

    // helper: Digest
    public static string Digest(string algorithm, string encoding, string text) => Hash(algorithm, encoding, Encoding.UTF8.GetBytes(text));

    // helper: UuidV5
    public static string UuidV5(string space, string name)
    {
        var id = Guid.Parse(space switch
        {
            "dns" => "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
            "url" => "6ba7b811-9dad-11d1-80b4-00c04fd430c8",
            "oid" => "6ba7b812-9dad-11d1-80b4-00c04fd430c8",
            "x500" => "6ba7b814-9dad-11d1-80b4-00c04fd430c8",
            _ => TrimPrefix(space, "urn:uuid:"),
        });
        byte[] hash = SHA1.HashData([.. id.ToByteArray(bigEndian: true), .. Encoding.UTF8.GetBytes(name)]);
        hash[6] = (byte)(hash[6] & 0x0F | 0x50);
        hash[8] = (byte)(hash[8] & 0x3F | 0x80);
        return new Guid(hash[..16], bigEndian: true).ToString();
    }
    // end of helpers
}
