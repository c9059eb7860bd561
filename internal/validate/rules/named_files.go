package rules

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Files that the manifest names",
	Codes: []Code{{
		Name: "named-file-missing", Severity: diag.Error, Varies: true,
		Cause:       "A folder of skills, a catalog entry, a theme or a file of the web interface is not where the manifest says, or lies outside the plugin.",
		Consequence: "OpenClaw loads the plugin without it. For skills, which the code does not depend on, this is a warning.",
		Remedy:      "Correct the path, which starts at the plugin's root, or build the file first.",
	}},
	Run: func(p *Pass) {
		for _, named := range p.Named {
			// Discovery reports a module that lies outside.
			if named.Outside && named.IsModule || !named.Outside && named.Exists {
				continue
			}
			// A Control UI that we compiled is compared whole.
			if strings.HasPrefix(named.Key, "controlUi.") && p.ControlUI != nil && p.ControlUI.OtherEsbuild == "" {
				continue
			}
			fault := "does not exist"
			if named.Outside {
				fault = "lies outside the plugin's folder"
			}
			finding := p.Report(diag.Errorf("named-file-missing", "%s names %s, which %s, so OpenClaw goes without it", named.Key, named.Value, fault).
				At(p.Manifest.JSON.Position(named.Value)).WithFix("Give the path from the plugin's root. If the file is built, build it first."))
			if named.Key == "skills" {
				finding.Severity = diag.Warning
			}
		}
	},
})

// A NamedFile is a path in the manifest, under Key.
type NamedFile struct {
	Key, File string
	Value     *jsonedit.Value
	// IsModule is set for code, and Outside for a path that leaves the plugin's folder.
	IsModule, Exists, Outside bool
}
