import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac in this process, with no more on the class path than Maven would put there. */
final class Compiler {
    /** The main class, or null if javac refused the program, and what javac said. */
    record Result(Class<?> main, String messages) {}

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final List<String> options;
    private final StandardJavaFileManager withGson;
    private final StandardJavaFileManager withoutGson;

    Compiler(String release, String sdks) throws IOException {
        // Schemas deprecate inputs that projects may still set; any other warning is the program's own.
        options = List.of("--release", release, "-proc:none", "-Xlint:all,-deprecation,-classfile,-path");
        withGson = files(sdks, "pulumi-.*|gson-.*");
        withoutGson = files(sdks, "pulumi-.*");
    }

    private StandardJavaFileManager files(String sdks, String jarNames) throws IOException {
        Stream<File> jars = entries(System.getProperty("java.class.path")).filter(jar -> jar.getName().matches(jarNames));
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, Stream.concat(jars, entries(sdks)).toList());
        return files;
    }

    private static Stream<File> entries(String path) {
        return Stream.of(path.split(File.pathSeparator)).filter(entry -> !entry.isEmpty()).map(File::new);
    }

    Result compile(Driver.Program program) throws IOException {
        Path folder = Files.createTempDirectory(Path.of("."), "program");
        List<Path> sources = new ArrayList<>();
        for (Driver.Source file : program.files()) {
            if (file.name().endsWith(".java")) {
                sources.add(Files.writeString(folder.resolve(Path.of(file.name()).getFileName()), file.text()));
            }
        }
        boolean lacksGson = program.files().stream()
            .anyMatch(file -> file.name().equals("pom.xml") && !file.text().contains("<artifactId>gson<"));
        StandardJavaFileManager files = lacksGson ? withoutGson : withGson;
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));

        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean compiled = javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources)).call();
        StringJoiner messages = new StringJoiner("\n");
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.NOTE) {
                String file = diagnostic.getSource() == null ? "" : Path.of(diagnostic.getSource().getName()).getFileName() + ", ";
                messages.add(file + "line " + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT));
            }
        }
        return new Result(compiled ? load(folder, sources.get(0)) : null, messages.toString());
    }

    private static Class<?> load(Path folder, Path source) throws IOException {
        String file = source.getFileName().toString().replace(".java", ".class");
        List<String> name = new ArrayList<>();
        try (Stream<Path> found = Files.find(folder, Integer.MAX_VALUE, (path, attributes) -> path.endsWith(file))) {
            folder.relativize(found.findFirst().orElseThrow()).forEach(part -> name.add(part.toString()));
            URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
            return loader.loadClass(String.join(".", name).replaceAll("\\.class$", ""));
        } catch (ClassNotFoundException missing) {
            throw new IOException(missing);
        }
    }
}
