using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: Lower
    // The invariant culture leaves the dotted capital I as it is.
    public static string Lower(string text) => text.ToLowerInvariant().Replace('\u0130', 'i');

    // helper: Upper
    // The invariant culture leaves the dotless i and the long s as they are.
    public static string Upper(string text) => text.ToUpperInvariant().Replace('\u0131', 'I').Replace('\u017F', 'S');

    // helper: Title
    public static string Title(string text)
    {
        var title = new StringBuilder();
        bool startsWord = true;
        foreach (Rune letter in text.EnumerateRunes())
        {
            title.Append(!startsWord ? letter.ToString() : letter.Value switch
            {
                // Digraphs have a form of their own for the start of a word, and Georgian has none.
                >= 0x1C4 and <= 0x1CC => char.ConvertFromUtf32((letter.Value + 1) / 3 * 3),
                >= 0x1F1 and <= 0x1F3 => "\u01F2",
                >= 0x10D0 and <= 0x10FF => letter.ToString(),
                _ => Upper(letter.ToString()),
            });
            startsWord = letter.IsAscii ? !Rune.IsLetterOrDigit(letter) && letter.Value != '_' : Rune.IsWhiteSpace(letter);
        }
        return title.ToString();
    }

    // helper: Trim
    public static string Trim(string text, string letters)
    {
        var unwanted = letters.EnumerateRunes().ToHashSet();
        return string.Concat(text.EnumerateRunes().SkipWhile(unwanted.Contains).Reverse().SkipWhile(unwanted.Contains).Reverse());
    }

    // helper: TrimPrefix
    public static string TrimPrefix(string text, string prefix) => text.StartsWith(prefix, StringComparison.Ordinal) ? text[prefix.Length..] : text;

    // helper: TrimSuffix
    public static string TrimSuffix(string text, string suffix) => text.EndsWith(suffix, StringComparison.Ordinal) ? text[..^suffix.Length] : text;

    // helper: Indent
    public static string Indent(int spaces, string text) => text.Replace("\n", "\n" + new string(' ', spaces));

    // helper: Graphemes
    /// <summary>Splits text into what a reader takes for characters.</summary>
    private static IEnumerable<string> Graphemes(string text)
    {
        for (var graphemes = StringInfo.GetTextElementEnumerator(text); graphemes.MoveNext();)
        {
            yield return graphemes.GetTextElement();
        }
    }

    // helper: StrLen
    public static int StrLen(string text) => new StringInfo(text).LengthInTextElements;

    // helper: StrRev
    public static string StrRev(string text) => string.Concat(Graphemes(text).Reverse());

    // helper: Substr
    public static string Substr(string text, int offset, int length)
    {
        var rest = offset < 0 ? Graphemes(text).TakeLast(-offset) : Graphemes(text).Skip(offset);
        // After a negative offset, Terraform takes a length of zero for all the rest.
        return string.Concat(length < 0 || length == 0 && offset < 0 ? rest : rest.Take(length));
    }

    // helper: Split
    public static string[] Split(string separator, string text) =>
        separator == "" ? text.EnumerateRunes().Select(letter => letter.ToString()).ToArray() : text.Split(separator);

    // helper: Replace
    public static string Replace(string text, string search, string replacement) =>
        search == "" ? replacement + string.Concat(text.EnumerateRunes().Select(letter => letter + replacement)) : text.Replace(search, replacement);

    // helper: Groups
    private static string?[] Groups(Match match) => match.Groups.Values.Select(group => group.Success ? group.Value : null).ToArray();

    // helper: Matches
    // To Terraform, an empty match right after another does not count.
    private static IEnumerable<Match> Matches(string pattern, string text)
    {
        int end = -1;
        foreach (Match match in Regex.Matches(text, pattern))
        {
            if (match.Length > 0 || match.Index != end)
            {
                yield return match;
            }
            end = match.Index + match.Length;
        }
    }

    // helper: FirstMatch
    /// <summary>Returns the whole match, and then its groups.</summary>
    public static string?[] FirstMatch(string pattern, string text) =>
        Regex.Match(text, pattern) is { Success: true } match ? Groups(match) : throw new ArgumentException($"The text does not match {pattern}.");

    // helper: AllMatches
    /// <summary>Returns each whole match, and then its groups.</summary>
    public static string?[][] AllMatches(string pattern, string text) => Matches(pattern, text).Select(Groups).ToArray();

    // helper: RegexReplace
    public static string RegexReplace(string pattern, string text, string replacement)
    {
        var replaced = new StringBuilder();
        int end = 0;
        foreach (Match match in Matches(pattern, text))
        {
            replaced.Append(text[end..match.Index]).Append(match.Result(replacement));
            end = match.Index + match.Length;
        }
        return replaced.Append(text[end..]).ToString();
    }
    // end of helpers
}
