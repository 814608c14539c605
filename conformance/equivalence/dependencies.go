package equivalence

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"formwork/conformance/realcode/source"
)

// order requires each resource to wait, directly or not, for what its depends_on names and for what its values come from.
// OpenTofu also waits for what only a branch that is not taken, or a count, refers to. That is not required.
func (d *deployment) order() {
	for _, in := range d.instances {
		if in.isLookup() {
			continue
		}
		awaited, needed, given := d.awaited(in.token, in.logicalName()), needs{}, asText(in.Arguments)
		if awaited == nil {
			continue
		}
		needed.ofBlock(in.scope, in.item().Node)
		isMet := map[string]bool{}
		for _, other := range d.instances {
			address := other.blockAddress()
			if other.isLookup() || !slices.Contains(in.DependsOn, address) {
				continue
			}
			isAwaited := awaited[[2]string{other.token, other.logicalName()}]
			need := needed.of(address)
			isNear := sameCalls(in.calls, other.calls)
			if need == allInstances && isNear || other.Place != "" && strings.Contains(given, other.Place+".") {
				d.require(in, other.Address, isAwaited)
			}
			if need == anInstance && isNear {
				isMet[address] = isMet[address] || isAwaited
			}
		}
		for _, address := range slices.Sorted(maps.Keys(isMet)) {
			d.require(in, address, isMet[address])
		}
	}
}

func (d *deployment) require(in *instance, other string, isAwaited bool) {
	if d.dependencies++; !isAwaited {
		d.differ(in.Address, "it does not wait for %s", other)
	}
}

// sameCalls reports whether two instances are in the same instance of each call that they share.
func sameCalls(a, b [][2]string) bool {
	for i := 0; i < min(len(a), len(b)) && a[i][0] == b[i][0]; i++ {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// awaited returns the type and name of all that the engine deploys before a resource, or nil if that is not registered.
func (d *deployment) awaited(token, name string) (found map[[2]string]bool) {
	for open := [][2]string{{token, name}}; len(open) > 0; open = open[1:] {
		for _, r := range d.arrived.Resources {
			if key := [2]string{r.Type, r.Name}; key != open[0] || found[key] {
				continue
			} else if found == nil {
				found = map[[2]string]bool{}
			}
			found[open[0]] = true
			for _, urn := range r.DependencyURNs {
				open = append(open, [2]string{string(resource.URN(urn).Type()), resource.URN(urn).Name()})
			}
			for _, other := range d.arrived.Resources {
				if other.Name == r.Parent && isComponent(other) || other.Name == r.Provider && strings.HasPrefix(other.Type, providerPrefix) {
					open = append(open, [2]string{other.Type, other.Name})
				}
			}
		}
	}
	return found
}

// scope is a module as one call, or the root, has it.
type scope struct {
	tree   []*source.Module
	module *source.Module
	// address is empty for the root, and else ends in a dot.
	address string
	parent  *scope
	call    source.Item
}

func (s *scope) child(name string) *scope {
	call := s.module.Items["module."+name]
	dir := filepath.Join(s.module.Dir, call.Field("source").Text())
	i := slices.IndexFunc(s.tree, func(module *source.Module) bool { return module.Dir == dir })
	return &scope{s.tree, s.tree[i], s.address + "module." + name + ".", s, call}
}

// block returns the resource or data source with this address.
func (s *scope) block(address string) source.Item {
	if strings.HasPrefix(address, "data.") {
		return s.module.Items[address]
	}
	return s.module.Items["resource."+address]
}

type need int

const (
	anInstance need = iota + 1
	allInstances
)

// needs has what a block is sure to need, by the address of a resource, or of a call with its last dot.
type needs map[string]need

func (n needs) of(address string) need {
	for other := range n {
		if strings.HasSuffix(other, ".") && strings.HasPrefix(address, other) {
			return allInstances
		}
	}
	return n[address]
}

func (n needs) ofBlock(s *scope, block *source.Node) {
	for name, field := range block.Fields {
		if !slices.Contains([]string{"count", "for_each", "lifecycle", "provider", "depends_on"}, name) {
			n.ofValue(s, field, nil)
		}
	}
	n.ofDependsOn(s, block)
	for ; s.parent != nil; s = s.parent {
		n.ofDependsOn(s.parent, s.call.Node)
	}
}

func (n needs) ofDependsOn(s *scope, block *source.Node) {
	named := block.Field("depends_on")
	for i := 0; named != nil && i < len(named.Items); i++ {
		steps := stepsOf(named.Items[i].Name + named.Items[i].Text())
		switch address := s.address + named.Items[i].Name; {
		case len(steps) == 2 && steps[0].text == "module":
			n[address+"."] = allInstances
		case len(steps) == 2 && s.block(named.Items[i].Name).Node != nil:
			n[address] = allInstances
		default:
			n.ofReference(s, steps)
		}
	}
}

// choosing are the operations whose result may come from only some of their operands, or only from how many items those have.
var choosing = []string{"?:", "&&", "||", "try()", "can()", "coalesce()", "coalescelist()", "length()", "keys()", "lookup()", "slice()", "merge()"}

// ofValue follows the steps into a value as far as the code shows where they lead.
func (n needs) ofValue(s *scope, value *source.Node, steps []step) {
	switch {
	case value == nil || value.Kind == source.Body && value.Name == source.Dynamic:
	case value.Kind == source.Reference:
		n.ofReference(s, append(stepsOf(value.Name), steps...))
	case len(steps) > 0 && value.Kind == source.Object:
		n.ofValue(s, value.Fields[steps[0].text], steps[1:])
	case len(steps) > 0 && value.Kind == source.List:
		if i, err := strconv.Atoi(steps[0].text); err == nil && i >= 0 && i < len(value.Items) {
			n.ofValue(s, value.Items[i], steps[1:])
		}
	case len(steps) > 0, slices.Contains(choosing, value.Name), strings.HasPrefix(value.Name, "for "):
	case slices.Contains([]string{"[]", "[*]", "element()"}, value.Name):
		// No field or item has this name, so it leads only to whole resources.
		n.ofValue(s, value.Items[0], []step{{text: " "}})
	default:
		for _, part := range slices.AppendSeq(slices.Clone(value.Items), maps.Values(value.Fields)) {
			n.ofValue(s, part, nil)
		}
	}
}

func (n needs) ofReference(s *scope, steps []step) {
	if len(steps) < 2 {
		return
	}
	name, rest := steps[1].text, steps[2:]
	switch root := steps[0].text; {
	case root == "local":
		n.ofValue(s, s.module.Items["local."+name].Node, rest)
	case root == "var" && s.parent != nil:
		n.ofValue(s.parent, s.call.Field(name), rest)
	case root == "module" && len(rest) > 0 && s.module.Items["module."+name].Node != nil:
		child := s.child(name)
		if len(rest) > 1 && child.call.Field("count") != child.call.Field("for_each") {
			rest = rest[1:]
		}
		n.ofValue(child, child.module.Items["output."+rest[0].text].Field("value"), rest[1:])
	case root == "data" && len(rest) > 0:
		// A data source that may have no instance passes on nothing for sure.
		if block := s.block("data." + name + "." + rest[0].text); block.Node != nil && block.Field("count") == nil && block.Field("for_each") == nil {
			n.ofBlock(s, block.Node)
		}
	case s.block(root+"."+name).Node != nil:
		address := s.address + root + "." + name
		n[address] = max(n[address], anInstance)
	}
}
