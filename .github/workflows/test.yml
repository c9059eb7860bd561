name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      CGO_ENABLED: 0
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # The two steps of `make test`, as Windows has no make.
      - run: npm ci --ignore-scripts
        working-directory: testdata
      - run: go test ./...

  lint-and-compare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # The real OpenClaw runs in a network namespace, which Ubuntu keeps from ordinary users.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: make lint parity-sample
