# Everything that is installed for development goes here. Several checkouts can share one folder.
OPENCLAW_TOOLS_DIR ?= .tools
TOOLS := $(abspath $(OPENCLAW_TOOLS_DIR))
export OPENCLAW_REFERENCE_DIR ?= $(TOOLS)/reference

GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
# Not in ./node_modules, where `go ./...` would descend and test plugins would find packages.
# The lock file's checksum names the folder, so that checkouts with different locks do not collide.
TYPESCRIPT_TOOLS := $(TOOLS)/typescript-$(firstword $(shell cksum package-lock.json))
TEST_PACKAGES := testdata/node_modules/.package-lock.json

NPM_CI := npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
PARITY := go test -tags parity -count=1 -timeout 60m ./internal/parity

.PHONY: test race lint lint-go lint-typescript cross parity parity-sample record record-registry bench

test: $(TEST_PACKAGES)
	go test ./...

# The engine is C translated to Go, whose pointers the race detector's other checks refuse. This needs a C compiler.
race: $(TEST_PACKAGES)
	CGO_ENABLED=1 go test -race -gcflags=all=-d=checkptr=0 -short -timeout 60m ./...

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
	@go run ./internal/bench $(ARGS)

$(TEST_PACKAGES): testdata/package.json testdata/package-lock.json
	cd testdata && $(NPM_CI)

$(GOLANGCI):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(TYPESCRIPT_TOOLS)/node_modules/.package-lock.json:
	mkdir -p $(TYPESCRIPT_TOOLS)
	cp package.json package-lock.json $(TYPESCRIPT_TOOLS)
	cd $(TYPESCRIPT_TOOLS) && $(NPM_CI)
