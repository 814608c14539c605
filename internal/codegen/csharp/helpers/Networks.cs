using System;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Numerics;
using System.Text.RegularExpressions;

static partial class Fn
{
    // helper: Network
    /// <summary>A range of addresses. Each has Bits bits, and all share the first Prefix of them.</summary>
    private readonly record struct Network(BigInteger First, int Prefix, int Bits)
    {
        public BigInteger Size => BigInteger.One << (Bits - Prefix);

        public static Network Parse(string cidr)
        {
            // .NET would take a leading zero for an octal number, and 10.1 for an address.
            Match parts = Regex.Match(Regex.Replace(cidr, @"\b0+(?=[0-9])", ""), @"^((?:[0-9]+\.){3}[0-9]+|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+)/([0-9]+)\z");
            byte[] bytes = IPAddress.Parse(parts.Groups[1].Value).GetAddressBytes();
            int prefix = int.Parse(parts.Groups[2].Value, CultureInfo.InvariantCulture);
            Network network = new Network(0, 0, bytes.Length * 8).Narrowed(prefix);
            return network with { First = new BigInteger(bytes, isUnsigned: true, isBigEndian: true) & -network.Size };
        }

        public Network Narrowed(int newBits) => Prefix + newBits >= 0 && Prefix + newBits <= Bits
            ? this with { Prefix = Prefix + newBits }
            : throw new ArgumentException($"An address has only {Bits} bits.");

        public bool Holds(Network other) => other.First >= First && other.First + other.Size <= First + Size;

        public string Address(BigInteger number)
        {
            byte[] bytes = number.ToByteArray(isUnsigned: true, isBigEndian: true);
            var address = new IPAddress(new byte[Bits / 8 - bytes.Length].Concat(bytes).ToArray());
            // .NET ends some IPv6 addresses in IPv4's notation.
            return Regex.Replace(address.ToString(), @"(?<=:)([0-9]+\.){3}[0-9]+", _ => $"{(int)(number >> 16 & 0xFFFF):x}:{(int)(number & 0xFFFF):x}");
        }

        public override string ToString() => $"{Address(First)}/{Prefix}";
    }

    // helper: CidrHost
    public static string CidrHost(string cidr, double position)
    {
        var network = Network.Parse(cidr);
        var offset = BigInteger.Parse(InFull(position), CultureInfo.InvariantCulture) + (position < 0 ? network.Size : 0);
        return offset >= 0 && offset < network.Size
            ? network.Address(network.First + offset)
            : throw new ArgumentException($"{cidr} has no host {position}.");
    }

    // helper: CidrNetmask
    public static string CidrNetmask(string cidr) => Network.Parse(cidr) is { Bits: 32 } network
        ? network.Address(-network.Size & uint.MaxValue)
        : throw new ArgumentException("IPv6 has no netmasks.");

    // helper: CidrSubnet
    public static string CidrSubnet(string cidr, int newBits, int position)
    {
        var network = Network.Parse(cidr);
        var subnet = network.Narrowed(newBits);
        subnet = subnet with { First = network.First + position * subnet.Size };
        return network.Holds(subnet) ? subnet.ToString() : throw new ArgumentException($"{cidr} has no /{subnet.Prefix} number {position}.");
    }

    // helper: CidrSubnets
    public static string[] CidrSubnets(string cidr, params int[] newBits)
    {
        var network = Network.Parse(cidr);
        BigInteger free = network.First;
        return newBits.Select(bits =>
        {
            var subnet = network.Narrowed(bits is >= 1 and <= 32 ? bits : throw new ArgumentException("A subnet takes from 1 to 32 new bits."));
            subnet = subnet with { First = (free + subnet.Size - 1) & -subnet.Size };
            free = subnet.First + subnet.Size;
            return network.Holds(subnet) ? subnet.ToString() : throw new ArgumentException($"{cidr} has no room for another /{subnet.Prefix}.");
        }).ToArray();
    }

    // helper: CidrContains
    public static bool CidrContains(string cidr, string addressOrCidr)
    {
        var outer = Network.Parse(cidr);
        var inner = Network.Parse(addressOrCidr.Contains('/') ? addressOrCidr : addressOrCidr + (addressOrCidr.Contains(':') ? "/128" : "/32"));
        return outer.Bits == inner.Bits ? outer.Holds(inner) : throw new ArgumentException("One is IPv4, and the other IPv6.");
    }
    // end of helpers
}
