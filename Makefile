GO ?= go
TOOLS := $(CURDIR)/.cache/tools
LINT_VERSION := v2.12.2
TYPESCRIPT_VERSION := 5.9.3
GOLANGCI := $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
TSC := $(TOOLS)/typescript-$(TYPESCRIPT_VERSION)/node_modules/.bin/tsc

# The built-in Terraform providers, and the folder that conda-forge's builds of them and of OpenTofu go in.
PROVIDERS := aws=6.46.0 azurerm=4.74.0 google=7.33.0
TOFU_VERSION := 1.11.5
PROVIDERS_DIR ?= $(TOOLS)/providers-$(shell echo $(TOFU_VERSION) $(PROVIDERS) | tr ' =' --)
PROVIDERS_CONFIG := $(TOOLS)/providers.tfrc
WITH_PROVIDERS = PATH="$(PROVIDERS_DIR)/bin:$$PATH" TF_CLI_CONFIG_FILE="$(PROVIDERS_CONFIG)"

export NPM_CONFIG_UPDATE_NOTIFIER := false

.PHONY: providers catalog conformance-providers conformance-pairs judge-pairs run build module generate test lint conformance conformance-imports conformance-full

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
	e2e/install-mkdocs.sh "$(TOOLS)"
	$(GO) test ./...

conformance:
	cd conformance && $(GO) test ./... && $(GO) run ./cmd/conformance

conformance-imports:
	cd conformance && $(GO) run ./cmd/imports

conformance-full:
	cd conformance && $(GO) run ./cmd/conformance -full -converter

catalog: providers
	$(WITH_PROVIDERS) $(GO) run ./internal/catalog/builtin/regenerate internal/catalog/builtin/providers $(PROVIDERS)

conformance-providers: providers
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/validate
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/edits

# The same recipe fetches the two small providers, into a folder of their own.
conformance-pairs: PAIRED := docker=4.2.0 random=3.9.0
conformance-pairs:
	$(MAKE) judge-pairs PROVIDERS="$(PAIRED)"

judge-pairs: providers
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/pairs $(PROVIDERS)

providers: $(PROVIDERS_DIR)/plugins
	mkdir -p "$(TOOLS)"
	printf 'provider_installation {\n  filesystem_mirror {\n    path = "%s"\n  }\n}\n' "$<" > "$(PROVIDERS_CONFIG)"

$(PROVIDERS_DIR)/plugins:
	micromamba create --yes --override-channels --channel conda-forge --prefix "$(PROVIDERS_DIR)" opentofu=$(TOFU_VERSION) $(PROVIDERS:%=terraform-provider-%)

lint: $(GOLANGCI) $(TSC)
	$(GO) tool templ generate -check -path web/templates
	$(GOLANGCI) run
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/...
	cd conformance && $(GOLANGCI) run
	$(TSC)

$(GOLANGCI):
	GOBIN="$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(TSC):
	npm install --no-audit --no-fund --ignore-scripts --prefix "$(TOOLS)/typescript-$(TYPESCRIPT_VERSION)" typescript@$(TYPESCRIPT_VERSION)
