package validate

import (
	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/validate/rules"
)

func compileControlUI(pass *rules.Pass, sdk string) {
	if pass.Package == nil {
		return
	}
	var err error
	if pass.ControlUI, err = controlui.Compile(pass.Package.JSON, sdk, func(string) {}); err != nil {
		pass.ControlUIFailure = diag.From(err, "control-ui-failed")
	}
}
