package imports

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/release/version"
	"openclaw/internal/sdk"
)

// A Finding is a problem with one import of the SDK.
type Finding struct {
	*diag.Diagnostic
	Source *File
	Import scan.Import
	// Homes gives the specifier for each of the names concerned that has exactly one other public subpath.
	Homes map[string]string
	// Rewrite, if set, moves the names that are gone from this import to their homes.
	Rewrite *Rewrite
}

// Check returns what is missing from, or deprecated in, an SDK among the things that the plugin imports.
func (p *Plugin) Check(surface *sdk.Surface) []Finding {
	c := checker{surface: surface, label: strings.TrimSpace("openclaw " + surface.Version), guided: version.AtLeast(surface.Version, sdk.Release)}
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			if subpath, isSDK := Subpath(imported); isSDK {
				earlier := len(c.found)
				c.check(use{file, imported, subpath})
				offerRewrite(c.found[earlier:])
			}
		}
	}
	return c.found
}

type checker struct {
	surface *sdk.Surface
	label   string
	// guided is set when the SDK is new enough for what the catalog knows about deprecated and removed subpaths.
	guided bool
	found  []Finding
}

// A use is one import of the SDK.
type use struct {
	file *File
	scan.Import
	subpath string
}

func (c *checker) report(u use, span scan.Span, d *diag.Diagnostic, advice ...string) {
	d.Fix, d.Cause = strings.Join(advice, "\n"), u.Specifier
	finding := Finding{Diagnostic: d.At(u.file.Position(span)), Source: u.file, Import: u.Import}
	switch d.Code {
	case "sdk-subpath-missing", "sdk-subpath-deprecated", "sdk-name-missing":
		finding.Homes = c.certainHomes(u, span)
	}
	c.found = append(c.found, finding)
}

func (c *checker) check(u use) {
	entry := c.surface.Exported(u.subpath)
	if entry == nil {
		missing := diag.Errorf("sdk-subpath-missing", "%s does not export %s", c.label, u.Specifier)
		if u.subpath == sdk.Index {
			missing.Message += ", the root barrel"
		}
		if c.guided && sdk.Moved(u.subpath) != nil {
			missing.Message += ", which was removed after " + sdk.PreviousRelease
		}
		if u.TypeOnly {
			missing.Message += "; this import of types loads, but does not type-check"
		}
		c.report(u, u.Span, missing, c.replacements(u)...)
		return
	}
	if entry.Visibility == sdk.RuntimeOnly {
		c.report(u, u.Span, diag.Warningf("sdk-subpath-untyped", "%s has no types in %s: it runs, but is kept for official plugins", u.Specifier, c.label), c.publicHomes(u)...)
	}
	if c.isDeprecated(entry) {
		c.report(u, u.Span, diag.Warningf("sdk-subpath-deprecated", "%s is deprecated", u.Specifier), c.replacements(u)...)
	}
	for _, name := range distinct(u.Names) {
		c.checkName(u, entry, name)
	}
}

func (c *checker) isDeprecated(entry *sdk.Entry) bool {
	return entry.Deprecated || c.guided && sdk.GuidanceFor(entry.Name).Deprecated
}

func (c *checker) checkName(u use, entry *sdk.Entry, name scan.ImportedName) {
	export, runs := entry.Export(name.Name), entry.Runs(name.Name)
	typeScript, erased := scan.IsTypeScript(u.file.Path), u.TypeOnly || name.TypeOnly
	// TypeScript drops the import of a type even when it is not marked as one.
	mayBeType := erased || typeScript && (u.Kind == scan.Static || u.Kind == scan.ReExport)
	problem := func(code, format string) *diag.Diagnostic {
		d := diag.Errorf(code, format, u.Specifier, name.Name, c.label)
		if name.Member {
			d.Severity = diag.Warning
		}
		return d
	}
	switch {
	case name.Name == "default" && u.Kind == scan.Require:
	case export == nil && !runs && entry.Incomplete:
		c.report(u, name.Span, diag.Warningf("sdk-name-unchecked", "cannot tell whether %s exports %s, as not all of it could be read", u.Specifier, name.Name))
	case export == nil && !runs:
		c.report(u, name.Span, problem("sdk-name-missing", "%s does not export %s in %s"), c.whereIs(name.Name, u.subpath))
	case export == nil:
		c.report(u, name.Span, diag.Warningf("sdk-name-untyped", "%s exports %s at run time, but its types do not", u.Specifier, name.Name))
	case export.Problem != nil:
		unchecked := diag.Warningf("sdk-name-unchecked", "cannot tell whether %s is deprecated: %s", name.Name, export.Problem.Message)
		unchecked.Severity = diag.Info
		c.report(u, name.Span, unchecked)
	case export.TypeOnly && !runs && !mayBeType:
		c.report(u, name.Span, problem("sdk-name-not-at-runtime", "%s exports %s only as a type in %s"), "Remove it from this import.")
	case !export.TypeOnly && !runs && !erased && !entry.Incomplete:
		c.report(u, name.Span, problem("sdk-name-not-at-runtime", "the types of %s promise %s, but its JavaScript in %s lacks it"), c.whereIs(name.Name, u.subpath))
	case export.Deprecated:
		c.report(u, name.Span, diag.Warningf("sdk-name-deprecated", "%s of %s is deprecated", name.Name, u.Specifier), export.Advice)
	}
}

// distinct keeps the first use of each name.
func distinct(names []scan.ImportedName) (first []scan.ImportedName) {
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name.Name] {
			first = append(first, name)
		}
		seen[name.Name] = true
	}
	return first
}
