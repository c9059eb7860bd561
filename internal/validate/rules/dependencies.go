package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Dependencies",
	Codes: []Code{{
		Name: "undeclared-dependency", Severity: diag.Error, OneCause: true, Once: true, Replaces: failedImports,
		Cause:       "The plugin imports a package that `package.json` does not list as a dependency. It is a warning if the code catches the failure or, without `--publish`, if the package is installed here or listed under `devDependencies`.",
		Consequence: "The package is missing wherever the plugin is installed.",
		Remedy:      "List it under `dependencies`.",
	}, {
		Name: "missing-dependencies", Severity: diag.Error,
		Cause:       "A package under `dependencies` is not installed.",
		Consequence: "OpenClaw refuses the plugin, even if its code never imports the package. Plugins that ship with OpenClaw are exempt.",
		Remedy:      "Run `npm install`. Move a package that is only needed to build the plugin to `devDependencies`.",
	}},
	Run: checkDependencies,
})

func checkDependencies(p *Pass) {
	for _, lost := range p.Imports.Unresolved {
		at := lost.Source.Position(lost.Import.Span)
		if !p.wasRaised("module-not-found", at) && !lost.Import.Guarded && !lost.Source.CompilesAway(lost.Import, lost.Import.Specifier) {
			p.Report(diag.From(lost.Err, "module-not-found").At(at))
		}
	}
	// An import that failed for want of a package has the same cause.
	if len(p.Plugins) > 0 && p.Plugins[0].MissingDependencies != nil && !p.wasRaised("missing-package") {
		p.Report(p.Plugins[0].MissingDependencies)
	}
	if p.Package == nil || p.Bundled {
		return
	}
	for _, file := range p.Imports.Files {
		for i, imported := range file.Imports {
			name := imports.PackageOf(imported)
			if name == "" || p.Provides(name) || file.CompilesAway(imported, imported.Specifier) {
				continue
			}
			problem := diag.Errorf("undeclared-dependency", "%s is imported, but is not a dependency in package.json", name).At(file.Position(imported.Span)).About(name).
				WithFix("List it under dependencies, or it will be missing wherever the plugin is installed.")
			if imported.Guarded || !p.Publish && (p.Packaged("devDependencies", name) != nil || p.Installed[&file.Imports[i]]) {
				problem.Severity = diag.Warning
			}
			p.Report(problem)
		}
	}
}

// Provides reports whether an install of the package has a package of that name. The host supplies openclaw itself.
func (p *Pass) Provides(name string) bool {
	declares := func(key string) bool {
		return p.Packaged(key, name) != nil || slices.Contains(p.Packaged(key).Strings(), name)
	}
	return name == "openclaw" || name == p.Packaged("name").Text() ||
		slices.ContainsFunc([]string{"dependencies", "optionalDependencies", "peerDependencies", "bundleDependencies", "bundledDependencies"}, declares)
}
