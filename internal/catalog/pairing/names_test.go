package pairing

import (
	"maps"
	"slices"
	"testing"

	"formwork/internal/catalog/pulumi"
)

func TestOnlyAnUnambiguousResourceIsMatched(t *testing.T) {
	want := map[string]string{
		"x:store/bucket:Bucket": "x_store_bucket",
		"x:other/bucket:Bucket": "",
		"x:net/subnet:Subnet":   "x_subnet",
		"x:index/xId:XId":       "x_id",
		"x:net/sshKey:SshKey":   "x_net_key_ssh",
		// Either could be x_instance.
		"x:vm/instance:Instance": "",
		"x:db/instance:Instance": "",
		// It could be x_ab_c or x_a_bc.
		"x:index/abc:Abc": "",
	}
	tokens := slices.Sorted(maps.Keys(want))
	types := []string{"x_store_bucket", "x_subnet", "x_id", "x_net_key_ssh", "x_instance", "x_ab_c", "x_a_bc"}
	names := NewNames(&pulumi.Bridge{Provider: "x"}, tokens, types, func(string) ([]string, error) { return nil, nil })
	for _, token := range tokens {
		if got, err := names.Partner(token); got != want[token] || err != nil {
			t.Errorf("%s: got %q, %v", token, got, err)
		}
	}
}

func TestFieldsMatchExactlyBeforeTheyMatchByNumber(t *testing.T) {
	got := matchNames(
		[]string{"tags", "buildArg", "buildArgs", "policies", "limit", "ipv6Cidr", "indices", "boxes", "lone"},
		[]string{"tag", "build_arg", "build_args", "policy", "limits", "ipv6_cidr", "index", "box", "boxe"})
	want := map[string]string{
		"tags": "tag", "buildArg": "build_arg", "buildArgs": "build_args", "policies": "policy", "limit": "limits", "ipv6Cidr": "ipv6_cidr", "indices": "index",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
