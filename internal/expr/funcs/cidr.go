package funcs

import (
	"errors"
	"fmt"
	"math/big"
	"net"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"formwork/internal/lazy"
)

// Terraform reads 010 in an address as ten, where Go refuses it.
var leadingZeros = lazy.Regexp(`\b0+([0-9A-Fa-f])`)

func address(v cty.Value) string { return leadingZeros().ReplaceAllString(v.AsString(), "$1") }

func network(args []cty.Value, i int) (*net.IPNet, error) {
	_, parsed, err := net.ParseCIDR(address(args[i]))
	if err != nil {
		return nil, function.NewArgErrorf(i, "%q is not a range of addresses such as \"10.0.0.0/16\"", args[i].AsString())
	}
	return parsed, nil
}

func whole(args []cty.Value, i int) (*big.Int, error) {
	if !args[i].AsBigFloat().IsInt() {
		return nil, function.NewArgErrorf(i, "a whole number is required")
	}
	n, _ := args[i].AsBigFloat().Int(nil)
	return n, nil
}

// extension reads by how many bits a prefix grows.
func extension(args []cty.Value, i int, base *net.IPNet) (int, error) {
	bits, err := whole(args, i)
	if err != nil {
		return 0, err
	}
	used, size := base.Mask.Size()
	if bits.CmpAbs(big.NewInt(int64(size))) > 0 || used+int(bits.Int64()) > size {
		return 0, function.NewArgErrorf(i, "a /%d range cannot be extended by %s bits, since an address has only %d", used, bits, size)
	}
	return int(bits.Int64()), nil
}

// onNetwork makes a function whose first argument is a range of addresses.
func onNetwork(result cty.Type, body func(base *net.IPNet, args []cty.Value) (cty.Value, error), others ...function.Parameter) function.Function {
	return define(result, func(args []cty.Value) (cty.Value, error) {
		base, err := network(args, 0)
		if err != nil {
			return cty.NilVal, err
		}
		return body(base, args)
	}, append([]function.Parameter{text("prefix")}, others...)...)
}

var cidrHost = onNetwork(cty.String, func(base *net.IPNet, args []cty.Value) (cty.Value, error) {
	position, err := whole(args, 1)
	if err != nil {
		return cty.NilVal, err
	}
	host, err := cidr.HostBig(base, position)
	return cty.StringVal(host.String()), err
}, number("hostnum"))

var cidrNetmask = onNetwork(cty.String, func(base *net.IPNet, _ []cty.Value) (cty.Value, error) {
	if base.IP.To4() == nil {
		return cty.NilVal, errors.New("IPv6 addresses cannot have a netmask")
	}
	return cty.StringVal(net.IP(base.Mask).String()), nil
})

var cidrSubnet = onNetwork(cty.String, func(base *net.IPNet, args []cty.Value) (cty.Value, error) {
	bits, err := extension(args, 1, base)
	if err != nil {
		return cty.NilVal, err
	}
	position, err := whole(args, 2)
	if err != nil {
		return cty.NilVal, err
	}
	subnet, err := cidr.SubnetBig(base, bits, position)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(subnet.String()), nil
}, number("newbits"), number("netnum"))

// maxNewBits is Terraform's bound for cidrsubnets, even in IPv6.
const maxNewBits = 32

var cidrSubnets = onNetwork(cty.List(cty.String), func(base *net.IPNet, args []cty.Value) (cty.Value, error) {
	var subnets []cty.Value
	var last *net.IPNet
	used, _ := base.Mask.Size()
	for i := 1; i < len(args); i++ {
		bits, err := extension(args, i, base)
		if err != nil {
			return cty.NilVal, err
		}
		if bits < 1 || bits > maxNewBits {
			return cty.NilVal, function.NewArgErrorf(i, "it must be between 1 and %d", maxNewBits)
		}
		if last == nil {
			last, _ = cidr.PreviousSubnet(base, used+bits)
		}
		next, wrapped := cidr.NextSubnet(last, used+bits)
		if wrapped || !base.Contains(next.IP) {
			return cty.NilVal, function.NewArgErrorf(i, "%s has no room for a /%d range after %s", base, used+bits, last)
		}
		last, subnets = next, append(subnets, cty.StringVal(next.String()))
	}
	return listOf(cty.String, subnets), nil
}, number("newbits..."))

var cidrContains = onNetwork(cty.Bool, func(base *net.IPNet, args []cty.Value) (cty.Value, error) {
	first := net.ParseIP(address(args[1]))
	last := first
	if first == nil {
		inner, err := network(args, 1)
		if err != nil {
			return cty.NilVal, err
		}
		first, last = cidr.AddressRange(inner)
	}
	if (first.To4() == nil) != (base.IP.To4() == nil) {
		return cty.NilVal, fmt.Errorf("one of %s and %s is IPv4, and the other IPv6", base, args[1].AsString())
	}
	return cty.BoolVal(base.Contains(first) && base.Contains(last)), nil
}, text("address_or_prefix"))
