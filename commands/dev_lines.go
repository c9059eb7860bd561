package commands

import (
	"cmp"
	"time"

	"openclaw/build"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

// devLines tells of each save in plain lines.
type devLines struct {
	out *output
	// announce prints the address, and is nil once it has.
	announce  func()
	isServing bool
}

func (d *devLines) Serving(running *registry.Running, took time.Duration) {
	if d.isServing {
		d.out.results.Linef("Reloaded in %s", took.Round(time.Millisecond))
	} else {
		d.out.serving(running)
	}
	d.isServing = true
	d.announceOnce()
}

func (d *devLines) Broken(problems []*diag.Diagnostic) {
	d.out.diagnostics(problems)
	d.announceOnce()
	d.out.results.Linef("%s", brokenStatus(d.isServing))
}

func (d *devLines) Wrote(file build.File) {
	d.out.wrote("Wrote", file)
}

func (d *devLines) Checked(findings []*diag.Diagnostic) {
	d.out.diagnostics(findings)
	d.out.results.Linef("%s", checkedStatus(findings))
}

func (d *devLines) announceOnce() {
	if d.announce != nil {
		d.announce()
		d.announce = nil
	}
}

func brokenStatus(isServing bool) string {
	if isServing {
		return "This save did not load. The last good version is still serving."
	}
	return "The plugin did not load. Requests wait until a save does."
}

func checkedStatus(findings []*diag.Diagnostic) string {
	return "Validated: " + cmp.Or(tally(findings), "no errors or warnings") + "."
}
