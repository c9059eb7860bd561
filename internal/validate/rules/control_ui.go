package rules

import (
	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "The Control UI",
	Codes: []Code{{
		Name: "control-ui-failed", Severity: diag.Error,
		Cause:       "The source that `openclaw.controlUi` names in `package.json` is missing or does not compile for a browser.",
		Consequence: "The plugin can be neither built nor packed.",
		Remedy:      "Mend the cause that the message gives.",
	}, {
		Name: "stale-control-ui", Severity: diag.Error, Varies: true,
		Cause:       "The compiled Control UI, or the manifest's `controlUi`, is not what `plugins build` would write.",
		Consequence: "OpenClaw serves an old page or none. If the plugin has another release of esbuild than ours, which may be the whole difference, this is a note.",
		Remedy:      "Run `openclaw plugins build`.",
	}, {
		Name: controlui.NeedsSDK, Severity: diag.Info, Unchecked: true,
		Cause:       "The Control UI imports the SDK, and `openclaw` is not installed.",
		Consequence: "The compiled Control UI may be missing or stale.",
		Remedy:      "Run `npm install`, or give `--sdk`.",
	}},
	Run: func(p *Pass) {
		if p.ControlUIFailure != nil {
			if finding := p.Report(p.ControlUIFailure); finding.Code == controlui.NeedsSDK {
				finding.Severity = diag.Info
			}
		}
		built := p.ControlUI
		if built == nil || p.Manifest == nil {
			return
		}
		declared := p.Declared("controlUi")
		switch at := p.InManifest("controlUi"); {
		case p.ControlUIWritten && jsonedit.Equal(declared, built.Declaration()):
		case built.OtherEsbuild != "" && declared != nil:
			p.Report(diag.Infof("stale-control-ui", "the compiled Control UI is stale, unless it differs only by coming from esbuild %s", built.OtherEsbuild).
				At(at).WithFix("Run `openclaw plugins build` to be sure."))
		case p.ControlUIWritten:
			p.Report(diag.Errorf("stale-control-ui", "Control UI manifest is stale. Run openclaw plugins build.").At(at))
		default:
			p.Report(diag.Errorf("stale-control-ui", controlui.Stale).At(at))
		}
	},
})
