import ipaddress
import re


# helper: _network
def _network(prefix: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    if not re.fullmatch(r"[0-9A-Fa-f.:]+/[0-9]+", prefix):
        raise ValueError(f"{prefix} is not a range of addresses such as 10.0.0.0/16")
    # Terraform reads 010 as ten, where Python refuses it.
    return ipaddress.ip_network(re.sub(r"\b0+(?=\w)", "", prefix), strict=False)


# helper: cidr_host
def cidr_host(prefix: str, number: float) -> str:
    if number != int(number):
        raise ValueError("a host's number must be whole")
    return str(_network(prefix)[int(number)])


# helper: cidr_netmask
def cidr_netmask(prefix: str) -> str:
    network = _network(prefix)
    if network.version != 4:
        raise ValueError("only IPv4 addresses have a netmask")
    return str(network.netmask)


# helper: cidr_subnet
def cidr_subnet(prefix: str, new_bits: int, number: int) -> str:
    network = _network(prefix)
    bits = network.prefixlen + new_bits
    if new_bits < 0 or bits > network.max_prefixlen or not 0 <= number < 2**new_bits:
        raise ValueError(f"{prefix} has no /{bits} subnet with the number {number}")
    return f"{network[number << (network.max_prefixlen - bits)]}/{bits}"


# helper: cidr_subnets
def cidr_subnets(prefix: str, *new_bits: int) -> list[str]:
    """Lay subnets out one after another, each at a multiple of its own size."""
    subnets: list[str] = []
    taken, whole = 0, 2**32
    for bits in new_bits:
        if not 1 <= bits <= 32:
            raise ValueError("a prefix can grow by between 1 and 32 bits")
        size = whole >> bits
        number = (taken + size - 1) // size
        subnets.append(cidr_subnet(prefix, bits, number))
        taken = (number + 1) * size
    return subnets


# helper: cidr_contains
def cidr_contains(prefix: str, address: str) -> bool:
    if "/" not in address:
        address += "/128" if ":" in address else "/32"
    outer, inner = _network(prefix), _network(address)
    if outer.version != inner.version:
        raise ValueError(f"one of {prefix} and {address} is IPv4, and the other IPv6")
    return inner[0] in outer and inner[-1] in outer
