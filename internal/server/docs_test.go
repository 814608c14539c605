package server_test

import (
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/server"
)

func TestAPageSpeaksTheChosenLanguageAndRemembersIt(t *testing.T) {
	chosen := send("GET", "/docs/azure-native:app:ContainerApp?target=python", "")
	request := httptest.NewRequest(http.MethodGet, "/docs/harness:InfrastructureDefinition", nil)
	request.AddCookie(chosen.Result().Cookies()[0])
	next := httptest.NewRecorder()
	handler.ServeHTTP(next, request)
	for page, parts := range map[string][]string{
		chosen.Body.String(): {
			`<a class="name" href="#type.Ingress.targetPort">target_port</a>`, "Must be between 1 and 65535.",
			`Sequence[<a href="#type.TrafficWeight">TrafficWeightArgs</a>]`, "SNI_ENABLED",
		},
		next.Body.String(): {"Set exactly one of <code>aws_ami</code>", "@staticmethod", "pulumi-harness", "&lt;app_id&gt;/&lt;env_id&gt;/&lt;infradef_id&gt;"},
	} {
		for _, part := range parts {
			if !strings.Contains(page, part) {
				t.Errorf("%s is missing", part)
			}
		}
	}
}

func TestPagesOfOtherKinds(t *testing.T) {
	for path, want := range map[string]string{
		"/docs":                                   `href="/docs/azurerm"`,
		"/docs/azure-native/app":                  "azure-native:app:ManagedEnvironment",
		"/docs/aws_vpc?target=go":                 "NewVpc",
		"/docs/aws:ec2:Vpc":                       `href="/docs/aws_vpc"`,
		"/docs/module:example-service?target=go":  "./modules/example-service",
		"/docs/module:example-service":            "<h3>Environments</h3>",
		"/docs/aws_vpc":                           `href="/docs/data.aws_vpc"`,
		"/docs/module:example-network":            "./modules/example-network",
		"/docs/TerraformBlueprint":                `href="/docs/infra-manager:GitSource"`,
		"/docs/infra-manager:GitSource":           "JSON representation",
		"/docs/infra-manager:TerraformVariable":   "max_instances",
		"/docs/infra-manager:ExternalValueSource": "deployments/shared-network",
		"/docs/infra-manager:DeploymentSource":    "subnetwork_id",
		"/docs/infra-manager:Deployment":          "serviceAccount",
		"/docs/harness:Applcaton":                 "Did you mean harness:Application?",
	} {
		if page := send("GET", path, "").Body.String(); !strings.Contains(page, want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}

func TestASchemasTextStaysTextAndItsExamplesAreRegenerated(t *testing.T) {
	const fence = "```"
	description := "<script>alert(1)</script> <img src=x onerror=alert(2)> [a](javascript:alert(3)) [b](../other) <javascript:alert(4)> ![c](https://example.com/c.png)\n" +
		`[d](https://example.com/d) <span pulumi-lang-nodejs="x">plain</span>` + "\n\n{{% examples %}}\n## Example Usage\n{{% example %}}\n### First\n\n" +
		fence + "typescript\nwrong code\n" + fence + "\n" + fence + "yaml\nresources:\n  mine:\n    type: shop:Shelf\n    properties:\n      wdth: 3\n" + fence +
		"\n{{% /example %}}\n{{% /examples %}}\n\n## Import\n\n" + fence + "sh\n $ pulumi import shop:index:Shelf x $(id)\n" + fence
	schema, _ := json.Marshal(map[string]any{"name": "shop", "version": "1.0.0", "repository": "javascript:alert(5)", "resources": map[string]any{
		"shop:index:Shelf": map[string]any{"description": description, "inputProperties": map[string]any{"width": map[string]any{"type": "integer"}, `"><b>`: map[string]any{"type": "string"}}},
	}})
	folder := t.TempDir()
	types, path := catalog.Open(folder), filepath.Join(folder, "schema.json")
	if err := os.WriteFile(path, schema, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := types.Add(path, ""); err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	server.New(types, fstest.MapFS{}, server.Config{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/docs/shop:Shelf?target=typescript", nil))
	_, page, _ := strings.Cut(response.Body.String(), "<main>")
	for _, part := range []string{"<script>alert", "<img", `href="javascript`, "../other", "<b>", "wrong code", "{{%", "pulumi-lang"} {
		if strings.Contains(page, part) {
			t.Errorf("the page has %s", part)
		}
	}
	text := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, ""))
	for _, part := range []string{"<script>alert(1)</script>", "a b javascript:alert(4) c\nd plain", `new shop.Shelf("mine"`, "Did you mean width?", "example '$(id)'"} {
		if !strings.Contains(text, part) {
			t.Errorf("the page lacks %s", part)
		}
	}
}

func TestOnlyThePlaygroundMayBeFramed(t *testing.T) {
	limited := server.New(catalog.Open(""), fstest.MapFS{}, server.Config{EmbedOrigins: []string{"https://*.example.com"}})
	for _, c := range []struct {
		site       http.Handler
		path, want string
	}{
		{handler, "/embed", ""}, {limited, "/embed", "'self' https://*.example.com"},
		{handler, "/", "'none'"}, {handler, "/edit", "'none'"}, {handler, "/docs", "'none'"}, {handler, "/embed/x", "'none'"},
	} {
		response := httptest.NewRecorder()
		c.site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, c.path, nil))
		policy := response.Header().Get("Content-Security-Policy")
		if _, ancestors, _ := strings.Cut(policy, "; frame-ancestors "); ancestors != c.want || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s: %s", c.path, policy)
		}
	}
	for _, wrong := range []server.Config{{EmbedOrigins: []string{"https://a.example; script-src *"}}, {EmbedOrigins: []string{"example.com"}}, {BasePath: "tools"}, {BasePath: "//evil"}, {BasePath: "/a/../b"}} {
		if wrong.Check() == nil {
			t.Errorf("%+v is taken", wrong)
		}
	}
}

func TestAMistakeInAPlaygroundsAddressIsANotice(t *testing.T) {
	page := html.UnescapeString(send("GET", "/embed?type=harness:Application&targets=go,cobol&theme=pink&fields=name,nme", "").Body.String())
	for _, want := range []string{`targets: "cobol" is not yaml`, `theme: "pink" is not`, "fields: harness:Application has no input nme.", "harness.NewApplication"} {
		if !strings.Contains(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, ""), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
