package helpers;

import static helpers.Conversions.check;
import static helpers.Conversions.toList;
import static helpers.Maps.entry;
import static helpers.Texts.compareText;
import static helpers.Untyped.equal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

final class Lists {
    // helper: indexes
    /** Counts from zero. Unlike a counter, the variable of a loop over these can be read in a lambda. */
    static List<Integer> indexes(int count) {
        check(count >= 0, "A count cannot be negative.");
        return IntStream.range(0, count).boxed().toList();
    }

    // helper: indexed
    /** Pairs each item with its position. */
    static <T> List<Map.Entry<Integer, T>> indexed(List<T> list) {
        return IntStream.range(0, list.size()).mapToObj(i -> entry(i, list.get(i))).toList();
    }

    // helper: at
    static <T> T at(List<T> list, int position) {
        return position >= 0 && position < list.size() ? list.get(position) : null;
    }

    // helper: chunkList
    static <T> List<List<T>> chunkList(List<T> list, int size) {
        check(size >= 0, "A chunk's size cannot be negative.");
        var step = size == 0 ? list.size() : size;
        var chunks = new ArrayList<List<T>>();
        for (var start = 0; start < list.size(); start += step) {
            chunks.add(list.subList(start, Math.min(start + step, list.size())));
        }
        return chunks;
    }

    // helper: coalesce
    /** Returns the first value that is neither null nor empty text. */
    @SafeVarargs
    static <T> T coalesce(T... choices) {
        for (var choice : choices) {
            if (choice != null && !choice.equals("")) {
                return choice;
            }
        }
        throw new IllegalArgumentException("Every value is null or empty.");
    }

    // helper: coalesceList
    @SafeVarargs
    static <T> List<T> coalesceList(List<T>... lists) {
        for (var list : lists) {
            if (!list.isEmpty()) {
                return list;
            }
        }
        throw new IllegalArgumentException("Every list is empty.");
    }

    // helper: compact
    static List<String> compact(List<String> list) {
        return list.stream().filter(text -> text != null && !text.isEmpty()).toList();
    }

    // helper: concat
    @SafeVarargs
    static <T> List<T> concat(List<T>... lists) {
        var all = new ArrayList<T>();
        for (var list : lists) {
            all.addAll(list);
        }
        return all;
    }

    // helper: concatAll
    static <T> List<T> concatAll(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }

    // helper: contains
    static boolean contains(List<?> list, Object value) {
        return list.stream().anyMatch(item -> equal(item, value));
    }

    // helper: distinct
    static <T> List<T> distinct(List<T> list) {
        var kept = new ArrayList<T>();
        for (var item : list) {
            if (!contains(kept, item)) {
                kept.add(item);
            }
        }
        return kept;
    }

    // helper: element
    /** Goes round the list for a position beyond either end. */
    static <T> T element(List<T> list, int position) {
        check(!list.isEmpty(), "Cannot take an element of an empty list.");
        return list.get(Math.floorMod(position, list.size()));
    }

    // helper: flatten
    static List<Object> flatten(Object list) {
        var flat = new ArrayList<Object>();
        for (var item : toList(list)) {
            flat.addAll(item instanceof List ? flatten(item) : Collections.singletonList(item));
        }
        return flat;
    }

    // helper: indexOf
    static int indexOf(List<?> list, Object value) {
        return IntStream.range(0, list.size())
            .filter(i -> equal(list.get(i), value))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("The list lacks the item."));
    }

    // helper: one
    /** Returns the only item, or null for an empty list. */
    static <T> T one(List<T> list) {
        check(list.size() <= 1, "The list has more than one item.");
        return list.isEmpty() ? null : list.get(0);
    }

    // helper: reverse
    static <T> List<T> reverse(List<T> list) {
        var reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed;
    }

    // helper: sort
    static List<String> sort(List<String> list) {
        return list.stream().sorted((a, b) -> compareText(a, b)).toList();
    }

    // helper: toSet
    /** Keeps each item once, in the order that Terraform gives a set. */
    static <T> List<T> toSet(List<T> list) {
        return distinct(list).stream().sorted(Comparator.nullsLast((a, b) -> compareInSet(a, b))).toList();
    }

    private static int compareInSet(Object a, Object b) {
        if (a instanceof String x && b instanceof String y) {
            return compareText(x, y);
        }
        if (a instanceof Number x && b instanceof Number y) {
            return Double.compare(x.doubleValue(), y.doubleValue());
        }
        return a instanceof Boolean x && b instanceof Boolean y ? x.compareTo(y) : 0;
    }
    // end of helpers
}
