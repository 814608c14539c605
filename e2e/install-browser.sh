#!/bin/sh
# Puts what the browser tests need into the folder $1: Playwright's driver, axe-core, workerd and a Chromium.
# It uses the Node.js and the Chromium on PATH where there are any.
set -eu

tools=$1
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

# npm_install FOLDER PACKAGE VERSION
npm_install() {
	grep -qs "\"version\": \"$3\"" "$1/node_modules/$2/package.json" ||
		npm install --no-audit --no-fund --no-update-notifier --ignore-scripts --prefix "$1" "$2@$3"
}

npm_install "$driver" playwright-core 1.64.1 # the one that playwright-go in go.mod speaks to
npm_install "$tools/axe" axe-core 4.14.1
npm_install "$tools/miniflare" miniflare 4.20260426.0 # the last that runs on Node.js 20
ln -sfn node_modules/playwright-core "$driver/package"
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
