using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: ParseTime
    private static DateTimeOffset ParseTime(string text) => Regex.IsMatch(text, @"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)\z")
        ? DateTimeOffset.Parse(Regex.Replace(text, @"(?<=\.\d{7})\d+", ""), CultureInfo.InvariantCulture)
        : throw new FormatException("The text is not a time such as 2030-01-31T12:00:00Z.");

    // helper: WriteTime
    private static string WriteTime(DateTimeOffset time) =>
        time.ToString("yyyy-MM-ddTHH:mm:sszzz", CultureInfo.InvariantCulture).Replace("+00:00", "Z");

    // helper: Timestamp
    public static string Timestamp() => WriteTime(DateTimeOffset.UtcNow);

    // helper: TimeCmp
    public static int TimeCmp(string a, string b)
    {
        // Only this function takes an hour of one digit, and a comma for the point.
        static DateTimeOffset Parse(string text) => ParseTime(Regex.Replace(text, @"T(?=\d:)", "T0").Replace(',', '.'));
        return Parse(a).CompareTo(Parse(b));
    }

    // helper: TimeAdd
    public static string TimeAdd(string time, string duration) => WriteTime(ParseTime(time) + Duration(duration));

    // helper: DurationOrNull
    public static TimeSpan? DurationOrNull(string? duration) => duration is null ? null : Duration(duration);

    // helper: Duration
    public static TimeSpan Duration(string duration)
    {
        Match parts = Regex.Match(duration, @"^[-+]?(?:0|(?:([0-9]+\.?[0-9]*|\.[0-9]+)(h|ms|m|s|[u\u00B5\u03BC]s|ns))+)\z");
        if (!parts.Success)
        {
            throw new FormatException("The text is not a duration such as 1h30m.");
        }
        decimal seconds = parts.Groups[1].Captures.Zip(parts.Groups[2].Captures, (count, unit) =>
            decimal.Parse(count.Value, CultureInfo.InvariantCulture) * unit.Value switch
            {
                "h" => 3600,
                "m" => 60,
                "s" => 1,
                "ms" => 1e-3m,
                "ns" => 1e-9m,
                _ => 1e-6m,
            }).Sum();
        return TimeSpan.FromTicks((long)Math.Floor((duration[0] == '-' ? -seconds : seconds) * TimeSpan.TicksPerSecond));
    }

    // helper: FormatDate
    public static string FormatDate(string format, string timestamp)
    {
        DateTimeOffset time = ParseTime(timestamp);
        string Written(string pattern) => time.ToString(pattern, CultureInfo.InvariantCulture);
        return Regex.Replace(format, @"''|'(?>[^']|'')*'|'|([A-Za-z])\1*", part => part.Value switch
        {
            "''" => "'",
            ['\'', .. var quoted, '\''] => quoted.Replace("''", "'"),
            "YYYY" or "YY" or "DD" => Written(part.Value.ToLowerInvariant()),
            "MMMM" or "MMM" or "MM" or "mm" or "ss" => Written(part.Value),
            "M" or "m" or "s" => Written("%" + part.Value),
            "D" => Written("%d"),
            "EEEE" => Written("dddd"),
            "EEE" => Written("ddd"),
            "hh" => Written("HH"),
            "h" => Written("%H"),
            "HH" => Written("hh"),
            "H" => Written("%h"),
            "AA" => Written("tt"),
            "aa" => Written("tt").ToLowerInvariant(),
            "ZZZZZ" => Written("zzz"),
            "ZZZZ" => Written("zzz").Replace(":", ""),
            "ZZZ" => Written("zzz").Replace("+00:00", "UTC").Replace(":", ""),
            "Z" => Written("zzz").Replace("+00:00", "Z"),
            _ => throw new FormatException($"{part.Value} has no meaning in the format of a date."),
        });
    }
    // end of helpers
}
