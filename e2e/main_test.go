// Package e2e drives the whole product in Chromium. Run it with `make test`, which builds the
// browser module and installs the browser.
package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

var (
	browser playwright.Browser
	baseURL string
	expect  = playwright.NewPlaywrightAssertions(patience)
)

// patience is how many milliseconds a step may take. It is generous, as no test here is about speed.
const patience = 30_000

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, "The browser tests cannot start; run them with `make test`:", err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	if _, err := fs.Stat(web.Static, server.ModuleFile); err != nil {
		return err
	}
	tools, err := filepath.Abs(filepath.Join("..", ".cache", "tools"))
	if err != nil {
		return err
	}
	if err := os.Setenv("PLAYWRIGHT_DRIVER_PATH", filepath.Join(tools, "playwright")); err != nil {
		return err
	}
	driver, err := playwright.Run()
	if err != nil {
		return err
	}
	options := playwright.BrowserTypeLaunchOptions{
		Args: []string{"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"},
	}
	if chromium, err := filepath.EvalSymlinks(filepath.Join(tools, "chromium")); err == nil {
		options.ExecutablePath = &chromium
	}
	if browser, err = driver.Chromium.Launch(options); err != nil {
		return errors.Join(err, driver.Stop())
	}
	site := httptest.NewServer(server.New(catalog.Open(""), web.Static, server.Config{}))
	defer site.Close()
	baseURL = site.URL
	m.Run()
	return errors.Join(browser.Close(), driver.Stop())
}
