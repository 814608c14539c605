GO ?= go
TOOLS := $(CURDIR)/.cache/tools
LINT_VERSION := v2.12.2
TYPESCRIPT_VERSION := 5.9.3
PYRIGHT_VERSION := 1.1.414
GOLANGCI := $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
TSC := $(TOOLS)/typescript-$(TYPESCRIPT_VERSION)/node_modules/.bin/tsc
PYRIGHT := $(TOOLS)/pyright-$(PYRIGHT_VERSION)/node_modules/.bin/pyright

# The built-in Terraform providers, and the folder that conda-forge's builds of them and of OpenTofu go in.
PROVIDERS := aws=6.46.0 azurerm=4.74.0 google=7.33.0 archive=2.8.0 azuread=3.8.0 local=2.9.0 null=3.3.0 random=3.9.0 time=0.14.0 tls=4.3.0
TOFU_VERSION := 1.11.5
PROVIDERS_DIR ?= $(TOOLS)/providers-$(shell echo $(TOFU_VERSION) $(PROVIDERS) | tr ' =' --)
PROVIDERS_CONFIG := $(TOOLS)/providers.tfrc
WITH_PROVIDERS = PATH="$(PROVIDERS_DIR)/bin:$$PATH" TF_CLI_CONFIG_FILE="$(PROVIDERS_CONFIG)"

# The providers that real code is judged with. One conda prefix holds one version, so each has a folder.
REAL_PROVIDERS := $(PROVIDERS) aws=5.100.0 aws=4.67.0 aws=4.11.0 aws=4.0.0 aws=3.74.1 \
	azurerm=3.62.1 azurerm=3.0.2 azurerm=2.99.0 google=6.49.2 archive=2.2.0 \
	cloudinit=2.4.0 helm=3.1.2 http=3.6.0 kubernetes=3.1.0 kubernetes=2.38.0 random=3.6.0 random=3.4.3 random=3.1.0
REAL_PROVIDER_DIRS := $(addprefix $(TOOLS)/provider/,$(subst =,/,$(REAL_PROVIDERS)))

export NPM_CONFIG_UPDATE_NOTIFIER := false
# The linter's cache holds absolute paths, so one shared with another checkout reports that one's generated files.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/golangci

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
PREFIX ?= $(HOME)/.local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
WORKER_DIR ?= dist/worker
BUILD = CGO_ENABLED=0 $(GO) build -trimpath -ldflags='-s -w -X formwork/internal/cli.version=$(VERSION)'
BUILD_WASM = GOOS=js GOARCH=wasm $(GO) build -trimpath -buildvcs=false -ldflags='-s -w'
MODULE := web/static/formwork.wasm
REGENERATE = $(GO) run ./internal/catalog/builtin/regenerate
# The archive that is written last stands for all.
DESCRIPTIONS := internal/catalog/builtin/descriptions/time.zip

.PHONY: run build install dist worker module descriptions generate test bench fuzz lint providers catalog
.PHONY: conformance conformance-full conformance-refusals conformance-imports conformance-providers conformance-pairs judge-pairs

run: build
	bin/formwork serve

build: module descriptions
	$(BUILD) -o bin/formwork ./cmd/web

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/formwork "$(DESTDIR)$(PREFIX)/bin/formwork"

