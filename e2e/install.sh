#!/bin/sh
# Puts what the browser tests need into the folder $1. The other arguments name it: chromium, firefox, mkdocs or docusaurus.
# It uses the Node.js and the browsers on PATH where there are any.
set -eu

tools=$1
shift
driver=$tools/playwright

apt_install() {
	as_root=
	[ "$(id -u)" = 0 ] || as_root=sudo
	$as_root apt-get update -qq
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

is_debian() {
	grep -qs '^ID=debian' /etc/os-release
}

# npm_install FOLDER PACKAGE VERSION [OTHER@VERSION...]
npm_install() {
	folder=$1 package=$2 version=$3
	shift 3
	grep -qs "\"version\": \"$version\"" "$folder/node_modules/$package/package.json" ||
		npm install --no-audit --no-fund --no-update-notifier --ignore-scripts --prefix "$folder" "$package@$version" "$@"
}

find_chromium() {
	command -v chromium || command -v google-chrome || command -v chromium-browser
}

install_chromium() {
	if ! find_chromium >/dev/null && is_debian; then
		apt_install chromium fonts-inter
	fi
	if chromium=$(find_chromium); then
		ln -sf "$chromium" "$tools/chromium"
	else
		# Other systems have no Chromium package that runs everywhere, so take Playwright's own build.
		rm -f "$tools/chromium"
		node "$driver/package/cli.js" install --only-shell chromium
	fi
}

find_firefox() {
	command -v firefox-esr || command -v firefox
}

install_firefox() {
	if ! find_firefox >/dev/null && is_debian; then
		apt_install firefox-esr fonts-inter
	fi
	firefox=$(find_firefox) || { echo "These tests need Firefox on PATH. Install it, and try again." >&2; exit 1; }
	ln -sf "$firefox" "$tools/firefox"
}

install_mkdocs() {
	version=1.6.1
	if ! "$tools/mkdocs/bin/mkdocs" --version 2>/dev/null | grep -q "version $version"; then
		python3 -m venv "$tools/mkdocs"
		"$tools/mkdocs/bin/pip" install --quiet --disable-pip-version-check "mkdocs==$version"
	fi
}

install_docusaurus() {
	version=3.10.2
	npm_install "$tools/docusaurus" @docusaurus/core $version @docusaurus/preset-classic@$version react@19.2.0 react-dom@19.2.0
}

if ! command -v npm >/dev/null; then
	command -v apt-get >/dev/null || { echo "The browser tests need Node.js and npm. Install them, and try again." >&2; exit 1; }
	apt_install nodejs npm
fi

npm_install "$driver" playwright-core 1.64.1 # the one that playwright-go in go.mod speaks to
npm_install "$tools/axe" axe-core 4.14.1
npm_install "$tools/miniflare" miniflare 4.20260426.0 # the last that runs on Node.js 20
ln -sfn node_modules/playwright-core "$driver/package"
ln -sf "$(command -v node)" "$driver/node"

for tool; do
	"install_$tool"
done
