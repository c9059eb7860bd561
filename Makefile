# Everything that is installed for development goes here. Several checkouts can share one folder.
OPENCLAW_TOOLS_DIR ?= .tools
TOOLS := $(abspath $(OPENCLAW_TOOLS_DIR))
export OPENCLAW_REFERENCE_DIR ?= $(TOOLS)/reference

GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
GORELEASER_VERSION := 2.11.2
GORELEASER ?= $(TOOLS)/goreleaser-$(GORELEASER_VERSION)/bin/goreleaser
# Not in ./node_modules, where `go ./...` would descend and test plugins would find packages.
# The lock file's checksum names the folder, so that checkouts with different locks do not collide.
TYPESCRIPT_TOOLS := $(TOOLS)/typescript-$(firstword $(shell cksum package-lock.json))
TEST_PACKAGES := testdata/node_modules/.package-lock.json
SDK_VERSION := $(shell sed -n 's/.*"openclaw": "\(.*\)".*/\1/p' internal/lab/reference/npm/host/package.json)
TEST_SDK := testdata/turns/node_modules/openclaw/package.json

NPM_CI := npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
PARITY := go test -tags parity -count=1 -timeout 60m ./internal/lab/parity

.PHONY: test race fuzz lint lint-go lint-typescript cross parity parity-sample record record-registry bench wine npm snapshot release-files release-licenses

test: $(TEST_PACKAGES) $(TEST_SDK)
	go test ./...

# The engine is C translated to Go, whose pointers the race detector's other checks refuse. This needs a C compiler.
# It runs some fifteen times slower under the detector, so packages take turns or a plugin would meet its time limit.
race: $(TEST_PACKAGES) $(TEST_SDK)
	CGO_ENABLED=1 go test -race -gcflags=all=-d=checkptr=0 -short -p 1 -timeout 60m ./...

# Go fuzzes one target at a time.
FUZZTIME ?= 30s
fuzz:
	grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' internal | while IFS=': ' read -r file _ target; do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s "./$$(dirname $$file)" || exit; \
	done

lint: lint-go lint-typescript

lint-go: $(GOLANGCI)
	$(GOLANGCI) run

lint-typescript: $(TYPESCRIPT_TOOLS)/node_modules/.package-lock.json
	$(TYPESCRIPT_TOOLS)/node_modules/.bin/oxlint --deny-warnings internal templates
	$(TYPESCRIPT_TOOLS)/node_modules/.bin/tsc --noEmit

cross:
	CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build ./...

# Runs the tests of files and imports as Windows programs. Needs Debian's wine, wine64 and binutils-mingw-w64-x86-64.
WINE_TESTS = ./internal/js/resolve ./internal/engine/system
wine: export WINEPREFIX = $(TOOLS)/wine
wine: export WINEDEBUG = -all
wine: $(TOOLS)/wine/drive_c/windows/system32/bcryptprimitives.dll
	echo '{"Replace": {"$(shell go env GOROOT)/src/testing/wine.go": "internal/lab/wine/delete.go.overlay"}}' > $(WINEPREFIX)/overlay.json
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go test -trimpath -overlay $(WINEPREFIX)/overlay.json -exec wine $(WINE_TESTS) $(ARGS)

$(TOOLS)/wine/drive_c/windows/system32/bcryptprimitives.dll: internal/lab/wine/bcryptprimitives.def
	mkdir -p $(TOOLS) && wine winecfg -v win10
	x86_64-w64-mingw32-ld --shared --entry 0 -o $@ $<

# ARGS narrows these, as in `make parity ARGS="-run TestBuild/zod"` and `make bench ARGS="-only build"`.
parity: $(TEST_PACKAGES)
	$(PARITY) $(ARGS)

parity-sample: $(TEST_PACKAGES)
	$(PARITY) -short $(ARGS)

# Rewrites testdata/build/*/expected from the real CLI. CASE is a pattern for the cases' names.
record: $(TEST_PACKAGES)
	$(PARITY) -record -run '^TestBuild$$/$(CASE)/^recorded$$'

record-registry: $(TEST_PACKAGES)
	$(PARITY) -record -run '^TestRegistry$$'

bench: $(TEST_PACKAGES)
	@go run ./internal/lab/bench $(ARGS)

# The npm packages, in dist/npm. PLATFORMS narrows them, as in `make npm PLATFORMS="linux-x64 win32-x64"`.
# The version is that of a release's tag if the checkout is just that, and else names the commit.
COMMIT = $(shell git describe --always --dirty --exclude '*' 2>/dev/null)
TAG = $(if $(filter %-dirty,$(COMMIT)),,$(shell git describe --tags --exact-match --match 'v[0-9]*.*.*' 2>/dev/null))
VERSION = $(or $(TAG:v%=%),0.0.0-$(if $(COMMIT),g$(COMMIT),dev))
PUBLISHED = false
npm: release-licenses
	rm -rf dist/npm
	go run ./internal/lab/npmdist -version '$(VERSION)' -published=$(PUBLISHED) -licenses .release/licenses -out dist/npm $(PLATFORMS)

# Builds the archives of a release into dist, and publishes nothing.
snapshot: $(GORELEASER)
	$(GORELEASER) release --snapshot --clean

# What every archive holds besides the binary.
release-files: release-licenses
	mkdir -p .release/completions
	for shell in bash fish powershell zsh; do go run . completion $$shell > .release/completions/openclaw.$$shell || exit; done

release-licenses:
	rm -rf .release && mkdir -p .release/licenses/go
	cp "$$(go env GOROOT)/LICENSE" .release/licenses/go
	for system in linux darwin windows; do GOOS=$$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . || exit; done > .release/modules
	sort -u .release/modules | while read -r module dir; do \
		mkdir -p .release/licenses/$$module && find "$$dir" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.go' -exec install -m 644 {} .release/licenses/$$module \; ; \
		[ -n "$$(ls .release/licenses/$$module)" ] || { echo "$$module has no licence file"; exit 1; }; \
	done

$(GORELEASER):
	micromamba create --yes --quiet --prefix $(dir $(@D)) --override-channels --channel conda-forge goreleaser==$(GORELEASER_VERSION)

$(TEST_PACKAGES): testdata/package.json testdata/package-lock.json
	cd testdata && $(NPM_CI)

# The recorded turns need the SDK's own code, and only two of the hundreds of packages that it depends on.
$(TEST_SDK): internal/lab/reference/npm/host/package.json
	rm -rf testdata/turns/node_modules
	for package in partial-json@0.1.7 @openclaw/ai@$(SDK_VERSION) openclaw@$(SDK_VERSION); do \
		dir=testdata/turns/node_modules/$${package%@*} && mkdir -p $$dir && (cd $$dir && npm pack --silent --ignore-scripts $$package && \
		tar -xzf *.tgz --strip-components 1 package/dist package/package.json && rm *.tgz) || exit; \
	done
	touch $@

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(TYPESCRIPT_TOOLS)/node_modules/.package-lock.json:
	mkdir -p $(TYPESCRIPT_TOOLS)
	cp package.json package-lock.json $(TYPESCRIPT_TOOLS)
	cd $(TYPESCRIPT_TOOLS) && $(NPM_CI)
