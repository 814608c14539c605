package e2e

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// `make test-sites` installs both of these.
var (
	withDocusaurus = flag.Bool("docusaurus", false, "also build a Docusaurus site")
	providers      = flag.String("providers", "", "the folder with OpenTofu and the real providers")
)

// snippets returns the manual's blocks of code in a language, with this server's address.
func snippets(t *testing.T, language string) (blocks []string) {
	t.Helper()
	manual, err := os.ReadFile("../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		blocks = append(blocks, strings.ReplaceAll(block[1], "https://formwork.example.com", baseURL))
	}
	if len(blocks) == 0 {
		t.Fatalf("the manual has no block of %s", language)
	}
	return blocks
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	return folder
}

func runIn(folder, program string, arguments ...string) (string, error) {
	command := exec.Command(program, arguments...)
	command.Dir = folder
	command.Env = append(command.Environ(), "NO_UPDATE_NOTIFIER=1", "CHECKPOINT_DISABLE=1")
	output, err := command.CombinedOutput()
	return string(output), err
}

func mustRunIn(t *testing.T, folder, program string, arguments ...string) {
	t.Helper()
	if output, err := runIn(folder, program, arguments...); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// mkDocsSite builds a site of one page, and returns its address.
func mkDocsSite(t *testing.T, page string) string {
	t.Helper()
	// The theme would fetch its highlighter from another host.
	folder := folderWith(t, map[string]string{"mkdocs.yml": "site_name: Team docs\ntheme: {name: readthedocs, highlightjs: false}\n", "docs/index.md": page})
	mustRunIn(t, folder, filepath.Join(tools, "mkdocs", "bin", "mkdocs"), "build", "--strict")
	return host(t, http.FileServer(http.Dir(filepath.Join(folder, "site"))))
}

// docusaurusSite builds a site with a home page and these others, and returns its address.
func docusaurusSite(t *testing.T, pages map[string]string) string {
	t.Helper()
	files := map[string]string{
		"package.json":  `{"private": true}`,
		"docs/index.md": "# Welcome\n",
		"docusaurus.config.js": `export default {
			title: "Team docs", url: "http://localhost", baseUrl: "/", trailingSlash: true,
			presets: [["classic", {docs: {routeBasePath: "/"}, blog: false, pages: false}]],
			themeConfig: {navbar: {title: "Team docs"}},
			` + snippets(t, `js title="docusaurus.config.js"`)[0] + "};",
	}
	for name, page := range pages {
		files["docs/"+name] = page
	}
	folder, modules := folderWith(t, files), filepath.Join(tools, "docusaurus", "node_modules")
	if err := os.Symlink(modules, filepath.Join(folder, "node_modules")); err != nil {
		t.Fatal(err)
	}
	mustRunIn(t, folder, filepath.Join(modules, ".bin", "docusaurus"), "build", "--no-minify")
	return host(t, http.FileServer(http.Dir(filepath.Join(folder, "build"))))
}

// forge stands in for GitHub or GitLab. It has one page, for a new file in one repository.
type forge struct {
	site, repository string
	files            chan newFile
}

type newFile struct{ path, text string }

func newForge(t *testing.T, site string) forge {
	t.Helper()
	page := map[string]struct{ address, path, text string }{
		"github": {"/example/infrastructure/new/main", "filename", "value"},
		"gitlab": {"/example/infrastructure/-/new/main", "file_name", "content"},
	}[site]
	files := make(chan newFile, 1)
	pages := http.NewServeMux()
	pages.HandleFunc("GET "+page.address, func(w http.ResponseWriter, r *http.Request) {
		files <- newFile{r.FormValue(page.path), r.FormValue(page.text)}
		_, _ = io.WriteString(w, "New file")
	})
	return forge{site, host(t, pages) + "/example/infrastructure", files}
}

// named makes a snippet of the manual propose its changes here.
func (f forge) named(snippet string) string {
	return strings.Replace(snippet, `repository="https://github.com/acme/infra"`, `repository="`+f.repository+`" site="`+f.site+`"`, 1)
}

// newReader is a visitor with no permissions, whose pages may ask only loopback for anything.
func newReader(t *testing.T) *visitor {
	t.Helper()
	v := newVisitor(t)
	v.must(v.page.Context().ClearPermissions())
	v.page.Context().OnRequest(func(request playwright.Request) {
		if address, err := url.Parse(request.URL()); err == nil && address.Host != "" && address.Hostname() != "localhost" && address.Hostname() != "127.0.0.1" {
			t.Errorf("the site asks for %s", address)
		}
	})
	return v
}

// proposeAService goes from the empty form of the example module to the forge's page.
func (p playground) proposeAService(t *testing.T, to forge) {
	t.Helper()
	minimum := p.inside.GetByLabel("Minimum instances", playwright.FrameLocatorGetByLabelOptions{Exact: playwright.Bool(true)})
	p.must(p.control("name").Fill("orders"))
	p.must(p.control("project_id").Fill("acme-shop"))
	p.must(p.control("subnetwork").Fill("shop & co/#1+2"))
	p.sees("#code-lines", `module "orders"`)
	p.must(expect.Locator(minimum).ToBeHidden())

	p.must(p.inside.Locator(".presets").GetByText("Production").Click())
	p.must(expect.Locator(minimum).ToHaveValue("2"))
	p.must(minimum.Fill("1"))
	p.sees("#form", "Production needs at least two instances.")
	p.must(p.inside.Locator("#propose").Click())
	p.sees("#proposal-note", "Nothing was proposed")

	p.must(minimum.Fill("3"))
	p.must(expect.Locator(p.inside.Locator("#form")).Not().ToContainText("Production needs"))
	p.must(p.inside.Locator("#propose").Click())
	want := newFile{"service-orders.tf", proposedService}
	select {
	case file := <-to.files:
		if file != want {
			t.Fatalf("%s got %s:\n%s\nand should get %s:\n%s", to.site, file.path, file.text, want.path, want.text)
		}
		t.Run("OpenTofu accepts the file", file.wantValid)
	case <-time.After(patience * time.Millisecond):
		t.Fatalf("%s's page for a new file was not opened", to.site)
	}
}

const proposedService = `module "orders" {
  source = "./modules/example-service"

  name                = "orders"
  project_id          = "acme-shop"
  subnetwork          = "shop & co/#1+2"
  stage               = "prod"
  deletion_protection = true
  egress              = "PRIVATE_RANGES_ONLY"

  scaling = {
    min_instances = 3
    max_instances = 10
  }
}
`

// wantValid puts the file in a repository that has the module. Validating asks no cloud for anything.
func (file newFile) wantValid(t *testing.T) {
	if *providers == "" {
		t.Skip("`make test-sites` has OpenTofu")
	}
	repository := folderWith(t, map[string]string{file.path: file.text})
	if err := os.CopyFS(filepath.Join(repository, "modules", "example-service"), os.DirFS("../examples/modules/example-service")); err != nil {
		t.Fatal(err)
	}
	tofu := filepath.Join(*providers, "bin", "tofu")
	mustRunIn(t, repository, tofu, "init", "-backend=false", "-input=false", "-no-color", "-plugin-dir", googlePlugin(t))
	mustRunIn(t, repository, tofu, "validate", "-no-color")

	// This shows that it judges the call's values.
	if err := os.WriteFile(filepath.Join(repository, file.path), []byte(strings.Replace(file.text, `"prod"`, `"live"`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	output, _ := runIn(repository, tofu, "validate", "-no-color")
	wantParts(t, output, "The stage is dev, staging or prod.")
}

// googlePlugin returns a folder that has the provider under OpenTofu's registry. It is installed under Terraform's.
func googlePlugin(t *testing.T) string {
	t.Helper()
	installed, folder := filepath.Join(*providers, "plugins", "registry.terraform.io"), t.TempDir()
	builds, _ := fs.Glob(os.DirFS(installed), "hashicorp/google/*/*")
	for _, build := range builds {
		link := filepath.Join(folder, "registry.opentofu.org", build)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Join(installed, build), link)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAReaderOfAnMkDocsSiteProposesAService(t *testing.T) {
	gitHub := newForge(t, "github")
	v := newReader(t)
	v.visit(mkDocsSite(t, gitHub.named(snippets(t, "markdown")[0])))
	v.playground("formwork-playground iframe").proposeAService(t, gitHub)
}

func TestAReaderOfADocusaurusSiteProposesAService(t *testing.T) {
	if !*withDocusaurus {
		t.Skip("`make test-sites` has Docusaurus")
	}
	gitLab := newForge(t, "gitlab")
	site := docusaurusSite(t, map[string]string{
		"service.mdx": gitLab.named(snippets(t, "mdx")[0]),
		"billing.mdx": "# Billing\n\n" + `<formwork-playground type="module:example-service" plain values='{"name": "billing"}' value-region="europe-west1" />`,
	})
	v := newReader(t)
	open := func(link string) playground {
		t.Helper()
		v.must(v.page.Locator("nav.menu").GetByText(link).Click())
		v.sees("h1", link)
		return v.playground("formwork-playground iframe")
	}
	wantBilling := func(p playground) {
		t.Helper()
		p.must(expect.Locator(p.control("name")).ToHaveValue("billing"))
		p.must(expect.Locator(p.control("region")).ToHaveValue("europe-west1"))
	}

	// A page that is opened by its address comes as HTML. After that, React makes the elements.
	v.visit(site + "/billing/")
	wantBilling(v.playground("formwork-playground iframe"))
	v.must(v.page.Locator("html[data-has-hydrated=true]").WaitFor())
	v.run(`window.isTheSamePage = true`)
	form := open("New service")
	form.must(form.control("image").Fill("kept"))
	for _, theme := range []string{"dark", "light"} {
		v.must(v.page.Locator("button[aria-label^='Switch between dark and light']").Click())
		v.must(v.page.Locator("html[data-theme=" + theme + "]").WaitFor())
		text, err := v.page.Evaluate(`getComputedStyle(document.querySelector("formwork-playground")).color`)
		v.must(err)
		form.holds(`getComputedStyle(document.documentElement).colorScheme === "` + theme + `" && getComputedStyle(document.body).color === "` + text.(string) + `"`)
	}
	form.must(expect.Locator(form.control("image")).ToHaveValue("kept"))

	wantBilling(open("Billing"))
	_, err := v.page.GoBack()
	v.must(err)
	v.sees("h1", "New service")
	v.playground("formwork-playground iframe").proposeAService(t, gitLab)
	isTheSamePage, err := v.page.Evaluate("window.isTheSamePage")
	if v.must(err); isTheSamePage != true {
		t.Error("the site loaded a whole page, so its own navigation was not tried")
	}
}
