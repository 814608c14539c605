using System;
using System.Collections;
using System.Linq;

static partial class Fn
{
    // helper: Equal
    /// <summary>Compares two values by all that they hold.</summary>
    public static bool Equal(object? a, object? b) => (a, b) switch
    {
        (int or double, int or double) => Convert.ToDouble(a) == Convert.ToDouble(b),
        (IList x, IList y) => x.Count == y.Count && Enumerable.Range(0, x.Count).All(i => Equal(x[i], y[i])),
        (IDictionary x, IDictionary y) => x.Count == y.Count && x.Keys.Cast<string>().All(key => y.Contains(key) && Equal(x[key], y[key])),
        (null or string or bool, _) or (_, null) => Equals(a, b),
        _ => a.GetType() == b.GetType() && a.GetType().GetProperties().All(field => Equal(field.GetValue(a), field.GetValue(b))),
    };

    // helper: Length
    public static int Length(object? value) => value switch
    {
        string text => StrLen(text),
        ICollection collection => collection.Count,
        _ => throw new ArgumentException("The value has no length."),
    };

    // helper: Get
    public static object? Get(object? collection, object? key) => collection switch
    {
        IList list => list[ToInteger(key)],
        IDictionary map when map.Contains(ToText(key)) => map[ToText(key)],
        _ => throw new ArgumentException($"The value has no item {key}."),
    };

    // helper: Entries
    /// <summary>Returns the [key, value] pairs of a list or a map.</summary>
    public static object?[][] Entries(object? collection) => collection is IDictionary
        ? ByKey(ToMap(collection)).Select(entry => new[] { entry.Key, entry.Value }).ToArray()
        : ToList(collection).Select((item, index) => new[] { index, item }).ToArray();

    // helper: Items
    public static object?[] Items(object? collection) => collection is IDictionary ? Values(ToMap(collection)) : ToList(collection);

    // helper: Splat
    public static object?[] Splat(object? value) => value switch
    {
        null => [],
        IList => ToList(value),
        _ => [value],
    };

    // helper: Flatten
    public static object?[] Flatten(object? list) => ToList(list).SelectMany(item => item is IList ? Flatten(item) : [item]).ToArray();
    // end of helpers
}
