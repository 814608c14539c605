package helpers;

import static helpers.Conversions.toInteger;
import static helpers.Conversions.toList;
import static helpers.Conversions.toMap;
import static helpers.Conversions.toText;
import static helpers.Lists.indexed;
import static helpers.Maps.entries;
import static helpers.Maps.getOrThrow;
import static helpers.Maps.values;
import static helpers.Texts.strlen;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

final class Untyped {
    // helper: equal
    /** Compares at any depth, and takes 1 and 1.0 for the same number. */
    static boolean equal(Object a, Object b) {
        if (a instanceof Number x && b instanceof Number y) {
            return x.doubleValue() == y.doubleValue();
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size() && IntStream.range(0, x.size()).allMatch(i -> equal(x.get(i), y.get(i)));
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet()) && x.keySet().stream().allMatch(key -> equal(x.get(key), y.get(key)));
        }
        return Objects.equals(a, b);
    }

    // helper: length
    static int length(Object value) {
        if (value instanceof String text) {
            return strlen(text);
        }
        return value instanceof Map<?, ?> map ? map.size() : toList(value).size();
    }

    // helper: get
    /** Reads a list or a map, and fails where it has no such item. */
    static Object get(Object collection, Object key) {
        return collection instanceof List<?> list
            ? list.get(toInteger(key))
            : getOrThrow(toMap(collection), toText(key));
    }

    // helper: pairs
    /** Gives each key and value of a map, or each position and item of a list. */
    static List<List<Object>> pairs(Object collection) {
        return (collection instanceof Map ? entries(toMap(collection)) : indexed(toList(collection))).stream()
            .map(pair -> Arrays.<Object>asList(pair.getKey(), pair.getValue()))
            .toList();
    }

    // helper: items
    static List<Object> items(Object collection) {
        return collection instanceof Map ? values(toMap(collection)) : toList(collection);
    }

    // helper: splat
    /** Makes a list of a value that is not one yet. Null gives an empty list. */
    static List<Object> splat(Object value) {
        return value == null ? List.of() : value instanceof List ? toList(value) : List.of(value);
    }
    // end of helpers
}
