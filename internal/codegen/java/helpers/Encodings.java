package helpers;

import static helpers.Conversions.check;
import static helpers.Conversions.toMap;
import static helpers.Conversions.toText;
import static helpers.Maps.entries;
import static helpers.Maps.zipmap;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

final class Encodings {
    // helper: base64Encode
    static String base64Encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    // helper: base64Decode
    static String base64Decode(String text) {
        var joined = text.replaceAll("[\\r\\n]", "");
        check(joined.length() % 4 == 0, "The text is not Base64 with padding.");
        return utf8(Base64.getDecoder().decode(joined));
    }

    // helper: utf8
    static String utf8(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException cause) {
            throw new IllegalArgumentException("The bytes are not text in UTF-8.", cause);
        }
    }

    // helper: urlEncode
    static String urlEncode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("*", "%2A").replace("%7E", "~");
    }

    // helper: urlDecode
    static String urlDecode(String text) {
        check(!Pattern.compile("%(?!\\p{XDigit}{2})").matcher(text).find(), "A % needs two hexadecimal digits.");
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }

    // helper: jsonEncode
    /** Writes JSON as Terraform and Pulumi YAML do: compact, with sorted keys, and safe inside HTML. */
    static String jsonEncode(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(item -> jsonEncode(item)).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map) {
            return entries(toMap(value)).stream()
                .map(pair -> jsonEncode(pair.getKey()) + ":" + jsonEncode(pair.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof String text) {
            return text.codePoints()
                .mapToObj(point -> jsonCharacter(point))
                .collect(Collectors.joining("", "\"", "\""));
        }
        return value == null ? "null" : toText(value);
    }

    private static String jsonCharacter(int point) {
        var known = "\"\\\b\f\n\r\t".indexOf(point);
        if (known >= 0) {
            return "\\" + "\"\\bfnrt".charAt(known);
        }
        var isUnsafe = point < ' ' || "<>&\u2028\u2029".indexOf(point) >= 0;
        return isUnsafe ? String.format("\\u%04x", point) : Character.toString(point);
    }

    // helper: jsonDecode
    /** Reads JSON as lists, maps and doubles. Unlike Gson, it takes nothing that the standard forbids. */
    static Object jsonDecode(String text) {
        var token = Pattern.compile("""
            [\\x20\\t\\r\\n]*+(
                "(?:[^"\\\\\\x00-\\x1f]++ | \\\\["\\\\/bfnrt] | \\\\u\\p{XDigit}{4})*+"
                | -?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?
                | true | false | null | [\\[\\]{}:,] | \\z
            )""", Pattern.COMMENTS).matcher(text);
        var tokens = new ArrayDeque<String>();
        do {
            check(token.lookingAt(), "The text is not JSON.");
            tokens.add(token.group(1));
            token.region(token.end(), text.length());
        } while (!tokens.getLast().isEmpty());
        var value = jsonValue(tokens);
        check(tokens.size() == 1, "The text goes on after its JSON.");
        return value;
    }

    private static Object jsonValue(Deque<String> tokens) {
        if (takes(tokens, "[")) {
            var list = new ArrayList<Object>();
            while (!takes(tokens, "]")) {
                check(list.isEmpty() || takes(tokens, ","), "The JSON lacks a comma.");
                list.add(jsonValue(tokens));
            }
            return list;
        }
        if (takes(tokens, "{")) {
            var map = new LinkedHashMap<String, Object>();
            while (!takes(tokens, "}")) {
                check(map.isEmpty() || takes(tokens, ","), "The JSON lacks a comma.");
                var key = jsonValue(tokens);
                check(key instanceof String && takes(tokens, ":"), "The JSON lacks a key.");
                map.put((String) key, jsonValue(tokens));
            }
            return map;
        }
        var token = tokens.pop();
        return switch (token) {
            case "null" -> null;
            case "true", "false" -> Boolean.valueOf(token);
            default -> token.startsWith("\"") ? jsonText(token) : Double.valueOf(token);
        };
    }

    private static boolean takes(Deque<String> tokens, String wanted) {
        return tokens.getFirst().equals(wanted) && tokens.remove(wanted);
    }

    private static String jsonText(String quoted) {
        var inside = quoted.substring(1, quoted.length() - 1);
        return Pattern.compile("\\\\(?:u(....)|(.))").matcher(inside).replaceAll(escape -> {
            var unit = escape.group(1) == null
                ? "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(escape.group(2)))
                : Integer.parseInt(escape.group(1), 16);
            return Matcher.quoteReplacement(Character.toString(unit));
        });
    }

    // helper: csvDecode
    /** Gives a map for each line after the first, which names the columns. */
    static List<Map<String, String>> csvDecode(String text) {
        var lines = text.replaceAll("\\r(\\n|\\z)", "\n") + "\n";
        var field = Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|([^\",\\n]*+))([,\\n])").matcher(lines);
        var rows = new ArrayList<List<String>>();
        var row = new ArrayList<String>();
        for (var start = 0; start < lines.length(); start = field.end()) {
            check(field.region(start, lines.length()).lookingAt(), "The CSV has a quotation mark in the wrong place.");
            if (!row.isEmpty() || !field.group().equals("\n")) {
                row.add(field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""));
            }
            if (!row.isEmpty() && field.group(3).equals("\n")) {
                rows.add(List.copyOf(row));
                row.clear();
            }
        }
        check(!rows.isEmpty(), "The CSV has no first line.");
        check(Set.copyOf(rows.get(0)).size() == rows.get(0).size(), "The CSV must name each column once.");
        return rows.stream().skip(1).map(cells -> zipmap(rows.get(0), cells)).toList();
    }

    // helper: digest
    /** The algorithm is md5, sha1, sha256 or sha512, and the encoding is hex or base64. */
    static String digest(String algorithm, String encoding, String text) {
        return encodeBytes(encoding, hash(algorithm, text.getBytes(StandardCharsets.UTF_8)));
    }

    // helper: hash
    static byte[] hash(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm.replace("sha", "SHA-")).digest(bytes);
        } catch (NoSuchAlgorithmException cause) {
            throw new IllegalArgumentException(cause);
        }
    }

    // helper: encodeBytes
    static String encodeBytes(String encoding, byte[] bytes) {
        return encoding.equals("hex") ? HexFormat.of().formatHex(bytes) : Base64.getEncoder().encodeToString(bytes);
    }

    // helper: uuidV5
    /** The namespace is dns, url, oid, x500 or a UUID. */
    static String uuidV5(String namespace, String name) {
        var known = Map.of("dns", "0", "url", "1", "oid", "2", "x500", "4").get(namespace);
        var space = known == null ? namespace : "6ba7b81" + known + "-9dad-11d1-80b4-00c04fd430c8";
        var digits = space.replaceFirst("^(?i:urn:uuid:)|^\\{(.*)}$", "$1").replace("-", "");
        check(digits.length() == 32, "The namespace is not a UUID.");
        var bytes = name.getBytes(StandardCharsets.UTF_8);
        var both = ByteBuffer.allocate(16 + bytes.length).put(HexFormat.of().parseHex(digits)).put(bytes);
        var hashed = hash("sha1", both.array());
        hashed[6] = (byte) (hashed[6] & 0x0f | 0x50);
        hashed[8] = (byte) (hashed[8] & 0x3f | 0x80);
        var halves = ByteBuffer.wrap(hashed);
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }
    // end of helpers
}
