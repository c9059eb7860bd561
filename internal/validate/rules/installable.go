package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Installing",
	Codes: []Code{{
		Name: "id-not-installable", Severity: diag.Error,
		Cause:       "The plugin's id is neither `name` nor `@scope/name`.",
		Consequence: "The plugin loads from a path in the config, but `openclaw plugins install` refuses it.",
		Remedy:      "Choose an id without backslashes, and with a slash only after a scope.",
	}, {
		Name: "package-not-installable", Severity: diag.Error, Varies: true,
		Cause: "There is no `package.json`, or it lacks `openclaw.extensions`, and the entry is found only because it is named `index`.",
		Consequence: "The plugin loads from a path in the config, but `openclaw plugins install` refuses it. " +
			"A folder with no `package.json` at all gets a warning, unless `--publish` is given.",
		Remedy: "List the entry under `openclaw.extensions`.",
	}},
	Run: func(p *Pass) {
		if p.Manifest == nil || p.Bundled {
			return
		}
		if id := p.Manifest.ID(); id != "" && !isInstallableID(id) {
			p.Report(diag.Errorf("id-not-installable", "OpenClaw cannot install a plugin with the id %q", id).At(p.InManifest("id")).
				WithFix("Write it as name or @scope/name."))
		}
		if len(p.Plugins) > 0 && p.Plugins[0].BundleFormat == "" && p.Packaged("openclaw", "extensions").Kind() <= jsonedit.Null {
			problem := diag.Errorf("package-not-installable", "package.json must include openclaw.extensions, or OpenClaw cannot install the plugin").
				At(p.InPackage("openclaw")).WithFix(`Add "openclaw": {"extensions": ["./%s"]}.`, p.PackagePath(p.Plugins[0].Source))
			if p.Package == nil && !p.Publish {
				problem.Severity = diag.Warning
			}
			p.Report(problem)
		}
	},
})

func isInstallableID(id string) bool {
	segments := strings.Split(id, "/")
	if strings.Contains(id, `\`) || slices.ContainsFunc(segments, func(segment string) bool { return slices.Contains([]string{"", ".", ".."}, segment) }) {
		return false
	}
	if id[0] == '@' {
		return len(segments) == 2 && segments[0] != "@"
	}
	return len(segments) == 1
}
