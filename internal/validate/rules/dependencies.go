package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Dependencies",
	Codes: []Code{{
		Name: "undeclared-dependency", Severity: diag.Error, OneCause: true,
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
		failed := slices.ContainsFunc(p.Reported("module-not-found"), func(f *Finding) bool { return onOneLine(f.Position, at) })
		if !failed && !lost.Import.Guarded && !p.compilesAway(lost.Source, lost.Import, lost.Import.Specifier) {
			p.Report(diag.From(lost.Err, "module-not-found").At(at))
		}
	}
	// An import that failed for want of a package has the same cause.
	if len(p.Plugins) > 0 && p.Plugins[0].MissingDependencies != nil && len(p.Reported("missing-package")) == 0 {
		p.Report(p.Plugins[0].MissingDependencies)
	}
	if p.Package == nil || p.Bundled {
		return
	}
	reported := map[string]*Finding{}
	for _, file := range p.Imports.Files {
		for _, imported := range file.Imports {
			name := packageOf(imported)
			if name == "" || p.provides(name) || p.compilesAway(file, imported, imported.Specifier) {
				continue
			}
			problem := diag.Errorf("undeclared-dependency", "%s is imported, but is not a dependency in package.json", name).At(file.Position(imported.Span)).
				WithFix("List it under dependencies, or it will be missing wherever the plugin is installed.")
			if imported.Guarded || !p.Publish && (p.Packaged("devDependencies", name) != nil || isInstalled(name, file.Path)) {
				problem.Severity = diag.Warning
			} else {
				p.withdrawFailedImport(problem.Position)
			}
			if earlier := reported[name]; earlier == nil || earlier.Severity != diag.Error && problem.Severity == diag.Error {
				p.Withdraw(earlier)
				reported[name] = p.Report(problem)
			}
		}
	}
}

// packageOf returns the package that an import needs at run time, or "".
func packageOf(imported scan.Import) string {
	specifier := imported.Specifier
	_, isBuiltin := resolve.Builtin(specifier)
	_, isSDK := imports.Subpath(imported)
	if isBuiltin || isSDK || imported.Computed || imports.IsErased(imported) || resolve.IsPath(specifier) || strings.ContainsAny(specifier, "#:") {
		return ""
	}
	name, _ := resolve.SplitSpecifier(specifier)
	return name
}

// provides reports whether an install of the package has a package of that name. The host supplies openclaw itself.
func (p *Pass) provides(name string) bool {
	declares := func(key string) bool {
		return p.Packaged(key, name) != nil || slices.Contains(p.Packaged(key).Strings(), name)
	}
	return name == "openclaw" || name == p.Packaged("name").Text() ||
		slices.ContainsFunc([]string{"dependencies", "optionalDependencies", "peerDependencies", "bundleDependencies", "bundledDependencies"}, declares)
}

// isInstalled reports whether a file finds a package here, in which case the host loads the plugin from its path.
func isInstalled(name, importer string) bool {
	pkg, _ := resolve.New(func(string) {}).Installed(name, filepath.Dir(importer))
	return pkg != nil
}
