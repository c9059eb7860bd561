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

// relay takes over what discovery and loading raised, once however many modes raised it.
func (p *Pass) relay() {
	for _, problem := range p.Faults {
		p.raised = append(p.raised, graded(problem).Of(p.ID(), ""))
	}
	// worded holds each finding's message as it was raised.
	worded := map[*diag.Diagnostic]string{}
	for _, plugin := range p.Plugins {
		for _, loaded := range plugin.Loads {
			for _, raised := range loaded.Diagnostics {
				problem := interpret(raised, loaded)
				// Across modes only code and place count, since a message may hold the mode, a time or a random name.
				at := slices.IndexFunc(p.raised, func(f *diag.Diagnostic) bool {
					return f.Code == problem.Code && f.Where() == problem.Where() &&
						(worded[f] == problem.Message || p.modes[f] != nil && !slices.Contains(p.modes[f], loaded.Mode))
				})
				switch {
				case loaded.IsTrial && problem.Code == "load-inconclusive":
				case at >= 0:
					p.modes[p.raised[at]] = append(p.modes[p.raised[at]], loaded.Mode)
				default:
					worded[problem], p.modes[problem], problem.PluginID = problem.Message, []registry.Mode{loaded.Mode}, plugin.ID
					if loaded.IsTrial {
						problem.Message += " (once it has its settings)"
					} else if loaded.Mode != registry.Full && problem.Code != "runtime-in-cli-metadata" && problem.Code != "ignored-in-setup" {
						problem.Message += " (in " + string(loaded.Mode) + " mode)"
					}
					p.raised = append(p.raised, problem)
				}
			}
		}
	}
}

func graded(problem *diag.Diagnostic) *diag.Diagnostic {
	problem = new(*problem)
	if code, known := Explain(problem.Code); known && !code.Varies {
		problem.Severity = code.Severity
	}
	return problem
}

// interpret gives the host's own exceptions their codes, and marks as inconclusive the failures that this tool may have caused.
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
