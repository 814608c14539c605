package model

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/lazy"
)

// Address is what Terraform's code calls something, as in `var.region` and `data.aws_vpc.main`.
// A whole block that is kept as HCL has its address for a key.
type Address struct{ Prefix, Label string }

// The prefixes that are not types.
const (
	VariableAddress = "var"
	LocalAddress    = "local"
	ModuleAddress   = "module"
	OutputAddress   = "output"
)

func (a Address) String() string { return a.Prefix + "." + a.Label }

// ParseAddress returns the address that dotted words start with, if there are enough of them.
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

var (
	wholeLabel = lazy.Regexp(`^` + hclWord + `$`)
	notInLabel = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// ASCIILabel returns a label that is close to any name.
func ASCIILabel(name string) string {
	name = cmp.Or(strings.Trim(notInLabel.ReplaceAllString(name, "_"), "_"), "item")
	if !wholeLabel().MatchString(name) {
		return "_" + name
	}
	return name
}

func labelFor(name string) string {
	if wholeLabel().MatchString(name) {
		return name
	}
	return ASCIILabel(name)
}

// addressPrefix is empty for a Pulumi type, whose Terraform type only its schema knows.
func (p *Project) addressPrefix(item Path) string {
	switch item[0].Key {
	case VariablesKey:
		return VariableAddress
	case LocalsKey:
		return LocalAddress
	}
	resource := &p.Resources[item[1].Index]
	if resource.IsModule() {
		return ModuleAddress
	} else if strings.Contains(resource.Type, ":") {
		return ""
	}
	return resource.Type
}

// addressFor returns what kept HCL calls an item of that name. It passes over the addresses that
// the project's names do not protect: those of kept blocks, and of names in the state.
func (p *Project) addressFor(prefix, name string) Address {
	name = labelFor(name)
	address := Address{prefix, name}
	for n := 2; p.isFixed(address); n++ {
		address.Label = name + "_" + strconv.Itoa(n)
	}
	return address
}

func (p *Project) isFixed(address Address) bool {
	for i := range p.Resources {
		if p.Resources[i].LogicalName == address.Label && p.addressPrefix(ItemPath(ResourcesKey, i)) == address.Prefix {
			return true
		}
	}
	key := address.String()
	return slices.ContainsFunc(p.Kept, func(entry Entry) bool { return entry.Key == key })
}

// Address returns what kept HCL calls a variable, local or resource.
func (s *Scope) Address(item Path) Address {
	name, _ := s.Project.Item(item)
	prefix := s.Project.addressPrefix(item)
	if item[0].Key != ResourcesKey {
		return s.Project.addressFor(prefix, *name)
	}
	resource := &s.Project.Resources[item[1].Index]
	if schema := s.Schemas.ByType[resource.Type]; prefix == "" && schema != nil && schema.Terraform != nil {
		if prefix = schema.Terraform.Type; schema.Lookup || resource.IsExisting() {
			prefix = DataPrefix + prefix
		}
	}
	if resource.LogicalName != "" {
		return Address{prefix, labelFor(resource.LogicalName)}
	}
	return s.Project.addressFor(prefix, *name)
}

// At returns the path of the variable, local or resource with that address, or nil.
func (s *Scope) At(address Address) Path {
	if s.addresses == nil {
		s.addresses = map[Address]Path{}
		for _, item := range slices.Backward(s.Project.Items(VariablesKey, LocalsKey, ResourcesKey)) {
			s.addresses[s.Address(item)] = item
		}
	}
	return s.addresses[address]
}

// KeptBy returns the kept settings of an item, or else of the project.
func (p *Project) KeptBy(item Path) *[]Entry {
	if name, _ := p.Item(item); name == nil {
		return &p.Kept
	}
	switch i := item[1].Index; item[0].Key {
	case VariablesKey:
		return &p.Variables[i].Kept
	case LocalsKey:
		return &p.Locals[i].Kept
	case OutputsKey:
		return &p.Outputs[i].Kept
	default:
		return &p.Resources[i].Kept
	}
}

// Mentions lists the addresses in an item's kept HCL.
func (p *Project) Mentions(item Path) []Address {
	values := NewList(NewMap(*p.KeptBy(item)...))
	for _, path := range Values(item) {
		_, value := p.Item(path)
		values.Items = append(values.Items, *value)
	}
	var addresses []Address
	values.Walk(func(v *Value) {
		if v.Kind == Source && v.Language == HCLSource {
			addresses = append(addresses, AddressesIn(v.Text)...)
		}
	})
	return addresses
}
