using System;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection;
using System.Text.Json;

namespace Pulumi.Serialization;

/// <summary>Turns a mock's state into the types of an SDK's outputs.</summary>
internal sealed class Deserializer
{
    private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;

    private bool sawSecret;

    public static object ReadOutput(JsonElement state, Type outputType, Marks marks)
    {
        var deserializer = new Deserializer();
        object? value = deserializer.ReadOrDefault(state, outputType.GenericTypeArguments[0]);
        return outputType.GetConstructors(Hidden).Single().Invoke(new[] { value, marks | new Marks(deserializer.sawSecret) });
    }

    // The real runtime only warns of an output or a field that has another type.
    private object? ReadOrDefault(JsonElement json, Type type)
    {
        try
        {
            return Read(json, type);
        }
        catch (Exception mismatch) when (mismatch is JsonException or InvalidOperationException)
        {
            return Read(default, type);
        }
    }

    private object? Read(JsonElement json, Type type)
    {
        if (json.ValueKind is JsonValueKind.Undefined or JsonValueKind.Null)
        {
            return type.IsValueType ? Activator.CreateInstance(type) : null;
        }
        if (Field(json, Serializer.SignatureKey) is { ValueKind: JsonValueKind.String } signature && signature.ValueEquals(Serializer.SecretSignature))
        {
            sawSecret = true;
            return Read(Field(json, "value"), type);
        }
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type == typeof(object))
        {
            return Read(json, NaturalType(json));
        }
        if (type.IsGenericType)
        {
            string reader = type.GetGenericTypeDefinition() == typeof(Union<,>) ? nameof(ReadUnion)
                : type.GetGenericTypeDefinition() == typeof(ImmutableArray<>) ? nameof(ReadList) : nameof(ReadMap);
            return GetType().GetMethod(reader, Hidden)!.MakeGenericMethod(type.GenericTypeArguments)
                .Invoke(this, BindingFlags.DoNotWrapExceptions, null, new object[] { json }, null);
        }
        if (type.IsDefined(typeof(EnumTypeAttribute)))
        {
            return type.GetConstructors(Hidden).Single().Invoke(new[] { Read(json, typeof(object)) });
        }
        if (type.IsDefined(typeof(OutputTypeAttribute)) && json.ValueKind == JsonValueKind.Object)
        {
            ConstructorInfo constructor = type.GetConstructors(Hidden).Single();
            return constructor.Invoke(constructor.GetParameters().Select(field => ReadOrDefault(Field(json, field.Name!), field.ParameterType)).ToArray());
        }
        return json.Deserialize(type);
    }

    private static JsonElement Field(JsonElement json, string name) =>
        json.ValueKind == JsonValueKind.Object && json.TryGetProperty(name, out JsonElement field) ? field : default;

    private static Type NaturalType(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.Object => typeof(ImmutableDictionary<string, object>),
        JsonValueKind.Array => typeof(ImmutableArray<object>),
        JsonValueKind.Number => typeof(double),
        JsonValueKind.String => typeof(string),
        _ => typeof(bool),
    };

    private ImmutableArray<T> ReadList<T>(JsonElement json) =>
        json.EnumerateArray().Select(item => (T)Read(item, typeof(T))!).ToImmutableArray();

    private ImmutableDictionary<string, TValue> ReadMap<TKey, TValue>(JsonElement json) =>
        json.EnumerateObject().ToImmutableDictionary(entry => entry.Name, entry => (TValue)Read(entry.Value, typeof(TValue))!);

    private Union<T0, T1> ReadUnion<T0, T1>(JsonElement json)
    {
        try
        {
            return Union<T0, T1>.FromT0((T0)Read(json, typeof(T0))!);
        }
        catch (Exception mismatch) when (mismatch is JsonException or InvalidOperationException)
        {
            return Union<T0, T1>.FromT1((T1)Read(json, typeof(T1))!);
        }
    }
}
