GO ?= go
TOOLS := $(CURDIR)/.cache/tools
LINT_VERSION := v2.12.2
TYPESCRIPT_VERSION := 5.9.3
LINT ?= $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
TSC := $(TOOLS)/typescript-$(TYPESCRIPT_VERSION)/node_modules/.bin/tsc

export NPM_CONFIG_UPDATE_NOTIFIER := false

.PHONY: run build module generate test lint conformance conformance-full

run: build
	bin/formwork serve

build: module
	$(GO) build -o bin/formwork ./cmd/web

module:
	GOOS=js GOARCH=wasm $(GO) build -trimpath -ldflags='-s -w' -o web/static/formwork.wasm ./wasm
	install -m 644 "$$($(GO) env GOROOT)/lib/wasm/wasm_exec.js" web/static/wasm_exec.js

# Run after changing a .templ file.
generate:
	$(GO) tool templ generate -path web/templates

test: module
	e2e/install-browser.sh "$(TOOLS)"
	$(GO) test ./...

conformance:
	cd conformance && $(GO) test ./... && $(GO) run ./cmd/conformance

conformance-full:
	cd conformance && $(GO) run ./cmd/conformance -full -converter

lint: $(LINT) $(TSC)
	$(GO) tool templ generate -check -path web/templates
	$(LINT) run
	GOOS=js GOARCH=wasm $(LINT) run ./wasm/...
	cd conformance && $(LINT) run
	$(TSC)

$(LINT):
	GOBIN="$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(TSC):
	npm install --no-audit --no-fund --ignore-scripts --prefix "$(TOOLS)/typescript-$(TYPESCRIPT_VERSION)" typescript@$(TYPESCRIPT_VERSION)
