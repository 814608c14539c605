using System;

namespace Pulumi;

public sealed class InputAttribute(string name, bool required = false, bool json = false) : Attribute
{
    internal string Name => name;
    internal bool IsRequired => required;
    internal bool IsJson => json;
}

public sealed class OutputAttribute(string? name = null) : Attribute
{
    public string? Name => name;
}

public class ResourceTypeAttribute(string type, string? version) : Attribute
{
    public string Type => type;
    public string? Version => version;
}

public sealed class EnumTypeAttribute : Attribute { }

public sealed class OutputTypeAttribute : Attribute { }

public sealed class OutputConstructorAttribute : Attribute { }
