package rules

import (
	"strings"

	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Publishing: package.json",
	Codes: []Code{{
		Name: "package-incomplete", Severity: diag.Error,
		Cause:       "With `--publish`: `package.json` has no `name` or no `version`.",
		Consequence: "npm does not pack it.",
		Remedy:      "Add the key.",
	}, {
		Name: "local-dependency", Severity: diag.Warning,
		Cause:       "With `--publish`: a dependency is given as `workspace:`, `catalog:` or `link:`.",
		Consequence: "npm publishes the text as it stands, and then cannot install it.",
		Remedy:      "Give a version, or publish with a package manager that puts one in, as pnpm does for the first two.",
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
		for name, spec := range p.Packaged("dependencies").Members() {
			if protocol, _, found := strings.Cut(spec.Text(), ":"); found && (protocol == "workspace" || protocol == "catalog" || protocol == "link") {
				p.Report(diag.Warningf("local-dependency", "npm cannot install %s from %s", name, spec).At(p.InPackage("dependencies", name)).
					WithFix("Give a version, unless your package manager puts one in when it publishes."))
			}
		}
	},
})
