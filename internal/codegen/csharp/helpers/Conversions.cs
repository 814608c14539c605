using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: Required
    public static T Required<T>(T? value) where T : class => value ?? throw new ArgumentException("The value must not be null.");

    // helper: Try
    /// <summary>Returns the result of the first attempt that does not fail.</summary>
    public static T Try<T>(params Func<T>[] attempts)
    {
        foreach (var attempt in attempts[..^1])
        {
            try
            {
                return attempt();
            }
            catch (Exception)
            {
                // The next attempt takes over.
            }
        }
        return attempts[^1]();
    }

    // helper: Can
    public static bool Can(Func<object?> attempt)
    {
        try
        {
            attempt();
            return true;
        }
        catch (Exception)
        {
            return false;
        }
    }

    // helper: ToText
    /// <summary>Writes a value as Terraform does, whatever the machine's culture.</summary>
    public static string ToText(object? value) => value switch
    {
        string text => text,
        bool truth => truth ? "true" : "false",
        int number => number.ToString(CultureInfo.InvariantCulture),
        double number => InFull(number),
        _ => throw new ArgumentException("The value is not text."),
    };

    // helper: ToNumber
    public static double ToNumber(object? value) => value switch
    {
        int number => number,
        double number => number,
        string text when Regex.IsMatch(text, @"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\z") =>
            double.Parse(text, CultureInfo.InvariantCulture),
        _ => throw new ArgumentException("The value is not a number."),
    };

    // helper: ToInteger
    public static int ToInteger(object? value) => ToNumber(value) is var number && double.IsInteger(number)
        ? checked((int)number)
        : throw new ArgumentException("The value is not a whole number.");

    // helper: ToBoolean
    public static bool ToBoolean(object? value) => value switch
    {
        true or "true" or "1" => true,
        false or "false" or "0" => false,
        _ => throw new ArgumentException("The value is neither true nor false."),
    };

    // helper: ToList
    public static object?[] ToList(object? value) =>
        value is IList list ? list.Cast<object?>().ToArray() : throw new ArgumentException("The value is not a list.");

    // helper: ToMap
    public static Dictionary<string, object?> ToMap(object? value) => value is IDictionary map
        ? map.Keys.Cast<string>().ToDictionary(key => key, key => map[key])
        : throw new ArgumentException("The value is not a map.");

    // helper: ToTextOrNull
    public static string? ToTextOrNull(object? value) => value is null ? null : ToText(value);

    // helper: ToNumberOrNull
    public static double? ToNumberOrNull(object? value) => value is null ? null : ToNumber(value);

    // helper: ToIntegerOrNull
    public static int? ToIntegerOrNull(object? value) => value is null ? null : ToInteger(value);

    // helper: ToBooleanOrNull
    public static bool? ToBooleanOrNull(object? value) => value is null ? null : ToBoolean(value);

    // helper: ToListOrNull
    public static object?[]? ToListOrNull(object? value) => value is null ? null : ToList(value);

    // helper: ToMapOrNull
    public static Dictionary<string, object?>? ToMapOrNull(object? value) => value is null ? null : ToMap(value);
    // end of helpers
}
