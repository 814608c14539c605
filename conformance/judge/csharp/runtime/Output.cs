using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;

namespace Pulumi;

internal interface IOutput
{
    object? Value { get; }
    bool IsSecret { get; }
}

/// <summary>Mocks answer at once, so an output here always has its value.</summary>
public sealed class Output<T> : IOutput
{
    internal Output(T value, bool isSecret) => (Value, IsSecret) = (value, isSecret);

    internal T Value { get; }
    internal bool IsSecret { get; }
    object? IOutput.Value => Value;
    bool IOutput.IsSecret => IsSecret;

    public Output<ValueTuple> Apply(Func<T, Task> func)
    {
        func(Value).Wait();
        return new(default, IsSecret);
    }

    public Output<TResult> Apply<TResult>(Func<T, TResult> func) => new(func(Value), IsSecret);
    public Output<TResult> Apply<TResult>(Func<T, Task<TResult>> func) => new(func(Value).Result, IsSecret);
    public Output<TResult> Apply<TResult>(Func<T, Input<TResult>?> func) => Then(func(Value).ToOutput());
    public Output<TResult> Apply<TResult>(Func<T, Output<TResult>?> func) => Then(func(Value));

    private Output<TResult> Then<TResult>(Output<TResult>? next) =>
        next == null ? new(default!, IsSecret) : new(next.Value, IsSecret || next.IsSecret);

    public override string ToString() => "Calling [ToString] on an [Output<T>] is not supported.";
}

public static partial class Output
{
    public static Output<T> Create<T>(T value) => new(value, false);
    public static Output<T> Create<T>(Task<T> value) => new(value.Result, false);
    public static Output<T> CreateSecret<T>(T value) => new(value, true);
    public static Output<T> CreateSecret<T>(Task<T> value) => new(value.Result, true);
    public static Output<T> CreateSecret<T>(Output<T> value) => new(value.Value, true);

    public static Output<ImmutableArray<T>> All<T>(params Input<T>[] inputs) => All(inputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Input<T>> inputs) => All(inputs.Select(input => input.Wrapped));
    public static Output<ImmutableArray<T>> All<T>(params Output<T>[] outputs) => All(outputs.AsEnumerable());
    public static Output<ImmutableArray<T>> All<T>(IEnumerable<Output<T>> outputs) =>
        new(outputs.Select(output => output.Value).ToImmutableArray(), outputs.Any(output => output.IsSecret));

    public static Output<string> Format(FormattableString formattableString)
    {
        IOutput[] holes = formattableString.GetArguments()
            .Select(hole => hole as IOutput ?? (hole as IInput)?.Wrapped ?? Create(hole)).ToArray();
        object?[] values = holes.Select(hole => hole.Value).ToArray();
        return new(string.Format(CultureInfo.InvariantCulture, formattableString.Format, values), holes.Any(hole => hole.IsSecret));
    }

    public static Output<(T1, T2)> Tuple<T1, T2>(Input<T1> a, Input<T2> b) => Tuple(a.ToOutput(), b.ToOutput());

    public static Output<(T1, T2)> Tuple<T1, T2>(
        Output<T1> a, Output<T2> b) =>
        new((a.Value, b.Value), AnySecret(a, b));

    public static Output<(T1, T2, T3)> Tuple<T1, T2, T3>(
        Output<T1> a, Output<T2> b, Output<T3> c) =>
        new((a.Value, b.Value, c.Value), AnySecret(a, b, c));

    public static Output<(T1, T2, T3, T4)> Tuple<T1, T2, T3, T4>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d) =>
        new((a.Value, b.Value, c.Value, d.Value), AnySecret(a, b, c, d));

    public static Output<(T1, T2, T3, T4, T5)> Tuple<T1, T2, T3, T4, T5>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value), AnySecret(a, b, c, d, e));

    public static Output<(T1, T2, T3, T4, T5, T6)> Tuple<T1, T2, T3, T4, T5, T6>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value), AnySecret(a, b, c, d, e, f));

    public static Output<(T1, T2, T3, T4, T5, T6, T7)> Tuple<T1, T2, T3, T4, T5, T6, T7>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value), AnySecret(a, b, c, d, e, f, g));

    public static Output<(T1, T2, T3, T4, T5, T6, T7, T8)> Tuple<T1, T2, T3, T4, T5, T6, T7, T8>(
        Output<T1> a, Output<T2> b, Output<T3> c, Output<T4> d, Output<T5> e, Output<T6> f, Output<T7> g, Output<T8> h) =>
        new((a.Value, b.Value, c.Value, d.Value, e.Value, f.Value, g.Value, h.Value), AnySecret(a, b, c, d, e, f, g, h));

    private static bool AnySecret(params IOutput[] outputs) => outputs.Any(output => output.IsSecret);
}
