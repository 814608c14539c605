package helpers;

import static helpers.Conversions.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

final class Numbers {
    // helper: decimal
    /** Returns the fewest digits that give the number. Before Java 19, Double.toString may write more. */
    static BigDecimal decimal(Number number) {
        if (!(number instanceof Double fraction)) {
            return BigDecimal.valueOf(number.longValue());
        }
        var exact = new BigDecimal(fraction);
        for (var digits = 1; ; digits++) {
            var rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (rounded.doubleValue() == fraction) {
                return rounded;
            }
        }
    }

    // helper: add
    /** Adds in decimal, so that 0.1 and 0.2 give 0.3. */
    static double add(double a, double b) {
        return decimal(a).add(decimal(b)).doubleValue();
    }

    // helper: subtract
    static double subtract(double a, double b) {
        return decimal(a).subtract(decimal(b)).doubleValue();
    }

    // helper: multiply
    static double multiply(double a, double b) {
        return decimal(a).multiply(decimal(b)).doubleValue();
    }

    // helper: divide
    static double divide(double a, double b) {
        return decimal(a).divide(decimal(b), MathContext.DECIMAL128).doubleValue();
    }

    // helper: modulo
    static double modulo(double a, double b) {
        return b == 0 ? a : decimal(a).remainder(decimal(b)).doubleValue();
    }

    // helper: log
    static double log(double number, double base) {
        return finite(StrictMath.log(number) / StrictMath.log(base));
    }

    // helper: pow
    static double pow(double number, double power) {
        return finite(StrictMath.pow(number, power));
    }

    // helper: finite
    static double finite(double number) {
        check(Double.isFinite(number), "The result is not a finite number.");
        return number;
    }

    // helper: signum
    static int signum(double number) {
        check(number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63,
            "signum needs an integer of 64 bits.");
        return (int) Math.signum(number);
    }

    // helper: parseInt
    /** Reads digits in a base up to 62. Above 36, capital letters come after small ones. */
    static double parseInt(String text, int base) {
        check(base >= 2 && base <= 62, "The base must be between 2 and 62.");
        check(text.matches("[+-]?[0-9A-Za-z]+"), "The text is not a whole number.");
        var total = BigInteger.ZERO;
        for (var letter : text.replaceFirst("^[+-]", "").toCharArray()) {
            var digit = Character.digit(letter, 36) + (base > 36 && Character.isUpperCase(letter) ? 26 : 0);
            check(digit < base, "The text has a digit that base " + base + " lacks.");
            total = total.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
        }
        return (text.startsWith("-") ? total.negate() : total).doubleValue();
    }

    // helper: sum
    static double sum(List<Double> numbers) {
        check(!numbers.isEmpty(), "Cannot sum an empty list.");
        return numbers.stream()
            .map(number -> decimal(number))
            .reduce(BigDecimal.ZERO, (a, b) -> a.add(b))
            .doubleValue();
    }

    // helper: range
    static List<Integer> range(int start, int limit, int step) {
        return rangeOfNumbers(start, limit, step).stream().map(Double::intValue).toList();
    }

    // helper: rangeOfNumbers
    static List<Double> rangeOfNumbers(double start, double limit, double step) {
        check(step < 0 ? limit <= start : limit >= start, "The step leads away from the limit.");
        var numbers = new ArrayList<Double>();
        for (var number = start; step < 0 ? number > limit : number < limit; number = add(number, step)) {
            check(numbers.size() < 1024, "A range may have at most 1024 numbers.");
            numbers.add(number);
        }
        return numbers;
    }
    // end of helpers
}
