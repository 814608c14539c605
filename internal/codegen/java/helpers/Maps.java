package helpers;

import static helpers.Conversions.check;
import static helpers.Conversions.toList;
import static helpers.Lists.sort;
import static helpers.Texts.compareText;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

final class Maps {
    // helper: object
    /** Takes keys and values in turn. Unlike Map.of, it allows null and any number of them. */
    static Map<String, Object> object(Object... members) {
        var map = new LinkedHashMap<String, Object>();
        for (var i = 0; i < members.length; i += 2) {
            map.put((String) members[i], members[i + 1]);
        }
        return map;
    }

    // helper: entry
    /** Unlike Map.entry, this allows null. */
    static <K, T> Map.Entry<K, T> entry(K key, T value) {
        return new AbstractMap.SimpleImmutableEntry<>(key, value);
    }

    // helper: mapOf
    /** Unlike Map.ofEntries, this allows null, and keeps the last value of a key that comes twice. */
    @SafeVarargs
    static <T> Map<String, T> mapOf(Map.Entry<String, T>... members) {
        var map = new LinkedHashMap<String, T>();
        for (var pair : members) {
            map.put(pair.getKey(), pair.getValue());
        }
        return map;
    }

    // helper: byKey
    /** Unlike Collectors.toMap, this allows null for a value. */
    static <S, T> Collector<S, ?, Map<String, T>> byKey(Function<S, String> key, Function<S, T> value) {
        return Collectors.collectingAndThen(Collectors.<S>toList(), rounds -> {
            var map = new LinkedHashMap<String, T>();
            for (var round : rounds) {
                var name = key.apply(round);
                check(!map.containsKey(name), "Two items have the same key.");
                map.put(name, value.apply(round));
            }
            return map;
        });
    }

    // helper: groupedByKey
    static <S, T> Collector<S, ?, Map<String, List<T>>> groupedByKey(Function<S, String> key, Function<S, T> value) {
        return Collectors.groupingBy(key, Collectors.mapping(value, Collectors.toList()));
    }

    // helper: getOrThrow
    static <T> T getOrThrow(Map<String, T> map, String key) {
        check(map.containsKey(key), "The map has no key \"" + key + "\".");
        return map.get(key);
    }

    // helper: keys
    /** Gives the keys in order, whatever the kind of map. */
    static List<String> keys(Map<String, ?> map) {
        return sort(List.copyOf(map.keySet()));
    }

    // helper: values
    /** Gives the values in the order of their keys. */
    static <T> List<T> values(Map<String, T> map) {
        return keys(map).stream().map(key -> map.get(key)).toList();
    }

    // helper: entries
    /** Gives the entries in the order of their keys. */
    static <T> List<Map.Entry<String, T>> entries(Map<String, T> map) {
        return map.entrySet().stream().sorted((a, b) -> compareText(a.getKey(), b.getKey())).toList();
    }

    // helper: merge
    @SafeVarargs
    static <T> Map<String, T> merge(Map<String, T>... maps) {
        var merged = new LinkedHashMap<String, T>();
        for (var map : maps) {
            merged.putAll(map);
        }
        return merged;
    }

    // helper: mergeAll
    static <T> Map<String, T> mergeAll(List<Map<String, T>> maps) {
        var merged = new LinkedHashMap<String, T>();
        maps.forEach(merged::putAll);
        return merged;
    }

    // helper: zipmap
    static <T> Map<String, T> zipmap(List<String> names, List<T> list) {
        check(names.size() == list.size(), "There must be as many keys as values.");
        var map = new LinkedHashMap<String, T>();
        for (var i = 0; i < names.size(); i++) {
            map.put(names.get(i), list.get(i));
        }
        return map;
    }

    // helper: transpose
    static Map<String, List<String>> transpose(Map<String, List<String>> map) {
        var transposed = new LinkedHashMap<String, List<String>>();
        for (var key : keys(map)) {
            map.get(key).forEach(item -> transposed.computeIfAbsent(item, absent -> new ArrayList<>()).add(key));
        }
        return transposed;
    }
    // end of helpers
}
