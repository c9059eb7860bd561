package imports

import (
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
	"openclaw/manifest"
)

// Rules returns the imports that OpenClaw tells plugins not to make, whichever release they run on.
func (p *Plugin) Rules(files *manifest.Reader) []*diag.Diagnostic {
	r := rules{Plugin: p}
	if found, err := files.Manifest(p.Root); err != nil {
		r.unchecked(err, "the plugin's own facade")
	} else if found != nil {
		r.id = found.ID()
	}
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			if broken := r.check(file, imported); broken != nil {
				r.found = append(r.found, broken.At(file.Position(imported.Span)))
			}
		}
	}
	r.checkSetupEntry(files)
	return r.found
}

type rules struct {
	*Plugin
	id    string
	found []*diag.Diagnostic
}

func (r *rules) unchecked(err error, what string) {
	cause := diag.From(err, "")
	r.found = append(r.found, diag.Warningf("rule-unchecked", "did not check imports of %s: %s", what, cause.Message).At(cause.Position))
}

func (r *rules) check(file *File, imported scan.Import) *diag.Diagnostic {
	if subpath, isSDK := Subpath(imported); isSDK {
		return r.checkSubpath(subpath, imported.Specifier)
	}
	specifier := imported.Specifier
	target := filepath.Join(filepath.Dir(file.Path), specifier)
	if resolve.IsPath(specifier) && !strings.Contains(specifier, "node_modules/") && pluginpath.Inside(r.Root, target) {
		return nil
	}
	inHost := strings.HasPrefix(specifier, "openclaw/") || resolve.IsPath(specifier)
	if inHost && strings.Contains(specifier, "/dist/extensions/") || strings.HasPrefix(specifier, "openclaw/extensions/") {
		return diag.Errorf("import-host-extension", "%s reaches into a plugin that is bundled with the host", specifier).
			WithFix("Use an SDK subpath, or the runtime that the host passes to the plugin.")
	}
	if imported.Computed {
		return nil
	}
	if other, inside := r.otherPlugin(file, specifier, target); other != "" && !isPublicFile(inside) {
		return diag.Errorf("import-private-file", "%s is private to the plugin in %s", specifier, filepath.Base(other)).
			WithFix("Another plugin offers its api.ts; its runtime-api.ts and its other files are its own.")
	}
	return nil
}

func (r *rules) checkSubpath(subpath, specifier string) *diag.Diagnostic {
	facade := sdk.GuidanceFor(subpath).Facade
	inCatalog := release.Latest().Has(release.Subpaths, subpath)
	switch {
	case subpath == sdk.Index:
		return diag.Errorf("import-root-barrel", "%s is the root barrel, which plugins must not import", specifier).
			WithFix("Import each name from its own subpath.")
	case subpath == "bundled-channel-config-schema":
		return diag.Errorf("import-bundled-only", "%s is only for plugins that are bundled with the host", specifier).
			WithFix("Build the schema with %s.", sdk.Specifier("channel-config-schema"))
	// A plugin may well be called what a general subpath is called, such as "speech".
	case subpath == r.id && !inCatalog, facade && strings.HasPrefix(subpath+"-", r.id+"-"):
		return diag.Errorf("import-own-facade", "%s is this plugin's own facade", specifier).WithFix("Import from ./api.ts or ./runtime-api.ts.")
	case facade:
		return diag.Errorf("import-plugin-facade", "%s is the facade of another plugin", specifier).WithFix("Use a general SDK subpath.")
	}
	return nil
}

// otherPlugin returns the root of the other plugin that an import leads into, and the path within it.
func (r *rules) otherPlugin(file *File, specifier, target string) (root, inside string) {
	if !resolve.IsPath(specifier) {
		name, subpath := resolve.SplitSpecifier(specifier)
		pkg, _ := r.resolver.Installed(name, filepath.Dir(file.Path))
		if pkg == nil || pkg.Dir == r.Root || !isPluginRoot(pkg.Dir) {
			return "", ""
		}
		return pkg.Dir, subpath
	}
	for dir := target; !pluginpath.Inside(dir, r.Root) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isPluginRoot(dir) {
			inside, _ = filepath.Rel(dir, target)
			return dir, inside
		}
	}
	return "", ""
}

// isPublicFile accepts a plugin's entry and its api barrels, such as api.ts and contract-api.ts, as source or built.
func isPublicFile(path string) bool {
	name := strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "dist/")
	if scan.IsSource(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	switch name {
	case ".", "index", "api", "setup-entry", "package.json", manifest.FileName:
		return true
	}
	return strings.HasSuffix(name, "-api") && name != "runtime-api" && !strings.Contains(name, "/")
}
