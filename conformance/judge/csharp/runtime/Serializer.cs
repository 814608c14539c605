using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection;
using System.Text.Json;

namespace Pulumi.Serialization;

/// <summary>Turns values into what the engine would receive. It refuses the types that the real runtime does.</summary>
internal sealed class Serializer
{
    internal const string SignatureKey = "4dabf18193072939515e22adb298388d";
    internal const string SecretSignature = "1b47061264138c4ac30d75fd1eb44270";

    private const BindingFlags AnyInstance = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    /// <summary>The marks of the outputs that were sent so far.</summary>
    public Marks Seen { get; private set; }

    public object? Send(object? value) => value switch
    {
        null or bool or int or double or string => value,
        JsonElement json => json.ValueKind is JsonValueKind.Undefined or JsonValueKind.Null ? null : json,
        InputArgs args => SendEntries(Inputs(args)),
        AssetOrArchive asset => Send(asset.Fields),
        IInput input => Send(input.Sent),
        IUnion union => Send(union.Value),
        IOutput output => SendOutput(output),
        IDictionary map => SendEntries(map.Keys.Cast<string>().Select(key => (key, map[key]))),
        IList list => IsDefaultArray(list) ? new List<object?>() : list.Cast<object?>().Select(Send).ToList(),
        Enum member => (int)(object)member,
        _ when Has<EnumTypeAttribute>(value) => value.GetType().GetMethod("op_Explicit")!.Invoke(null, new[] { value }),
        _ when Has<OutputTypeAttribute>(value) => value.GetType().GetFields()
            .ToDictionary(field => char.ToLowerInvariant(field.Name[0]) + field.Name[1..], field => Send(field.GetValue(value))),
        _ => throw new InvalidOperationException($"{value.GetType()} is not a supported argument type."),
    };

    private object? SendOutput(IOutput output)
    {
        Seen |= output.Marks;
        object? value = Send(output.Value);
        return output.Marks.IsSecret ? new Dictionary<string, object?> { [SignatureKey] = SecretSignature, ["value"] = value } : value;
    }

    private static bool Has<T>(object value) where T : Attribute => value.GetType().IsDefined(typeof(T));

    private static bool IsDefaultArray(IList list) => list.GetType().GetProperty(nameof(ImmutableArray<int>.IsDefault))?.GetValue(list) is true;

    private Dictionary<string, object?> SendEntries(IEnumerable<(string Key, object? Value)> entries) => entries
        .Select(entry => (entry.Key, Value: Send(entry.Value)))
        .Where(entry => entry.Value != null)
        .ToDictionary(entry => entry.Key, entry => entry.Value);

    private IEnumerable<(string, object?)> Inputs(InputArgs args)
    {
        foreach (MemberInfo member in args.GetType().GetMembers(AnyInstance))
        {
            if (member.GetCustomAttribute<InputAttribute>() is not { } input)
            {
                continue;
            }
            object? value = member is FieldInfo field ? field.GetValue(args) : ((PropertyInfo)member).GetValue(args);
            if (value == null && input.IsRequired)
            {
                throw new ArgumentNullException(member.Name, $"{args.GetType()} requires this input");
            }
            yield return (input.Name, value != null && input.IsJson ? JsonSerializer.Serialize(Send(value)) : value);
        }
    }
}
