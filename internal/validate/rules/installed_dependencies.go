package rules

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/program"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Publishing: dependencies",
	Codes: []Code{{
		Name: "local-dependency", Severity: diag.Error,
		Cause: "With `--publish`: a dependency is given as `link:`, as `portal:`, or as a path that is not in the package. " +
			"It is a warning for `workspace:` and `catalog:`, which pnpm replaces as it publishes, and for a path under `bundleDependencies`.",
		Consequence: "npm publishes the text as it stands. The install then fails, or OpenClaw blocks it for a link that leaves the plugin's folder.",
		Remedy:      "Give a published version, or ship an archive from `openclaw plugins pack`, which has the dependency's code.",
	}, {
		Name: "peer-not-installed", Severity: diag.Error, OneCause: true, Once: true,
		Cause: "The plugin imports a package, other than `openclaw`, that is listed only under `peerDependencies`. " +
			"It is a warning without `--publish`, and for an optional peer that is imported on demand.",
		Consequence: "OpenClaw installs the plugin without its peers, and the import fails.",
		Remedy:      "List it under `dependencies`. `--publish --fix` does so, unless the peer is optional.",
	}},
	Run: func(p *Pass) {
		if p.Package == nil || p.Bundled {
			return
		}
		checkPeers(p)
		if p.Publish {
			checkLocalDependencies(p)
		}
	},
})

// localPath is a specifier that npm reads as a path.
var localPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(file:|\.|~/|[/\\]|[A-Za-z]:[/\\])|^[^:]*\.(tgz|tar\.gz|tar)$`)
})

func checkLocalDependencies(p *Pass) {
	for _, section := range []string{"dependencies", "optionalDependencies"} {
		for name, spec := range p.Packaged(section).Members() {
			var problem *diag.Diagnostic
			switch protocol, _, _ := strings.Cut(spec.Text(), ":"); {
			case protocol == spec.Text() && !localPath().MatchString(protocol):
				continue
			case protocol == "workspace" || protocol == "catalog":
				problem = diag.Warningf("local-dependency", "npm cannot install %s from %s", name, spec).
					WithFix("Give a version, unless your package manager puts one in when it publishes.")
			case protocol == "link" || protocol == "portal":
				problem = diag.Errorf("local-dependency", "npm cannot install %s from %s", name, spec)
			case localPath().MatchString(spec.Text()) && !p.packsDependency(strings.TrimPrefix(spec.Text(), "file:")):
				problem = diag.Errorf("local-dependency", "%s comes from %s, which is not in the package, so OpenClaw cannot install it", name, spec)
				// From a registry npm takes the bundled copy. From an archive it follows the path.
				if p.bundles(name) {
					problem.Severity = diag.Warning
				}
			default:
				continue
			}
			problem.Fix = cmp.Or(problem.Fix, program.Hint("Give a published version, or ship an archive from `openclaw plugins pack`, which has the dependency's code."))
			p.Report(problem.At(p.InPackage(section, name)))
		}
	}
}

// packsDependency reports whether npm would pack the archive or the package's folder at a path.
func (p *Pass) packsDependency(relative string) bool {
	return p.Archive != nil && (slices.Contains(p.Archive.Files, path.Clean(relative)) || slices.Contains(p.Archive.Files, path.Join(relative, "package.json")))
}

func (p *Pass) bundles(name string) bool {
	listed := cmp.Or(p.Packaged("bundleDependencies"), p.Packaged("bundledDependencies"))
	return slices.Contains(listed.Strings(), name) || listed.IsTrue() && p.Packaged("dependencies", name) != nil
}

func checkPeers(p *Pass) {
	var mended []*diag.Diagnostic
	dependencies := p.Packaged("dependencies").CopyObject()
	for _, file := range p.Imports.Files {
		for _, imported := range file.Imports {
			name := imports.PackageOf(imported)
			spec := p.Packaged("peerDependencies", name)
			isInstalled := name == "openclaw" || p.Packaged("dependencies", name) != nil || p.Packaged("optionalDependencies", name) != nil || p.bundles(name)
			if name == "" || spec == nil || isInstalled || imported.Guarded || file.CompilesAway(imported, imported.Specifier) {
				continue
			}
			finding := p.Report(diag.Errorf("peer-not-installed", "%s is listed only under peerDependencies, which OpenClaw does not install", name).
				At(file.Position(imported.Span)).About(name).WithFix("List it under dependencies, or it will be missing wherever the plugin is installed."))
			isOptional := p.Packaged("peerDependenciesMeta", name, "optional").IsTrue()
			if !p.Publish || isOptional && imported.Kind == scan.Dynamic {
				finding.Severity = diag.Warning
			} else if !isOptional {
				dependencies, mended = dependencies.Set(name, spec), append(mended, finding)
			}
		}
	}
	if mended != nil {
		offerJSON(p.Package.JSON, p.Packaged().CopyObject().Set("dependencies", dependencies), mended...)
	}
}
