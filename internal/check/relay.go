package check

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/gateway"
)

const usedStandIns = "the plugin used stand-ins for parts of the host"

var (
	// engineRefusals end a load here that would go on under Node.
	engineRefusals = []string{"unsupported-builtin", "native-addon", "process-while-loading", "network-while-loading", "engine-fault"}
	// valueFaults depend on what the plugin computed, and so may come of a stand-in or a placeholder.
	valueFaults = []string{"plugin-threw", "invalid-registration", "registration-refused", "duplicate-registration", "missing-register", "id-mismatch", "process-exit"}
)

// relay reports what discovery and loading raised, once however many modes raised it, and as it bears on an author.
func (p *Pass) relay() {
	for _, problem := range p.Discovered {
		p.Report(graded(problem))
	}
	for _, plugin := range p.Plugins {
		for _, loaded := range plugin.Loads {
			for _, raised := range loaded.Diagnostics {
				problem := interpret(graded(raised), plugin, loaded)
				f := p.sameInEarlierMode(problem, loaded.Mode)
				if f == nil {
					if loaded.Mode != gateway.Full && !strings.Contains(problem.Message, string(loaded.Mode)) {
						problem.Message += " (in " + string(loaded.Mode) + " mode)"
					}
					f = p.Report(problem)
				}
				f.PluginID, f.modes = plugin.ID, append(f.modes, loaded.Mode)
			}
		}
	}
}

// sameInEarlierMode goes by code and place, since a message may hold the mode, a time or a random name.
func (p *Pass) sameInEarlierMode(problem *diag.Diagnostic, mode gateway.Mode) *Finding {
	for _, f := range p.Reported(problem.Code) {
		if f.Where() == problem.Where() && (f.Message == problem.Message || len(f.modes) > 0 && !slices.Contains(f.modes, mode)) {
			return f
		}
	}
	return nil
}

func graded(problem *diag.Diagnostic) *diag.Diagnostic {
	problem = new(*problem)
	if code, known := Explain(problem.Code); known && !code.Varies {
		problem.Severity = code.Severity
	}
	return problem
}

// interpret names the exceptions that are the host's own doing, and takes the blame for those that may be ours.
func interpret(problem *diag.Diagnostic, plugin *Plugin, loaded *gateway.Loaded) *diag.Diagnostic {
	threw, onValues := problem.Code == "plugin-threw", slices.Contains(valueFaults, problem.Code)
	switch {
	case threw && strings.Contains(problem.Message, "PluginTrustRefusalError"):
		problem.Code, problem.Fix = "needs-trust", trustFix
	case threw && strings.Contains(problem.Message, "runtime is intentionally unavailable"):
		problem.Code = "runtime-in-cli-metadata"
		problem.Fix = `Read api.runtime only where it is used, or return after api.registerCli when api.registrationMode is "cli-metadata".`
	case slices.Contains(engineRefusals, problem.Code) && strings.HasPrefix(problem.Message, "plugin failed during"):
		inconclusive(problem, "that is a limit of this tool")
	case onValues && loaded.Evidence != nil && loaded.Evidence.Grade == engine.Approximate && !missingMethod.MatchString(problem.Message):
		inconclusive(problem, usedStandIns)
	case threw && len(plugin.MadeUp) > 0 && strings.Contains(problem.Message, string(gateway.PhaseRegister)+": ") && !missingMethod.MatchString(problem.Message):
		inconclusive(problem, "the plugin had placeholders for its config")
		problem.Fix = "Give --plugin-config to check it with real settings."
	}
	return problem
}

func inconclusive(problem *diag.Diagnostic, because string) {
	problem.Code, problem.Severity = "load-inconclusive", diag.Warning
	problem.Message += "; it may not happen on OpenClaw, since " + because
}

func onOneLine(a, b diag.Position) bool {
	return a.File == b.File && a.Line == b.Line
}
