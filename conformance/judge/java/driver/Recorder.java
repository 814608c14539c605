import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import com.google.protobuf.util.JsonFormat;
import com.pulumi.resources.Resource;
import com.pulumi.test.EmptyMocks;
import com.pulumi.test.internal.MockMonitor;
import com.pulumi.test.internal.PulumiTestInternal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import pulumirpc.Resource.ReadResourceRequest;
import pulumirpc.Resource.ReadResourceResponse;
import pulumirpc.Resource.RegisterResourceOutputsRequest;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.RegisterResourceResponse;
import pulumirpc.Resource.ResourceInvokeRequest;
import pulumirpc.Resource.ResourceInvokeResponse;

/** Keeps registrations and calls as they would go to the engine. The runtime's own mocks would drop their secrecy. */
final class Recorder extends MockMonitor {
    final JsonArray resources = new JsonArray();
    final JsonArray lookups = new JsonArray();
    final List<Path> written = new ArrayList<>();
    JsonObject outputs = new JsonObject();
    private final Driver.Program program;

    Recorder(Driver.Program program) {
        super(new EmptyMocks(), PulumiTestInternal.mockLog());
        this.program = program;
    }

    @Override
    public synchronized CompletableFuture<RegisterResourceResponse> registerResourceAsync(
            Resource resource, RegisterResourceRequest request) {
        if (!request.getType().equals("pulumi:pulumi:Stack")) {
            JsonObject registration = add(resources, request.getType(), request.getName(), request.getObject());
            registration.add("dependsOn", logicalNames(request.getDependenciesList()));
            registration.add("dependencyUrns", new Gson().toJsonTree(List.copyOf(request.getDependenciesList())));
            registration.addProperty("protect", request.getProtect());
            registration.add("ignoreChanges", new Gson().toJsonTree(List.copyOf(request.getIgnoreChangesList())));
            registration.addProperty("deleteBeforeReplace", request.getDeleteBeforeReplace());
            registration.addProperty("importId", request.getImportId());
            registration.addProperty("provider", providerName(request.getProvider()));
            registration.addProperty("parent", parentName(request.getParent()));
            var timeouts = request.getCustomTimeouts();
            registration.add("timeouts", new Gson().toJsonTree(List.of(timeouts.getCreate(), timeouts.getUpdate(), timeouts.getDelete(), timeouts.getRead())));
            registration.addProperty("retainOnDelete", request.getRetainOnDelete());
            JsonArray aliases = logicalNames(request.getAliasURNsList());
            request.getAliasesList().forEach(alias -> aliases.add(alias.hasSpec() ? alias.getSpec().getName() : logicalName(alias.getUrn())));
            registration.add("aliases", aliases);
            registration.addProperty("version", request.getVersion());
        }
        Driver.Mock mock = mockOf(request.getType(), request.getName());
        return CompletableFuture.completedFuture(
            RegisterResourceResponse.newBuilder().setUrn(urn(mock)).setId(mock.id()).setObject(state(mock)).build());
    }

    @Override
    public synchronized CompletableFuture<ReadResourceResponse> readResourceAsync(Resource resource, ReadResourceRequest request) {
        JsonObject read = add(resources, request.getType(), request.getName(), request.getProperties());
        read.add("dependsOn", logicalNames(request.getDependenciesList()));
        read.addProperty("existingId", request.getId());
        read.addProperty("provider", providerName(request.getProvider()));
        read.addProperty("parent", parentName(request.getParent()));
        Driver.Mock mock = mockOf(request.getType(), request.getName());
        return CompletableFuture.completedFuture(ReadResourceResponse.newBuilder().setUrn(urn(mock)).setProperties(state(mock)).build());
    }

    @Override
    public synchronized CompletableFuture<ResourceInvokeResponse> invokeAsync(ResourceInvokeRequest request) {
        add(lookups, request.getTok(), "", request.getArgs()).addProperty("provider", providerName(request.getProvider()));
        List<String> asked = leaves("", toJson(request.getArgs())).toList();
        Driver.Mock mock = mocksOf(request.getTok(), "")
            .min(Comparator.comparingLong(candidate -> distance(candidate.arguments(), asked)))
            .orElse(mockOf(request.getTok(), ""));
        try {
            for (Driver.Source file : mock.writes()) {
                Path path = Path.of(file.name()).toAbsolutePath();
                if (!Files.isDirectory(path.getParent())) {
                    Files.createDirectories(path.getParent());
                }
                written.add(Files.writeString(path, file.text()));
            }
        } catch (IOException failure) {
            return CompletableFuture.failedFuture(failure);
        }
        return CompletableFuture.completedFuture(ResourceInvokeResponse.newBuilder().setReturn(state(mock)).build());
    }

