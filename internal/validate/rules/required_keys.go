package rules

import (
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest"
	"openclaw/manifest/keys"
)

// The host stops at the first fault, so each key is put to it again in a manifest that is otherwise sound.
var _ = register(Rule{
	Title: "Required keys of the manifest",
	Codes: []Code{{
		Name: "invalid-manifest", Severity: diag.Error, Replaces: []string{"invalid-manifest"},
		Cause:       "The manifest lacks `id` or `configSchema`, or has a section that OpenClaw rejects.",
		Consequence: "OpenClaw refuses the plugin.",
		Remedy:      "Correct the key that the finding names.",
	}},
	Run: func(p *Pass) {
		if p.Manifest == nil {
			return
		}
		remedies := map[string]string{
			"id":           `Give the plugin a name of its own, as in "id": "my-plugin".`,
			"configSchema": `A plugin without settings has "configSchema": {"type": "object", "additionalProperties": false}.`,
		}
		for _, key := range keys.Refusing() {
			alone := *p.Manifest.JSON
			alone.Root = jsonedit.NewObject().Set("id", jsonedit.NewString("sound")).Set("configSchema", jsonedit.NewObject()).Set(key, alone.Root.Get(key))
			if err := (&manifest.Manifest{JSON: &alone}).Check(); err != nil {
				if finding := p.Report(diag.From(err, "invalid-manifest")); finding.Fix == "" {
					finding.Fix = remedies[key]
				}
			}
		}
	},
})
