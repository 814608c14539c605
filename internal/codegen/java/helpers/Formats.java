package helpers;

import static helpers.Conversions.check;
import static helpers.Conversions.toBoolean;
import static helpers.Conversions.toList;
import static helpers.Conversions.toNumber;
import static helpers.Conversions.toText;
import static helpers.Encodings.jsonEncode;
import static helpers.Numbers.decimal;
import static helpers.Texts.strlen;
import static helpers.Texts.substr;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

final class Formats {
    // helper: format
    /** Takes Terraform's verbs, which differ from those of String.format. */
    static String format(String template, Object... arguments) {
        var verbs = Pattern.compile("%(?:%|([-+# 0]*)([1-9]\\d*)?(?:\\.(\\d*))?(?:\\[([1-9]\\d*)])?([a-zA-Z]))?")
            .matcher(template);
        var text = new StringBuilder();
        var position = 0;
        var used = 0;
        while (verbs.find()) {
            var part = "%";
            if (!verbs.group().equals("%%")) {
                check(verbs.group(5) != null, "The format has a % with no verb.");
                position = verbs.group(4) == null ? position + 1 : Integer.parseInt(verbs.group(4));
                check(position <= arguments.length, "The format needs more arguments.");
                used = Math.max(used, position);
                var width = verbs.group(2) == null ? 0 : Integer.parseInt(verbs.group(2));
                var precision = verbs.group(3) == null ? -1 : Integer.parseInt("0" + verbs.group(3));
                var verb = new Verb(verbs.group(1), width, precision, verbs.group(5).charAt(0));
                part = verb.write(arguments[position - 1]);
            }
            verbs.appendReplacement(text, Matcher.quoteReplacement(part));
        }
        check(used == arguments.length, "The format does not use all its arguments.");
        return verbs.appendTail(text).toString();
    }

    /** A verb such as %05.2f. Its precision is -1 where it has none. */
    private record Verb(String flags, int width, int precision, char letter) {
        String write(Object value) {
            return switch (letter) {
                case 'v' -> padded(natural(value));
                case 't' -> Boolean.toString(toBoolean(value));
                case 's' -> padded(shortened(toText(value)));
                case 'q' -> padded(jsonEncode(shortened(toText(value))));
                case 'b', 'd', 'o', 'x', 'X' -> whole(decimal(toNumber(value)).toBigIntegerExact());
                case 'e', 'E', 'f', 'g', 'G' -> fraction(decimal(toNumber(value)));
                default -> throw new IllegalArgumentException("The format has the unknown verb %" + letter + ".");
            };
        }

        private String natural(Object value) {
            if (value instanceof Number number && !flags.contains("#")) {
                return general(decimal(number), 6);
            }
            return value instanceof String text && !flags.contains("#") ? text : jsonEncode(value);
        }

        private String shortened(String text) {
            return precision > 0 ? substr(text, 0, precision) : text;
        }

        private String padded(String text) {
            var padding = (flags.contains("0") ? "0" : " ").repeat(Math.max(width - strlen(text), 0));
            return flags.contains("-") ? text + padding : padding + text;
        }

        private String whole(BigInteger number) {
            if (precision == 0 && number.signum() == 0) {
                return "";
            }
            var base = letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'd' ? 10 : 16;
            var prefix = !flags.contains("#") || base == 10 ? "" : base == 8 ? "0" : "0" + letter;
            var digits = number.abs().toString(base);
            var filled = "0".repeat(Math.max(precision - digits.length(), 0)) + digits;
            var hasZeros = flags.contains("0") && !flags.contains("-") && precision < 0;
            return signed(number.signum(), prefix, filled, hasZeros);
        }

        private String fraction(BigDecimal number) {
            var places = precision < 0 ? 6 : precision;
            var significant = Math.max(places, 1);
            var size = inBinary(number.abs());
            var digits = switch (letter) {
                case 'f' -> size.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
                case 'e', 'E' -> scientific(rounded(size, places + 1), places);
                default -> general(precision < 0 ? number.abs() : rounded(size, significant), significant);
            };
            return signed(number.signum(), "", digits, flags.contains("0"));
        }

        private String signed(int direction, String prefix, String digits, boolean hasZeros) {
            var sign = direction < 0 ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
            var missing = Math.max(width - (sign + prefix + digits).length(), 0);
            var text = sign + prefix + (hasZeros ? "0".repeat(missing) : "") + digits;
            var spaces = hasZeros ? "" : " ".repeat(missing);
            var aligned = flags.contains("-") ? text + spaces : spaces + text;
            return Character.isUpperCase(letter) ? aligned.toUpperCase(Locale.ROOT) : aligned;
        }

        /** Terraform rounds the nearest number of 512 bits, which decides whether a last 5 goes up or down. */
        private static BigDecimal inBinary(BigDecimal size) {
            var shift = Math.max(2048 + 512 - size.multiply(powerOfTwo(2048)).toBigInteger().bitLength(), 0);
            return size.multiply(powerOfTwo(shift)).setScale(0, RoundingMode.HALF_EVEN).divide(powerOfTwo(shift));
        }

        private static BigDecimal powerOfTwo(int exponent) {
            return new BigDecimal(BigInteger.ONE.shiftLeft(exponent));
        }

        private static BigDecimal rounded(BigDecimal number, int digits) {
            return number.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        }

        private static String general(BigDecimal number, int plainDigits) {
            var bare = number.stripTrailingZeros();
            var exponent = bare.precision() - bare.scale() - 1;
            var isPlain = exponent >= -4 && exponent < plainDigits;
            return isPlain ? bare.toPlainString() : scientific(bare, bare.precision() - 1);
        }

        private static String scientific(BigDecimal number, int places) {
            var exponent = number.precision() - number.scale() - 1;
            var digits = number.movePointLeft(exponent).setScale(places).toPlainString();
            return digits + String.format(Locale.ROOT, "e%+03d", exponent);
        }
    }

    // helper: formatList
    /** Formats once for each item of the arguments that are lists. */
    static List<String> formatList(String template, Object... arguments) {
        var sizes = Arrays.stream(arguments)
            .filter(List.class::isInstance)
            .map(list -> toList(list).size())
            .distinct()
            .toList();
        check(sizes.size() <= 1, "The lists to format differ in length.");
        return IntStream.range(0, sizes.isEmpty() ? 1 : sizes.get(0))
            .mapToObj(i -> Arrays.stream(arguments).map(value -> value instanceof List<?> list ? list.get(i) : value))
            .map(row -> format(template, row.toArray()))
            .toList();
    }
    // end of helpers
}
