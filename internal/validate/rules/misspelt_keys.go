package rules

import (
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest"
	"openclaw/manifest/keys"
)

var _ = register(Rule{
	Title: "Keys that OpenClaw does not read",
	Codes: []Code{{
		Name: "unknown-key", Severity: diag.Warning,
		Cause: "A key resembles one that OpenClaw reads, stands at the wrong level or in the wrong file, or is a stranger in `activation` or `contracts`. " +
			"Other keys of your own are let be.",
		Consequence: "OpenClaw ignores the key and logs nothing.",
		Remedy:      "Rename or move the key as the finding says, or remove it.",
	}},
	Run: func(p *Pass) {
		report := func(document *jsonedit.Document, value *jsonedit.Value, path, remedy string) {
			p.Report(diag.Warningf("unknown-key", "OpenClaw does not read %s in %s", path, filepath.Base(document.File)).
				At(document.Position(value)).WithFix("%s", remedy))
		}
		p.eachMismatch(func(document *jsonedit.Document, m keys.Mismatch) {
			if m.Fault == keys.UnknownKey && m.Meant != "" {
				report(document, m.Value, m.Path, "Did you mean "+m.Meant+"?")
			} else if m.Fault == keys.UnknownKey {
				report(document, m.Value, m.Path, "Remove it.")
			}
		})
		if p.Manifest == nil || p.Package == nil {
			return
		}
		declared, packaged := p.Manifest.JSON.Root, p.Packaged("openclaw")
		for _, key := range []string{"extensions", "runtimeExtensions", "setupEntry", "compat"} {
			if declared.Get(key) != nil && packaged.Get(key) == nil {
				report(p.Manifest.JSON, declared.Get(key), key, "Move it to package.json, under openclaw.")
			}
		}
		for _, key := range []string{"activation", "contracts", "configSchema", "skills"} {
			if packaged.Get(key) != nil && declared.Get(key) == nil {
				report(p.Package.JSON, packaged.Get(key), "openclaw."+key, "Move it to "+manifest.FileName+".")
			}
		}
	},
})
