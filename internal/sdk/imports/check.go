package imports

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
	"openclaw/internal/sdk"
)

// Check returns what is missing from, or deprecated in, an SDK among the things that the plugin imports.
func (p *Plugin) Check(surface *sdk.Surface) []*diag.Diagnostic { return p.check(surface, false) }

// CheckAtRunTime is Check, but gives a warning for an import that compiles away or whose failure is caught.
func (p *Plugin) CheckAtRunTime(surface *sdk.Surface) []*diag.Diagnostic {
	return merged(p.check(surface, true))
}

func (p *Plugin) check(surface *sdk.Surface, atRunTime bool) []*diag.Diagnostic {
	c := checker{atRunTime: atRunTime, surface: surface, label: strings.TrimSpace("openclaw " + surface.Version), guided: version.AtLeast(surface.Version, release.Latest().Version())}
	for _, file := range slices.Concat(p.Files, p.TypeFiles) {
		for _, imported := range file.Imports {
			if subpath, isSDK := Subpath(imported); isSDK {
				c.moves, c.moved = map[string]string{}, nil
				c.check(use{file, imported, subpath})
				c.offerRewrite(use{file, imported, subpath})
			}
		}
	}
	return c.found
}

type checker struct {
	surface *sdk.Surface
	label   string
	// guided is set when the SDK is new enough for what the catalog knows about deprecated and removed subpaths.
	guided    bool
	atRunTime bool
	found     []*diag.Diagnostic
	// moves gives the new specifier of each name that should leave the import at hand, and moved are the findings that this may mend.
	moves map[string]string
	moved []*diag.Diagnostic
}

// A use is one import of the SDK.
type use struct {
	file *File
	scan.Import
	subpath string
}

// isErased reports whether the import, or its name at a span, is gone before the code runs.
func (u use) isErased(span scan.Span) bool {
	return u.file.onlyTypes || IsErased(u.Import) || u.file.CompilesAway(u.Import, u.Specifier) || slices.ContainsFunc(u.Names, func(name scan.ImportedName) bool {
		return name.Span == span && (name.TypeOnly || name.Name != "default" && u.file.CompilesAway(u.Import, name.Name))
	})
}

func (c *checker) report(u use, span scan.Span, d *diag.Diagnostic, advice ...string) {
	d.Fix, d.Cause = strings.Join(advice, "\n"), u.Specifier
	if c.atRunTime && d.Severity == diag.Error && (u.Guarded || u.isErased(span)) {
		d.Severity = diag.Warning
	}
	c.found = append(c.found, d.Over(u.file.Path, u.file.Text, span.Start, span.End))
	if d.Detail = u.subpath; !slices.Contains([]string{"sdk-subpath-missing", "sdk-subpath-deprecated", "sdk-subpath-untyped", "sdk-name-missing"}, d.Code) {
		return
	}
	c.moved = append(c.moved, d)
	for _, name := range u.Names {
		if home := c.bestHome(name.Name, u.subpath); home != "" && (span == u.Span || span == name.Span) {
			c.moves[name.Name] = sdk.Specifier(home)
		}
	}
}

// merged lists each warning that --fix cannot mend once, with its other places as related ones.
func merged(all []*diag.Diagnostic) []*diag.Diagnostic {
	first := map[string]*diag.Diagnostic{}
	return slices.DeleteFunc(all, func(d *diag.Diagnostic) bool {
		if d.Severity != diag.Warning || d.Edits != nil {
			return false
		}
		earlier := first[d.Message]
		if earlier == nil {
			first[d.Message] = d
			return false
		}
		earlier.Related = append(earlier.Related, d.Position)
		for line := range strings.SplitSeq(d.Fix, "\n") {
			if !slices.Contains(strings.Split(earlier.Fix, "\n"), line) {
				earlier.Fix = strings.TrimSpace(earlier.Fix + "\n" + line)
			}
		}
		return true
	})
}

func (c *checker) check(u use) {
	entry := c.surface.Exported(u.subpath)
	if entry == nil {
		missing := diag.Errorf("sdk-subpath-missing", "%s does not export %s", c.label, u.Specifier)
		if u.subpath == sdk.Index {
			missing.Message += ", the root barrel"
		}
		if had := release.Subpaths.With(u.subpath); c.guided && len(had) > 0 {
			missing.Message += ", which was removed after " + had[len(had)-1].Version()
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
