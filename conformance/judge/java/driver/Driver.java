import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.pulumi.Context;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import com.pulumi.test.internal.PulumiTestInternal;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.stream.Stream;

/** Compiles and runs each program of a batch. Arguments: release, SDK class path, programs, verdicts. */
public final class Driver {
    record Source(String name, String text) {}

    record Mock(String type, String name, String id, JsonObject outputs, List<String> arguments, List<Source> writes) {}

    record Program(String project, String stack, String folder, List<Source> files, Map<String, String> config, List<Mock> mocks) {}

    record Verdict(String failed, String message, JsonArray resources, JsonArray lookups, JsonObject outputs) {}

    private static final long PATIENCE_SECONDS = 120;

    private Driver() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Gson gson = new GsonBuilder().serializeNulls().create();
        Compiler compiler = new Compiler(args[0], args[1]);
        Program[] programs = gson.fromJson(Files.readString(Path.of(args[2])), Program[].class);
        try (Writer verdicts = Files.newBufferedWriter(Path.of(args[3]))) {
            for (Program program : programs) {
                verdicts.write(gson.toJson(judge(compiler, program)) + "\n");
                verdicts.flush();
            }
        }
        System.exit(0);
    }

    private static Verdict judge(Compiler compiler, Program program) throws IOException, InterruptedException {
        Compiler.Result compiled = compiler.compile(program);
        if (compiled.main() == null) {
            return new Verdict("check", compiled.messages(), null, null, null);
        }
        Recorder recorder = new Recorder(program);
        List<Path> links = linkFiles(program);
        try {
            TestResult result = run(program, compiled.main().getMethod("stack", Context.class), recorder);
            if (result.exitCode() != 0 || !result.exceptions().isEmpty()) {
                return new Verdict("run", result.exceptions() + " " + result.errors(), null, null, null);
            }
        } catch (NoSuchMethodException | ExecutionException | TimeoutException | RuntimeException failure) {
            return new Verdict("run", failure.toString(), null, null, null);
        } finally {
            PulumiTest.cleanup();
            links.addAll(recorder.written);
            for (Path link : links) {
                Files.deleteIfExists(link);
            }
        }
        String failed = compiled.messages().isEmpty() ? "" : "format";
        return new Verdict(failed, compiled.messages(), recorder.resources, recorder.lookups, recorder.outputs);
    }

    /** A JVM cannot change its working folder, so this brings the program's files there. */
    private static List<Path> linkFiles(Program program) throws IOException {
        List<Path> links = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(program.folder()))) {
            for (Path entry : entries) {
                remove(entry.getFileName()); // left by a program that ended the process, or made by a mock
                links.add(Files.createSymbolicLink(entry.getFileName(), entry));
            }
        }
        return links;
    }

    private static void remove(Path path) throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> inside = Files.walk(path)) {
                for (Path entry : inside.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(entry);
                }
            }
        }
    }

    private static TestResult run(Program program, Method stack, Recorder recorder)
            throws ExecutionException, InterruptedException, TimeoutException {
        return PulumiTestInternal.builder()
            .options(TestOptions.builder().projectName(program.project()).stackName(program.stack()).preview(false).build())
            .config(program.config())
            .standardLogger(PulumiTestInternal.logger(Level.OFF))
            .monitorDecorator(monitor -> recorder)
            .build()
            .runTestAsync(context -> invoke(stack, context))
            .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private static void invoke(Method stack, Context context) {
        try {
            stack.invoke(null, context);
        } catch (InvocationTargetException thrown) {
            throw new IllegalStateException(thrown.getCause());
        } catch (IllegalAccessException hidden) {
            throw new IllegalStateException(hidden);
        }
    }
}
