package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

var _ = register(Rule{
	Title: "Side effects while loading",
	Codes: []Code{{
		Name: "write-while-loading", Severity: diag.Warning, OneCause: true, Refine: outsideFullMode,
		Cause:       "The plugin changes a file when it is imported, or when it registers outside `full` mode.",
		Consequence: "It happens each time OpenClaw loads the plugin only to read its metadata.",
		Remedy:      "Do it in a service, a tool or a hook, or only when `api.registrationMode` is `full`.",
	}, {
		Name: "network-while-loading", Severity: diag.Warning, OneCause: true, Refine: outsideFullMode,
		Cause:       "The plugin connects or listens when it is imported, or when it registers outside `full` mode.",
		Consequence: "Short commands open the connection too, and a listener clashes with the running gateway's.",
		Remedy:      "As for `write-while-loading`.",
	}, {
		Name: "process-while-loading", Severity: diag.Warning, OneCause: true, Refine: outsideFullMode,
		Cause:       "The plugin starts a process or a worker when it is imported, or when it registers outside `full` mode.",
		Consequence: "Short commands start one too, and may never exit.",
		Remedy:      "As for `write-while-loading`.",
	}, {
		Name: "timer-while-loading", Severity: diag.Warning, OneCause: true,
		Cause:       "The plugin calls `setInterval` when it is imported, or when it registers outside `full` mode, and neither clears the timer nor calls `unref`.",
		Consequence: "The plugin's CLI commands never exit, and each copy of the plugin runs a timer of its own.",
		Remedy:      "Start it in a service's `start`, and clear it in `stop`.",
	}},
	Run: func(p *Pass) {
		for _, loaded := range p.loads() {
			for _, interval := range loaded.Audit.Intervals {
				// A trial is in full mode, and stands for the others if the plugin never asks.
				if loaded.Mode != registry.Full || loaded.IsTrial && !p.mentions("registrationMode", "registerFull") {
					p.Report(diag.Warningf("timer-while-loading", "setInterval is called while the plugin loads, so a command that loads it never exits").
						At(interval.At).WithFix("Start the timer in a service's start, and clear it in stop."))
				}
			}
		}
	},
})

// outsideFullMode drops a side effect that only full mode has. One at import shows in every mode.
func outsideFullMode(p *Pass, f *diag.Diagnostic) bool {
	at := slices.IndexFunc(p.modes[f], func(mode registry.Mode) bool { return mode != registry.Full })
	if at >= 0 {
		f.Mode = string(p.modes[f][at])
	}
	return at >= 0
}
