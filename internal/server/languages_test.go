package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestPagesOpenInALanguageThatWorks(t *testing.T) {
	for _, c := range []struct{ path, remembered, want string }{
		{"/new/harness:Application", "", "yaml"},
		{"/new/harness:Application", "go", "go"},
		{"/new/harness:Application?target=java", "go", "java"},
		{"/new/aws_db_instance", "", "hcl"},
		{"/new/aws_db_instance", "python", "python"},
		{"/new/module:example-network", "", "hcl"},
		{"/new/module:example-network", "go", "go"},
		{"/new/module:example-network?target=go", "", "go"},
		{"/new/backend.s3", "python", "hcl"},
		{"/embed?type=module:example-network&target=go", "", "go"},
		{"/embed?type=module:example-network", "", "hcl"},
		{"/embed?type=backend.s3&targets=go,hcl", "", "hcl"},
		{"/embed?type=module:example-network&targets=go,java", "", "go"},
	} {
		request, response := httptest.NewRequest(http.MethodGet, c.path, nil), httptest.NewRecorder()
		request.AddCookie(&http.Cookie{Name: "formwork-target", Value: c.remembered})
		handler.ServeHTTP(response, request)
		if page := response.Body.String(); !strings.Contains(page, `"target":"`+c.want+`"`) || !strings.Contains(page, `value="`+c.want+`" aria-pressed="true"`) {
			t.Errorf("%s, after %q, does not open in %s", c.path, c.remembered, c.want)
		}
	}
}

func TestNoPageTellsAVisitorToRunACommand(t *testing.T) {
	const lacking = `{"formwork": 1, "resources": [{"name": "a", "type": "nobody_knows"}, {"name": "b", "type": "x:y:Z"}, {"name": "c", "type": "module:gone"}]}`
	for _, request := range []string{
		"GET /?q=zzzzzzzz", "GET /new/nobody_knows", "GET /docs/module:gone", "GET /embed?type=nobody_knows",
		"POST /ui/code?target=hcl", "POST /ui/code?target=go", "POST /ui/snippet?target=hcl&item=resources[0]",
	} {
		method, path, _ := strings.Cut(request, " ")
		if page := send(method, path, lacking).Body.String(); strings.Contains(page, "formwork add") || len(page) < 100 {
			t.Errorf("%s: %s", request, page)
		}
	}
	if said := send(http.MethodPost, "/api/v1/check", lacking).Body.String(); !strings.Contains(said, "formwork add") {
		t.Errorf("the API gives no advice: %s", said)
	}
}
