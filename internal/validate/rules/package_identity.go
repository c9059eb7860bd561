package rules

import (
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/release/version"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Publishing: package.json",
	Codes: []Code{{
		Name: "package-incomplete", Severity: diag.Error,
		Cause:       "With `--publish`: `package.json` has no `name` or no `version`.",
		Consequence: "npm does not pack it.",
		Remedy:      "Add the key.",
	}, {
		Name: "invalid-package-name", Severity: diag.Error,
		Cause:       "With `--publish`: `name` is not one that npm takes. It is a warning if only older packages may have it, as with capital letters.",
		Consequence: "npm refuses to publish the package.",
		Remedy:      "Write `name` or `@scope/name`, in lower-case letters, digits and hyphens.",
	}, {
		Name: "invalid-package-version", Severity: diag.Error,
		Cause:       "With `--publish`: `version` is not a semantic version. It is a warning if npm would correct it, as it does `2026.09.01`.",
		Consequence: "ClawHub refuses the package, and so does npm unless it corrects the version.",
		Remedy:      "Write three numbers without leading zeros, such as `1.0.0`.",
	}, {
		Name: "package-private", Severity: diag.Warning,
		Cause:       "With `--publish`: `package.json` sets `private`.",
		Consequence: "npm refuses to publish the package. ClawHub takes it.",
		Remedy:      "Remove the key, or silence this if the plugin is not meant for npm.",
	}},
	Run: func(p *Pass) {
		if !p.Publish || p.Package == nil {
			return
		}
		for _, key := range []string{"name", "version"} {
			if p.Packaged(key).Text() == "" {
				p.Report(diag.Errorf("package-incomplete", "package.json has no %s, so npm does not pack it", key).At(p.InPackage(key)).WithFix("Add %q, as a string.", key))
			}
		}
		checkPackageName(p)
		checkPackageVersion(p)
		if p.Packaged("private").IsTruthy() {
			p.Report(diag.Warningf("package-private", "package.json is marked private, so npm refuses to publish it").At(p.InPackage("private")).
				WithFix(`Remove "private", unless the plugin is not meant for npm.`))
		}
	},
})

const (
	maxPackageName = 214
	// urlSafeName is a name whose parts a URL can hold as they are.
	urlSafeName = `^(@[\w.!~*'()-]+/[\w!~*'()-]|[A-Za-z0-9!~*'()])[\w.!~*'()-]*$`
	// looseVersion is what npm corrects as it publishes.
	looseVersion = `^[v=\s]*\d{1,15}\.\d{1,15}\.\d{1,15}(-?[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?\s*$`
)

func checkPackageName(p *Pass) {
	name := strings.TrimSpace(p.Packaged("name").Text())
	isBuiltin := imports.IsBuiltin(name)
	var problem *diag.Diagnostic
	switch {
	case name == "":
		return
	case !regexp.MustCompile(urlSafeName).MatchString(name) || slices.Contains([]string{"node_modules", "favicon.ico"}, strings.ToLower(name)):
		problem = diag.Errorf("invalid-package-name", "npm refuses the package name %q", name)
	case name != strings.ToLower(name) || len(name) > maxPackageName || isBuiltin || strings.ContainsAny(name[strings.IndexByte(name, '/')+1:], "~'!()*"):
		problem = diag.Warningf("invalid-package-name", "npm refuses the name %q for a new package", name)
	default:
		return
	}
	p.Report(problem.At(p.InPackage("name")).
		WithFix("Write name or @scope/name, in at most %d lower-case letters, digits and hyphens, and not the name of a Node module.", maxPackageName))
}

func checkPackageVersion(p *Pass) {
	text := p.Packaged("version").Text()
	if text == "" || version.IsSemantic(text) {
		return
	}
	problem := diag.Errorf("invalid-package-version", "npm and ClawHub refuse the version %q, which is not a semantic version", text)
	if regexp.MustCompile(looseVersion).MatchString(text) {
		problem = diag.Warningf("invalid-package-version", "ClawHub refuses the version %q, and npm publishes it in another spelling", text)
	}
	p.Report(problem.At(p.InPackage("version")).WithFix("Write three numbers without leading zeros, such as 1.0.0 or 1.0.0-beta.1."))
}
