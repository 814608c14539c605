package helpers;

import static helpers.Conversions.check;
import static helpers.Numbers.decimal;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class Networks {
    // helper: Cidr
    /** A range of addresses, which have 32 bits in IPv4 and 128 in IPv6. */
    record Cidr(BigInteger first, int prefix, int bits) {
        static Cidr parse(String text) {
            var parts = text.split("/", -1);
            check(parts.length == 2 && parts[1].matches("\\d+"), text + " is not a range such as 10.0.0.0/16.");
            var bits = text.contains(":") ? 128 : 32;
            var free = bits - Integer.parseInt(parts[1]);
            check(free >= 0, text + " has too long a prefix.");
            var address = bits == 32 ? parseV4(parts[0]) : parseV6(parts[0]);
            return new Cidr(address.shiftRight(free).shiftLeft(free), bits - free, bits);
        }

        private static BigInteger parseV4(String text) {
            check(text.matches("\\d+(\\.\\d+){3}"), text + " is not an IPv4 address.");
            return joined(List.of(text.split("\\.")), 10, 8);
        }

        private static BigInteger parseV6(String text) {
            var tail = text.substring(text.lastIndexOf(':') + 1);
            if (tail.contains(".")) {
                return parseV6(text.substring(0, text.length() - tail.length()) + "0:0").or(parseV4(tail));
            }
            var halves = Arrays.stream(text.split("::", -1))
                .map(half -> half.isEmpty() ? List.<String>of() : List.of(half.split(":", -1)))
                .toList();
            var missing = 8 - halves.stream().mapToInt(List::size).sum();
            var isWhole = halves.size() == 1 ? missing == 0 : halves.size() == 2 && missing > 0;
            check(isWhole && text.matches("[\\p{XDigit}:]+"), text + " is not an IPv6 address.");
            var groups = new ArrayList<>(halves.get(0));
            if (missing > 0) {
                groups.addAll(Collections.nCopies(missing, "0"));
                groups.addAll(halves.get(1));
            }
            return joined(groups, 16, 16);
        }

        private static BigInteger joined(List<String> groups, int base, int width) {
            var address = BigInteger.ZERO;
            for (var group : groups) {
                var number = new BigInteger(group, base);
                check(number.bitLength() <= width, group + " is too large for a part of an address.");
                address = address.shiftLeft(width).or(number);
            }
            return address;
        }

        BigInteger size() {
            return BigInteger.ONE.shiftLeft(bits - prefix);
        }

        BigInteger end() {
            return first.add(size());
        }

        String spell(BigInteger address) {
            var width = bits == 32 ? 8 : 16;
            var groups = IntStream.range(0, bits / width)
                .map(i -> address.shiftRight(bits - width * (i + 1)).intValue() & (1 << width) - 1);
            if (bits == 32) {
                return groups.mapToObj(Integer::toString).collect(Collectors.joining("."));
            }
            var text = groups.mapToObj(Integer::toHexString).collect(Collectors.joining(":"));
            for (var zeros = 8; zeros > 1 && !text.contains("::"); zeros--) {
                text = text.replaceFirst("(^|:)0(:0){" + (zeros - 1) + "}(:|$)", "::");
            }
            return text;
        }

        @Override
        public String toString() {
            return spell(first) + "/" + prefix;
        }
    }

    // helper: cidrHost
    /** A negative number counts from the end of the range. */
    static String cidrHost(String text, double number) {
        var network = Cidr.parse(text);
        var address = (number < 0 ? network.end() : network.first()).add(decimal(number).toBigIntegerExact());
        var isInside = address.compareTo(network.first()) >= 0 && address.compareTo(network.end()) < 0;
        check(isInside, text + " has too few addresses.");
        return network.spell(address);
    }

    // helper: cidrNetmask
    static String cidrNetmask(String text) {
        var network = Cidr.parse(text);
        check(network.bits() == 32, "Only IPv4 has netmasks.");
        return network.spell(network.size().negate());
    }

    // helper: cidrSubnet
    static String cidrSubnet(String text, int newBits, int number) {
        var network = Cidr.parse(text);
        var prefix = network.prefix() + newBits;
        check(newBits >= 0 && prefix <= network.bits(), text + " cannot be extended by " + newBits + " bits.");
        var position = BigInteger.valueOf(number);
        check(number >= 0 && position.bitLength() <= newBits, text + " has no subnet " + number + " of that size.");
        var first = network.first().or(position.shiftLeft(network.bits() - prefix));
        return new Cidr(first, prefix, network.bits()).toString();
    }

    // helper: cidrSubnets
    /** Gives subnets of these sizes, each at the first free place after the one before. */
    static List<String> cidrSubnets(String text, int... newBits) {
        var network = Cidr.parse(text);
        var subnets = new ArrayList<String>();
        var next = network.first();
        for (var more : newBits) {
            var free = network.bits() - network.prefix() - more;
            check(more >= 1 && more <= 32 && free >= 0, text + " cannot be extended by " + more + " bits.");
            var roundedUp = next.negate().shiftRight(free).shiftLeft(free).negate();
            var subnet = new Cidr(roundedUp, network.prefix() + more, network.bits());
            next = subnet.end();
            check(next.compareTo(network.end()) <= 0, text + " has no room for all these subnets.");
            subnets.add(subnet.toString());
        }
        return subnets;
    }

    // helper: cidrContains
    static boolean cidrContains(String text, String addressOrRange) {
        var outer = Cidr.parse(text);
        var alone = addressOrRange.contains(":") ? "/128" : "/32";
        var inner = Cidr.parse(addressOrRange.contains("/") ? addressOrRange : addressOrRange + alone);
        check(outer.bits() == inner.bits(), "Cannot compare IPv4 with IPv6.");
        return outer.first().compareTo(inner.first()) <= 0 && inner.end().compareTo(outer.end()) <= 0;
    }
    // end of helpers
}
