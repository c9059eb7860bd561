package discover

import (
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
)

const changeHostVersion = "Widen the range, or name the version of your host with --target or OPENCLAW_COMPATIBILITY_HOST_VERSION."

// checkPluginAPI returns why openclaw.compat.pluginApi keeps the plugin from being found.
func (p *Plugin) checkPluginAPI() *diag.Diagnostic {
	compat := p.packaged("openclaw", "compat")
	wanted := compat.Get("pluginApi")
	invalid := func(at *jsonedit.Value, fault string) *diag.Diagnostic {
		return diag.Warningf("invalid-plugin-api-range", "invalid package plugin API metadata: package.json openclaw.compat%s; "+
			"skipping discovery (check package.json openclaw.compat.pluginApi)", fault).At(p.inPackage(at))
	}
	switch {
	case p.Origin == Bundled || p.place.anyRange || !p.Release.Enforces(release.PluginAPIAtLoad) || compat.Kind() <= jsonedit.Null:
	case !isObject(compat):
		return invalid(compat, " must be an object")
	case wanted == nil:
	case wanted.Kind() != jsonedit.String:
		return invalid(wanted, ".pluginApi must be a string")
	case text(wanted) == "":
		return invalid(wanted, ".pluginApi must not be empty")
	case !version.SatisfiesPluginAPI(p.place.hostVersion, text(wanted)):
		return diag.Warningf("plugin-api-unmet", `plugin requires plugin API %s, but this host is %s; skipping discovery `+
			`(check "openclaw --version", OPENCLAW_COMPATIBILITY_HOST_VERSION, or run "openclaw doctor")`, text(wanted), p.place.hostVersion).
			At(p.inPackage(wanted)).WithFix(changeHostVersion)
	}
	return nil
}

// checkMinHost returns why openclaw.install.minHostVersion keeps the plugin from loading.
func (p *Plugin) checkMinHost() *diag.Diagnostic {
	wanted := p.packaged("openclaw", "install", "minHostVersion")
	if wanted == nil || p.Origin == Bundled || p.place.anyRange {
		return nil
	}
	minimum, err := version.ParseMinHost(text(wanted))
	if err != nil && p.place.managed != "" {
		// Packages that are already installed may give a bare version.
		minimum, err = version.ParseMinHost(">=" + text(wanted))
	}
	switch {
	case err != nil:
		return diag.Errorf("invalid-min-host-version", "plugin manifest invalid | %s", err).At(p.inPackage(wanted))
	case !version.AtLeast(p.place.hostVersion, minimum):
		return diag.Warningf("host-too-old", "plugin requires OpenClaw >=%s, but this host is %s; skipping load", minimum, p.place.hostVersion).
			At(p.inPackage(wanted)).WithFix(changeHostVersion)
	}
	return nil
}