    private static long distance(List<String> known, List<String> asked) {
        return Stream.concat(known.stream(), asked.stream()).distinct().filter(leaf -> known.contains(leaf) != asked.contains(leaf)).count();
    }

    /** Spells a value as judge.Leaves does. */
    private static Stream<String> leaves(String key, JsonElement value) {
        if (value instanceof JsonObject object) {
            return object.has("4dabf18193072939515e22adb298388d")
                ? leaves(key, object.get("value"))
                : object.entrySet().stream().flatMap(entry -> leaves(entry.getKey(), entry.getValue()));
        }
        if (value instanceof JsonArray items) {
            return StreamSupport.stream(items.spliterator(), false).flatMap(item -> leaves(key, item));
        }
        if (value instanceof JsonPrimitive scalar) {
            return Stream.of(key + "=" + (scalar.isNumber() ? String.valueOf(scalar.getAsLong()) : scalar.getAsString()));
        }
        return Stream.empty();
    }

    @Override
    public synchronized CompletableFuture<Void> registerResourceOutputsAsync(RegisterResourceOutputsRequest request) {
        if (parentName(request.getUrn()).isEmpty()) {
            outputs = toJson(request.getOutputs());
        }
        return CompletableFuture.completedFuture(null);
    }

    private static JsonObject add(JsonArray list, String type, String name, Struct inputs) {
        JsonObject arrived = new JsonObject();
        arrived.addProperty("type", type);
        arrived.addProperty("name", name);
        arrived.add("inputs", toJson(inputs));
        list.add(arrived);
        return arrived;
    }

    private Stream<Driver.Mock> mocksOf(String type, String name) {
        return program.mocks().stream().filter(mock -> mock.type().equals(type) && mock.name().equals(name));
    }

    private Driver.Mock mockOf(String type, String name) {
        return mocksOf(type, name).findFirst().orElse(new Driver.Mock(type, name, "id", new JsonObject(), List.of(), List.of()));
    }

    private String urn(Driver.Mock mock) {
        return String.join("::", "urn:pulumi:" + program.stack(), program.project(), mock.type(), mock.name());
    }

    private static JsonArray logicalNames(List<String> urns) {
        JsonArray names = new JsonArray();
        urns.forEach(urn -> names.add(logicalName(urn)));
        return names;
    }

    private static String logicalName(String urn) {
        return urn.split("::", 4)[3];
    }

    /** A provider's reference is its URN and then its ID. */
    private static String providerName(String reference) {
        return reference.isEmpty() ? "" : logicalName(reference.substring(0, reference.lastIndexOf("::")));
    }

    private static String parentName(String urn) {
        return urn.isEmpty() || urn.contains("::pulumi:pulumi:Stack::") ? "" : logicalName(urn);
    }

    private static Struct state(Driver.Mock mock) {
        Struct.Builder state = Struct.newBuilder();
        try {
            JsonFormat.parser().merge(mock.outputs().toString(), state);
        } catch (InvalidProtocolBufferException invalid) {
            throw new IllegalArgumentException(invalid);
        }
        return state.build();
    }

    private static JsonObject toJson(Struct struct) {
        JsonObject object = new JsonObject();
        struct.getFieldsMap().forEach((key, value) -> object.add(key, toJson(value)));
        return object;
    }

    private static JsonElement toJson(Value value) {
        return switch (value.getKindCase()) {
            case BOOL_VALUE -> new JsonPrimitive(value.getBoolValue());
            case NUMBER_VALUE -> new JsonPrimitive(value.getNumberValue());
            case STRING_VALUE -> new JsonPrimitive(value.getStringValue());
            case STRUCT_VALUE -> toJson(value.getStructValue());
            case LIST_VALUE -> {
                JsonArray items = new JsonArray();
                value.getListValue().getValuesList().forEach(item -> items.add(toJson(item)));
                yield items;
            }
            case NULL_VALUE, KIND_NOT_SET -> JsonNull.INSTANCE;
        };
    }
}