dist: module descriptions
	rm -rf dist/formwork-* dist/SHA256SUMS
	$(GO) run ./cmd/web version --notices > .cache/NOTICES.txt
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; name=formwork-$(VERSION)-$$os-$${platform#*/}; \
		GOOS=$$os GOARCH=$${platform#*/} $(BUILD) -o dist/$$name/formwork$$(GOOS=$$os $(GO) env GOEXE) ./cmd/web; \
		cp -R LICENSE .cache/NOTICES.txt README.md docs examples dist/$$name; rm dist/$$name/examples/*.go; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -czf dist/$$name.tar.gz -C dist $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 formwork-* > SHA256SUMS

# Inlining makes the script larger, so it is off where no request for code spends its time.
WORKER_COLD := formwork/internal/catalog/... formwork/internal/editor formwork/internal/reference formwork/internal/splice/... formwork/web/... crypto/... net/... github.com/yuin/...
worker: module descriptions
	$(GO) tool workers-assets-gen -mode=go -o "$(WORKER_DIR)/build"
	$(BUILD_WASM) $(WORKER_COLD:%=-gcflags=%=-l) -o "$(WORKER_DIR)/build/app.wasm" ./cmd/worker
	$(GO) run ./cmd/worker/assemble "$(WORKER_DIR)"

# Without inlining the module is a tenth smaller. The runtime keeps it, which makes a key a third faster.
INLINING := -gcflags=all=-l -gcflags=runtime= -gcflags=internal/runtime/...= -gcflags=internal/abi=
# Packing takes a while, so an equal module is left alone.
module:
	GO="$(GO)" wasm/modfile.sh .cache/browser
	$(BUILD_WASM) -modfile .cache/browser/go.mod $(INLINING) -o .cache/linked.wasm ./wasm
	$(GO) run ./wasm/shrink .cache/linked.wasm .cache/formwork.wasm
	cmp -s .cache/formwork.wasm $(MODULE) || { rm -f $(MODULE).*; cp .cache/formwork.wasm $(MODULE); }
	test -f $(MODULE).br -a -f $(MODULE).gz || $(GO) run ./internal/packing/pack $(MODULE)
	install -m 644 "$$($(GO) env GOROOT)/lib/wasm/wasm_exec.js" web/static/wasm_exec.js

# The prose of the built-in types is a dependency. It is packed again when its reader or its pins change.
descriptions: $(DESCRIPTIONS)
$(DESCRIPTIONS): internal/catalog/sdkdocs/page.go internal/catalog/builtin/providers/aws.zip $(wildcard $(addprefix internal/catalog/builtin/regenerate/,descriptions.go npmsdk/*.go facts/*))
	@if command -v npm >/dev/null; then $(REGENERATE) descriptions internal/catalog/builtin "$(TOOLS)/sdks"; \
	else echo "npm is not installed, so this build has no descriptions of the built-in types. All else works." >&2; fi

# Run after changing a .templ file.
generate:
	$(GO) tool templ generate -path web/templates

test: module descriptions
	e2e/install.sh "$(TOOLS)" chromium mkdocs
	$(GO) test -timeout 25m ./...

# The files of e2e that hold the main journeys.
JOURNEYS ?= docs embed expressions journeys keeping keyboard module_form phone plain playground_events sites stack
.PHONY: test-firefox test-sites
test-firefox: module descriptions
	e2e/install.sh "$(TOOLS)" firefox mkdocs
	$(GO) test -count 1 -timeout 25m ./e2e -run "$$(grep -ho '^func Test\w*' $(JOURNEYS:%=e2e/%_test.go) | cut -c 6- | paste -sd '|' -)" -firefox

test-sites: module descriptions providers
	e2e/install.sh "$(TOOLS)" chromium mkdocs docusaurus
	$(GO) test -count 1 -timeout 25m ./e2e -run ProposesAService -docusaurus -providers "$(PROVIDERS_DIR)"

bench: build
	e2e/install.sh "$(TOOLS)" chromium
	e2e/peer/build.sh "$(TOOLS)"
	$(GO) test -p 1 -run '^$$' -bench . -timeout 30m ./e2e ./internal/engine ./internal/server
	cd conformance && $(GO) test -run '^$$' -bench . ./convert

# WORST chooses cases and commands, as in Worst/counts/yaml.
WORST ?= .
.PHONY: bench-worst
bench-worst: build
	$(GO) test -run '^$$' -bench '$(WORST)' -benchtime 1x -timeout 40m ./internal/costtest

# Go fuzzes one target at a time. By default it stops for up to a minute to shrink each new input, which leaves slow targets no time to run.
FUZZ_TIME ?= 60s
fuzz:
	set -e; for package in engine catalog model bridge; do for target in $$($(GO) test -list '^Fuzz' ./internal/$$package | grep '^Fuzz'); do \
		$(GO) test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 10x ./internal/$$package; done; done

conformance:
	cd conformance && $(GO) test -timeout 25m ./... && $(GO) run ./cmd/conformance && $(GO) run ./cmd/expressions && $(GO) run ./cmd/expressions -targets yaml

conformance-refusals:
	cd conformance && $(GO) run ./cmd/conformance -full -generate-only

conformance-imports:
	cd conformance && $(GO) run ./cmd/imports

conformance-full:
	cd conformance && $(GO) run ./cmd/conformance -full -converter

# Probing the providers takes far longer than reading the packages' SDKs, so each part has a target.
.PHONY: catalog-providers catalog-packages catalog-usage
catalog: catalog-providers
	$(MAKE) catalog-packages
	$(MAKE) catalog-usage

catalog-providers: providers
	$(WITH_PROVIDERS) $(REGENERATE) providers internal/catalog/builtin $(PROVIDERS) terraform=$(TOFU_VERSION)

catalog-packages:
	$(REGENERATE) packages internal/catalog/builtin "$(TOOLS)/sdks"

catalog-usage:
	$(REGENERATE) usage internal/catalog/builtin "$(TOOLS)/sdks"

conformance-providers: providers
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/validate
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/edits

# The same recipe fetches the two small providers, into a folder of their own.
conformance-pairs: PAIRED := docker=4.2.0 random=3.9.0
conformance-pairs:
	$(MAKE) judge-pairs PROVIDERS="$(PAIRED)"

judge-pairs: providers
	cd conformance && $(WITH_PROVIDERS) $(GO) run ./providers/pairs $(PROVIDERS)

# FORMWORK names another binary to judge, and REAL_FLAGS chooses parts and folders.
JUDGED = $(abspath $(or $(FORMWORK),.cache/formwork))
WITH_ANSWERS = FORMWORK_CONFORMANCE_CACHE="$${FORMWORK_CONFORMANCE_CACHE:-$(TOOLS)/real}"
.PHONY: judged conformance-real conformance-mistakes conformance-verdicts bench-check
judged: $(REAL_PROVIDER_DIRS:%=%/installed)
	$(if $(FORMWORK),,$(GO) build -o .cache/formwork ./cmd/web)

conformance-mistakes: PARTS := -parts mistakes
conformance-verdicts: PARTS := -parts verdicts
conformance-real conformance-mistakes conformance-verdicts: judged
	cd conformance && $(WITH_ANSWERS) $(GO) run ./cmd/real \
		-formwork "$(JUDGED)" -providers "$(TOOLS)/provider" -built-in "$(PROVIDERS)" $(PARTS) $(REAL_FLAGS)

BENCH_FOLDER ?= $(firstword $(wildcard $(FORMWORK_REAL)/*terraform-aws-vpc))
bench-check: judged
	cd conformance && $(WITH_ANSWERS) $(GO) test -count 1 -run '^$$' -bench . -benchtime 5x ./realcode/cost \
		-formwork "$(JUDGED)" -providers "$(TOOLS)/provider" -folder "$(abspath $(BENCH_FOLDER))"

# CLOUDS_FLAGS chooses parts, targets and the size of samples.
.PHONY: conformance-clouds
conformance-clouds: $(TOOLS)/sdks/aws.schema.json $(patsubst %,$(TOOLS)/provider/%/installed,$(subst =,/,$(PROVIDERS)))
	cd conformance && $(GO) run ./cmd/clouds -schemas "$(TOOLS)/sdks" \
		-installed "$(TOOLS)/provider" -built-in "$(PROVIDERS)" -answers "$(TOOLS)/real" $(CLOUDS_FLAGS)

# TRANSLATIONS_FLAGS chooses targets and samples, or names other folders.
.PHONY: conformance-translations
conformance-translations: $(TOOLS)/sdks/aws.schema.json $(REAL_PROVIDER_DIRS:%=%/installed)
	cd conformance && $(GO) run ./cmd/translations -tools "$(TOOLS)" -built-in "$(PROVIDERS)" $(TRANSLATIONS_FLAGS)

.PHONY: conformance-edits
conformance-edits:
	$(if $(FORMWORK_REAL),,$(error Set FORMWORK_REAL to a folder of Terraform repositories))
	mkdir -p .cache
	$(GO) test -count 1 -timeout 30m -v -run 'RealCode|Corpus' ./internal/ownfiles | grep -v -e '^=== ' -e '--- PASS' | tee .cache/edits.log
	! grep -q FAIL .cache/edits.log

.PHONY: conformance-expressions
conformance-expressions:
	cd conformance && $(GO) test -count 1 -timeout 30m -v ./expressions -expressions 20000
	$(GO) test -count 1 -v ./internal/expr -run Sound -expressions 100000
	cd conformance && $(GO) run ./cmd/expressions -seed 100 -count 2000

.PHONY: conformance-knowledge
conformance-knowledge: descriptions
	cd conformance && $(GO) run ./cmd/knowledge

# Only the derived schemas are wanted here, so the archives go to a folder of their own.
$(TOOLS)/sdks/aws.schema.json: $(wildcard internal/catalog/builtin/regenerate/facts/*) internal/catalog/builtin/regenerate/sdk_schema.py
	mkdir -p "$(@D)/packages"
	$(REGENERATE) packages "$(@D)" "$(@D)" || { rm -f "$@"; exit 1; }

$(TOOLS)/provider/%/installed:
	micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix "$(@D)" terraform-provider-$(subst /,==,$*)
	touch "$@"

providers: $(PROVIDERS_DIR)/plugins
	mkdir -p "$(TOOLS)"
	printf 'provider_installation {\n  filesystem_mirror {\n    path = "%s"\n  }\n}\n' "$<" > "$(PROVIDERS_CONFIG)"

$(PROVIDERS_DIR)/plugins:
	micromamba create --yes --override-channels --channel conda-forge --prefix "$(PROVIDERS_DIR)" opentofu=$(TOFU_VERSION) $(PROVIDERS:%=terraform-provider-%)

lint: $(GOLANGCI) $(TSC) $(PYRIGHT)
	$(GO) tool templ generate -check -path web/templates
	$(GOLANGCI) run
	$(GO) tool go-check-sumtype -default-signifies-exhaustive=false ./internal/...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm ./cmd/worker
	cd conformance && $(GOLANGCI) run
	cd conformance && $(GO) vet $(addprefix ../,$(filter-out %_test.go,$(wildcard internal/codegen/golang/helpers/*.go)))
	$(TSC)
	$(PYRIGHT) internal/catalog/builtin/regenerate

$(GOLANGCI):
	GOBIN="$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(TSC):
	npm install --no-audit --no-fund --ignore-scripts --prefix "$(TOOLS)/typescript-$(TYPESCRIPT_VERSION)" typescript@$(TYPESCRIPT_VERSION)

$(PYRIGHT):
	npm install --no-audit --no-fund --ignore-scripts --prefix "$(TOOLS)/pyright-$(PYRIGHT_VERSION)" pyright@$(PYRIGHT_VERSION)
