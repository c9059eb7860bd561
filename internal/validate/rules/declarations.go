package rules

import (
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A comparison is one entry's code beside the manifest.
type comparison struct {
	*Pass
	plugin   *Plugin
	full     *registry.Loaded
	declared *jsonedit.Value
	missing  []declare.Declaration
}

// eachComparison makes a rule's Run from a function of one entry.
func eachComparison(run func(comparison)) func(*Pass) {
	return func(p *Pass) {
		for _, plugin := range p.Plugins {
			if full := plugin.In(registry.Full); p.Manifest != nil && full != nil && full.Evidence != nil {
				declared := p.Manifest.JSON.Root
				if plugin.missing == nil {
					plugin.missing = new(declare.Missing(declared, plugin.Loads))
				}
				run(comparison{p, plugin, full, declared, *plugin.missing})
			}
		}
	}
}

func (c comparison) lacking(topic declare.Topic) []declare.Declaration {
	return slices.DeleteFunc(slices.Clone(c.missing), func(d declare.Declaration) bool { return d.Topic != topic })
}

// declare gives a finding the edit that adds declarations. It leaves generated keys to the rule for stale metadata.
func (c comparison) declare(finding *Finding, declarations ...declare.Declaration) {
	declarations = slices.DeleteFunc(slices.Clone(declarations), func(d declare.Declaration) bool {
		return d.IsMadeUp() || c.full.Schemas.Generated != nil && declare.IsGenerated(d)
	})
	if _, err := declare.Apply(c.declared, declarations...); err != nil || len(declarations) == 0 {
		return
	}
	_ = finding.WithEdits(Edit{File: c.Manifest.JSON.File, Change: func(root *jsonedit.Value) {
		if next, err := declare.Apply(root, declarations...); err == nil {
			*root = *next
		}
	}})
}

// reportMissing reports a declaration at the code that calls for it.
func (c comparison) reportMissing(d declare.Declaration, problem *diag.Diagnostic) {
	if problem.Fix == "" {
		problem.Fix = "Add " + d.Value.String() + " to " + d.Key() + " in openclaw.plugin.json."
	}
	c.declare(c.Report(problem.At(d.At)), d)
}

// mayStart reports whether the plugin starts with the gateway, or does once the operator uses something that it declares.
func (c comparison) mayStart() bool {
	return c.Snapshot.Starts(c.plugin.ID) || declare.StartsWhenUsed(c.declared) || declare.HasSelectable(c.declared)
}
