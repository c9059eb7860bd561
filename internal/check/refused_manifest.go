package check

import (
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest"
)

// refusingKeys are those whose faults make the host refuse the whole manifest.
var refusingKeys = []string{"id", "configSchema", "backupResources", "categories", "dashboard", "controlUi", "themes"}

// The host stops at the first such fault, so each key is put to it again in a manifest that is otherwise sound.
var _ = register(Rule{
	Title: "Refused manifests",
	Run: func(p *Pass) {
		if p.Manifest == nil {
			return
		}
		remedies := map[string]string{
			"id":           `Give the plugin a name of its own, as in "id": "my-plugin".`,
			"configSchema": `A plugin without settings has "configSchema": {"type": "object", "additionalProperties": false}.`,
		}
		for _, key := range refusingKeys {
			alone := *p.Manifest.JSON
			alone.Root = jsonedit.NewObject().Set("id", jsonedit.NewString("sound")).Set("configSchema", jsonedit.NewObject()).Set(key, alone.Root.Get(key))
			if err := (&manifest.Manifest{JSON: &alone}).Check(); err != nil {
				if finding := p.Report(diag.From(err, "invalid-manifest")); finding.Fix == "" && alone.Root.Get(key).Kind() != jsonedit.Object {
					finding.Fix = remedies[key]
				}
			}
		}
	},
})
