// helper: Network
interface Network {
  start: bigint;
  prefix: number;
  /** An address has 32 bits or 128. */
  bits: number;
}

// helper: parseAddress
function parseAddress(text: string): Network {
  const refuse = () => fail(`"${text}" is not an IP address.`);
  if (/^\d+(\.\d+){3}$/.test(text)) {
    const bytes = text.split(".").map(BigInt);
    const start = bytes.reduce(
      (n, byte) => (byte > 255n ? refuse() : n * 256n + byte),
      0n,
    );
    return { start, prefix: 32, bits: 32 };
  }
  const [head, tail, extra] = text
    .replace(/(?<=:)\d+(\.\d+){3}$/, (end) =>
      parseAddress(end)
        .start.toString(16)
        .padStart(8, "0")
        .replace(/..../, "$&:"),
    )
    .split("::")
    .map((half) => (half === "" ? [] : half.split(":")));
  const zeros = tail
    ? Array(Math.max(1, 8 - head.length - tail.length)).fill("0")
    : [];
  const groups = [...head, ...zeros, ...(tail ?? [])];
  if (
    extra ||
    groups.length !== 8 ||
    !groups.every((group) => /^0*[0-9a-f]{1,4}$/i.test(group))
  ) {
    refuse();
  }
  const start = groups.reduce(
    (n, group) => n * 65536n + BigInt(`0x${group}`),
    0n,
  );
  return { start, prefix: 128, bits: 128 };
}

// helper: parseNetwork
function parseNetwork(text: string): Network {
  const [, address, prefix] =
    /^(.*)\/(\d+)$/.exec(text) ?? fail(`"${text}" is not in CIDR notation.`);
  const { start, bits } = parseAddress(address);
  const size = sizeOf({ start, prefix: Number(prefix), bits });
  return { start: start - (start % size), prefix: Number(prefix), bits };
}

// helper: sizeOf
function sizeOf({ prefix, bits }: Network): bigint {
  return prefix <= bits
    ? 1n << BigInt(bits - prefix)
    : fail(`An address of ${bits} bits has no prefix of ${prefix}.`);
}

// helper: formatAddress
function formatAddress(address: bigint, bits: number): string {
  if (bits === 32) {
    return [24n, 16n, 8n, 0n]
      .map((shift) => (address >> shift) & 255n)
      .join(".");
  }
  const groups = address
    .toString(16)
    .padStart(32, "0")
    .replace(/....(?!$)/g, "$&:");
  // A URL has the address in its shortest form.
  return new URL(`http://[${groups}]`).hostname.slice(1, -1);
}

// helper: cidrHost
export function cidrHost(cidr: string, number: number): string {
  const network = parseNetwork(cidr);
  const offset =
    BigInt(toText(toInteger(number))) + (number < 0 ? sizeOf(network) : 0n);
  if (offset < 0n || offset >= sizeOf(network)) {
    fail(`${cidr} has no host ${number}.`);
  }
  return formatAddress(network.start + offset, network.bits);
}

// helper: cidrNetmask
export function cidrNetmask(cidr: string): string {
  const network = parseNetwork(cidr);
  return network.bits === 32
    ? formatAddress(2n ** 32n - sizeOf(network), 32)
    : fail("Only IPv4 has netmasks.");
}

// helper: cidrSubnet
export function cidrSubnet(
  cidr: string,
  newBits: number,
  number: number,
): string {
  const { start, prefix, bits } = parseNetwork(cidr);
  if (number < 0 || number >= 2 ** newBits || prefix + newBits < 0) {
    fail(`${newBits} more bits give ${cidr} no subnet ${number}.`);
  }
  const size = sizeOf({ start, prefix: prefix + newBits, bits });
  return `${formatAddress(start + BigInt(number) * size, bits)}/${prefix + newBits}`;
}

// helper: cidrSubnets
export function cidrSubnets(cidr: string, ...newBits: number[]): string[] {
  const network = parseNetwork(cidr);
  let end = network.start;
  return newBits.map((more) => {
    const prefix = network.prefix + more;
    const size = sizeOf({ ...network, prefix });
    const start = ((end + size - 1n) / size) * size;
    end = start + size;
    if (more < 1 || more > 32 || end > network.start + sizeOf(network)) {
      fail(`${cidr} has no room for a subnet with a prefix of ${prefix}.`);
    }
    return `${formatAddress(start, network.bits)}/${prefix}`;
  });
}

// helper: cidrContains
export function cidrContains(cidr: string, other: string): boolean {
  const outer = parseNetwork(cidr);
  const inner = other.includes("/") ? parseNetwork(other) : parseAddress(other);
  if (inner.bits !== outer.bits) {
    fail(`${cidr} and ${other} are of different families.`);
  }
  return (
    inner.start >= outer.start &&
    inner.start + sizeOf(inner) <= outer.start + sizeOf(outer)
  );
}
