package funcs

import (
	"errors"
	"math/big"
	"net"
	"regexp"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
)

// Terraform reads 010 in an address as ten, where Go refuses it.
var leadingZeros = regexp.MustCompile(`\b0+([0-9A-Fa-f])`)

func network(prefix cty.Value) (*net.IPNet, error) {
	_, parsed, err := net.ParseCIDR(leadingZeros.ReplaceAllString(prefix.AsString(), "$1"))
	return parsed, err
}

var cidrHost = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	var number *big.Int
	base, err := network(args[0])
	if err := errors.Join(err, gocty.FromCtyValue(args[1], &number)); err != nil {
		return cty.NilVal, err
	}
	host, err := cidr.HostBig(base, number)
	return cty.StringVal(host.String()), err
}, cty.String, cty.Number)

var cidrNetmask = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	base, err := network(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	if base.IP.To4() == nil {
		return cty.NilVal, errors.New("IPv6 addresses cannot have a netmask")
	}
	return cty.StringVal(net.IP(base.Mask).String()), nil
}, cty.String)

var cidrSubnet = define(cty.String, func(args []cty.Value) (cty.Value, error) {
	var bits int16
	var number *big.Int
	base, err := network(args[0])
	if err := errors.Join(err, gocty.FromCtyValue(args[1], &bits), gocty.FromCtyValue(args[2], &number)); err != nil {
		return cty.NilVal, err
	}
	subnet, err := cidr.SubnetBig(base, int(bits), number)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(subnet.String()), nil
}, cty.String, cty.Number, cty.Number)
