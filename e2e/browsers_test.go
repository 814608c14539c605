package e2e

import (
	"flag"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/mxschmitt/playwright-go"
)

var inFirefox = flag.Bool("firefox", false, "drive Firefox in place of Chromium")

func launchChromium(driver *playwright.Playwright) (playwright.Browser, error) {
	options := playwright.BrowserTypeLaunchOptions{
		Args: []string{"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"},
	}
	if chromium, err := filepath.EvalSymlinks(filepath.Join(tools, "chromium")); err == nil {
		options.ExecutablePath = &chromium
	}
	return driver.Chromium.Launch(options)
}

// launchFirefox drives an unpatched Firefox over WebDriver BiDi, which is what Playwright's "moz-" channels speak.
func launchFirefox(driver *playwright.Playwright) (playwright.Browser, error) {
	firefox, err := filepath.EvalSymlinks(filepath.Join(tools, "firefox"))
	if err != nil {
		return nil, err
	}
	// Firefox sends this proxy everything that is not for loopback.
	deadEnd := httptest.NewServer(http.NotFoundHandler())
	proxyPort := deadEnd.Listener.Addr().(*net.TCPAddr).Port
	return driver.Firefox.Launch(playwright.BrowserTypeLaunchOptions{
		Channel:        playwright.String("moz-firefox"),
		ExecutablePath: &firefox,
		DownloadsPath:  &downloads,
		// The last forbids other hosts. Without it, a released Firefox also ignores services.settings.server.
		Env: map[string]string{"PATH": os.Getenv("PATH"), "HOME": os.Getenv("HOME"), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
		// Playwright itself turns off updates, telemetry and Safe Browsing.
		FirefoxUserPrefs: map[string]any{
			"network.proxy.type":                     1,
			"network.proxy.http":                     "127.0.0.1",
			"network.proxy.http_port":                proxyPort,
			"network.proxy.ssl":                      "127.0.0.1",
			"network.proxy.ssl_port":                 proxyPort,
			"network.proxy.allow_bypass":             false,
			"network.proxy.failover_direct":          false,
			"network.dns.disablePrefetch":            true,
			"network.dns.native-is-localhost":        true,
			"network.dns.native_https_query":         false,
			"network.trr.mode":                       5,
			"network.captive-portal-service.enabled": false,
			"services.settings.server":               "data:,#remote-settings-dummy/v1",
			"dom.push.connection.enabled":            false,
			"browser.region.network.url":             "",
			"extensions.systemAddon.update.enabled":  false,

			// This stands in for the permission to read the clipboard, which Firefox does not have.
			"dom.events.testing.asyncClipboard": true,
			// The driver's clicks stay in the page's process, so they would miss a frame that has its own.
			"fission.webContentIsolationStrategy": 0,
			// Frames of other sites get no storage, as in Chromium's private windows.
			"browser.contentblocking.category": "custom",
			"network.cookie.cookieBehavior":    1,
		},
	})
}

func clipboardPermissions() []string {
	if *inFirefox {
		return nil
	}
	return []string{"clipboard-read", "clipboard-write"}
}

// devTools skips the test in Firefox, which does not speak Chromium's protocol.
func (v *visitor) devTools() playwright.CDPSession {
	v.t.Helper()
	if *inFirefox {
		v.t.Skip("only Chromium's DevTools protocol can do this")
	}
	session, err := v.page.Context().NewCDPSession(v.page)
	v.must(err)
	return session
}

// savedBy presses a button, and returns the name and the path of the file that it saves.
func (v *visitor) savedBy(button playwright.Locator) (name, path string) {
	v.t.Helper()
	if *inFirefox {
		v.must(button.Click())
		return v.takeDownload()
	}
	download, err := v.page.ExpectDownload(func() error { return button.Click() })
	v.must(err)
	path, err = download.Path()
	v.must(err)
	return download.SuggestedFilename(), path
}

// takeDownload watches the folder, because Firefox gives a blob's download no ID, and Playwright ignores those.
// Until a download ends, its file is empty and has a .part beside it.
func (v *visitor) takeDownload() (name, path string) {
	v.t.Helper()
	for range patience / 100 {
		files, err := os.ReadDir(downloads)
		if v.must(err); len(files) == 1 && filepath.Ext(files[0].Name()) != ".part" {
			if file, err := files[0].Info(); err == nil && file.Size() > 0 {
				path = filepath.Join(v.t.TempDir(), file.Name())
				v.must(os.Rename(filepath.Join(downloads, file.Name()), path))
				return file.Name(), path
			}
		}
		time.Sleep(100 * time.Millisecond)
	}
	v.t.Fatal("nothing was downloaded")
	return "", ""
}
