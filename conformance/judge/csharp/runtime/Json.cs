using System;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Pulumi;

public static partial class Output
{
    public static Output<string> JsonSerialize<T>(Output<T> value, JsonSerializerOptions? options = null)
    {
        var outputs = new OutputConverters();
        options = options == null ? new() : new(options);
        options.Converters.Add(outputs);
        string json = JsonSerializer.Serialize(value.Value, options);
        return new(json, value.Marks | outputs.Seen);
    }

    private sealed class OutputConverters : JsonConverterFactory
    {
        public Marks Seen { get; set; }

        public override bool CanConvert(Type type) => type.IsAssignableTo(typeof(IOutput));

        public override JsonConverter CreateConverter(Type type, JsonSerializerOptions options) =>
            (JsonConverter)Activator.CreateInstance(typeof(OutputConverter<>).MakeGenericType(type.GenericTypeArguments), this)!;
    }

    private sealed class OutputConverter<T>(OutputConverters parent) : JsonConverter<Output<T>>
    {
        public override Output<T> Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            throw new NotSupportedException();

        // Like the real one, this goes by the declared type, whose converter writes any object as {}.
        public override void Write(Utf8JsonWriter writer, Output<T> output, JsonSerializerOptions options)
        {
            parent.Seen |= output.Marks;
            ((JsonConverter<T>)options.GetConverter(typeof(T))).Write(writer, output.Value, options);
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
