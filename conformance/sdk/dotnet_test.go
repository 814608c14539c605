package sdk

import (
	"strings"
	"testing"
)

func TestEveryKubernetesSDKForDotnetHasItsClasses(t *testing.T) {
	p := &Package{JSON: []byte(`{"name": "kubernetes", "version": "1.0.0", "language": {"csharp": {"compatibility": "kubernetes20"}},
		"resources": {"kubernetes:core/v1:Pod": {"inputProperties": {"name": {"type": "string"}}}}}`)}
	for round := range 2 {
		bound, err := p.Bind()
		if err != nil {
			t.Fatal(err)
		}
		files, err := generate(bound, "csharp")
		if err != nil {
			t.Fatal(err)
		}
		if pod := string(files["Core/V1/Pod.cs"]); !strings.Contains(pod, "class PodArgs") {
			t.Errorf("round %d has no PodArgs:\n%s", round, pod)
		}
	}
}
