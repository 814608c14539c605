// Package pairing matches a bridged Pulumi package with its Terraform provider: first the
// resources, then the fields of each. docs/providers.md describes the rules.
package pairing

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/model"
)

// Names finds each resource's partner. It is safe for concurrent use if its inputs function is.
type Names struct {
	// candidates holds, for each token and each Terraform type, those on the other side that its name suggests.
	candidates map[string][]candidate
	bridge     *pulumi.Bridge
	inputs     func(terraformType string) ([]string, error)
}

type candidate struct {
	token, terraformType string
	evidence             evidence
}

type evidence int

// The kinds of evidence, weakest first.
const (
	reordered         evidence = iota // harness:platform:VaultConnector and harness_platform_connector_vault
	sameName                          // aws:ec2:Instance and aws_instance
	sameModuleAndName                 // aws:s3:Bucket and aws_s3_bucket
	recorded                          // the bridge's metadata says so
)

// NewNames matches a package's tokens with a provider's resources and data sources. Without metadata, it calls
// inputs for the names of a type's arguments, once a partner is asked for.
func NewNames(bridge *pulumi.Bridge, tokens, terraformTypes []string, inputs func(terraformType string) ([]string, error)) *Names {
	n := &Names{candidates: map[string][]candidate{}, bridge: bridge, inputs: inputs}
	ours, theirs := slices.IndexFunc(tokens, model.IsProviderType), slices.IndexFunc(terraformTypes, model.IsProviderType)
	if ours >= 0 && theirs >= 0 {
		n.add(candidate{tokens[ours], terraformTypes[theirs], recorded})
	}
	tokens, terraformTypes = slices.DeleteFunc(slices.Clone(tokens), model.IsProviderType), slices.DeleteFunc(slices.Clone(terraformTypes), model.IsProviderType)
	if bridge.Tokens != nil {
		present := setOf(tokens)
		for _, terraformType := range terraformTypes {
			if token := bridge.Tokens[terraformType]; present[token] {
				n.add(candidate{token, terraformType, recorded})
			}
		}
		return n
	}
	bySpelling := map[string][]string{}
	for _, terraformType := range terraformTypes {
		kind, name := model.SplitTerraformType(terraformType)
		spellings := []string{name}
		if _, rest, prefixed := strings.Cut(name, "_"); prefixed {
			spellings = append(spellings, rest)
		}
		for _, spelling := range spellings {
			key := string(kind) + " " + fold(spelling)
			bySpelling[key] = append(bySpelling[key], terraformType)
		}
	}
	for _, token := range tokens {
		module, _, _ := strings.Cut(strings.Split(token, ":")[1], "/")
		if module == "index" {
			module = ""
		}
		kind, name := model.TerraformResource, model.TokenName(token)
		if model.NamesFunction(token) {
			kind, name = model.TerraformData, strings.TrimPrefix(name, "get")
		}
		lastWord := max(0, strings.LastIndexFunc(name, unicode.IsUpper))
		spellings := map[string]evidence{fold(module + name[lastWord:] + name[:lastWord]): reordered}
		spellings[fold(name)] = sameName
		spellings[fold(module+name)] = sameModuleAndName
		for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
			for _, terraformType := range bySpelling[string(kind)+" "+spelling] {
				n.add(candidate{token, terraformType, spellings[spelling]})
			}
		}
	}
	return n
}

func (n *Names) add(c candidate) {
	n.candidates[c.token] = append(n.candidates[c.token], c)
	n.candidates[c.terraformType] = append(n.candidates[c.terraformType], c)
}

// Partner returns the Terraform type of a token, or the token of a Terraform type. It is empty
// unless each of the two is the other's one best match.
func (n *Names) Partner(name string) (string, error) {
	if current := n.bridge.Former[name]; n.candidates[current] != nil {
		return current, nil
	}
	best, err := n.best(name)
	if best == nil {
		return "", err
	}
	partner := best.token
	if partner == name {
		partner = best.terraformType
	}
	if back, err := n.best(partner); back == nil || *back != *best {
		return "", err
	}
	return partner, nil
}

func (n *Names) best(name string) (*candidate, error) {
	for _, wanted := range []evidence{recorded, sameModuleAndName, sameName, reordered} {
		var fitting []candidate
		for _, c := range n.candidates[name] {
			if c.evidence != wanted {
				continue
			}
			if fits, err := n.fits(c); err != nil {
				return nil, err
			} else if fits {
				fitting = append(fitting, c)
			}
		}
		if len(fitting) == 1 {
			return &fitting[0], nil
		} else if len(fitting) > 1 {
			break
		}
	}
	return nil, nil
}

// fits reports whether the two have most inputs in common. A name alone can mislead: docker:Image
// is written by hand, and docker_image is docker:RemoteImage.
func (n *Names) fits(c candidate) (bool, error) {
	if c.evidence == recorded {
		return true, nil
	}
	arguments, err := n.inputs(c.terraformType)
	inputs := slices.DeleteFunc(slices.Clone(n.bridge.Inputs[c.token]), func(name string) bool { return name == "timeouts" || name == "id" && !slices.Contains(arguments, name) })
	shared := SharedNames(inputs, arguments)
	return 3*shared >= 2*min(len(inputs), len(arguments)) && 3*shared >= max(len(inputs), len(arguments)), err
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
