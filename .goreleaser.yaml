version: 2
project_name: openclaw

before:
  hooks:
    - make release-files

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w
      - -X openclaw/internal/program.version={{ .Version }}
      - -X openclaw/internal/program.published={{ not .IsSnapshot }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE*
      - docs
      - src: .release/completions
        dst: completions
      - src: .release/licenses
        dst: licenses

release:
  prerelease: auto

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "0.0.0-g{{ .ShortCommit }}"
