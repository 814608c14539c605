#!/bin/sh
# Puts what the browser tests need into the folder $1: Playwright's driver, axe-core and a Chromium.
# It uses the Node.js and the Chromium on PATH where there are any.
set -eu

tools=$1
playwright_version=1.64.1 # the one that playwright-go in go.mod speaks to
axe_version=4.14.1
driver=$tools/playwright

apt_install() {
	as_root=
	[ "$(id -u)" = 0 ] || as_root=sudo
	$as_root apt-get update -qq
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

if ! command -v npm >/dev/null; then
	command -v apt-get >/dev/null || { echo "The browser tests need Node.js and npm. Install them, and try again." >&2; exit 1; }
	apt_install nodejs npm
fi

if ! grep -qs "\"version\": \"$playwright_version\"" "$driver/package/package.json"; then
	npm install --no-audit --no-fund --no-update-notifier --ignore-scripts --prefix "$driver" "playwright-core@$playwright_version"
	ln -sfn node_modules/playwright-core "$driver/package"
fi
if ! grep -qs "\"version\": \"$axe_version\"" "$tools/axe/node_modules/axe-core/package.json"; then
	npm install --no-audit --no-fund --no-update-notifier --ignore-scripts --prefix "$tools/axe" "axe-core@$axe_version"
fi
ln -sf "$(command -v node)" "$driver/node"

find_chromium() {
	command -v chromium || command -v google-chrome || command -v chromium-browser
}

if ! find_chromium >/dev/null && grep -qs '^ID=debian' /etc/os-release; then
	apt_install chromium fonts-inter
fi
if chromium=$(find_chromium); then
	ln -sf "$chromium" "$tools/chromium"
else
	# Other systems have no Chromium package that runs everywhere, so take Playwright's own build.
	rm -f "$tools/chromium"
	node "$driver/package/cli.js" install --only-shell chromium
fi
