package discover

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/collation"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest"
)

// MissingDependencies returns the error with which the host refuses a plugin whose required packages are not installed, or nil.
func (p *Plugin) MissingDependencies() *diag.Diagnostic {
	return p.checkDependencies(jsonedit.NewObject().Set("enabled", flag(true)))
}

// checkDependencies gives a record its dependencyStatus, and fails it if it is enabled and lacks a required package.
func (p *Plugin) checkDependencies(record *jsonedit.Value) *diag.Diagnostic {
	if (p.place.shipped || p.Origin == Bundled && p.place.alone) && !p.official && !p.packaged("openclaw", "build", "bundledDist").IsFalse() {
		return nil
	}
	optionalSpecs, requiredSpecs := p.dependencySpecs("optionalDependencies"), p.dependencySpecs("dependencies")
	maps.DeleteFunc(requiredSpecs, func(name, _ string) bool { return optionalSpecs[name] != "" })
	required, missing := p.findDependencies(requiredSpecs, false)
	optionals, missingOptional := p.findDependencies(optionalSpecs, true)
	record.Set("dependencyStatus", jsonedit.NewObject().
		Set("hasDependencies", jsonedit.NewBool(required.Len()+optionals.Len() > 0)).
		Set("installed", jsonedit.NewBool(len(missing) == 0)).
		Set("requiredInstalled", jsonedit.NewBool(len(missing) == 0)).
		Set("optionalInstalled", jsonedit.NewBool(len(missingOptional) == 0)).
		Set("missing", jsonedit.NewStrings(missing)).
		Set("missingOptional", jsonedit.NewStrings(missingOptional)).
		Set("dependencies", required).
		Set("optionalDependencies", optionals))
	if len(missing) == 0 || !record.Get("enabled").IsTrue() {
		return nil
	}
	problem := diag.Errorf("missing-dependencies", `Plugin "%s" cannot load because required dependencies are missing: %s. `+
		"Install the plugin dependencies or reinstall/update the plugin, then restart the Gateway.", p.ID, strings.Join(missing, ", ")).
		At(p.inPackage(p.packaged("dependencies", missing[0]))).WithFix("Run `npm install` in %s.", p.Root)
	if p.place.managed != "" {
		problem.Fix = ""
		problem.Message = fmt.Sprintf("Plugin %q install incomplete: required dependencies are missing: %s. Run `openclaw plugins install %s --force` to reinstall the plugin.",
			p.ID, strings.Join(missing, ", "), text(p.packaged("name")))
	}
	record.Set("status", optional("error")).Set("error", optional(strings.TrimPrefix(record.Get("error").Text()+"\n"+problem.Message, "\n")))
	return problem
}

func (p *Plugin) dependencySpecs(key string) map[string]string {
	specs := map[string]string{}
	for name, spec := range p.packaged(key).Members() {
		if name = strings.TrimSpace(name); name != "" && text(spec) != "" {
			specs[name] = text(spec)
		}
	}
	return specs
}

func (p *Plugin) findDependencies(specs map[string]string, areOptional bool) (list *jsonedit.Value, missing []string) {
	var items []*jsonedit.Value
	for _, name := range slices.SortedFunc(maps.Keys(specs), collation.English()) {
		folder := p.findDependency(name)
		if folder == "" {
			missing = append(missing, name)
		}
		items = append(items, jsonedit.NewObject().Set("name", optional(name)).Set("spec", optional(specs[name])).
			Set("installed", jsonedit.NewBool(folder != "")).Set("optional", jsonedit.NewBool(areOptional)).Set("resolvedPath", optional(folder)))
	}
	return jsonedit.NewArray(items...), missing
}

// findDependency looks upwards as Node does, but never leaves the npm project of an install that the host manages.
func (p *Plugin) findDependency(name string) string {
	for dir := p.Root; ; dir = filepath.Dir(dir) {
		if folder := filepath.Join(dir, "node_modules", name); exists(folder, manifest.PackageFileName) {
			return folder
		}
		if dir == p.place.managed || dir == filepath.Dir(dir) {
			return ""
		}
	}
}
