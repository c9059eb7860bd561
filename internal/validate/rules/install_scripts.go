package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// harmlessScripts start a script that only prints, or that serves the author's own checkout.
var harmlessScripts = []string{"echo", "husky", "lefthook", "simple-git-hooks", "only-allow"}

var _ = register(Rule{
	Title: "Install scripts",
	Codes: []Code{{
		Name: "install-script-not-run", Severity: diag.Warning,
		Cause:       "The package has a `preinstall`, `install` or `postinstall` script, or a dependency gets its native code from one.",
		Consequence: "OpenClaw installs with `--ignore-scripts`, so what the script makes is there on your machine and missing on your users'.",
		Remedy:      "Ship what the script makes, or do its work on first use. Choose dependencies that ship their binaries.",
	}},
	Run: func(p *Pass) {
		if p.Bundled {
			return
		}
		for _, name := range []string{"preinstall", "install", "postinstall"} {
			script := p.Packaged("scripts", name).Text()
			words := strings.Fields(strings.TrimPrefix(script, "npx "))
			if len(words) > 0 && (!slices.Contains(harmlessScripts, words[0]) || strings.Contains(script, "&&")) {
				p.Report(diag.Warningf("install-script-not-run", "OpenClaw never runs the %s script", name).At(p.InPackage("scripts", name)).
					WithFix("Ship what it makes, or do its work when the plugin is first used."))
			}
		}
		for _, name := range p.BuiltOnInstall {
			p.Report(diag.Warningf("install-script-not-run", "%s needs its install script, which OpenClaw never runs", name).At(p.InPackage("dependencies", name)).
				WithFix("Use a package that ships its binaries, or one of Node's own modules."))
		}
	},
})
