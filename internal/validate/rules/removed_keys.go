package rules

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Keys that OpenClaw no longer reads",
	Codes: []Code{{
		Name: "removed-key", Severity: diag.Warning,
		Cause:       "The manifest has a key that earlier releases read, and not the key that took its place, if any did.",
		Consequence: "The target release ignores it and logs nothing.",
		Remedy:      "Move to the key that the finding names, or remove it. `--fix` adds it if it means the same, and keeps the old one for earlier releases.",
	}},
	Run: func(p *Pass) {
		for _, key := range release.ManifestKeys.Replaced() {
			successor, _ := release.ManifestKeys.Successor(key)
			value := p.Declared(strings.Split(key, ".")...)
			if value == nil || p.Release.Has(release.ManifestKeys, key) || p.Declared(strings.Split(successor.Name, ".")...) != nil {
				continue
			}
			f := p.Report(diag.Warningf("removed-key", "OpenClaw %s no longer reads %s in the manifest", p.Release, key).
				At(p.Manifest.JSON.Position(value)).WithFix("%s", successor.Advice("")))
			if successor.Same && !strings.Contains(successor.Name, ".") {
				offerJSON(p.Manifest.JSON, p.Declared().CopyObject().Set(successor.Name, value), f)
			}
		}
	},
})
