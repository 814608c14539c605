using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Pulumi;

static partial class Fn
{
    // helper: OrNull
    /// <summary>An SDK's list cannot be null, and is a default one where the provider gave none.</summary>
    public static T[]? OrNull<T>(ImmutableArray<T> list) => list.IsDefault ? null : list.ToArray();

    // helper: All
    public static Output<Dictionary<string, T>> All<T>(IReadOnlyDictionary<string, Output<T>> map) =>
        Output.All(map.Values).Apply(values => map.Keys.Zip(values).ToDictionary());

    // helper: WhenAll
    public static async Task<Dictionary<string, T>> WhenAll<T>(IReadOnlyDictionary<string, Task<T>> map) =>
        map.Keys.Zip(await Task.WhenAll(map.Values)).ToDictionary();

    // helper: ToEnum
    /// <summary>Finds the member with that text, since an SDK's enum has no constructor.</summary>
    public static T ToEnum<T>(string text) where T : struct =>
        typeof(T).GetProperties().Select(member => member.GetValue(null)).OfType<T>().Cast<T?>().FirstOrDefault(member => member.ToString() == text)
        ?? throw new ArgumentException($"{text} is not a {typeof(T).Name}.");

    // helper: OrUnset
    /// <summary>
    /// Passes on a number or a truth value that may turn out null, which the SDKs' types do not provide for.
    /// Pulumi sends an input by the type that it really has. Use the result only to fill a property that is no secret.
    /// </summary>
    public static Input<T> OrUnset<T>(Output<T?> value) where T : struct => Unsafe.As<Input<T>>((Input<T?>)value);

    // helper: ListOrUnset
    /// <summary>Pulumi's own conversion fails for null.</summary>
    public static InputList<T> ListOrUnset<T>(T[]? list) => list is null ? null! : (InputList<T>)list;

    // helper: MapOrUnset
    /// <summary>Pulumi's own conversion fails for null.</summary>
    public static InputMap<T> MapOrUnset<T>(Dictionary<string, T>? map) => map is null ? null! : (InputMap<T>)map;
    // end of helpers
}
