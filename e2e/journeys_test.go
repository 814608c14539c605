package e2e

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func TestContainerAppFromAnEmptyForm(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	v.write("native contaner app")
	v.press("Enter")
	v.awaitEditor()

	v.fill("resourceGroupName", "shop-rg")
	v.fill("managedEnvironmentId", "/subscriptions/1/environments/shop")
	v.show("template")
	v.addItem("template.containers")
	v.fill("template.containers[0].image", "nginx:1.27")
	v.addItem("template.containers[0].probes")
	const probe = "template.containers[0].probes[0]"
	v.choose(probe+".type", "Liveness")
	v.sees("#code-lines", "Liveness")

	v.must(v.page.Context().SetOffline(true))
	v.fill(probe+".periodSeconds", "0")
	v.must(expect.Locator(v.part("." + probe + ".periodSeconds:notes")).ToContainText("Must be between 1 and 240."))
	v.sees("#notices", "The server cannot be reached.")
	v.click("Copy")
	v.sees("#status", "Nothing was copied")
	v.fill(probe+".periodSeconds", "15")
	v.sees("#problems-summary", "No problems")

	v.must(v.page.Context().SetOffline(false))
	v.must(expect.Locator(v.page.Locator("#notices .notice")).ToHaveCount(0))
	v.click("Go")
	code := v.copyCode("Copy")
	if _, err := parser.ParseFile(token.NewFileSet(), "main.go", code, 0); err != nil {
		t.Errorf("the copied Go does not parse: %v", err)
	}
	wantParts(t, code, "app.NewContainerApp(", "PeriodSeconds: pulumi.Int(15)", `pulumi.String("nginx:1.27")`)

	v.click("TypeScript")
	name, path := v.download("Download")
	if name != "my-stack-typescript.zip" {
		t.Errorf("the download is called %s", name)
	}
	files := v.unzip(path)
	wantParts(t, files["my-stack/index.ts"], "periodSeconds: 15", `resourceGroupName: "shop-rg"`)
	wantParts(t, files["my-stack/package.json"], `"@pulumi/azure-native": "1.104.0"`)
	wantParts(t, files["my-stack/Pulumi.yaml"], "nodejs")
	wantParts(t, files["my-stack/README.md"], "pulumi up")
}

func TestHarnessStackWithReferences(t *testing.T) {
	v := newVisitor(t)
	v.edit("/edit")
	// Each reference is the picker's first offer, so this also holds its ranking.
	refer := func(field string) {
		t.Helper()
		v.must(v.part("." + field + ":picker").Click())
		v.press("Enter")
	}

	v.addResource("cloudprovider kubernetes", "dev")
	v.fill("name", "k8s-dev")
	v.pickOption(v.page.GetByLabel("Sign-in method").First(), "Delegate selectors")
	v.addItem("authentication.delegateSelectors")
	v.write("k8s")

	v.addResource("harness application", "example")
	v.fill("name", "example")

	v.addResource("harness environment", "devEnvironment")
	v.fill("name", "dev")
	refer("appId")
	v.choose("type", "NON_PROD")

	v.addResource("infrastructure definition", "k8s")
	v.fill("name", "k8s-eks")
	refer("appId")
	refer("envId")
	v.choose("cloudProviderType", "KUBERNETES_CLUSTER")
	v.choose("deploymentType", "KUBERNETES")
	v.pickOption(v.page.GetByLabel("Infrastructure").First(), "Kubernetes")
	refer("kubernetes.cloudProviderName")
	v.fill("kubernetes.namespace", "dev")
	v.fill("kubernetes.releaseName", "${service.name}")
	v.sees("#problems-summary", "No problems")

	wantParts(t, v.copyCode("Copy"),
		"appId: ${example.id}", "envId: ${devEnvironment.id}", "cloudProviderName: ${dev.name}", "releaseName: $${service.name}", "- k8s")

	v.click("HCL")
	const want = `resource "harness_infrastructure_definition" "k8s" {
  name                = "k8s-eks"
  app_id              = harness_application.example.id
  cloud_provider_type = "KUBERNETES_CLUSTER"
  deployment_type     = "KUBERNETES"
  env_id              = harness_environment.devEnvironment.id

  kubernetes {
    cloud_provider_name = harness_cloudprovider_kubernetes.dev.name
    namespace           = "dev"
    release_name        = "$${service.name}"
  }
}
`
	if got := v.copyCode("Copy selected"); !strings.HasSuffix(got, "\n\n"+want) || !strings.Contains(got, `resource "harness_application" "example"`) {
		t.Errorf("copied:\n%s\nwant, after what it reads:\n%s", got, want)
	}
}

func TestPastedCodeOpensOrComesBackWithItsLine(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	const broken = "resources:\n  app:\n    type: [harness:Application]\n"
	v.must(v.page.Locator("#code").Fill(broken))
	v.click("Open in the editor")
	v.sees("#paste-error", "Line 3, column 11")
	v.must(expect.Locator(v.page.Locator("#code")).ToHaveValue(broken))

	v.must(v.page.Locator("#code").Fill("resources:\n  app:\n    type: harness:Applcaton\n    properties:\n      desription: <b>x</b>\n"))
	v.click("Open in the editor")
	v.awaitEditor()
	v.must(v.page.Locator("#form").GetByText("Use harness:Application").Click())
	v.must(v.page.Locator("#form").GetByText("Rename to description").Click())
	v.must(expect.Locator(v.control("description")).ToHaveValue("<b>x</b>"))
	v.sees("#code-lines", "description: <b>x</b>")
}
