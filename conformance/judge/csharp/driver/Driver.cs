using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Pulumi;

/// <summary>Compiles and runs each program of a batch. Arguments: framework, libraries, programs, verdicts.</summary>
internal static class Driver
{
    private sealed record Source(string Name, string Text);

    private sealed record Program(string Project, string Stack, string Folder, Source[] Files, Dictionary<string, string> Config, Mock[] Mocks);

    private sealed record Verdict(
        string Failed, string Message, List<Registration>? Resources = null, List<Registration>? Lookups = null, object? Outputs = null);

    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web) { MaxDepth = 1000 };

    // The settings of a net8.0 project with Nullable enabled.
    private static readonly CSharpParseOptions Syntax = new(LanguageVersion.CSharp12);
    private static readonly CSharpCompilationOptions Settings = new(
        OutputKind.ConsoleApplication, nullableContextOptions: NullableContextOptions.Enable, warningLevel: 8, concurrentBuild: false);

    private const string UnusedUsing = "CS8019";
    // Schemas deprecate inputs that projects may still set; any other warning is the program's own.
    private const string Obsolete = "CS0618";

    private static void Main(string[] args)
    {
        string[] libraries = args[1].Split(Path.PathSeparator);
        foreach (string library in libraries)
        {
            Assembly.LoadFrom(library);
        }
        var framework = args[0].Split(Path.PathSeparator).Select(path => MetadataReference.CreateFromFile(path)).ToArray();
        var packages = libraries.ToDictionary(path => Path.GetFileNameWithoutExtension(path), path => MetadataReference.CreateFromFile(path));
        Program[] programs = JsonSerializer.Deserialize<Program[]>(File.ReadAllText(args[2]), Json)!;
        using var verdicts = new StreamWriter(args[3]) { AutoFlush = true };
        foreach (Program program in programs)
        {
            verdicts.WriteLine(JsonSerializer.Serialize(Judge(program, [.. framework, .. PackagesOf(program, packages)]), Json));
        }
    }

    /// <summary>Returns the packages that a program names, each under the alias that its project file gives it, if any.</summary>
    private static IEnumerable<MetadataReference> PackagesOf(Program program, Dictionary<string, PortableExecutableReference> packages)
    {
        string text = string.Concat(program.Files.Select(file => file.Text));
        foreach (var (name, package) in packages.Where(entry => text.Contains(entry.Key)))
        {
            Match alias = Regex.Match(text, $"<PackageReference Include=\"{Regex.Escape(name)}\"[^>]* Aliases=\"(\\w+)\"");
            yield return alias.Success ? package.WithAliases(new[] { alias.Groups[1].Value }) : package;
        }
    }

    private static Verdict Judge(Program program, MetadataReference[] references)
    {
        var trees = program.Files.Where(file => file.Name.EndsWith(".cs")).Select(file => CSharpSyntaxTree.ParseText(file.Text, Syntax, file.Name));
        using var image = new MemoryStream();
        var compiled = CSharpCompilation.Create("Infrastructure", trees, references, Settings).Emit(image);
        if (!compiled.Success)
        {
            return new("check", string.Join("\n", compiled.Diagnostics.Where(d => d.Severity == DiagnosticSeverity.Error)));
        }
        var engine = Engine.Current = new Engine(program.Project, program.Stack, program.Config, program.Mocks);
        Directory.SetCurrentDirectory(program.Folder);
        try
        {
            Assembly.Load(image.ToArray()).EntryPoint!.Invoke(null, new object[] { Array.Empty<string>() });
        }
        catch (TargetInvocationException failure)
        {
            return new("run", failure.GetBaseException().ToString());
        }
        string warnings = string.Join("\n", compiled.Diagnostics.Where(
            d => d.Id == UnusedUsing || d.Severity == DiagnosticSeverity.Warning && d.Id != Obsolete));
        return new(warnings == "" ? "" : "format", warnings, engine.Resources, engine.Lookups, engine.Outputs);
    }
}
