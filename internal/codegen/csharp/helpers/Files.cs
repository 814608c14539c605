using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: BaseName
    public static string BaseName(string path) => path == "" ? "." : path.Split('/').LastOrDefault(name => name != "", "/");

    // helper: DirName
    public static string DirName(string path) => CleanPath(path[..(path.LastIndexOf('/') + 1)]);

    // helper: CleanPath
    private static string CleanPath(string path)
    {
        var names = new List<string>();
        foreach (string name in path.Split('/').Where(name => name is not ("" or ".")))
        {
            if (name == ".." && names is [.., not ".."])
            {
                names.RemoveAt(names.Count - 1);
            }
            else if (name != ".." || path[0] != '/')
            {
                names.Add(name);
            }
        }
        return path.StartsWith('/') ? "/" + string.Join('/', names) : string.Join('/', names.DefaultIfEmpty("."));
    }

    // helper: AbsPath
    public static string AbsPath(string path) => CleanPath(Path.GetFullPath(CleanPath(path)).Replace(Path.DirectorySeparatorChar, '/'));

    // helper: PathExpand
    public static string PathExpand(string path) => path switch
    {
        "~" or ['~', '/' or '\\', ..] => CleanPath(Environment.GetFolderPath(Environment.SpecialFolder.UserProfile) + "/" + path[1..]),
        ['~', ..] => throw new ArgumentException($"{path} is in the home folder of another user."),
        _ => path,
    };

    // helper: ReadBytes
    private static byte[] ReadBytes(string path) => File.ReadAllBytes(PathExpand(path));

    // helper: ReadFile
    public static string ReadFile(string path) => Utf8(ReadBytes(path));

    // helper: FileBase64
    public static string FileBase64(string path) => Convert.ToBase64String(ReadBytes(path));

    // helper: FileDigest
    public static string FileDigest(string algorithm, string encoding, string path) => Hash(algorithm, encoding, ReadBytes(path));

    // helper: FileExists
    public static bool FileExists(string path) =>
        Directory.Exists(PathExpand(path)) ? throw new IOException($"{path} is a folder.") : File.Exists(PathExpand(path));

    // helper: FileSet
    public static string[] FileSet(string folder, string pattern)
    {
        // The search starts in the last folder that the pattern names outright.
        string whole = CleanPath(folder + "/" + pattern);
        string start = Regex.Match(whole, @"^[^*?[{\\]*/").Value;
        var wanted = new Regex("^" + GlobToRegex(whole[start.Length..]) + @"\z");
        string Relative(string from, string file) => Path.GetRelativePath(CleanPath(from), file).Replace(Path.DirectorySeparatorChar, '/');
        string[] files = Directory.Exists(CleanPath(start)) ? Directory.GetFiles(CleanPath(start), "*", SearchOption.AllDirectories) : [];
        return Sort(files.Where(file => wanted.IsMatch(Relative(start, file))).Select(file => Relative(folder, file)));
    }

    // helper: GlobToRegex
    private static string GlobToRegex(string pattern)
    {
        int braces = 0;
        return Regex.Replace(pattern, @"(?<=^|/)\*\*(/|\z)|\[[^]]+]|\\?.", part =>
        {
            braces += part.Value switch { "{" => 1, "}" => -1, _ => 0 };
            return part.Value switch
            {
                "**/" => "(.*/)?",
                "**" => ".*",
                "*" => "[^/]*",
                "?" => "[^/]",
                "{" => "(",
                "}" => ")",
                "," when braces > 0 => "|",
                ['[', '!', .. var rest] => "[^" + rest,
                ['[', ..] => part.Value,
                _ => Regex.Escape(part.Value[^1..]),
            };
        });
    }

    // helper: TemplateFile
    /// <summary>Fills in a file whose only directives are names.</summary>
    public static string TemplateFile(string path, IReadOnlyDictionary<string, string> values) =>
        Regex.Replace(ReadFile(path), @"\$\$\{|%%\{|\$\{\s*([\w-]+)\s*}|[$%]\{", directive => directive.Value switch
        {
            "$${" or "%%{" => directive.Value[1..],
            "${" or "%{" => throw new FormatException($"{path} has a directive that is more than a name."),
            _ => values[directive.Groups[1].Value],
        });
    // end of helpers
}
