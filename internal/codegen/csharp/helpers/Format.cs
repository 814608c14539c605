using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: Format
    /// <summary>Fills in the verbs of a format, such as %s and %03d.</summary>
    public static string Format(string format, params object?[] values)
    {
        int last = 0, used = 0;
        string text = Regex.Replace(format, @"%%|%([-+# 0]*)([1-9][0-9]*)?(\.[0-9]*)?(?:\[([1-9][0-9]*)\])?([a-zA-Z]?)", verb =>
        {
            if (verb.Value == "%%")
            {
                return "%";
            }
            int? Part(int group) =>
                verb.Groups[group].Success ? int.Parse("0" + verb.Groups[group].Value.TrimStart('.'), CultureInfo.InvariantCulture) : null;
            last = Part(4) ?? last + 1;
            used = Math.Max(used, last);
            return FormatOne(values[last - 1], verb.Groups[5].Value, verb.Groups[1].Value, Part(2) ?? 0, Part(3));
        });
        return used == values.Length ? text : throw new FormatException($"There are too many values for {format}.");
    }

    // helper: FormatList
    public static string[] FormatList(string format, params object?[] values)
    {
        // This fails for lists of different lengths.
        int count = values.OfType<IList>().Select(list => list.Count).Distinct().SingleOrDefault(1);
        return Enumerable.Range(0, count).Select(i => Format(format, values.Select(value => value is IList list ? list[i] : value).ToArray())).ToArray();
    }

    // helper: FormatOne
    private static string FormatOne(object? value, string verb, string flags, int width, int? precision)
    {
        string Padded(string text)
        {
            var padding = new string(flags.Contains('0') ? '0' : ' ', Math.Max(width - StrLen(text), 0));
            return flags.Contains('-') ? text + padding : padding + text;
        }
        string Cut() => Substr(ToText(value), 0, precision is > 0 ? precision.Value : -1);
        string Signed(string digits, bool takesZeros, string prefix = "")
        {
            string sign = (ToNumber(value) < 0 ? "-" : flags.Contains('+') ? "+" : flags.Contains(' ') ? " " : "") + prefix;
            string text = sign + (takesZeros && flags.Contains('0') ? digits.PadLeft(Math.Max(width - sign.Length, 0), '0') : digits);
            return flags.Contains('-') ? text.PadRight(width) : text.PadLeft(width);
        }
        return verb switch
        {
            "s" => Padded(Cut()),
            "q" => Padded(JsonEncode(Cut())),
            "t" => ToText(ToBoolean(value)),
            "v" when value is string text && !flags.Contains('#') => Padded(text),
            "v" when value is int or double && !flags.Contains('#') => Padded((ToNumber(value) < 0 ? "-" : "") + Fraction(ToNumber(value), 'g', null)),
            "v" => Padded(JsonEncode(value)),
            "e" or "f" or "g" => Signed(Fraction(ToNumber(value), verb[0], precision), true),
            "E" or "G" => Signed(Fraction(ToNumber(value), char.ToLowerInvariant(verb[0]), precision).ToUpperInvariant(), true),
            "b" or "d" or "o" or "x" or "X" when precision == 0 && ToNumber(value) == 0 => "",
            "b" or "d" or "o" or "x" or "X" => Signed(
                Whole(ToNumber(value), verb).PadLeft(precision ?? 1, '0'),
                precision is null && !flags.Contains('-'),
                !flags.Contains('#') || verb == "d" ? "" : "0" + verb.Trim('o')),
            _ => throw new FormatException($"%{verb} is not a verb."),
        };
    }

    // helper: Whole
    private static string Whole(double number, string verb)
    {
        int radix = verb switch { "b" => 2, "o" => 8, "d" => 10, _ => 16 };
        string digits = "";
        // This fails for a fraction.
        for (var rest = BigInteger.Parse(InFull(Math.Abs(number)), CultureInfo.InvariantCulture); rest > 0; rest /= radix)
        {
            digits = ((int)(rest % radix)).ToString(verb == "X" ? "X" : "x", CultureInfo.InvariantCulture) + digits;
        }
        return digits;
    }

    // helper: Fraction
    /// <summary>Writes a number without its sign, as the verbs %e, %f and %g do.</summary>
    private static string Fraction(double number, char verb, int? precision)
    {
        var (digits, exponent) = InDigits(Math.Abs(number));
        if (verb == 'f')
        {
            return WithPoint(Rounded(digits, exponent, precision ?? 6), precision ?? 6);
        }
        int power = digits.IsZero ? 0 : WithPoint(digits, 0).Length - 1 + exponent;
        int count = verb == 'e' ? (precision ?? 6) + 1 : Math.Max(precision ?? WithPoint(digits, 0).Length, 1);
        string shown = WithPoint(Rounded(digits, exponent, count - 1 - power), 0).PadRight(count, '0');
        power += shown.Length - count;
        shown = verb == 'e' ? shown[..count] : shown.TrimEnd('0').PadRight(1, '0');
        return verb == 'g' && power >= -4 && power < (precision is null ? 6 : count)
            ? InFull(FromDigits(BigInteger.Parse(shown, CultureInfo.InvariantCulture), power + 1 - shown.Length))
            : shown.Insert(1, ".").TrimEnd('.') + "e" + power.ToString("+00;-00", CultureInfo.InvariantCulture);
    }

    // helper: Rounded
    /// <summary>Returns the digits of a number up to so many places.</summary>
    private static BigInteger Rounded(BigInteger digits, int exponent, int places)
    {
        static BigInteger Ten(int power) => BigInteger.Pow(10, Math.Max(power, 0));
        static BigInteger Nearest(BigInteger a, BigInteger b)
        {
            var (quotient, rest) = BigInteger.DivRem(a, b);
            return rest * 2 > b || rest * 2 == b && !quotient.IsEven ? quotient + 1 : quotient;
        }
        // Terraform holds 512 binary digits, whose last one decides whether 2.675 goes up or down.
        int shift = 2560 - (int)((digits * Ten(exponent) << 2048) / Ten(-exponent)).GetBitLength();
        var held = Nearest(digits * Ten(exponent) << Math.Max(shift, 0), Ten(-exponent));
        return Nearest(held * Ten(places), Ten(-places) << Math.Max(shift, 0));
    }
    // end of helpers
}
