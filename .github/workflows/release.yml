name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    env:
      CGO_ENABLED: 0
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Require a licence
        run: |
          if [ ! -f LICENSE ] || ! jq -e .license internal/lab/npmdist/toolkit/package.json; then
            echo "::error::No licence is set. See docs/releasing.md."
            exit 1
          fi
      - run: make test
      - run: make npm VERSION="${GITHUB_REF_NAME#v}" PUBLISHED=true
      # Before the archives, whose binaries write a dependency on these packages into new plugins.
      - name: Publish to npm
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          version=${GITHUB_REF_NAME#v}
          tag=latest
          if [[ $version == *-* ]]; then tag=next; fi
          # The launcher goes last. A job that is run again skips what is already there.
          for archive in dist/npm/openclaw-toolkit-{darwin,linux,win32}-*.tgz "dist/npm/openclaw-toolkit-$version.tgz"; do
            name=$(basename "$archive" "-$version.tgz")
            if [ "$(npm view "$name@$version" version 2> /dev/null)" != "$version" ]; then
              npm publish "./$archive" --tag "$tag"
            fi
          done
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
