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
import java.util.concurrent.CompletableFuture;
import pulumirpc.Resource.RegisterResourceOutputsRequest;
import pulumirpc.Resource.RegisterResourceRequest;
import pulumirpc.Resource.RegisterResourceResponse;

/** Keeps registrations as they would go to the engine. The runtime's own mocks would drop their secrecy. */
final class Recorder extends MockMonitor {
    final JsonArray resources = new JsonArray();
    JsonObject outputs = new JsonObject();
    private final Driver.Program program;

    Recorder(Driver.Program program) {
        super(new EmptyMocks(), PulumiTestInternal.mockLog());
        this.program = program;
    }

    @Override
    public synchronized CompletableFuture<RegisterResourceResponse> registerResourceAsync(
            Resource resource, RegisterResourceRequest request) {
        String urn = String.join("::", "urn:pulumi:" + program.stack(), program.project(), request.getType(), request.getName());
        RegisterResourceResponse.Builder response = RegisterResourceResponse.newBuilder().setUrn(urn).setId("id");
        if (!request.getType().equals("pulumi:pulumi:Stack")) {
            JsonObject registration = new JsonObject();
            registration.addProperty("type", request.getType());
            registration.addProperty("name", request.getName());
            registration.add("inputs", toJson(request.getObject()));
            resources.add(registration);
        }
        for (Driver.Mock mock : program.mocks()) {
            if (mock.type().equals(request.getType()) && mock.name().equals(request.getName())) {
                try {
                    JsonFormat.parser().merge(mock.outputs().toString(), response.setId(mock.id()).getObjectBuilder());
                } catch (InvalidProtocolBufferException invalid) {
                    return CompletableFuture.failedFuture(invalid);
                }
            }
        }
        return CompletableFuture.completedFuture(response.build());
    }

    @Override
    public synchronized CompletableFuture<Void> registerResourceOutputsAsync(RegisterResourceOutputsRequest request) {
        outputs = toJson(request.getOutputs());
        return CompletableFuture.completedFuture(null);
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
