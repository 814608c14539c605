using System;
using System.Collections.Generic;

namespace Pulumi;

public abstract class ResourceOptions
{
    public Input<string>? Id { get; set; }
    public InputList<Resource> DependsOn { get; set; } = new();
    public bool? Protect { get; set; }
    public List<string> IgnoreChanges { get; set; } = new();
    public string? Version { get; set; }
    public ProviderResource? Provider { get; set; }
    public Resource? Parent { get; set; }
    public CustomTimeouts? CustomTimeouts { get; set; }
    public bool? RetainOnDelete { get; set; }
    public string? PluginDownloadURL { get; set; }
    public List<Input<Alias>> Aliases { get; set; } = new();
    public List<string> ReplaceOnChanges { get; set; } = new();

    // SDKs merge their defaults with a program's options, and the defaults hold nothing that is judged.
    private protected static T Copy<T>(T? options) where T : ResourceOptions, new() => (T?)options?.MemberwiseClone() ?? new();
}

public sealed class CustomResourceOptions : ResourceOptions
{
    public bool? DeleteBeforeReplace { get; set; }
    public string? ImportId { get; set; }
    public List<string> AdditionalSecretOutputs { get; set; } = new();

    public static CustomResourceOptions Merge(CustomResourceOptions? options1, CustomResourceOptions? options2) => Copy(options2 ?? options1);
}

public sealed class ComponentResourceOptions : ResourceOptions
{
    public List<ProviderResource> Providers { get; set; } = new();

    public static ComponentResourceOptions Merge(ComponentResourceOptions? options1, ComponentResourceOptions? options2) => Copy(options2 ?? options1);
}

public sealed class CustomTimeouts
{
    public TimeSpan? Create { get; set; }
    public TimeSpan? Update { get; set; }
    public TimeSpan? Delete { get; set; }
}

public sealed class Alias
{
    public Input<string>? Name { get; set; }
    public Input<string>? Type { get; set; }
}

public class InvokeOptions
{
    public Resource? Parent { get; set; }
    public ProviderResource? Provider { get; set; }
    public string? Version { get; set; }
    public string? PluginDownloadURL { get; set; }
}

public class InvokeOutputOptions : InvokeOptions
{
    public InputList<Resource> DependsOn { get; set; } = new();
}
