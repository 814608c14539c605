package inframanager_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	config "cloud.google.com/go/config/apiv1"
	"cloud.google.com/go/config/apiv1/configpb"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// decode is strict: an unknown field or a wrong type fails.
func decode(t *testing.T, body []byte) *configpb.Deployment {
	t.Helper()
	deployment := &configpb.Deployment{}
	if err := protojson.Unmarshal(body, deployment); err != nil {
		t.Fatalf("%v in:\n%s", err, body)
	}
	return deployment
}

func wantEqual(t *testing.T, want, got *configpb.Deployment) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("the deployments differ (-want +got):\n%s", diff)
	}
}

// sentByGoogle returns the request that Google's REST client makes to create the deployment.
func sentByGoogle(t *testing.T, deployment *configpb.Deployment) (request *http.Request, body []byte) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request = r
		body, _ = io.ReadAll(r.Body)
		_, _ = io.WriteString(w, `{"name": "operation"}`)
	}))
	defer server.Close()
	// With a client of ours it looks for no credentials, and so asks no metadata server.
	client, err := config.NewRESTClient(t.Context(), option.WithEndpoint(server.URL), option.WithHTTPClient(server.Client()), option.WithTelemetryDisabled())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.CreateDeployment(t.Context(), &configpb.CreateDeploymentRequest{Parent: parent, DeploymentId: deploymentID, Deployment: deployment}); err != nil {
		t.Fatal(err)
	}
	return request, body
}

func TestGooglesClientSendsAnEqualBody(t *testing.T) {
	for _, r := range requests() {
		t.Run(r.name, func(t *testing.T) {
			_, theirs := sentByGoogle(t, decode(t, marshal(t, r.body)))
			wantEqual(t, decode(t, theirs), decode(t, generate(t, r.project(t))["deployment.json"]))
		})
	}
}

func TestADeploymentInAnySpellingComesBackTheSame(t *testing.T) {
	for _, r := range requests() {
		for name, spelling := range map[string]protojson.MarshalOptions{
			"camelCase":  {},
			"snake_case": {UseProtoNames: true, UseEnumNumbers: true, EmitUnpopulated: true},
		} {
			t.Run(r.name+" in "+name, func(t *testing.T) {
				stored := decode(t, marshal(t, r.body))
				stored.State, stored.CreateTime, stored.TfVersion = configpb.Deployment_ACTIVE, &timestamppb.Timestamp{Seconds: 1}, "1.5.7"
				file, err := spelling.Marshal(stored)
				if err != nil {
					t.Fatal(err)
				}
				wantEqual(t, decode(t, marshal(t, r.body)), decode(t, generate(t, file)["deployment.json"]))
			})
		}
	}
}

func TestOneExampleTakesTheOthersOutput(t *testing.T) {
	network, service := decode(t, example(t, "shared-network")["deployment.json"]), decode(t, example(t, "private-service")["deployment.json"])
	if source := service.GetTerraformBlueprint().GetExternalValues()["subnetwork"].GetDeploymentSource(); source.GetDeployment() != network.GetName() {
		t.Errorf("the service reads %v, and the network is %s", source, network.GetName())
	}
}

func TestAWrongBodyIsRefused(t *testing.T) {
	for _, body := range []string{`{"serviceAcount": "a"}`, `{"labels": {"a": 1}}`, `{"terraformBlueprint": {"inputValues": {"a": "b"}}}`} {
		if protojson.Unmarshal([]byte(body), &configpb.Deployment{}) == nil {
			t.Errorf("%s decodes", body)
		}
	}
}
