package helpers;

import static helpers.Conversions.toMap;
import static helpers.Maps.object;
import static helpers.Maps.zipmap;

import com.pulumi.core.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class Outputs {
    // helper: optional
    /** Leaves an input unset for null, which a builder refuses as a plain value. */
    static <T> Output<T> optional(T value) {
        return value == null ? null : Output.of(value);
    }

    // helper: cast
    /** Passes on a value that Pulumi can send, but that the SDK's declared type cannot hold. */
    @SuppressWarnings("unchecked")
    static <T> Output<T> cast(Object value) {
        return (Output<T>) Output.ofNullable(value);
    }

    // helper: castItems
    /** Passes on a collection whose items Pulumi can send, but that the SDK's declared type cannot hold. */
    @SuppressWarnings("unchecked")
    static <T> T castItems(Object collection) {
        return (T) collection;
    }

    // helper: allValues
    /** Is to a map what Output.all is to a list. */
    static <T> Output<Map<String, T>> allValues(Map<String, Output<T>> map) {
        var names = List.copyOf(map.keySet());
        return Output.all(map.values()).applyValue(known -> zipmap(names, known));
    }

    // helper: resolve
    /** Waits for the outputs at any depth of lists and maps. */
    static Output<Object> resolve(Object value) {
        if (value instanceof Output<?> output) {
            return output.applyValue(known -> known instanceof Optional<?> maybe ? maybe.orElse(null) : known);
        }
        if (value instanceof List<?> list) {
            return Output.all(list.stream().map(item -> resolve(item)).toList()).applyValue(known -> known);
        }
        if (value instanceof Map<?, ?> map) {
            var waiting = new LinkedHashMap<String, Output<Object>>();
            map.forEach((key, item) -> waiting.put((String) key, resolve(item)));
            return allValues(waiting).applyValue(known -> known);
        }
        return Output.ofNullable(value);
    }

    // helper: objectOutput
    /** Takes keys and values in turn, and waits for the values that are outputs. */
    static Output<Map<String, Object>> objectOutput(Object... members) {
        return resolve(object(members)).applyValue(known -> toMap(known));
    }
    // end of helpers
}
