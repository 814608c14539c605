package helpers;

import static helpers.Conversions.check;
import static helpers.Encodings.encodeBytes;
import static helpers.Encodings.hash;
import static helpers.Encodings.utf8;
import static helpers.Lists.sort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Disk {
    // helper: basename
    static String basename(String path) {
        var bare = path.replaceFirst("/+\\z", "");
        return path.isEmpty() ? "." : bare.isEmpty() ? "/" : bare.substring(bare.lastIndexOf('/') + 1);
    }

    // helper: dirname
    /** Goes by slashes alone, so that the result is the same on every system. */
    static String dirname(String path) {
        var root = path.startsWith("/") ? "/" : "";
        var folders = new ArrayDeque<String>();
        for (var name : path.substring(0, path.lastIndexOf('/') + 1).split("/")) {
            if (name.equals("..") && !folders.isEmpty() && !folders.getLast().equals("..")) {
                folders.removeLast();
            } else if (!name.matches(root.isEmpty() ? "\\.?" : "\\.{0,2}")) {
                folders.add(name);
            }
        }
        return root.isEmpty() && folders.isEmpty() ? "." : root + String.join("/", folders);
    }

    // helper: absPath
    static String absPath(String path) {
        return Path.of(path).toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    }

    // helper: pathExpand
    static String pathExpand(String path) {
        if (!path.startsWith("~")) {
            return path;
        }
        check(path.matches("(?s)~([/\\\\].*)?"), "Cannot find another user's home folder.");
        var home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return Path.of(home, path.substring(1)).normalize().toString();
    }

    // helper: readBytes
    static byte[] readBytes(String path) {
        try {
            return Files.readAllBytes(Path.of(pathExpand(path)));
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    // helper: readFile
    static String readFile(String path) {
        return utf8(readBytes(path));
    }

    // helper: fileBase64
    static String fileBase64(String path) {
        return Base64.getEncoder().encodeToString(readBytes(path));
    }

    // helper: fileDigest
    /** The algorithm is md5, sha1, sha256 or sha512, and the encoding is hex or base64. */
    static String fileDigest(String algorithm, String encoding, String path) {
        return encodeBytes(encoding, hash(algorithm, readBytes(path)));
    }

    // helper: fileExists
    static boolean fileExists(String path) {
        var place = Path.of(pathExpand(path));
        check(Files.isRegularFile(place) || !Files.exists(place), path + " is not a regular file.");
        return Files.exists(place);
    }

    // helper: fileSet
    /** Lists the files that match, by their paths from the folder. A ** may stand for no folder at all. */
    static List<String> fileSet(String folder, String glob) {
        var whole = dirname((folder.isEmpty() ? "." : folder) + "/" + glob + "/");
        var fixed = whole.replaceFirst("(?s)[^/]*([*?\\[{].*)?\\z", "");
        var rest = whole.substring(fixed.length());
        var start = Path.of(fixed).toAbsolutePath().normalize();
        if (!Files.isDirectory(start)) {
            return List.of();
        }
        var root = Path.of(folder).toAbsolutePath().normalize();
        var matcher = start.getFileSystem().getPathMatcher("glob:" + globForJava(rest));
        var depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/").length;
        try (var paths = Files.walk(start, depth, FileVisitOption.FOLLOW_LINKS)) {
            return sort(paths.filter(path -> Files.isRegularFile(path) && matcher.matches(start.relativize(path)))
                .map(path -> root.relativize(path).toString().replace(File.separatorChar, '/'))
                .toList());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private static String globForJava(String glob) {
        return glob.replace("[^", "[!").replaceAll("(?<=[^/])\\*\\*|\\*\\*(?=[^/])", "*").replace("**/", "{**/,}");
    }

    // helper: templateFile
    /** Fills in each ${name} of a file. */
    static String templateFile(String path, Map<String, String> variables) {
        var directives = Pattern.compile("(\\$\\$\\{|%%\\{)|\\$\\{\\s*([\\p{L}\\p{N}_-]+)\\s*}|[$%]\\{");
        return directives.matcher(readFile(path)).replaceAll(found -> {
            if (found.group(1) != null) {
                return Matcher.quoteReplacement(found.group(1).substring(1));
            }
            var text = found.group(2) == null ? null : variables.get(found.group(2));
            check(text != null, path + " has " + found.group() + ", which is not one of the given variables.");
            return Matcher.quoteReplacement(text);
        });
    }
    // end of helpers
}
