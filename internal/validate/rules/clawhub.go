package rules

import (
	"slices"
	"strings"
	"unicode"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release/version"
)

// The limits in ClawHub's client, release 0.23.3.
const (
	maxClawHubFiles        = 10_000
	maxClawHubBytes        = 50 << 20
	maxClawHubPackageBytes = 256 << 10
)

var _ = register(Rule{
	Title: "Publishing: ClawHub",
	Codes: []Code{{
		Name: "clawhub-metadata-missing", Severity: diag.Warning,
		Cause:       "With `--publish`: `package.json` lacks `openclaw.compat.pluginApi` or `openclaw.build.openclawVersion`.",
		Consequence: "ClawHub's client refuses to publish the plugin. npm and OpenClaw take it.",
		Remedy:      "`--publish --fix` adds the release that the plugin was checked against, and the range if `peerDependencies.openclaw` or `openclaw.install.minHostVersion` gives one.",
	}, {
		Name: "clawhub-refuses-package", Severity: diag.Warning,
		Cause: "With `--publish`: the manifest is JSON5, `package.json` has more than 256 KiB, or npm would pack more than 10,000 files, " +
			"more than 50 MiB, or a path that is too long for a plain tar header or is not ASCII.",
		Consequence: "ClawHub's client refuses to publish the plugin. npm and OpenClaw take it.",
		Remedy:      "Mend what the finding names, or silence this if the plugin is not meant for ClawHub.",
	}},
	Run: func(p *Pass) {
		if !p.Publish || p.Bundled || p.Package == nil || p.Manifest == nil {
			return
		}
		checkClawHubMetadata(p)
		checkClawHubArchive(p)
	},
})

func checkClawHubMetadata(p *Pass) {
	checked := p.Release.Version()
	settings := p.Packaged("openclaw").CopyObject()
	var missing, remedies []string
	for _, field := range []struct{ section, key, certain, example string }{
		{"compat", "pluginApi", statedRange(p, checked), ">=" + checked},
		{"build", "openclawVersion", checked, checked},
	} {
		section := settings.Get(field.section)
		if strings.TrimSpace(section.Get(field.key).Text()) != "" {
			continue
		}
		name := "openclaw." + field.section + "." + field.key
		missing = append(missing, name)
		if field.certain == "" {
			remedies = append(remedies, "Set "+name+" to the releases that you support, such as \""+field.example+"\".")
			continue
		}
		remedies = append(remedies, "Set "+name+" to \""+field.certain+"\".")
		// A value of another type is the author's, and is not replaced.
		if (section == nil || section.Kind() == jsonedit.Object) && section.Get(field.key) == nil {
			settings.Set(field.section, section.CopyObject().Set(field.key, jsonedit.NewString(field.certain)))
		}
	}
	if missing == nil {
		return
	}
	finding := p.Report(diag.Warningf("clawhub-metadata-missing", "ClawHub refuses a plugin without %s", strings.Join(missing, " and ")).
		At(p.InPackage("openclaw")).WithFix("%s", strings.Join(remedies, " ")))
	if p.Packaged("openclaw").Kind() == jsonedit.Object && !jsonedit.Equal(settings, p.Packaged("openclaw")) {
		offerJSON(p.Package.JSON, p.Packaged().CopyObject().Set("openclaw", settings), finding)
	}
}

// statedRange returns the releases that the author supports, if package.json says so elsewhere in a form that pluginApi takes.
// A guess would make the releases outside it skip the plugin.
func statedRange(p *Pass, checked string) string {
	for _, stated := range []*jsonedit.Value{p.Packaged("peerDependencies", "openclaw"), p.Packaged("openclaw", "install", "minHostVersion")} {
		if text := strings.TrimSpace(stated.Text()); strings.HasPrefix(text, ">") && version.UnreadableTerm(text) == "" && version.SatisfiesPluginAPI(checked, text) {
			return text
		}
	}
	return ""
}

func checkClawHubArchive(p *Pass) {
	refuse := func(at diag.Position, remedy, format string, args ...any) {
		p.Report(diag.Warningf("clawhub-refuses-package", format, args...).At(at).WithFix("%s", remedy))
	}
	if _, err := jsonedit.Parse(p.Manifest.JSON.File, p.Manifest.JSON.Text, jsonedit.JSON); err != nil {
		refuse(diag.From(err, "malformed-json").Position, "Take out comments and trailing commas, and put keys and strings in double quotes.", "ClawHub refuses a manifest that is not plain JSON")
	}
	if len(p.Package.JSON.Text) > maxClawHubPackageBytes {
		refuse(p.InPackage(), "Move the data to a file of its own.", "ClawHub refuses a package.json of more than %d KiB", maxClawHubPackageBytes>>10)
	}
	if p.Archive == nil {
		return
	}
	const narrow = `List what ships under "files" in package.json, and leave out what the plugin does not need.`
	var total int64
	for _, size := range p.Archive.Sizes {
		total += size
	}
	if total > maxClawHubBytes {
		refuse(p.InPackage("files"), narrow, "npm would pack %.1f MiB, and ClawHub's limit is %d MiB", float64(total)/(1<<20), maxClawHubBytes>>20)
	}
	if len(p.Archive.Files) > maxClawHubFiles {
		refuse(p.InPackage("files"), narrow, "npm would pack %d files, and ClawHub's limit is %d", len(p.Archive.Files), maxClawHubFiles)
	}
	if at := slices.IndexFunc(p.Archive.Files, needsExtendedHeader); at >= 0 {
		refuse(p.InPackage("files"), "Give the file a shorter path in ASCII, or leave it out.", "ClawHub cannot read an archive with the path %q", p.Archive.Files[at])
	}
}

// needsExtendedHeader reports whether a path does not fit a plain tar header, which splits it at a slash into 155 and 100 bytes of ASCII.
func needsExtendedHeader(name string) bool {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return true
	}
	name = "package/" + name
	slash := strings.LastIndexByte(name[:min(len(name), 156)], '/')
	return len(name)-slash-1 > 100
}
