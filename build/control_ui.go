package build

import (
	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/jsonedit"
)

// compileControlUI does so in memory. Without the SDK the manifest can still be built, so that is only a warning.
func (p *source) compileControlUI(sdk string, observe func(path string)) (warnings []*diag.Diagnostic, err error) {
	if p.controlUI, err = controlui.Compile(p.pkg, p.manifest.Root, sdk, observe); err != nil {
		if problem := diag.From(err, ""); problem.Code == controlui.NeedsSDK {
			problem.Severity = diag.Warning
			return []*diag.Diagnostic{problem}, nil
		}
		return nil, err
	}
	if ui := p.controlUI; ui != nil && ui.OtherEsbuild != "" && !jsonedit.Equal(p.manifest.Root.Get("controlUi"), ui.Declaration()) {
		warnings = append(warnings, diag.Warningf("other-esbuild", "OpenClaw's own build would compile the Control UI with esbuild %s, and may call ours stale", ui.OtherEsbuild).
			WithFix("Run `npm install --save-dev --save-exact esbuild@%s`.", bundle.EsbuildVersion))
	}
	return warnings, nil
}

func (p *source) withControlUI(manifest *jsonedit.Value) *jsonedit.Value {
	if p.controlUI == nil {
		return manifest
	}
	return manifest.Set("controlUi", p.controlUI.Declaration())
}

// settleControlUI writes the compiled files, or checks that they are there.
func (p *source) settleControlUI(checking bool) error {
	switch {
	case p.controlUI == nil:
		return nil
	case !checking:
		return p.controlUI.Write()
	case !p.controlUI.IsWritten():
		return diag.Errorf("stale-control-ui", controlui.Stale)
	}
	return nil
}
