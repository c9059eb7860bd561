package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
)

const usedStandIns = "the plugin used stand-ins for parts of the host"

// engineRefusals end a load here that would go on under Node.
var engineRefusals = []string{"unsupported-builtin", "native-addon", "process-while-loading", "network-while-loading", "engine-fault"}

// relay reports what discovery and loading raised, once however many modes raised it, and as it bears on an author.
func (p *Pass) relay() {
	for _, problem := range p.Faults {
		p.Report(graded(problem))
	}
	for _, plugin := range p.Plugins {
		for _, loaded := range plugin.Loads {
			for _, raised := range loaded.Diagnostics {
				problem := interpret(raised, loaded)
				if loaded.IsTrial && (problem.Code == "load-inconclusive" || p.sameInFull(problem)) {
					continue
				}
				f := p.sameInEarlierMode(problem, loaded.Mode)
				if f == nil {
					if loaded.IsTrial {
						problem.Message += " (once it has its settings)"
					} else if loaded.Mode != registry.Full && problem.Code != "runtime-in-cli-metadata" && problem.Code != "ignored-in-setup" {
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
func (p *Pass) sameInEarlierMode(problem *diag.Diagnostic, mode registry.Mode) *Finding {
	for _, f := range p.Reported(problem.Code) {
		if f.Where() == problem.Where() && (f.Message == problem.Message || len(f.modes) > 0 && !slices.Contains(f.modes, mode)) {
			return f
		}
	}
	return nil
}

func (p *Pass) sameInFull(problem *diag.Diagnostic) bool {
	return slices.ContainsFunc(p.Reported(problem.Code), func(f *Finding) bool { return f.Where() == problem.Where() && f.Message == problem.Message })
}

func graded(problem *diag.Diagnostic) *diag.Diagnostic {
	problem = new(*problem)
	if code, known := Explain(problem.Code); known && !code.Varies {
		problem.Severity = code.Severity
	}
	return problem
}

// interpret names the exceptions that are the host's own doing, and takes the blame for those that may be ours.
func interpret(raised *diag.Diagnostic, loaded *registry.Loaded) *diag.Diagnostic {
	problem := graded(raised)
	switch missing := loaded.MissingMember(raised); {
	case raised.Thrown == "PluginTrustRefusalError":
		problem.Code, problem.Fix = "needs-trust", trustFix
	case missing != nil:
		problem.Code, problem.Fix = "unknown-method", "OpenClaw has no api."+missing.Name+". Check its spelling."
	case slices.Contains(engineRefusals, problem.Code) && raised == loaded.Failure:
		inconclusive(problem, "that is a limit of this tool", useNode)
	case loaded.DependsOnValues(raised) && loaded.Evidence != nil && loaded.Evidence.Grade == engine.Approximate:
		inconclusive(problem, usedStandIns, standInRemedy(loaded.Evidence))
	case loaded.MayComeOfMadeUpValues(raised):
		inconclusive(problem, "the plugin had placeholders for its config", giveConfig)
	}
	return problem
}

func standInRemedy(evidence *engine.Evidence) string {
	if evidence.SDK == "built-in" {
		return installSDK
	}
	return "Move what needs a running OpenClaw out of register, or use --engine node for a missing part of Node."
}

func inconclusive(problem *diag.Diagnostic, because, remedy string) {
	problem.Code, problem.Severity, problem.Fix = "load-inconclusive", diag.Warning, remedy
	problem.Message += "; it may not happen on OpenClaw, since " + because
}

func onOneLine(a, b diag.Position) bool {
	return a.File == b.File && a.Line == b.Line
}
