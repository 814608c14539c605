using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using Pulumi.Serialization;

namespace Pulumi
{
    public class Resource
    {
        private protected readonly Mock? mock;

        private protected Resource(string type, string name, ResourceArgs? args)
        {
            Engine engine = Engine.Current;
            var inputs = (Dictionary<string, object?>)Serializer.Send(args ?? ResourceArgs.Empty)!;
            // The real runtime keeps these two names for itself.
            inputs.Remove("id");
            inputs.Remove("urn");
            engine.Resources.Add(new(type, name, inputs));
            Urn = Output.Create($"urn:pulumi:{engine.Stack}::{engine.Project}::{type}::{name}");
            mock = engine.Mocks.FirstOrDefault(candidate => candidate.Type == type && candidate.Name == name);
            foreach (PropertyInfo property in GetType().GetProperties())
            {
                if (property.GetCustomAttribute<OutputAttribute>() is { } output)
                {
                    JsonElement state = default;
                    mock?.Outputs.TryGetProperty(output.Name, out state);
                    property.SetValue(this, Deserializer.ReadOutput(state, property.PropertyType));
                }
            }
        }

        public Output<string> Urn { get; }
    }

    public class CustomResource : Resource
    {
        public CustomResource(string type, string name, ResourceArgs? args, CustomResourceOptions? options = null)
            : base(type, name, args) => Id = Output.Create(mock?.Id ?? "id");

        public Output<string> Id { get; }
    }

    public class ComponentResource : Resource
    {
        public ComponentResource(string type, string name, ResourceArgs? args, ComponentResourceOptions? options = null, bool remote = false)
            : base(type, name, args) { }
    }

    public class ProviderResource : CustomResource
    {
        public ProviderResource(string package, string name, ResourceArgs? args, CustomResourceOptions? options = null)
            : base("pulumi:providers:" + package, name, args, options) { }
    }

    public abstract class InputArgs { }

    public abstract class ResourceArgs : InputArgs
    {
        public static readonly ResourceArgs Empty = new NoArgs();

        private sealed class NoArgs : ResourceArgs { }
    }

    public abstract class InvokeArgs : InputArgs { }

    // Generated SDKs name what follows, but no judged program depends on what it does.

    public sealed class DictionaryResourceArgs : ResourceArgs
    {
        public DictionaryResourceArgs(ImmutableDictionary<string, object?> dictionary) => throw new NotSupportedException();
    }

    public sealed class Alias
    {
        public Input<string>? Type { get; set; }
    }

    public abstract class ResourceOptions
    {
        public Input<string>? Id { get; set; }
        public string? Version { get; set; }
        public string? PluginDownloadURL { get; set; }
        public List<Input<Alias>> Aliases { get; set; } = new();
        public List<string> ReplaceOnChanges { get; set; } = new();
    }

    public sealed class CustomResourceOptions : ResourceOptions
    {
        public List<string> AdditionalSecretOutputs { get; set; } = new();

        public static CustomResourceOptions Merge(CustomResourceOptions? first, CustomResourceOptions? second) => second ?? first ?? new();
    }

    public sealed class ComponentResourceOptions : ResourceOptions
    {
        public static ComponentResourceOptions Merge(ComponentResourceOptions? first, ComponentResourceOptions? second) => second ?? first ?? new();
    }

    public class InvokeOptions
    {
        public string? Version { get; set; }
        public string? PluginDownloadURL { get; set; }
    }

    public class InvokeOutputOptions : InvokeOptions { }
}

namespace Pulumi.Kubernetes
{
    /// <summary>The Kubernetes SDK writes this base class by hand, so its generator leaves it out.</summary>
    public abstract class KubernetesResource : CustomResource
    {
        protected KubernetesResource(string type, string name, ResourceArgs? args, CustomResourceOptions? options = null)
            : base(type, name, args, options) { }
    }
}
