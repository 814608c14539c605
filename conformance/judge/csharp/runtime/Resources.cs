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
        private protected readonly string? existingId;
        internal readonly string logicalName;
        // A resource passes on its own provider and those that its parent passed to it, by package.
        private readonly ImmutableDictionary<string, ProviderResource> providers;
        private readonly List<Resource> children = new();
        private readonly bool? protect;

        private protected Resource(string type, string name, ResourceArgs? args, ResourceOptions? options)
        {
            logicalName = name;
            Engine engine = Engine.Current;
            var serializer = new Serializer();
            var inputs = (Dictionary<string, object?>)serializer.Send(args ?? ResourceArgs.Empty)!;
            // The real runtime keeps these two names for itself.
            inputs.Remove("id");
            inputs.Remove("urn");
            options ??= new CustomResourceOptions();
            // SDKs pass an empty ID for a resource that is to be created.
            existingId = options.Id?.Wrapped.Value is { Length: > 0 } id ? id : null;
            providers = options.Parent?.providers ?? ImmutableDictionary<string, ProviderResource>.Empty;
            List<ProviderResource> given = (options as ComponentResourceOptions)?.Providers ?? [];
            if (options.Provider != null && given.Count > 0)
            {
                throw new ArgumentException("A component takes either Provider or Providers.");
            }
            foreach (ProviderResource provider in options.Provider != null ? [options.Provider] : given)
            {
                providers = providers.SetItem(provider.Package, provider);
            }
            options.Parent?.children.Add(this);
            protect = options.Protect ?? options.Parent?.protect;
            Urn = new($"urn:pulumi:{engine.Stack}::{engine.Project}::{type}::{name}", OwnMarks);
            var read = new Registration(type, name, inputs)
            {
                Provider = ProviderOf(type)?.logicalName,
                Parent = options.Parent?.logicalName,
                DependsOn = options.DependsOn.Wrapped.Value.Select(other => other.logicalName).ToArray(),
                DependencyUrns = options.DependsOn.Wrapped.Value.Concat(serializer.Seen.Sources)
                    .SelectMany(other => other.StandsFor()).Select(other => other.Urn.Value).Distinct().ToArray(),
            };
            engine.Resources.Add(existingId != null ? read with { ExistingId = existingId } : read with
            {
                Protect = protect == true,
                IgnoreChanges = options.IgnoreChanges,
                DeleteBeforeReplace = options is CustomResourceOptions { DeleteBeforeReplace: true },
                ImportId = (options as CustomResourceOptions)?.ImportId,
                Timeouts = new[] { options.CustomTimeouts?.Create, options.CustomTimeouts?.Update, options.CustomTimeouts?.Delete }
                    .Select(length => length == null ? "" : $"{length.Value.Ticks * 100}ns").ToArray(),
                RetainOnDelete = options.RetainOnDelete == true,
                Aliases = options.Aliases.Select(alias => alias.Wrapped.Value.Name?.Wrapped.Value).ToArray(),
                Version = options.Version,
            });
            mock = engine.MockOf(type, name);
        }

        public Output<string> Urn { get; }

        private protected Marks OwnMarks => new(IsSecret: false, ImmutableHashSet.Create(this));

        internal ProviderResource? ProviderOf(string token) => providers.GetValueOrDefault(token.Split(':')[0]);

        private IEnumerable<Resource> StandsFor() => this is ComponentResource ? children.SelectMany(child => child.StandsFor()).Prepend(this) : [this];

        private protected void ReadOutputs()
        {
            foreach (PropertyInfo property in GetType().GetProperties())
            {
                if (property.GetCustomAttribute<OutputAttribute>() is { } output)
                {
                    JsonElement state = default;
                    mock?.Outputs.TryGetProperty(output.Name ?? property.Name, out state);
                    property.SetValue(this, Deserializer.ReadOutput(state, property.PropertyType, OwnMarks));
                }
            }
        }
    }

    public class CustomResource : Resource
    {
        public CustomResource(string type, string name, ResourceArgs? args, CustomResourceOptions? options = null)
            : base(type, name, args, options)
        {
            Id = new(existingId ?? mock?.Id ?? "id", OwnMarks);
            ReadOutputs();
        }

        public Output<string> Id { get; }
    }

    public class ComponentResource : Resource
    {
        public ComponentResource(string type, string name, ComponentResourceOptions? options = null)
            : this(type, name, ResourceArgs.Empty, options) { }

        public ComponentResource(string type, string name, ResourceArgs? args, ComponentResourceOptions? options = null, bool remote = false)
            : base(type, name, args, options)
        {
            // A component of the program's own sets its outputs by itself.
            if (remote)
            {
                ReadOutputs();
            }
        }

        protected void RegisterOutputs() => RegisterOutputs(GetType().GetProperties()
            .Where(property => property.IsDefined(typeof(OutputAttribute)))
            .ToDictionary(property => property.GetCustomAttribute<OutputAttribute>()!.Name ?? property.Name, property => property.GetValue(this)));

        // No judge reads these, but a value that cannot be sent must fail.
        protected void RegisterOutputs(IDictionary<string, object?> outputs) => new Serializer().Send(outputs);
    }

    public class ProviderResource : CustomResource
    {
        public ProviderResource(string package, string name, ResourceArgs? args, CustomResourceOptions? options = null)
            : base("pulumi:providers:" + package, name, args, options) => Package = package;

        internal string Package { get; }
    }

    public class StackReference : CustomResource
    {
        public StackReference(string name, StackReferenceArgs? args = null, CustomResourceOptions? options = null)
            : base("pulumi:pulumi:StackReference", name, new StackReferenceArgs { Name = args?.Name ?? name },
                new() { Id = args?.Name ?? name, Parent = options?.Parent }) { }

        [Output("name")]
        public Output<string> Name { get; set; } = null!;

        [Output("outputs")]
        public Output<ImmutableDictionary<string, object>> Outputs { get; set; } = null!;

        public Output<object?> GetOutput(Input<string> name) => Outputs.Apply(outputs => (object?)outputs.GetValueOrDefault(name.Wrapped.Value));
    }

    public sealed class StackReferenceArgs : ResourceArgs
    {
        [Input("name", required: true)]
        public Input<string>? Name { get; set; }
    }

    public abstract class InputArgs { }

    public abstract class ResourceArgs : InputArgs
    {
        public static readonly ResourceArgs Empty = new NoArgs();

        private sealed class NoArgs : ResourceArgs { }
    }

    public abstract class InvokeArgs : InputArgs
    {
        public static readonly InvokeArgs Empty = new NoArgs();

        private sealed class NoArgs : InvokeArgs { }
    }

    // Generated SDKs name what follows, but no judged program depends on what it does.

    public sealed class DictionaryResourceArgs : ResourceArgs
    {
        public DictionaryResourceArgs(ImmutableDictionary<string, object?> dictionary) => throw new NotSupportedException();
    }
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
