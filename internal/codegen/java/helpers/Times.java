package helpers;

import static helpers.Conversions.check;
import static helpers.Numbers.decimal;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Times {
    // helper: timestamp
    static String timestamp() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    // helper: parseTime
    static OffsetDateTime parseTime(String text) {
        var form = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)";
        check(text.matches(form), "The time is not in RFC 3339 form.");
        return OffsetDateTime.parse(text.replaceFirst("(\\.\\d{9})\\d+", "$1"));
    }

    // helper: toDuration
    /** Reads text like 1h30m or -1.5s, and leaves null as it is. */
    static Duration toDuration(String text) {
        if (text == null) {
            return null;
        }
        var part = "(\\d+\\.?\\d*|\\.\\d+)(ns|us|\u00b5s|\u03bcs|ms|s|m|h)";
        check(text.matches("[+-]?(0|(" + part + ")+)"), "The duration is not like 1h30m.");
        var units = Map.of("ns", 1.0, "ms", 1e6, "s", 1e9, "m", 60e9, "h", 3600e9);
        var nanoseconds = Pattern.compile(part).matcher(text).results()
            .map(found -> new BigDecimal(found.group(1)).multiply(decimal(units.getOrDefault(found.group(2), 1e3))))
            .mapToLong(amount -> amount.toBigInteger().longValueExact())
            .reduce(0, Math::addExact);
        return Duration.ofNanos(text.startsWith("-") ? -nanoseconds : nanoseconds);
    }

    // helper: timeAdd
    static String timeAdd(String time, String duration) {
        var later = parseTime(time).plus(toDuration(duration));
        return later.format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT));
    }

    // helper: timeCompare
    static int timeCompare(String a, String b) {
        return Integer.signum(looseTime(a).compareTo(looseTime(b)));
    }

    /** Only here does Terraform take an hour of one digit, and a comma before a fraction. */
    private static Instant looseTime(String text) {
        return parseTime(text.replaceFirst("T(\\d:)", "T0$1").replace(',', '.')).toInstant();
    }

    // helper: formatDate
    /** Takes Terraform's letters, which differ from those of DateTimeFormatter. */
    static String formatDate(String template, String text) {
        var time = parseTime(text);
        return Pattern.compile("''|'((?:[^']|'')*+)'|'|([a-zA-Z])\\2*").matcher(template).replaceAll(part -> {
            var literal = part.group(1);
            var written = literal == null ? datePart(part.group(), time) : literal.replace("''", "'");
            return Matcher.quoteReplacement(written);
        });
    }

    private static String datePart(String letters, OffsetDateTime time) {
        var pattern = switch (letters) {
            case "''", "M", "MM", "MMM", "MMMM", "EEE", "EEEE", "m", "mm", "s", "ss" -> letters;
            case "YY", "YYYY" -> letters.replace('Y', 'u');
            case "D", "DD", "H", "HH" -> letters.toLowerCase(Locale.ROOT);
            case "h", "hh" -> letters.toUpperCase(Locale.ROOT);
            case "AA" -> time.getHour() < 12 ? "'AM'" : "'PM'";
            case "aa" -> time.getHour() < 12 ? "'am'" : "'pm'";
            case "Z" -> "XXX";
            case "ZZZ" -> time.getOffset().getTotalSeconds() == 0 ? "'UTC'" : "xx";
            case "ZZZZ" -> "xx";
            case "ZZZZZ" -> "xxx";
            default -> throw new IllegalArgumentException("A date's format cannot have " + letters + ".");
        };
        return time.format(DateTimeFormatter.ofPattern(pattern, Locale.US));
    }
    // end of helpers
}
