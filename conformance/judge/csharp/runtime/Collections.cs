using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;

namespace Pulumi;

public sealed class InputList<T> : Input<ImmutableArray<T>>, IEnumerable
{
    // Null stands for a default ImmutableArray, which is what an absent output holds.
    private Output<Input<T>[]?> items;

    public InputList() : this(Array.Empty<Input<T>>()) { }
    private InputList(IEnumerable<Input<T>> items) : this(new Output<Input<T>[]?>(items.ToArray(), default)) { }
    private InputList(Output<Input<T>[]?> items) : base(Join(items)) => this.items = items;

    private protected override object Sent => items.Apply(list => list ?? Array.Empty<Input<T>>());

    private static Output<ImmutableArray<T>> Join(Output<Input<T>[]?> items) =>
        items.Apply(list => list == null ? Output.Create(default(ImmutableArray<T>)) : Output.All(list));

    private static InputList<T> Of(IEnumerable<T> values) => new(values.Select(value => (Input<T>)value));
    private static InputList<T> Of(IEnumerable<Output<T>> values) => new(values.Select(value => (Input<T>)value));
    private static InputList<T> Of(IEnumerable<T>? values, Marks marks) =>
        new(new Output<Input<T>[]?>(values?.Select(value => (Input<T>)value).ToArray(), marks));

    public void Add(params Input<T>[] inputs) => AddRange(new InputList<T>(inputs));
    public void Add(InputList<T> inputs) => AddRange(inputs);

    public void AddRange(InputList<T> inputs)
    {
        items = new(items.Value!.Concat(inputs.items.Value!).ToArray(), items.Marks | inputs.items.Marks);
        Wrapped = Join(items);
    }

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();

    public static implicit operator InputList<T>(T value) => Of(new[] { value });
    public static implicit operator InputList<T>(Output<T> value) => Of(new[] { value });
    public static implicit operator InputList<T>(Input<T> value) => new(new[] { value });
    public static implicit operator InputList<T>(T[] values) => Of(values);
    public static implicit operator InputList<T>(Output<T>[] values) => Of(values);
    public static implicit operator InputList<T>(Input<T>[] values) => new(values);
    public static implicit operator InputList<T>(List<T> values) => Of(values);
    public static implicit operator InputList<T>(List<Output<T>> values) => Of(values);
    public static implicit operator InputList<T>(List<Input<T>> values) => new(values);
    public static implicit operator InputList<T>(ImmutableArray<T> values) => Of(values.IsDefault ? null : values, default);
    public static implicit operator InputList<T>(ImmutableArray<Output<T>> values) => Of(values);
    public static implicit operator InputList<T>(ImmutableArray<Input<T>> values) => new(values.AsEnumerable());
    public static implicit operator InputList<T>(Output<T[]> values) => Of(values.Value.ToList(), values.Marks);
    public static implicit operator InputList<T>(Output<List<T>> values) => Of(values.Value.ToList(), values.Marks);
    public static implicit operator InputList<T>(Output<IEnumerable<T>> values) => Of(values.Value.ToList(), values.Marks);
    public static implicit operator InputList<T>(Output<ImmutableArray<T>> values) =>
        Of(values.Value.IsDefault ? null : values.Value, values.Marks);
}

public sealed class InputMap<TValue> : Input<ImmutableDictionary<string, TValue>>, IEnumerable
{
    private Output<ImmutableDictionary<string, Input<TValue>>?> entries;

    public InputMap() : this(new(ImmutableDictionary<string, Input<TValue>>.Empty, default)) { }
    private InputMap(Output<ImmutableDictionary<string, Input<TValue>>?> entries) : base(Join(entries)) => this.entries = entries;

    private protected override object Sent => entries;

    private static Output<ImmutableDictionary<string, TValue>> Join(Output<ImmutableDictionary<string, Input<TValue>>?> entries) => new(
        entries.Value?.ToImmutableDictionary(entry => entry.Key, entry => entry.Value.ToOutput().Value)!,
        entries.Marks | Marks.Of(entries.Value?.Values.Select(value => value.ToOutput()).ToArray() ?? []));

    private static InputMap<TValue> Of(IEnumerable<KeyValuePair<string, TValue>>? values, Marks marks) =>
        new(new(values?.ToImmutableDictionary(entry => entry.Key, entry => (Input<TValue>)entry.Value), marks));

    public void Add(string key, Input<TValue> value)
    {
        entries = new(entries.Value!.Add(key, value), entries.Marks);
        Wrapped = Join(entries);
    }

    public void Add(InputMap<TValue> values)
    {
        entries = new(entries.Value!.AddRange(values.entries.Value!), entries.Marks | values.entries.Marks);
        Wrapped = Join(entries);
    }

    public Input<TValue> this[string key] { set => Add(key, value); }

    IEnumerator IEnumerable.GetEnumerator() => throw new NotSupportedException();

    public static implicit operator InputMap<TValue>(Dictionary<string, TValue> values) => Of(values.ToList(), default);
    public static implicit operator InputMap<TValue>(ImmutableDictionary<string, TValue> values) => Of(values, default);
    public static implicit operator InputMap<TValue>(Output<Dictionary<string, TValue>> values) => Of(values.Value.ToList(), values.Marks);
    public static implicit operator InputMap<TValue>(Output<IDictionary<string, TValue>> values) => Of(values.Value.ToList(), values.Marks);
    public static implicit operator InputMap<TValue>(Output<ImmutableDictionary<string, TValue>> values) => Of(values.Value, values.Marks);
}

public static class UnionCollectionExtensions
{
    public static void Add<T0, T1>(this InputList<Union<T0, T1>> list, Input<T0> value) => list.Add(value.Apply(Union<T0, T1>.FromT0));
    public static void Add<T0, T1>(this InputList<Union<T0, T1>> list, Input<T1> value) => list.Add(value.Apply(Union<T0, T1>.FromT1));

    public static void Add<T0, T1>(this InputMap<Union<T0, T1>> map, string key, Input<T0> value) =>
        map.Add(key, value.Apply(Union<T0, T1>.FromT0));

    public static void Add<T0, T1>(this InputMap<Union<T0, T1>> map, string key, Input<T1> value) =>
        map.Add(key, value.Apply(Union<T0, T1>.FromT1));
}
