using System;
using System.Threading.Tasks;

namespace Pulumi;

internal interface IInput
{
    IOutput Wrapped { get; }
    /// <summary>What is serialised. A collection keeps the secrecy of each of its items.</summary>
    object Sent { get; }
}

public class Input<T> : IInput
{
    private protected Input(Output<T> output) => Wrapped = output ?? throw new ArgumentNullException(nameof(output));

    internal Output<T> Wrapped { get; private protected set; }
    private protected virtual object Sent => Wrapped;
    IOutput IInput.Wrapped => Wrapped;
    object IInput.Sent => Sent;

    public static implicit operator Input<T>(T value) => new(new Output<T>(value, default));
    public static implicit operator Input<T>(Output<T> value) => new(value);
    public static implicit operator Output<T>(Input<T> input) => input.Wrapped;
}

public static class InputExtensions
{
    public static Output<T> ToOutput<T>(this Input<T>? input) => input?.Wrapped ?? new(default!, default);
    public static Output<TResult> Apply<T, TResult>(this Input<T>? input, Func<T, TResult> func) => input.ToOutput().Apply(func);
    public static Output<TResult> Apply<T, TResult>(this Input<T>? input, Func<T, Task<TResult>> func) => input.ToOutput().Apply(func);
    public static Output<TResult> Apply<T, TResult>(this Input<T>? input, Func<T, Input<TResult>?> func) => input.ToOutput().Apply(func);
    public static Output<TResult> Apply<T, TResult>(this Input<T>? input, Func<T, Output<TResult>?> func) => input.ToOutput().Apply(func);
}

internal interface IUnion
{
    object Value { get; }
}

public readonly struct Union<T0, T1> : IUnion
{
    private Union(object? value, bool isT1) => (Value, IsT1) = (value!, isT1);

    public object Value { get; }
    public bool IsT0 => !IsT1;
    public bool IsT1 { get; }

    public static Union<T0, T1> FromT0(T0 input) => new(input, false);
    public static Union<T0, T1> FromT1(T1 input) => new(input, true);
    public TResult Match<TResult>(Func<T0, TResult> f0, Func<T1, TResult> f1) => IsT0 ? f0((T0)Value) : f1((T1)Value);
    public override string ToString() => $"{(IsT0 ? typeof(T0) : typeof(T1)).FullName}: {Value}";

    public static implicit operator Union<T0, T1>(T0 t) => FromT0(t);
    public static implicit operator Union<T0, T1>(T1 t) => FromT1(t);
}

public sealed class InputUnion<T0, T1> : Input<Union<T0, T1>>
{
    private InputUnion(Output<Union<T0, T1>> union) : base(union) { }

    public static implicit operator InputUnion<T0, T1>(Union<T0, T1> value) => new(Output.Create(value));
    public static implicit operator InputUnion<T0, T1>(T0 value) => Union<T0, T1>.FromT0(value);
    public static implicit operator InputUnion<T0, T1>(T1 value) => Union<T0, T1>.FromT1(value);
    public static implicit operator InputUnion<T0, T1>(Input<T0> value) => new(value.Apply(Union<T0, T1>.FromT0));
    public static implicit operator InputUnion<T0, T1>(Input<T1> value) => new(value.Apply(Union<T0, T1>.FromT1));
    public static implicit operator InputUnion<T0, T1>(Output<Union<T0, T1>> value) => new(value);
    public static implicit operator InputUnion<T0, T1>(Output<T0> value) => new(value.Apply(Union<T0, T1>.FromT0));
    public static implicit operator InputUnion<T0, T1>(Output<T1> value) => new(value.Apply(Union<T0, T1>.FromT1));
}
