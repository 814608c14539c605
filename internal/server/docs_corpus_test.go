package server_test

import (
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/reference"
	"formwork/internal/server"
)

// crawler follows every link between reference pages.
type crawler struct {
	t       *testing.T
	site    http.Handler
	seen    map[string]bool
	waiting []string
}

// maxPageBytes is the most that any reference page may have.
const maxPageBytes = 2_000_000

// visit reads all pages of a type.
func (c *crawler) visit(path, target string) {
	anchors, wanted := map[string]map[string]bool{}, map[string]bool{}
	for queries := []string{"?target=" + target}; len(queries) > 0; queries = queries[1:] {
		if anchors[queries[0]] != nil {
			continue
		}
		var inner []string
		anchors[queries[0]], inner = c.read(path, queries[0])
		for _, link := range inner {
			query, _, _ := strings.Cut(link, "#")
			wanted[link], queries = true, append(queries, query)
		}
	}
	for link := range wanted {
		if query, anchor, _ := strings.Cut(link, "#"); !anchors[query][anchor] {
			c.t.Errorf("%s: %s leads nowhere", path, link)
		}
	}
}

// read returns a page's anchors, and its links to the anchors of the same type, each as QUERY#ANCHOR.
func (c *crawler) read(path, query string) (anchors map[string]bool, inner []string) {
	response := httptest.NewRecorder()
	c.site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path+query, nil))
	page := response.Body.String()
	if response.Code != http.StatusOK {
		c.t.Fatalf("%s: status %d", path, response.Code)
	} else if len(page) > maxPageBytes {
		c.t.Errorf("%s%s has %d bytes", path, query, len(page))
	}
	for _, word := range []string{"{{% example", "{{% /example", "PulumiCodeChooser", "pulumi-lang-", "raw HTML omitted", model.ExampleFence} {
		if strings.Contains(page, word) {
			c.t.Errorf("%s has %q left in it", path, word)
		}
	}
	anchors = map[string]bool{}
	for _, id := range attributes(page, "id") {
		if anchors[id] {
			c.t.Errorf("%s has the anchor %s twice", path, id)
		}
		anchors[id] = true
	}
	for _, link := range attributes(page, "href") {
		switch {
		case strings.HasPrefix(link, "#"):
			inner = append(inner, query+link)
		case strings.HasPrefix(link, "?") && strings.Contains(link, "#"):
			inner = append(inner, link)
		case strings.HasPrefix(link, "/docs"):
			if !c.seen[link] {
				c.seen[link], c.waiting = true, append(c.waiting, link)
			}
		case !knownLink.MatchString(link):
			c.t.Errorf("%s links to %s", path, link)
		}
	}
	return anchors, inner
}

// knownLink matches the links to other sites, and to the routes that other tests cover.
var knownLink = regexp.MustCompile(`^((?i)https?://|\?target=\w|/(edit\?|new/|recipes/|examples/|static/|$))`)

// attributes is not fooled by text, in which quotes are escaped.
func attributes(page, name string) []string {
	parts := strings.Split(page, " "+name+`="`)[1:]
	for i, part := range parts {
		parts[i] = html.UnescapeString(part[:strings.IndexByte(part, '"')])
	}
	return parts
}

// The pages take the languages in turn.
func TestEveryTypeHasAPageAndNoLinkIsBroken(t *testing.T) {
	types := corpusCatalog(t)
	c := &crawler{t: t, site: server.New(types, fstest.MapFS{}, server.Config{}), seen: map[string]bool{}, waiting: []string{"/docs"}}
	for i := 0; i < len(c.waiting); i++ {
		c.visit(c.waiting[i], model.LanguageNames()[i%len(model.LanguageNames())])
	}
	listings, err := types.Packages()
	if err != nil {
		t.Fatal(err)
	}
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if !c.seen[reference.PathOf(entry.Type)] || entry.Alias != "" && !c.seen[reference.PathOf(entry.Alias)] {
				t.Errorf("no index leads to %s", entry.Type)
			}
		}
	}
	t.Logf("followed %d links", len(c.waiting))
}

var largestTypes = []string{"aws:wafv2:WebAcl", "aws_wafv2_web_acl", "aws:wafv2:RuleGroup", "aws_wafv2_web_acl_rule", "azure-native:datafactory:Pipeline"}

// BenchmarkLargestPages asks for each page as the first visitor of a new server would, and as a later one.
func BenchmarkLargestPages(b *testing.B) {
	corpusCatalog(b)
	newSite := func() http.Handler { return server.New(catalog.Open(corpusFolder), fstest.MapFS{}, server.Config{}) }
	for _, typeName := range largestTypes {
		get := func(b *testing.B, site http.Handler) {
			response := httptest.NewRecorder()
			site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/docs/"+typeName+"?target=go", nil))
			if b.ReportMetric(float64(response.Body.Len())/1e6, "MB"); response.Code != http.StatusOK {
				b.Fatal(response.Code)
			}
		}
		b.Run(typeName+"/first", func(b *testing.B) {
			for b.Loop() {
				get(b, newSite())
			}
		})
		b.Run(typeName+"/later", func(b *testing.B) {
			site := newSite()
			get(b, site)
			for b.Loop() {
				get(b, site)
			}
		})
	}
}
