using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Pulumi.Serialization;

namespace Pulumi;

internal sealed record WrittenFile(string Name, string Text);

/// <summary>A provider's answer, as judge.Mock describes it.</summary>
internal sealed record Mock(string Type, string Name, string Id, JsonElement Outputs, string[] Arguments, WrittenFile[] Writes)
{
    public static JsonElement Answer(Mock[] mocks, string token, object? arguments)
    {
        string[] asked = Leaves("", JsonSerializer.SerializeToElement(arguments)).ToArray();
        Mock? nearest = mocks.Where(mock => mock.Type == token && mock.Name == "")
            .MinBy(mock => mock.Arguments.Except(asked).Count() + asked.Except(mock.Arguments).Count());
        if (nearest == null)
        {
            return JsonDocument.Parse("{}").RootElement;
        }
        foreach (WrittenFile file in nearest.Writes)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(file.Name))!);
            File.WriteAllText(file.Name, file.Text);
        }
        return nearest.Outputs;
    }

    private static IEnumerable<string> Leaves(string key, JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.Object when value.TryGetProperty(Serializer.SignatureKey, out _) && value.TryGetProperty("value", out var inner) => Leaves(key, inner),
        JsonValueKind.Object => value.EnumerateObject().SelectMany(field => Leaves(field.Name, field.Value)),
        JsonValueKind.Array => value.EnumerateArray().SelectMany(item => Leaves(key, item)),
        JsonValueKind.Number => new[] { $"{key}={(long)value.GetDouble()}" },
        JsonValueKind.String => new[] { $"{key}={value.GetString()}" },
        JsonValueKind.True or JsonValueKind.False => new[] { $"{key}={value.GetRawText()}" },
        _ => Enumerable.Empty<string>(),
    };
}
