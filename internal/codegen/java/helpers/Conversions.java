package helpers;

import static helpers.Numbers.decimal;

import com.google.gson.GsonBuilder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

final class Conversions {
    // helper: toText
    /** Writes a number with all its digits, and never with an exponent. */
    static String toText(Object value) {
        if (value instanceof Number number) {
            return decimal(number).toPlainString();
        }
        if (value instanceof String || value instanceof Boolean) {
            return value.toString();
        }
        throw unexpected("text", value);
    }

    // helper: toTextOrNull
    static String toTextOrNull(Object value) {
        return value == null ? null : toText(value);
    }

    // helper: toNumber
    static double toNumber(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof String text && text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")) {
            return Double.parseDouble(text);
        }
        throw unexpected("a number", value);
    }

    // helper: toNumberOrNull
    static Double toNumberOrNull(Object value) {
        return value == null ? null : toNumber(value);
    }

    // helper: toInteger
    static int toInteger(Object value) {
        var number = toNumber(value);
        if (number != (int) number) {
            throw unexpected("a whole number of at most 32 bits", value);
        }
        return (int) number;
    }

    // helper: toIntegerOrNull
    static Integer toIntegerOrNull(Object value) {
        return value == null ? null : toInteger(value);
    }

    // helper: toBoolean
    static boolean toBoolean(Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        }
        if (value instanceof String text && text.matches("true|false|1|0")) {
            return text.matches("true|1");
        }
        throw unexpected("true or false", value);
    }

    // helper: toBooleanOrNull
    static Boolean toBooleanOrNull(Object value) {
        return value == null ? null : toBoolean(value);
    }

    // helper: toList
    static List<Object> toList(Object value) {
        if (value instanceof List<?> list) {
            return Collections.unmodifiableList(list);
        }
        throw unexpected("a list", value);
    }

    // helper: toListOrNull
    static List<Object> toListOrNull(Object value) {
        return value == null ? null : toList(value);
    }

    // helper: toMap
    static Map<String, Object> toMap(Object value) {
        if (value instanceof Map<?, ?> map) {
            var copy = new LinkedHashMap<String, Object>();
            map.forEach((key, item) -> copy.put((String) key, item));
            return copy;
        }
        throw unexpected("a map", value);
    }

    // helper: toMapOrNull
    static Map<String, Object> toMapOrNull(Object value) {
        return value == null ? null : toMap(value);
    }

    // helper: toData
    /** Turns the records in a value into maps, under the names that their fields have in JSON. */
    static Object toData(Object value) {
        var gson = new GsonBuilder().serializeNulls().create();
        return gson.fromJson(gson.toJsonTree(value), Object.class);
    }

    // helper: unexpected
    /** Names only the value's class, since the value may be a secret. */
    static IllegalArgumentException unexpected(String wanted, Object value) {
        var found = value == null ? "null" : "this " + value.getClass().getSimpleName();
        return new IllegalArgumentException("Cannot read " + found + " as " + wanted + ".");
    }

    // helper: check
    static void check(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }

    // helper: attempt
    /** Returns the first result that can be worked out. */
    @SafeVarargs
    static <T> T attempt(Supplier<T>... choices) {
        var failure = new IllegalArgumentException("Every attempt failed.");
        for (var choice : choices) {
            try {
                return choice.get();
            } catch (RuntimeException cause) {
                failure.addSuppressed(cause);
            }
        }
        throw failure;
    }

    // helper: can
    static boolean can(Supplier<?> value) {
        try {
            value.get();
            return true;
        } catch (RuntimeException failure) {
            return false;
        }
    }
    // end of helpers
}
