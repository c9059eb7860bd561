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

NPM_CI := npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
PARITY := go test -tags parity -count=1 -timeout 60m ./internal/lab/parity

.PHONY: test race fuzz lint lint-go lint-typescript cross parity parity-sample record record-registry bench snapshot release-files

test: $(TEST_PACKAGES)
	go test ./...

# The engine is C translated to Go, whose pointers the race detector's other checks refuse. This needs a C compiler.
# It runs some fifteen times slower under the detector, so packages take turns or a plugin would meet its time limit.
race: $(TEST_PACKAGES)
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

# Builds the archives of a release into dist, and publishes nothing.
snapshot: $(GORELEASER)
	$(GORELEASER) release --snapshot --clean

# What every archive holds besides the binary.
release-files:
	rm -rf .release && mkdir -p .release/completions .release/licenses/go
	for shell in bash fish powershell zsh; do go run . completion $$shell > .release/completions/openclaw.$$shell || exit; done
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

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(TYPESCRIPT_TOOLS)/node_modules/.package-lock.json:
	mkdir -p $(TYPESCRIPT_TOOLS)
	cp package.json package-lock.json $(TYPESCRIPT_TOOLS)
	cd $(TYPESCRIPT_TOOLS) && $(NPM_CI)
