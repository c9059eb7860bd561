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
	plugin *Plugin
	full   *registry.Loaded
}

// eachComparison makes a rule's Run from a function of one entry.
func eachComparison(run func(comparison)) func(*Pass) {
	return func(p *Pass) {
		for _, plugin := range p.Plugins {
			if full := plugin.In(registry.Full); p.Manifest != nil && full != nil && full.Evidence != nil {
				run(comparison{p, plugin, full})
			}
		}
	}
}

// refineByComparison makes a code's Refine from a function of one entry.
func refineByComparison(refine func(comparison, *diag.Diagnostic)) func(*Pass, *diag.Diagnostic) bool {
	return func(p *Pass, f *diag.Diagnostic) bool {
		eachComparison(func(c comparison) { refine(c, f) })(p)
		return true
	}
}

func (p *Plugin) lacking(topic declare.Topic) []declare.Declaration {
	return slices.DeleteFunc(slices.Clone(p.Undeclared), func(d declare.Declaration) bool { return d.Topic != topic })
}

// declare notes the declarations that mend a finding. It leaves generated keys to the rule for stale metadata.
func (c comparison) declare(finding *diag.Diagnostic, declarations ...declare.Declaration) {
	c.declarations[finding] = append(c.declarations[finding], slices.DeleteFunc(slices.Clone(declarations), func(d declare.Declaration) bool {
		return d.IsMadeUp() || c.full.Schemas.Generated != nil && declare.IsGenerated(d)
	})...)
}

// offerDeclarations gives one edit to all findings that declarations mend, since separate edits of one list would overlap.
func (p *Pass) offerDeclarations() {
	var mended []*diag.Diagnostic
	root := p.Declared()
	for _, f := range p.findings {
		if next, err := declare.Apply(root, p.declarations[f]...); err == nil && len(p.declarations[f]) > 0 {
			root, mended = next, append(mended, f)
		}
	}
	if mended != nil {
		offerJSON(p.Manifest.JSON, root, mended...)
	}
}

// offerJSON gives findings the edit that makes a document hold next, or else says why it cannot be made.
func offerJSON(document *jsonedit.Document, next *jsonedit.Value, findings ...*diag.Diagnostic) {
	text, err := document.Patch(next)
	for _, f := range findings {
		if err != nil {
			f.Fix += "\n--fix leaves this to you: " + err.Error()
		} else {
			f.Edits = append(slices.Clip(f.Edits), diag.Edit{File: document.File, End: len(document.Text), Text: text})
		}
	}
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
	return c.Snapshot.Starts(c.plugin.ID) || declare.StartsWhenUsed(c.Declared()) || declare.HasSelectable(c.Declared())
}
