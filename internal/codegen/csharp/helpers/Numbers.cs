using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;

static partial class Fn
{
    // helper: InDigits
    /// <summary>Splits a number into its shortest decimal digits and their power of ten.</summary>
    private static (BigInteger Digits, int Exponent) InDigits(double number)
    {
        string[] parts = number.ToString(CultureInfo.InvariantCulture).Split('E');
        int point = parts[0].IndexOf('.');
        int exponent = parts.Length > 1 ? int.Parse(parts[1], CultureInfo.InvariantCulture) : 0;
        var digits = BigInteger.Parse(parts[0].Replace(".", ""), CultureInfo.InvariantCulture);
        return (digits, point < 0 ? exponent : exponent - (parts[0].Length - point - 1));
    }

    // helper: WithPoint
    private static string WithPoint(BigInteger digits, int places)
    {
        string text = BigInteger.Abs(digits).ToString(CultureInfo.InvariantCulture).PadLeft(places + 1, '0');
        return (digits < 0 ? "-" : "") + (places > 0 ? text.Insert(text.Length - places, ".") : text);
    }

    // helper: InFull
    private static string InFull(double number)
    {
        var (digits, exponent) = InDigits(number);
        return WithPoint(digits * BigInteger.Pow(10, Math.Max(exponent, 0)), Math.Max(-exponent, 0));
    }

    // helper: FromDigits
    private static double FromDigits(BigInteger digits, int exponent) =>
        double.Parse(FormattableString.Invariant($"{digits}e{exponent}"), CultureInfo.InvariantCulture);

    // helper: Aligned
    private static (BigInteger A, BigInteger B, int Exponent) Aligned(double a, double b)
    {
        var (x, y) = (InDigits(a), InDigits(b));
        int exponent = Math.Min(x.Exponent, y.Exponent);
        return (x.Digits * BigInteger.Pow(10, x.Exponent - exponent), y.Digits * BigInteger.Pow(10, y.Exponent - exponent), exponent);
    }

    // helper: Add
    /// <summary>Works on decimal digits, so that 0.1 and 0.2 make 0.3.</summary>
    public static double Add(double a, double b)
    {
        var (x, y, exponent) = Aligned(a, b);
        return FromDigits(x + y, exponent);
    }

    // helper: Subtract
    public static double Subtract(double a, double b) => Add(a, -b);

    // helper: Multiply
    /// <summary>Works on decimal digits, so that 3 times 0.1 is 0.3.</summary>
    public static double Multiply(double a, double b)
    {
        var (x, y) = (InDigits(a), InDigits(b));
        return FromDigits(x.Digits * y.Digits, x.Exponent + y.Exponent);
    }

    // helper: Divide
    /// <summary>Works on decimal digits, so that 0.3 by 0.1 is 3.</summary>
    public static double Divide(double a, double b)
    {
        const int Places = 80;
        var (x, y) = (InDigits(a), InDigits(b));
        return FromDigits(x.Digits * BigInteger.Pow(10, Places) / y.Digits, x.Exponent - y.Exponent - Places);
    }

    // helper: Modulo
    public static double Modulo(double a, double b)
    {
        var (x, y, exponent) = Aligned(a, b);
        return y.IsZero ? a : FromDigits(x % y, exponent);
    }

    // helper: Sum
    public static double Sum(IEnumerable<double> numbers) => numbers.Aggregate(Add);

    // helper: Finite
    private static double Finite(double number) => double.IsFinite(number) ? number : throw new ArithmeticException("The result is not a number.");

    // helper: Log
    public static double Log(double number, double logBase) => Finite(Math.Log(number) / Math.Log(logBase));

    // helper: Pow
    public static double Pow(double number, double power) => Finite(Math.Pow(number, power));

    // helper: Signum
    public static int Signum(double number) =>
        double.IsInteger(number) ? Math.Sign(checked((long)number)) : throw new ArgumentException("The value is not a whole number.");

    // helper: ParseInt
    public static double ParseInt(string text, int radix)
    {
        const string Alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        int[] digits = (text is ['+' or '-', ..] ? text[1..] : text)
            .Select(letter => Alphabet.IndexOf(letter))
            .Select(digit => radix <= 36 && digit >= 36 ? digit - 26 : digit)
            .ToArray();
        if (radix is < 2 or > 62 || digits.Length == 0 || digits.Any(digit => digit < 0 || digit >= radix))
        {
            throw new FormatException($"The text is not a whole number in base {radix}.");
        }
        var whole = digits.Aggregate(BigInteger.Zero, (sum, digit) => sum * radix + digit);
        return FromDigits(text[0] == '-' ? -whole : whole, 0);
    }

    // helper: Steps
    private static T[] Steps<T>(T start, T limit, T step, Func<T, T, T> add) where T : INumber<T>
    {
        if (step < T.Zero ? limit > start : limit < start)
        {
            throw new ArgumentException("The step leads away from the limit.");
        }
        var numbers = new List<T>();
        for (T number = start; step < T.Zero ? number > limit : number < limit; number = add(number, step))
        {
            numbers.Add(numbers.Count < 1024 ? number : throw new ArgumentException("A range has at most 1024 numbers."));
        }
        return [.. numbers];
    }

    // helper: Range
    public static int[] Range(int start, int limit, int step) => Steps(start, limit, step, (a, b) => a + b);

    // helper: NumberRange
    public static double[] NumberRange(double start, double limit, double step) => Steps(start, limit, step, Add);
    // end of helpers
}
