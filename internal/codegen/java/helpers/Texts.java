package helpers;

import static helpers.Conversions.check;
import static helpers.Lists.reverse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class Texts {
    // helper: compareText
    /** Orders by code points, where String.compareTo goes by UTF-16. */
    static int compareText(String a, String b) {
        return Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    }

    // helper: characters
    /** Splits text into what a reader takes for characters, such as a letter with its accents. */
    static List<String> characters(String text) {
        return Pattern.compile("\\X").matcher(text).results().map(MatchResult::group).toList();
    }

    // helper: lower
    /** Maps each letter by itself, where String.toLowerCase looks at its neighbours and the locale. */
    static String lower(String text) {
        return fromCodePoints(text.codePoints().map(Character::toLowerCase).toArray());
    }

    // helper: upper
    /** Maps each letter to one letter, where String.toUpperCase may give several. */
    static String upper(String text) {
        return fromCodePoints(text.codePoints().map(Character::toUpperCase).toArray());
    }

    // helper: fromCodePoints
    static String fromCodePoints(int[] points) {
        return new String(points, 0, points.length);
    }

    // helper: title
    static String title(String text) {
        var titled = new StringBuilder();
        var startsWord = true;
        for (var point : text.codePoints().toArray()) {
            titled.appendCodePoint(startsWord ? Character.toTitleCase(point) : point);
            startsWord = Character.toString(point).matches("[\\p{ASCII}&&\\W]|\\p{IsWhite_Space}");
        }
        return titled.toString();
    }

    // helper: trim
    static String trim(String text, String unwanted) {
        var points = text.codePoints().toArray();
        var start = 0;
        var end = points.length;
        while (start < end && unwanted.indexOf(points[start]) >= 0) {
            start++;
        }
        while (start < end && unwanted.indexOf(points[end - 1]) >= 0) {
            end--;
        }
        return new String(points, start, end - start);
    }

    // helper: trimPrefix
    static String trimPrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    // helper: trimSuffix
    static String trimSuffix(String text, String suffix) {
        return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
    }

    // helper: trimSpace
    /** Unlike String.strip, this also removes spaces that do not break. */
    static String trimSpace(String text) {
        return text.replaceAll("\\A\\p{IsWhite_Space}+|\\p{IsWhite_Space}+\\z", "");
    }

    // helper: chomp
    static String chomp(String text) {
        return text.replaceFirst("[\\r\\n]+\\z", "");
    }

    // helper: indent
    static String indent(int spaces, String text) {
        return text.replace("\n", "\n" + " ".repeat(spaces));
    }

    // helper: strlen
    static int strlen(String text) {
        return characters(text).size();
    }

    // helper: strrev
    static String strrev(String text) {
        return String.join("", reverse(characters(text)));
    }

    // helper: substr
    /** A negative offset counts from the end, and a negative count takes all the rest. */
    static String substr(String text, int offset, int count) {
        var all = characters(text);
        var takesRest = count < 0 || count == 0 && offset < 0;
        return all.stream()
            .skip(offset < 0 ? Math.max(all.size() + offset, 0) : offset)
            .limit(takesRest ? all.size() : count)
            .collect(Collectors.joining());
    }

    // helper: split
    static List<String> split(String separator, String text) {
        return separator.isEmpty()
            ? text.codePoints().mapToObj(Character::toString).toList()
            : List.of(text.split(Pattern.quote(separator), -1));
    }

    // helper: replace
    /** Unlike String.replace, this finds no empty text in the middle of a code point. */
    static String replace(String text, String search, String replacement) {
        return search.isEmpty()
            ? replacement + split("", text).stream().map(point -> point + replacement).collect(Collectors.joining())
            : text.replace(search, replacement);
    }

    // helper: findMatches
    /** Unlike Matcher.results, this passes over an empty match right after another match. */
    static List<MatchResult> findMatches(Pattern pattern, String text) {
        var found = new ArrayList<MatchResult>();
        var lastEnd = -1;
        for (var matcher = pattern.matcher(text); matcher.find(); lastEnd = matcher.end()) {
            if (matcher.end() != lastEnd) {
                found.add(matcher.toMatchResult());
            }
        }
        return found;
    }

    // helper: allMatches
    /** Gives the groups of each match, with the whole match first. */
    static List<List<String>> allMatches(Pattern pattern, String text) {
        return findMatches(pattern, text).stream()
            .map(match -> IntStream.rangeClosed(0, match.groupCount()).mapToObj(match::group).toList())
            .toList();
    }

    // helper: firstMatch
    static List<String> firstMatch(Pattern pattern, String text) {
        var found = allMatches(pattern, text);
        check(!found.isEmpty(), "The text does not match " + pattern + ".");
        return found.get(0);
    }

    // helper: regexReplace
    /** In the replacement, ${1} stands for a group and $$ for a dollar sign. */
    static String regexReplace(Pattern pattern, String text, String replacement) {
        var references = Pattern.compile("\\$\\$|\\$\\{(\\d+)}").matcher(replacement);
        var replaced = new StringBuilder();
        var done = 0;
        for (var match : findMatches(pattern, text)) {
            replaced.append(text, done, match.start()).append(references.replaceAll(reference -> {
                var part = reference.group(1) == null ? "$" : match.group(Integer.parseInt(reference.group(1)));
                return part == null ? "" : Matcher.quoteReplacement(part);
            }));
            done = match.end();
        }
        return replaced + text.substring(done);
    }
    // end of helpers
}
