package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/lazy"
)

// Address is what Terraform's code calls something, as in `var.region` and `data.aws_vpc.main`.
// A top-level block that is kept as source text is stored under its address.
type Address struct{ Prefix, Label string }

// The prefixes of addresses that do not start with a resource type.
const (
	VariableAddress = "var"
	LocalAddress    = "local"
	ModuleAddress   = "module"
	OutputAddress   = "output"
)

func (a Address) String() string { return a.Prefix + "." + a.Label }

// ParseAddress reads an address from the start of a dotted name that has been split into words. It reports false when there are too few.
func ParseAddress(words []string) (Address, bool) {
	length := 2
	if len(words) > 0 && (words[0] == string(TerraformData) || words[0] == "ephemeral") {
		length++
	}
	if len(words) < length {
		return Address{}, false
	}
	return Address{strings.Join(words[:length-1], "."), words[length-1]}, true
}

// Address returns the address that a path starts with, and how many steps it takes up. That number is 0 when there is no address.
func (p Path) Address() (address Address, steps int) {
	var words []string
	for _, step := range p[:min(len(p), 3)] {
		if step.IsIndex {
			break
		}
		words = append(words, step.Key)
	}
	if address, isAddress := ParseAddress(words); isAddress {
		return address, min(2+strings.Count(address.Prefix, "."), len(words))
	}
	return Address{}, 0
}

var (
	wholeLabel   = lazy.Regexp(`^[\pL_][\pL\pN\pM_-]*$`)
	wholeAddress = lazy.Regexp(`^[\w-]+(\.[\w-]+){1,2}$`)
	notInLabel   = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// ASCIILabel turns any name into a valid Terraform label, changing as little as it can.
func ASCIILabel(name string) string {
	name = cmp.Or(strings.Trim(notInLabel.ReplaceAllString(name, "_"), "_"), "item")
	if !wholeLabel().MatchString(name) {
		return "_" + name
	}
	return name
}

func labelFor(name string) string {
	if isPlainLabel(name) || wholeLabel().MatchString(name) {
		return name
	}
	return ASCIILabel(name)
}

// isPlainLabel knows the usual labels much sooner than the pattern does.
func isPlainLabel(name string) bool {
	for i, b := range []byte(name) {
		isLetter := b|0x20 >= 'a' && b|0x20 <= 'z' || b == '_'
		if !isLetter && (i == 0 || b != '-' && (b < '0' || b > '9')) {
			return false
		}
	}
	return name != ""
}

// Address returns what Terraform calls an item. The prefix is empty for a Pulumi type, whose Terraform type only its schema knows.
func (p *Project) Address(item Path) Address {
	name, _ := p.Item(item)
	switch item.Section() {
	case VariablesKey:
		return Address{VariableAddress, labelFor(*name)}
	case LocalsKey:
		return Address{LocalAddress, labelFor(*name)}
	case OutputsKey:
		return Address{OutputAddress, labelFor(*name)}
	}
	resource := p.ResourceAt(item)
	address := Address{resource.Type, labelFor(resource.StateName())}
	if resource.IsModule() {
		address.Prefix = ModuleAddress
	} else if strings.Contains(resource.Type, ":") {
		address.Prefix = ""
	}
	return address
}

// Address is like Project.Address, but also finds the prefix of a Pulumi type whose schema has a Terraform mapping.
func (s *Scope) Address(item Path) Address {
	address := s.Project.Address(item)
	if address.Prefix != "" {
		return address
	}
	resource := s.Project.ResourceAt(item)
	if schema := s.Schemas.For(resource); schema != nil && schema.Terraform != nil {
		if address.Prefix = schema.Terraform.Type; schema.Lookup || resource.IsExisting() {
			address.Prefix = DataPrefix + address.Prefix
		} else if resource.IsProvider() {
			address.Prefix = ProviderPrefix + address.Prefix
		}
	}
	return address
}

// At returns the path of the first variable, local or resource with that address, or nil.
func (s *Scope) At(address Address) Path {
	if s.addresses == nil {
		s.addresses = map[Address]Path{}
		for _, item := range slices.Backward(s.Project.Items(Referable...)) {
			s.addresses[s.Address(item)] = item
		}
	}
	return s.addresses[address]
}
