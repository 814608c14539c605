package helpers

import (
	"math/big"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// helper: parseCIDR

// parseCIDR reads 010 as ten, as Terraform does, where netip would refuse it.
func parseCIDR(cidr string) netip.Prefix {
	return must(netip.ParsePrefix(regexp.MustCompile(`\b0+([[:xdigit:]])`).ReplaceAllString(cidr, "$1"))).Masked()
}

// helper: addressCount

// addressCount is the size of a range whose prefix is longer than the network's by so many bits.
func addressCount(network netip.Prefix, newBits int) *big.Int {
	free := network.Addr().BitLen() - network.Bits() - newBits
	if free < 0 || network.Bits()+newBits < 0 {
		fail("%s cannot be extended by %d bits", network, newBits)
	}
	return new(big.Int).Lsh(big.NewInt(1), uint(free))
}

// helper: addressAt

func addressAt(network netip.Prefix, offset *big.Int) netip.Addr {
	if offset.Sign() < 0 || offset.Cmp(addressCount(network, 0)) >= 0 {
		fail("%s has no room for that address or subnet", network)
	}
	octets := network.Addr().AsSlice()
	address, _ := netip.AddrFromSlice(new(big.Int).Add(new(big.Int).SetBytes(octets), offset).FillBytes(octets))
	return address
}

// helper: cidrHost

// cidrHost counts a negative number from the end of the range.
func cidrHost(cidr string, number float64) string {
	network := parseCIDR(cidr)
	offset, ok := new(big.Int).SetString(numberText(number), 10)
	if !ok {
		fail("a host's number must be whole")
	}
	if number < 0 {
		offset.Add(offset, addressCount(network, 0))
	}
	return addressAt(network, offset).String()
}

// helper: cidrNetmask

func cidrNetmask(cidr string) string {
	network := parseCIDR(cidr)
	if !network.Addr().Is4() {
		fail("only an IPv4 range has a netmask")
	}
	return net.IP(net.CIDRMask(network.Bits(), 32)).String()
}

// helper: cidrSubnet

func cidrSubnet(cidr string, newBits, number int) string {
	network := parseCIDR(cidr)
	offset := new(big.Int).Mul(addressCount(network, newBits), big.NewInt(int64(number)))
	return netip.PrefixFrom(addressAt(network, offset), network.Bits()+newBits).String()
}

// helper: cidrSubnets

// cidrSubnets puts each subnet at the first free address that suits its size.
func cidrSubnets(cidr string, newBits ...int) []string {
	network, subnets, offset := parseCIDR(cidr), []string{}, new(big.Int)
	for _, bits := range newBits {
		if bits < 1 || bits > 32 {
			fail("a subnet must add between 1 and 32 bits")
		}
		size := addressCount(network, bits)
		offset.Add(offset, new(big.Int).Mod(new(big.Int).Neg(offset), size))
		subnets = append(subnets, netip.PrefixFrom(addressAt(network, offset), network.Bits()+bits).String())
		offset.Add(offset, size)
	}
	return subnets
}

// helper: cidrContains

// cidrContains takes an address or a range to look for.
func cidrContains(cidr, wanted string) bool {
	network := parseCIDR(cidr)
	if !strings.Contains(wanted, "/") {
		wanted += "/" + strconv.Itoa(network.Addr().BitLen())
	}
	inner := parseCIDR(wanted)
	if inner.Addr().Is4() != network.Addr().Is4() {
		fail("one of %s and %s is IPv4, and the other IPv6", network, inner.Addr())
	}
	return inner.Bits() >= network.Bits() && network.Contains(inner.Addr())
}
