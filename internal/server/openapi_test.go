package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/server"
)

func TestTheAPIIsAsItsDescriptionSays(t *testing.T) {
	described, err := openapi3.NewLoader().LoadFromData(send("GET", "/api/v1/openapi.yaml", "").Body.Bytes())
	if err == nil {
		err = described.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var routes, operations []string
	for _, route := range handler.(*echo.Echo).Routes() {
		if strings.HasPrefix(route.Path, "/api/") && route.Method != http.MethodHead {
			routes = append(routes, route.Method+" "+route.Path)
		}
	}
	for path, item := range described.Paths.Map() {
		for method, operation := range item.Operations() {
			if operations = append(operations, method+" "+path); method == http.MethodPost {
				wantDescribedReplies(t, path, operation)
			}
		}
	}
	slices.Sort(routes)
	if slices.Sort(operations); !slices.Equal(routes, operations) {
		t.Errorf("the routes are %v, and the description has %v", routes, operations)
	}
	if got, want := fmt.Sprint(described.Components.Parameters["Target"].Value.Schema.Value.Enum), fmt.Sprint(model.TargetNames()); got != want {
		t.Errorf("the description has the targets %s, not %s", got, want)
	}
}

// wantDescribedReplies provokes each status that the operation lists.
func wantDescribedReplies(t *testing.T, path string, operation *openapi3.Operation) {
	t.Helper()
	limited := server.New(catalog.Open(""), fstest.MapFS{}, server.Config{RateLimit: 1})
	bodies := []io.Reader{
		strings.NewReader(program), iotest.ErrReader(io.ErrUnexpectedEOF), strings.NewReader("resources: ["),
		strings.NewReader(strings.Repeat(" ", importer.MaxSize+1)),
	}
	seen := map[int]bool{}
	for i := range len(bodies) + 20 {
		site, body := limited, io.Reader(strings.NewReader(""))
		if i < len(bodies) {
			site, body = handler, bodies[i]
		}
		reply := httptest.NewRecorder()
		site.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, path+"?target=go", body))
		seen[reply.Code] = true
		response := operation.Responses.Status(reply.Code)
		if response == nil || response.Value.Content.Get(reply.Header().Get("Content-Type")) == nil {
			t.Fatalf("%s: a reply of %s with status %d is not described", path, reply.Header().Get("Content-Type"), reply.Code)
		}
		var content any
		if media := response.Value.Content["application/json"]; media != nil {
			if err := errors.Join(json.Unmarshal(reply.Body.Bytes(), &content), media.Schema.Value.VisitJSON(content)); err != nil {
				t.Errorf("%s, status %d: %v", path, reply.Code, err)
			}
		}
	}
	if len(seen) != operation.Responses.Len() {
		t.Errorf("%s gives only %v", path, seen)
	}
}
