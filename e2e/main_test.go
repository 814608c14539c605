// Package e2e drives the whole product in a browser. Run it with `make test` for Chromium or
// `make test-firefox`, which build the browser module and install the browser.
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
	// tools is the folder that install.sh fills.
	tools string
	// downloads is the folder that Firefox saves files in.
	downloads string
	expect    = playwright.NewPlaywrightAssertions(patience)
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
	flag.Parse()
	if _, err := fs.Stat(web.Static, server.ModuleFile); err != nil {
		return err
	}
	var err error
	if tools, err = filepath.Abs(filepath.Join("..", ".cache", "tools")); err != nil {
		return err
	}
	if err := os.Setenv("PLAYWRIGHT_DRIVER_PATH", filepath.Join(tools, "playwright")); err != nil {
		return err
	}
	driver, err := playwright.Run()
	if err != nil {
		return err
	}
	if downloads, err = os.MkdirTemp("", "downloads"); err != nil {
		return errors.Join(err, driver.Stop())
	}
	launch := launchChromium
	if *inFirefox {
		launch = launchFirefox
	}
	if browser, err = launch(driver); err != nil {
		return errors.Join(err, driver.Stop())
	}
	site := httptest.NewServer(server.New(catalog.Open(""), web.Static, server.Config{}))
	defer site.Close()
	baseURL = site.URL
	m.Run()
	return errors.Join(browser.Close(), driver.Stop(), os.RemoveAll(downloads))
}
