using System;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Pulumi;

public static partial class Output
{
    public static Output<string> JsonSerialize<T>(Output<T> value, JsonSerializerOptions? options = null)
    {
        var outputs = new OutputConverter();
        options = options == null ? new() : new(options);
        options.Converters.Add(outputs);
        string json = JsonSerializer.Serialize(value.Value, options);
        return new(json, value.IsSecret || outputs.SawSecret);
    }

    private sealed class OutputConverter : JsonConverter<IOutput>
    {
        public bool SawSecret { get; private set; }

        public override bool CanConvert(Type type) => type.IsAssignableTo(typeof(IOutput));

        public override IOutput Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            throw new NotSupportedException();

        public override void Write(Utf8JsonWriter writer, IOutput output, JsonSerializerOptions options)
        {
            SawSecret |= output.IsSecret;
            JsonSerializer.Serialize(writer, output.Value, options);
        }
    }
}

public sealed class InputJson : Input<JsonElement>
{
    private InputJson(Output<JsonElement> element) : base(element) { }

    public static implicit operator InputJson(string json) => JsonDocument.Parse(json);
    public static implicit operator InputJson(JsonDocument document) => document.RootElement;
    public static implicit operator InputJson(JsonElement element) => new(Output.Create(element));
    public static implicit operator InputJson(Output<string> json) => new(json.Apply(text => JsonDocument.Parse(text).RootElement));
    public static implicit operator InputJson(Output<JsonDocument> document) => new(document.Apply(parsed => parsed.RootElement));
    public static implicit operator InputJson(Output<JsonElement> element) => new(element);
}
