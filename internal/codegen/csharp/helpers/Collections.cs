using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

static partial class Fn
{
    // helper: ByCodePoints
    // Ordinal order compares UTF-16 units, which puts an emoji before U+FFFD.
    private static readonly Comparer<string> ByCodePoints =
        Comparer<string>.Create((a, b) => Encoding.UTF8.GetBytes(a).AsSpan().SequenceCompareTo(Encoding.UTF8.GetBytes(b)));

    // helper: Sort
    public static string[] Sort(IEnumerable<string> texts) => texts.Order(ByCodePoints).ToArray();

    // helper: ByKey
    public static IEnumerable<KeyValuePair<string, T>> ByKey<T>(IReadOnlyDictionary<string, T> map) =>
        map.OrderBy(entry => entry.Key, ByCodePoints);

    // helper: Keys
    public static string[] Keys<T>(IReadOnlyDictionary<string, T> map) => Sort(map.Keys);

    // helper: Values
    public static T[] Values<T>(IReadOnlyDictionary<string, T> map) => ByKey(map).Select(entry => entry.Value).ToArray();

    // helper: Find
    public static T? Find<T>(IReadOnlyDictionary<string, T> map, string key) where T : struct =>
        map.TryGetValue(key, out var value) ? value : null;

    // helper: At
    public static T? At<T>(IReadOnlyList<T> list, int index) where T : struct => index >= 0 && index < list.Count ? list[index] : null;

    // helper: Merge
    public static Dictionary<string, T> Merge<T>(params Dictionary<string, T>[] maps)
    {
        var merged = new Dictionary<string, T>();
        foreach (var (key, value) in maps.SelectMany(map => map))
        {
            merged[key] = value;
        }
        return merged;
    }

    // helper: ZipMap
    public static Dictionary<string, T> ZipMap<T>(IReadOnlyList<string> keys, IReadOnlyList<T> values) => keys.Count == values.Count
        ? keys.Zip(values).GroupBy(pair => pair.First).ToDictionary(group => group.Key, group => group.Last().Second)
        : throw new ArgumentException($"There are {keys.Count} keys for {values.Count} values.");

    // helper: Transpose
    public static Dictionary<string, string[]> Transpose(IReadOnlyDictionary<string, string[]> map) => ByKey(map)
        .SelectMany(entry => entry.Value, (entry, item) => (entry.Key, Item: item))
        .GroupBy(pair => pair.Item, pair => pair.Key)
        .ToDictionary(group => group.Key, group => group.ToArray());

    // helper: ChunkList
    public static T[][] ChunkList<T>(IReadOnlyList<T> list, int size) => list.Chunk(size == 0 ? int.MaxValue : size).ToArray();

    // helper: Coalesce
    public static T Coalesce<T>(params T?[] values) where T : class =>
        values.FirstOrDefault(value => value is not (null or "")) ?? throw new ArgumentException("All values are null or empty.");

    // helper: FirstNotNull
    public static T FirstNotNull<T>(params T?[] values) where T : struct =>
        values.FirstOrDefault(value => value is not null) ?? throw new ArgumentException("All values are null.");

    // helper: CoalesceList
    public static T[] CoalesceList<T>(params T[][] lists) =>
        lists.FirstOrDefault(list => list.Length > 0) ?? throw new ArgumentException("All lists are empty.");

    // helper: Compact
    public static string[] Compact(IEnumerable<string?> texts) => texts.OfType<string>().Where(text => text != "").ToArray();

    // helper: Contains
    public static bool Contains<T>(IEnumerable<T> list, T wanted) => list.Any(item => Equal(item, wanted));

    // helper: Distinct
    public static T[] Distinct<T>(IReadOnlyList<T> list) => list.Where((item, index) => IndexOf(list, item) == index).ToArray();

    // helper: IndexOf
    public static int IndexOf<T>(IReadOnlyList<T> list, T wanted)
    {
        int index = list.TakeWhile(item => !Equal(item, wanted)).Count();
        return index < list.Count ? index : throw new ArgumentException("The list has no such item.");
    }

    // helper: Element
    /// <summary>Reads a list as if it repeated without end.</summary>
    public static T Element<T>(IReadOnlyList<T> list, int index) => list.Count > 0
        ? list[(index % list.Count + list.Count) % list.Count]
        : throw new ArgumentException("The list is empty.");

    // helper: Slice
    public static T[] Slice<T>(IEnumerable<T> list, int start, int end) => list.ToArray()[start..end];

    // helper: ToSet
    /// <summary>Keeps each item once, in the order of Terraform's sets.</summary>
    public static T[] ToSet<T>(IReadOnlyList<T> list) => Distinct(list)
        .OrderBy(item => item is null)
        .ThenBy(item => item as string ?? "", ByCodePoints)
        .ThenBy(item => item switch { int number => number, double number => number, true => 1, _ => 0 })
        .ToArray();
    // end of helpers
}
