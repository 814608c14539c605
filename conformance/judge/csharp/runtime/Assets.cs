using System.Collections.Generic;
using Pulumi.Serialization;

namespace Pulumi;

public abstract class AssetOrArchive
{
    private protected AssetOrArchive(string signature, string field, object value) =>
        Fields = new() { [Serializer.SignatureKey] = signature, [field] = value };

    internal Dictionary<string, object> Fields { get; }
}

public abstract class Asset : AssetOrArchive
{
    private protected Asset(string field, string value) : base("c44067f5952c0a294b673a41bacd8c17", field, value) { }
}

public abstract class Archive : AssetOrArchive
{
    private protected Archive(string field, object value) : base("0def7320c3a5731c473e5ecbe6d01bc7", field, value) { }
}

public sealed class FileAsset(string path) : Asset("path", path);

public sealed class StringAsset(string text) : Asset("text", text);

public sealed class RemoteAsset(string uri) : Asset("uri", uri);

public sealed class FileArchive(string path) : Archive("path", path);

public sealed class RemoteArchive(string uri) : Archive("uri", uri);

public sealed class AssetArchive(IDictionary<string, AssetOrArchive> assets) : Archive("assets", new Dictionary<string, AssetOrArchive>(assets));
