package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/examples"
	"formwork/internal/catalog"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/validate"
)

func problems(t *testing.T, program string) string {
	t.Helper()
	scope := codegentest.Scope(t, catalog.Open(""), program)
	var lines []string
	for _, d := range validate.Project(scope) {
		lines = append(lines, fmt.Sprintf("%s %s: %s", d.Severity, scope.Project.Place(d.Path), d.Message))
	}
	return strings.Join(lines, "\n")
}

func app(inputs string) string {
	return "resources:\n  group: {type: 'azure-native:resources:ResourceGroup'}\n" +
		"  a: {type: 'azure-native:app:ContainerApp', properties: {resourceGroupName: rg, managedEnvironmentId: e, " + inputs + "}}"
}

func container(fields string) string {
	return app("template: {containers: [{image: i, " + fields + "}]}")
}

func infrastructure(inputs string) string {
	return "resources:\n  i: {type: 'harness:InfrastructureDefinition', properties: {appId: a, envId: e, " + inputs + "}}"
}

const kubernetes = "kubernetes: {cloudProviderName: c, namespace: ns, releaseName: r}"

func TestProblems(t *testing.T) {
	for name, c := range map[string]struct{ program, want string }{
		"unknown type":      {"resources: {a: {type: 'harness:Applcaton'}}", `error a: Unknown type "harness:Applcaton". Did you mean harness:Application?`},
		"type in no module": {"resources: {a: {type: 'azure-native:ContainerApp'}}", `error a: Unknown type "azure-native:ContainerApp". Did you mean azure-native:app:ContainerApp?`},
		"full token":        {"resources: {a: {type: 'harness:index/application:Application'}}", ""},
		"unknown input":     {app("locaton: x"), `error a.locaton: ContainerApp has no input "locaton". Did you mean location?`},
		"misspelt section":  {"resources: {a: {type: 'harness:Application', propertis: {}}}", `warning a: Pulumi does not read "propertis" here. Did you mean properties?`},
		"required":          {"resources: {a: {type: 'harness:Environment', properties: {appId: null, type: PROD}}}", "error a.appId: A value is required."},
		"input twice":       {app("location: x, location: y"), `error a.location: "location" is given twice. Remove one.`},
		"key twice":         {app("tags: {k: x, k: y}"), `error a.tags.k: The key "k" is used twice. Change or remove one.`},
		"list for text":     {app("location: [x]"), "error a.location: Must be text, not a list."},
		"number for text":   {app("location: 1.10"), `warning a.location: Text is expected, so this is taken as "1.10". Put it in quotes to say so.`},
		"text for number":   {app("template: {scale: {minReplicas: '1'}}"), "error a.template.scale.minReplicas: Must be a whole number, not text."},
		"fraction":          {app("template: {scale: {minReplicas: 1.5}}"), "error a.template.scale.minReplicas: Must be a whole number."},
		"outside open enum": {app("configuration: {ingress: {transport: htp}}"), `warning a.configuration.ingress.transport: "htp" is not a known value. Did you mean http?`},

		"name twice":        {`{"formwork": 1, "locals": [{"name": "a", "value": 1}, {"name": "a", "value": 2}]}`, strings.TrimSpace(strings.Repeat("error local.a: Another local is called \"a\". Choose a different name.\n", 2))},
		"state name twice":  {"resources: {a: {type: 'harness:Application'}, b: {type: 'harness:Application', name: a}}", `error b: a has the same type and the same name in the state, "a". Choose a different one.`},
		"unknown name":      {app("location: '${grup.name}'"), `error a.location: No resource or variable is called "grup". Did you mean group.name?`},
		"unknown output":    {app("location: 'x${group.nme}'"), "error a.location: group has no nme. Did you mean group.name?"},
		"whole resource":    {app("location: {fn::readFile: '${group}'}"), "error a.location: Refer to one of the outputs of group, such as group.id."},
		"mistyped output":   {app("location: '${group.tags}'"), "error a.location: Must be string, but group.tags is map<string>."},
		"map inside text":   {app("location: 'x${group.tags}'"), "error a.location: group.tags is map<string>, which cannot be part of a text."},
		"secret's default":  {"config: {s: {secret: true, default: x}}", "warning s: A default is written in the code for anyone to read. Remove it, and set the secret when you deploy."},
		"rule sees a local": {"variables: {port: 0}\n" + app("configuration: {ingress: {targetPort: '${port}'}}"), "error a.configuration.ingress.targetPort: Must be between 1 and 65535."},
		"cycle": {
			"resources: {a: {type: 'harness:Application', properties: {name: '${b.id}'}}, b: {type: 'harness:Application', properties: {name: '${a.id}'}}}",
			"error b.name: This closes a circle of references: b → a → b. Remove one of them.",
		},

		"allowed": {
			infrastructure("cloudProviderType: KUBERNETESCLUSTER, deploymentType: HELM, " + kubernetes),
			`error i.cloudProviderType: "KUBERNETESCLUSTER" is not allowed. Did you mean KUBERNETES_CLUSTER?`,
		},
		"none of a group": {
			infrastructure("cloudProviderType: AWS, deploymentType: SSH"),
			"error i: Choose one of awsAmi, awsEcs, awsLambda, awsSsh, awsWinrm, azureVmss, azureWebapp, custom, datacenterSsh, datacenterWinrm, kubernetes, kubernetesGcp or tanzu.",
		},
		"two of a group": {
			infrastructure("cloudProviderType: KUBERNETES_CLUSTER, deploymentType: HELM, kubernetesGcp: {cloudProviderName: c, clusterName: c, namespace: ns, releaseName: r}, " + kubernetes),
			"error i.kubernetesGcp: kubernetesGcp cannot be set together with kubernetes. Remove one.",
		},
		"only if custom": {
			infrastructure("cloudProviderType: KUBERNETES_CLUSTER, deploymentType: HELM, deploymentTemplateUri: u, " + kubernetes),
			"warning i.deploymentTemplateUri: Only used when the deployment type is CUSTOM. Remove it, or change the type.",
		},
		"range":             {container("probes: [{periodSeconds: 0}]"), "error a.template.containers[0].probes[0].periodSeconds: Must be between 1 and 240."},
		"range's ends":      {container("probes: [{periodSeconds: 1}, {periodSeconds: 240}]"), ""},
		"condition holds":   {container("probes: [{type: Startup, successThreshold: 2}]"), "error a.template.containers[0].probes[0].successThreshold: Must be 1 for a liveness or startup probe."},
		"condition fails":   {container("probes: [{type: Readiness, successThreshold: 2}]"), ""},
		"pattern":           {container("volumeMounts: [{mountPath: 'a:b'}]"), "error a.template.containers[0].volumeMounts[0].mountPath: Remove the colon; a mount path cannot contain one."},
		"length":            {app("containerAppName: a"), "error a.containerAppName: The number of characters must be between 2 and 32, not 1."},
		"names nothing":     {container("volumeMounts: [{volumeName: data}]"), `error a.template.containers[0].volumeMounts[0].volumeName: Nothing in template.volumes is called "data". Add it there first.`},
		"names by a slip":   {app("configuration: {secrets: [{name: token}], registries: [{passwordSecretRef: tokn}]}"), `error a.configuration.registries[0].passwordSecretRef: Nothing in configuration.secrets is called "tokn". Did you mean token?`},
		"names an unknown":  {app("configuration: {secrets: [{name: '${group.name}'}], registries: [{passwordSecretRef: x}]}"), ""},
		"sum":               {app("configuration: {activeRevisionsMode: Multiple, ingress: {traffic: [{weight: 60}, {weight: 30}]}}"), "error a.configuration.ingress.traffic: The weight values add up to 90. They must add up to 100."},
		"sum of an unknown": {"config: {w: {type: integer}}\n" + app("configuration: {ingress: {traffic: [{weight: '${w}'}]}}"), ""},
		"sum of a default":  {"config: {w: 10}\n" + app("configuration: {ingress: {traffic: [{weight: '${w}'}]}}"), "error a.configuration.ingress.traffic: The weight values add up to 10. They must add up to 100."},
		"literal secret":    {app("configuration: {secrets: [{name: s, value: hunter2}]}"), "warning a.configuration.secrets[0].value: This secret is written in the code for anyone to read. Use a secret variable instead."},
		"at most":           {app("template: {scale: {minReplicas: 3, maxReplicas: 2}}"), "error a.template.scale.minReplicas: Must not exceed maxReplicas, which is 2."},
		"unique":            {app("template: {volumes: [{name: v}, {name: v}]}"), `error a.template.volumes[1].name: "v" is already used in volumes. Each must be different.`},
		"unique per list":   {app("template: {containers: [{image: i, env: [{name: A}]}, {image: i, env: [{name: A}]}]}"), ""},
	} {
		if diff := cmp.Diff(c.want, problems(t, c.program)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestExamplesHaveNoProblems(t *testing.T) {
	names := examples.Names()
	if len(names) == 0 {
		t.Fatal("there are no examples")
	}
	for _, name := range names {
		text, _ := examples.Project(name)
		if found := problems(t, string(text)); found != "" {
			t.Errorf("%s:\n%s", name, found)
		}
	}
}
