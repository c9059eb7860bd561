package rules

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
)

var _ = register(Rule{
	Title: "Version ranges",
	Codes: []Code{{
		Name: "invalid-plugin-api-range", Severity: diag.Error, Replaces: []string{"plugin-api-unmet"},
		Cause: "`openclaw.compat.pluginApi` is not a row of comparators such as `>=2026.5.17 <2027.0.0`. " +
			"Unlike npm, OpenClaw takes no `||`, no `a - b` and no space after an operator.",
		Consequence: "Every release of OpenClaw skips the plugin.",
		Remedy:      "Write one comparator for the oldest release that you support.",
	}, {
		Name: "plugin-api-unmet", Severity: diag.Error,
		Cause:       "`openclaw.compat.pluginApi` leaves out the release that the plugin is checked against.",
		Consequence: "That release skips the plugin.",
		Remedy:      "Widen the range, or name your release with `--target`.",
	}, {
		Name: "plugin-api-pinned", Severity: diag.Warning,
		Cause:       "`openclaw.compat.pluginApi` is one exact version.",
		Consequence: "The plugin vanishes when its user upgrades OpenClaw.",
		Remedy:      "Put `>=` before the version.",
	}, {
		Name: "invalid-min-host-version", Severity: diag.Error, Replaces: []string{"invalid-min-host-version"},
		Cause:       "`openclaw.install.minHostVersion` does not read `>=x.y.z`. It takes no other operator and no second term.",
		Consequence: "OpenClaw neither installs nor loads the plugin.",
		Remedy:      "Write `>=` and a version of three numbers, with no space.",
	}, {
		Name: "host-too-old", Severity: diag.Error,
		Cause:       "`openclaw.install.minHostVersion` is later than the release that the plugin is checked against.",
		Consequence: "That release skips the plugin.",
		Remedy:      "Lower the version, or name your release with `--target`.",
	}},
	Run: func(p *Pass) {
		if !p.Bundled {
			checkPluginAPIRange(p)
			checkMinHostVersion(p)
		}
	},
})

func checkPluginAPIRange(p *Pass) {
	wanted, at := strings.TrimSpace(p.Packaged("openclaw", "compat", "pluginApi").Text()), p.InPackage("openclaw", "compat", "pluginApi")
	term := version.UnreadableTerm(wanted)
	var cause string
	switch {
	case term == "":
		if version.IsPinned(wanted) && !p.wasRaised("plugin-api-unmet") {
			p.Report(diag.Warningf("plugin-api-pinned", "openclaw.compat.pluginApi %q admits one release, so the next will skip the plugin", wanted).
				At(at).WithFix("Write %q.", floorOf(wanted)))
		}
		return
	case strings.Contains(wanted, "||"):
		cause = "|| is not supported"
	case term == "-":
		cause = "a range with a hyphen is not supported"
	case strings.Trim(term, "<>=^~") == "":
		cause = "a space after " + term + " is not supported"
	default:
		cause = term + " is not a comparator"
	}
	p.Report(diag.Errorf("invalid-plugin-api-range", "no OpenClaw release meets openclaw.compat.pluginApi %q, so each skips the plugin: %s", wanted, cause).
		At(at).WithFix("Write one comparator, such as %q.", floorOf(wanted)))
}

func checkMinHostVersion(p *Pass) {
	wanted := p.Packaged("openclaw", "install", "minHostVersion")
	if _, err := version.ParseMinHost(wanted.Text()); err != nil && wanted.Kind() != jsonedit.Absent {
		p.Report(diag.Errorf("invalid-min-host-version", "%s, not %s", err, wanted).At(p.InPackage("openclaw", "install", "minHostVersion")).
			WithFix("Write %q.", floorOf(wanted.Text())))
	}
}

// floorOf returns a range that both grammars take, from the oldest version that a faulty one names.
func floorOf(faulty string) string {
	oldest := ""
	for _, word := range strings.FieldsFunc(faulty, func(r rune) bool { return strings.ContainsRune(" \t,|>=^~v", r) }) {
		if strings.Count(word, ".") == 1 {
			word += ".0"
		}
		if _, err := version.ParseMinHost(">=" + word); err == nil && (oldest == "" || version.AtLeast(oldest, word)) {
			oldest = word
		}
	}
	if oldest == "" {
		oldest = release.Latest().Version()
	}
	return ">=" + oldest
}
