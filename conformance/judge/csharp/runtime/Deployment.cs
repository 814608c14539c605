using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Threading.Tasks;
using Pulumi.Serialization;

[assembly: InternalsVisibleTo("Driver")]

namespace Pulumi;

internal sealed record Registration(string Type, string Name, object? Inputs)
{
    public string[] DependsOn { get; init; } = Array.Empty<string>();
    public string[] DependencyUrns { get; init; } = Array.Empty<string>();
    public bool Protect { get; init; }
    public List<string> IgnoreChanges { get; init; } = new();
    public bool DeleteBeforeReplace { get; init; }
    public string? ImportId { get; init; }
    public string? ExistingId { get; init; }
    public string? Provider { get; init; }
    public string? Parent { get; init; }
    public string[]? Timeouts { get; init; }
    public bool RetainOnDelete { get; init; }
    public string?[]? Aliases { get; init; }
    public string? Version { get; init; }
}

/// <summary>What the running program is given, and what it has sent.</summary>
internal sealed record Engine(string Project, string Stack, Dictionary<string, string> Config, Mock[] Mocks)
{
    public static Engine Current { get; set; } = null!;
    public List<Registration> Resources { get; } = new();
    public List<Registration> Lookups { get; } = new();
    public object? Outputs { get; set; }

    public Mock? MockOf(string type, string name) => Mocks.FirstOrDefault(mock => mock.Type == type && mock.Name == name);
}

public sealed class DeploymentInstance
{
    internal DeploymentInstance() { }

    public string StackName => Engine.Current.Stack;
    public string ProjectName => Engine.Current.Project;
    public string OrganizationName => "organization";
    public string RootDirectory => Environment.CurrentDirectory;

    public Output<T> Invoke<T>(string token, InvokeArgs args, InvokeOptions? options = null)
    {
        Engine engine = Engine.Current;
        var serializer = new Serializer();
        object? arguments = serializer.Send(args);
        engine.Lookups.Add(new(token, "", arguments) { Provider = (options?.Provider ?? options?.Parent?.ProviderOf(token))?.logicalName });
        IEnumerable<Resource> awaited = (options as InvokeOutputOptions)?.DependsOn.Wrapped.Value ?? [];
        // The real runtime passes on the arguments' resources, but not their secrecy.
        var marks = new Marks(IsSecret: false, serializer.Seen.Sources.Concat(awaited).ToImmutableHashSet());
        return (Output<T>)Deserializer.ReadOutput(Mock.Answer(engine.Mocks, token, arguments), typeof(Output<T>), marks);
    }

    public Output<T> Invoke<T>(string token, InvokeArgs args, InvokeOutputOptions options) => Invoke<T>(token, args, (InvokeOptions)options);

    public Output<T> InvokeSingle<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Invoke<ImmutableDictionary<string, T>>(token, args, options).Apply(result => result.Values.First());

    public Output<T> InvokeSingle<T>(string token, InvokeArgs args, InvokeOutputOptions options) => InvokeSingle<T>(token, args, (InvokeOptions)options);

    public Task InvokeAsync(string token, InvokeArgs args, InvokeOptions? options = null) => InvokeAsync<object>(token, args, options);

    public Task<T> InvokeAsync<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Task.FromResult(Invoke<T>(token, args, options).Value);

    public Task<T> InvokeSingleAsync<T>(string token, InvokeArgs args, InvokeOptions? options = null) =>
        Task.FromResult(InvokeSingle<T>(token, args, options).Value);
}

public sealed class Deployment
{
    private Deployment() { }

    public static DeploymentInstance Instance { get; } = new();

    public static Task<int> RunAsync(Action action)
    {
        action();
        return Task.FromResult(0);
    }

    public static Task<int> RunAsync(Func<IDictionary<string, object?>> func) =>
        RunAsync(() => { Engine.Current.Outputs = new Serializer().Send(func()); });

    public static Task<int> RunAsync(Func<Task> func) => RunAsync(() => { func().Wait(); });
    public static Task<int> RunAsync(Func<Task<IDictionary<string, object?>>> func) => RunAsync(() => func().Result);
}

public class RunException(string message) : Exception(message);

public sealed class Config
{
    private readonly string name;

    public Config(string? name = null) => this.name = name ?? Engine.Current.Project;

    public string? Get(string key) => Engine.Current.Config.GetValueOrDefault($"{name}:{key}");
    public bool? GetBoolean(string key) => Get(key) == null ? null : RequireBoolean(key);
    public int? GetInt32(string key) => Get(key) == null ? null : RequireInt32(key);
    public double? GetDouble(string key) => Get(key) == null ? null : RequireDouble(key);
    [return: MaybeNull]
    public T GetObject<T>(string key) => Get(key) == null ? default : RequireObject<T>(key);

    public Output<string>? GetSecret(string key) => Get(key) == null ? null : RequireSecret(key);
    public Output<bool>? GetSecretBoolean(string key) => Get(key) == null ? null : RequireSecretBoolean(key);
    public Output<int>? GetSecretInt32(string key) => Get(key) == null ? null : RequireSecretInt32(key);
    public Output<double>? GetSecretDouble(string key) => Get(key) == null ? null : RequireSecretDouble(key);
    public Output<T>? GetSecretObject<T>(string key) => Get(key) == null ? null : RequireSecretObject<T>(key);

    public string Require(string key) => Get(key) ?? throw new KeyNotFoundException($"{name}:{key} is not set");
    public bool RequireBoolean(string key) => RequireObject<bool>(key);
    public int RequireInt32(string key) => int.Parse(Require(key), CultureInfo.InvariantCulture);
    public double RequireDouble(string key) => double.Parse(Require(key), NumberStyles.Float, CultureInfo.InvariantCulture);
    public T RequireObject<T>(string key) => JsonSerializer.Deserialize<T>(Require(key))!;

    public Output<string> RequireSecret(string key) => Output.CreateSecret(Require(key));
    public Output<bool> RequireSecretBoolean(string key) => Output.CreateSecret(RequireBoolean(key));
    public Output<int> RequireSecretInt32(string key) => Output.CreateSecret(RequireInt32(key));
    public Output<double> RequireSecretDouble(string key) => Output.CreateSecret(RequireDouble(key));
    public Output<T> RequireSecretObject<T>(string key) => Output.CreateSecret(RequireObject<T>(key));
}
