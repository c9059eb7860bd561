package rules

import (
	"path/filepath"

	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Encoding",
	Codes: []Code{{
		Name: "unsupported-encoding", Severity: diag.Error,
		Cause: "The manifest or `package.json` is saved as UTF-16, or `package.json` starts with a byte-order mark. " +
			"This program reads such files, and OpenClaw does not.",
		Consequence: "OpenClaw refuses the manifest. It acts as if there were no `package.json`, and does not install the plugin.",
		Remedy:      "Save the file as UTF-8 without a byte-order mark.",
	}},
	Run: func(p *Pass) {
		report := func(file, fault string) {
			p.Report(diag.Errorf("unsupported-encoding", "%s %s, so OpenClaw cannot parse it", filepath.Base(file), fault).
				At(diag.Position{File: file, Line: 1, Column: 1}).WithFix("Save it as UTF-8 without a byte-order mark."))
		}
		// JSON5, in which the manifest is read, takes the mark for white space.
		if p.Manifest != nil && p.Manifest.JSON.Mark == "UTF-16" {
			report(p.Manifest.JSON.File, "is saved as UTF-16")
		}
		if p.Package != nil && p.Package.JSON.Mark != "" {
			report(p.Package.JSON.File, "is saved as "+p.Package.JSON.Mark+" with a byte-order mark")
		}
	},
})
