using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;

namespace Pulumi;

/// <summary>What an output passes on to all that is made from it. The default marks nothing.</summary>
internal readonly record struct Marks(bool IsSecret, ImmutableHashSet<Resource>? Resources = null)
{
    public IEnumerable<Resource> Sources => Resources ?? Enumerable.Empty<Resource>();

    public static Marks Of(params IOutput[] outputs) => outputs.Aggregate(default(Marks), (marks, output) => marks | output.Marks);

    public static Marks operator |(Marks a, Marks b) => new(a.IsSecret || b.IsSecret, a.Resources?.Union(b.Sources) ?? b.Resources);
}

internal interface IOutput
{
    object? Value { get; }
    Marks Marks { get; }
}

/// <summary>Mocks answer at once, so an output here always has its value.</summary>
public sealed class Output<T> : IOutput
{
    internal Output(T value, Marks marks) => (Value, Marks) = (value, marks);

    internal T Value { get; }
    internal Marks Marks { get; }
    object? IOutput.Value => Value;
    Marks IOutput.Marks => Marks;

    public Output<ValueTuple> Apply(Func<T, Task> func)
    {
        func(Value).Wait();
        return new(default, Marks);
    }

    public Output<TResult> Apply<TResult>(Func<T, TResult> func) => new(func(Value), Marks);
    public Output<TResult> Apply<TResult>(Func<T, Task<TResult>> func) => new(func(Value).Result, Marks);
    public Output<TResult> Apply<TResult>(Func<T, Input<TResult>?> func) => Then(func(Value).ToOutput());
    public Output<TResult> Apply<TResult>(Func<T, Output<TResult>?> func) => Then(func(Value));

    private Output<TResult> Then<TResult>(Output<TResult>? next) =>
        next == null ? new(default!, Marks) : new(next.Value, Marks | next.Marks);

    public override string ToString() => "Calling [ToString] on an [Output<T>] is not supported.";
}

public static partial class Output
{
    public static Output<T> Create<T>(T value) => new(value, default);
    public static Output<T> Create<T>(Task<T> value) => new(value.Result, default);
    public static Output<T> CreateSecret<T>(T value) => new(value, new(IsSecret: true));
    public static Output<T> CreateSecret<T>(Task<T> value) => CreateSecret(value.Result);
    public static Output<T> CreateSecret<T>(Output<T> value) => new(value.Value, value.Marks with { IsSecret = true });
    public static Output<T> Unsecret<T>(Output<T> output) => new(output.Value, output.Marks with { IsSecret = false });

    public static Output<ImmutableArray<T>> All<T>(params Input<T>[] inputs) => All(inputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Input<T>> inputs) => All(inputs.Select(input => input.Wrapped));
    public static Output<ImmutableArray<T>> All<T>(params Output<T>[] outputs) => All(outputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Output<T>> outputs)
    {
        Output<T>[] all = outputs.ToArray();
        return new(all.Select(output => output.Value).ToImmutableArray(), Marks.Of(all));
    }

    public static Output<string> Format(FormattableString formattableString)
    {
        IOutput[] holes = formattableString.GetArguments()
            .Select(hole => hole as IOutput ?? (hole as IInput)?.Wrapped ?? Create(hole)).ToArray();
        object?[] values = holes.Select(hole => hole.Value).ToArray();
        return new(string.Format(CultureInfo.InvariantCulture, formattableString.Format, values), Marks.Of(holes));
    }

    public static Output<(T1, T2)> Tuple<T1, T2>(Input<T1> a, Input<T2> b) => Tuple(a.ToOutput(), b.ToOutput());

    public static Output<(T1, T2)> Tuple<T1, T2>(
        Output<T1> a, Output<T2> b) =>
        new((a.Value, b.Value), Marks.Of(a, b));

    public static Output<(T1, T2, T3)> Tuple<T1, T2, T3>(
        Output<T1> a, Output<T2> b, Output<T3> c) =>
        new((a.Value, b.Value, c.Value), Marks.Of(a, b, c));

    public static Output<(T1, T2, T3, T4)> Tuple<T1, T2, T3, T4>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d) =>
        new((a.Value, b.Value, c.Value, d.Value), Marks.Of(a, b, c, d));

    public static Output<(T1, T2, T3, T4, T5)> Tuple<T1, T2, T3, T4, T5>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value), Marks.Of(a, b, c, d, e));

    public static Output<(T1, T2, T3, T4, T5, T6)> Tuple<T1, T2, T3, T4, T5, T6>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value), Marks.Of(a, b, c, d, e, f));

    public static Output<(T1, T2, T3, T4, T5, T6, T7)> Tuple<T1, T2, T3, T4, T5, T6, T7>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value), Marks.Of(a, b, c, d, e, f, g));

    public static Output<(T1, T2, T3, T4, T5, T6, T7, T8)> Tuple<T1, T2, T3, T4, T5, T6, T7, T8>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g, Output<T8> h) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value, h.Value), Marks.Of(a, b, c, d, e, f, g, h));
}
