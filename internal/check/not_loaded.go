package check

import "openclaw/internal/diag"

var _ = register(Rule{
	Title: "Code that was not run",
	Codes: []Code{{
		Name: "code-not-checked", Severity: diag.Warning, Unchecked: true,
		Cause:       "OpenClaw would stop before it runs the entry, for a reason that another finding gives.",
		Consequence: "Nothing is known about what the plugin registers.",
		Remedy:      "Mend the errors and validate again.",
	}},
	Run: func(p *Pass) {
		if len(p.Plugins) == 0 && p.Manifest != nil {
			p.Report(diag.Warningf("code-not-checked", "the plugin's code was not run, because OpenClaw would not get that far").
				At(p.InManifest("id")).WithFix("Mend the errors and validate again."))
		}
	},
})
