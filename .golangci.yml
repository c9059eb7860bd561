version: "2"

run:
  build-tags: [parity]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - modernize
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Nothing useful can follow a failure to print. The last two return a finding, which only happens to be an error.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*openclaw/internal/validate/rules.Pass).Report, (*openclaw/internal/probe.stage).swapLate]
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
