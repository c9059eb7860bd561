package rules

import (
	"slices"
	"strings"

	"openclaw/internal/compat"
	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Releases that the package promises",
	Codes: []Code{{
		Name: "range-too-wide", Severity: diag.Warning,
		Cause:       "`openclaw.compat.pluginApi` or `openclaw.install.minHostVersion` admits a release that lacks something the code needs.",
		Consequence: "The plugin installs there and does not work.",
		Remedy:      "Declare the range that [`plugins compat`](compat.md) gives, or change the code.",
	}, {
		Name: "sdk-not-supplied", Severity: diag.Error,
		Cause:       "The plugin imports the SDK, and the target release does not supply its own. It is a warning if the package depends on `openclaw`.",
		Consequence: "The plugin loads only where `openclaw` is installed beside it.",
		Remedy:      "Require 2026.3.24 or later.",
	}},
	Run: func(p *Pass) {
		if !p.Bundled && p.Release.Enforces(release.OwnSDK) {
			for _, obstacle := range compat.Obstacles(p.CompatFacts(), []release.Release{p.Release}) {
				if obstacle.Code == "sdk-not-supplied" {
					p.Report(obstacle.Diagnostic)
				}
			}
		}
		promise := compat.Promised(p.Packaged())
		if p.Bundled || !slices.ContainsFunc(promise.Releases, func(r release.Release) bool { return r != p.Release }) {
			return
		}
		// What breaks the target has findings of its own.
		obstacles := slices.DeleteFunc(compat.Obstacles(p.CompatFacts(), promise.Releases), func(o *compat.Obstacle) bool { return o.Breaks(p.Release) })
		if problem := p.BrokenPromise(promise, obstacles); problem != nil {
			p.Report(problem.WithFix("`openclaw plugins compat` gives the range to declare."))
		}
	},
})

// BrokenPromise returns a warning if the obstacles break a promised release, and otherwise nil.
func (p *Pass) BrokenPromise(promise compat.Promise, obstacles []*compat.Obstacle) *diag.Diagnostic {
	causes := compat.Fewest(obstacles, promise.Releases)
	if len(causes) == 0 {
		return nil
	}
	broken := slices.DeleteFunc(slices.Clone(promise.Releases), func(r release.Release) bool {
		return !slices.ContainsFunc(causes, func(o *compat.Obstacle) bool { return o.Breaks(r) })
	})
	problem := diag.Warningf("range-too-wide", "%s %q admits %s, where the plugin does not work: %s",
		strings.Join(promise.Keys, "."), promise.Text, release.Describe(broken), causes[0].Message).At(p.InPackage(promise.Keys...))
	for _, cause := range causes {
		problem.Related = append(problem.Related, cause.Position)
	}
	return problem
}

// CompatFacts returns the facts that hold for any release.
func (p *Pass) CompatFacts() compat.Facts {
	facts := compat.Facts{Imports: p.Imports, Uses: p.Uses}
	facts.BringsSDK = p.Packaged("dependencies", "openclaw") != nil || p.Packaged("peerDependencies", "openclaw") != nil
	eachComparison(func(c comparison) {
		for _, full := range c.plugin.fullLoads() {
			facts.Loads = append(facts.Loads, full)
			if idle := declare.FindIdle(c.Snapshot, c.Declared(), full, c.plugin.Undeclared); idle != nil {
				facts.Idle = append(facts.Idle, idle)
			}
		}
	})(p)
	return facts
}
