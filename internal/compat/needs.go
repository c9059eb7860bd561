package compat

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/js/scan"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/imports"
	"openclaw/internal/sdk/uses"
)

type finder struct {
	Facts
	releases []release.Release
	found    []*Obstacle
	byKey    map[string]*Obstacle
}

// add records that some releases lack a thing, which the key names. describe gets their names, and may return nil to drop the need.
func (f *finder) add(key string, lacks func(release.Release) bool, describe func(where string) *diag.Diagnostic) {
	in := slices.DeleteFunc(slices.Clone(f.releases), func(r release.Release) bool { return !lacks(r) })
	if len(in) == 0 {
		return
	}
	where := release.Describe(in)
	if key += " " + where; f.byKey[key] != nil {
		return
	}
	if problem := describe(where); problem != nil {
		f.byKey[key] = &Obstacle{problem, in}
		f.found = append(f.found, f.byKey[key])
	}
}

func (f *finder) imports() {
	for _, file := range f.Imports.Files {
		for _, imported := range file.Imports {
			if subpath, isSDK := imports.Subpath(imported); isSDK && !imported.Guarded && !imports.IsErased(imported) {
				f.sdkImport(file, imported, strings.TrimSuffix(subpath, ".js"))
			}
		}
	}
}

func (f *finder) sdkImport(file *imports.File, imported scan.Import, subpath string) {
	specifier, exporting := sdk.Specifier(subpath), release.Subpaths.With(subpath)
	f.add(specifier, func(r release.Release) bool { return !slices.Contains(exporting, r) }, func(where string) *diag.Diagnostic {
		if file.CompilesAway(imported, imported.Specifier) {
			return nil
		}
		return diag.Errorf("sdk-subpath-missing", "%s is missing in %s", specifier, where).Over(file.Path, file.Text, imported.Span.Start, imported.Span.End)
	})
	f.add(release.OwnSDK, func(r release.Release) bool { return r.Enforces(release.OwnSDK) }, func(where string) *diag.Diagnostic {
		if file.CompilesAway(imported, imported.Specifier) {
			return nil
		}
		problem := diag.Errorf("sdk-not-supplied", "in %s the SDK is found only if openclaw is installed beside the plugin", where)
		if f.BringsSDK {
			problem.Severity = diag.Warning
		}
		return problem.Over(file.Path, file.Text, imported.Span.Start, imported.Span.End)
	})
	incomplete := release.IncompleteSubpaths.With(subpath)
	for _, name := range imported.Names {
		if name.TypeOnly || name.Member || name.Name == "default" {
			continue
		}
		for _, unlisted := range []bool{false, true} {
			lacks := func(r release.Release) bool {
				return slices.Contains(incomplete, r) == unlisted && slices.Contains(exporting, r) && !r.Has(release.RuntimeOf(subpath), name.Name)
			}
			f.add(specifier+"#"+name.Name, lacks, func(where string) *diag.Diagnostic {
				if file.CompilesAway(imported, name.Name) {
					return nil
				}
				problem := diag.Errorf("sdk-name-missing", "%s of %s is missing in %s", name.Name, specifier, where)
				if unlisted {
					problem = diag.Warningf("sdk-name-unchecked", "cannot tell whether %s exports %s in %s, where it passes on another package's names", specifier, name.Name, where)
				}
				return problem.Over(file.Path, file.Text, name.Span.Start, name.Span.End)
			})
		}
	}
}

func (f *finder) members() {
	// Most uses are of members that every release has.
	isUniversal := map[string]bool{}
	for _, use := range f.Uses {
		if _, known := isUniversal[use.Path]; !known {
			isUniversal[use.Path] = !slices.ContainsFunc(f.releases, func(r release.Release) bool { return r.MissingMember(use.Path) == use.Path })
		}
		if isUniversal[use.Path] || use.Caught || use.IsOfAnotherObject() {
			continue
		}
		if slices.ContainsFunc(f.releases, use.Fails) && use.IsRivalled() {
			f.add("doubt api."+use.Path, use.Fails, use.Doubt)
			continue
		}
		f.add("api."+use.Path, use.Fails, func(where string) *diag.Diagnostic {
			successor, _ := release.Functions.Successor(use.Path)
			return diag.Errorf("api-member-missing", "api.%s is missing in %s", use.Path, where).
				Over(use.In.Path, use.In.Text, use.Span.Start, use.Span.End).WithFix("%s", successor.Advice("api."))
		})
	}
	for _, loaded := range f.Loads {
		for _, attempt := range loaded.Attempts {
			f.unfollowedCall(attempt)
		}
	}
}

// unfollowedCall covers a registration that loading saw and the scan did not, so that it is not known whether a test guards it.
func (f *finder) unfollowedCall(attempt *registry.Attempt) {
	method := attempt.Method
	lacks := func(r release.Release) bool { return !r.Has(release.Functions, method) }
	if slices.ContainsFunc(f.Uses, func(use uses.Use) bool { return strings.HasSuffix("."+use.Path, "."+method) }) {
		return
	}
	f.add("call "+method, lacks, func(where string) *diag.Diagnostic {
		if !slices.ContainsFunc(f.Imports.Files, func(file *imports.File) bool { return strings.Contains(file.Text, "."+method+"(") }) {
			return nil
		}
		return diag.Warningf("api-use-unchecked", "api.%s is missing in %s, and it is not known whether the code tests for it", method, where).At(attempt.Position())
	})
}

func (f *finder) hooks() {
	type handler struct {
		hook      string
		at        func() diag.Position
		isGuarded func(release.Release) bool
	}
	var handlers []handler
	handles := func(hook string) bool {
		return slices.ContainsFunc(handlers, func(h handler) bool { return h.hook == hook })
	}
	for _, use := range f.Uses {
		if use.Path == "on" && len(release.Hooks.With(use.Argument)) > 0 {
			handlers = append(handlers, handler{use.Argument, use.Position, use.IsGuarded})
		}
	}
	for _, loaded := range f.Loads {
		for _, attempt := range loaded.Attempts {
			if hook := attempt.Arg(0).Text(); attempt.Method == "on" && !handles(hook) {
				handlers = append(handlers, handler{hook, attempt.Position, func(release.Release) bool { return false }})
			}
		}
	}
	for _, h := range handlers {
		successor, _ := release.Hooks.Successor(h.hook)
		// A plugin that handles both a hook and its successor needs only one of them.
		isCovered := func(r release.Release) bool { return handles(successor.Name) && r.Has(release.Hooks, successor.Name) }
		lacks := func(r release.Release) bool { return !r.Has(release.Hooks, h.hook) && !h.isGuarded(r) && !isCovered(r) }
		f.add("hook "+h.hook, lacks, func(where string) *diag.Diagnostic {
			return diag.Errorf("unknown-hook", "the hook %q is missing in %s, so its handler is never called", h.hook, where).At(h.at()).WithFix("%s", successor.Advice(""))
		})
	}
}

// rules covers what some releases demand of any plugin.
func (f *finder) rules() {
	broken := func(rule, code, format string, at diag.Position, fix string) {
		f.add(rule, func(r release.Release) bool { return r.Enforces(rule) }, func(where string) *diag.Diagnostic {
			return diag.Errorf(code, format, where).At(at).WithFix("%s", fix)
		})
	}
	for _, loaded := range f.Loads {
		if at, found := undeclaredTool(loaded); found {
			broken(release.ToolsDeclared, "undeclared-contract", "a tool that contracts.tools does not list is refused in %s", at, "Run `openclaw plugins build` to declare it.")
		}
		for _, d := range loaded.Diagnostics {
			if d.Code == "async-register" || d.Code == "register-not-awaited" {
				broken(release.SynchronousRegister, "async-register", "an async register is refused in %s", d.Position, d.Fix)
			}
		}
		if loaded.OnlyActivates {
			f.add(release.ActivateAlias, func(r release.Release) bool { return !r.Enforces(release.ActivateAlias) }, func(where string) *diag.Diagnostic {
				return diag.Errorf("missing-register", "activate is not called in %s", where).At(diag.Position{File: loaded.Source}).WithFix("Rename activate to register.")
			})
		}
	}
	for _, idle := range f.Idle {
		if idle.Unless != "" {
			f.add(idle.Unless, func(r release.Release) bool { return r.Enforces(release.StartupDeclared) }, func(where string) *diag.Diagnostic {
				return diag.Warningf("started-on-condition", "in %s the plugin starts only if the operator %s", where, idle.Unless).
					At(idle.At).WithFix("Set activation.onStartup in openclaw.plugin.json: true, or false if this is what you mean.")
			})
			continue
		}
		broken(release.StartupDeclared, "never-started", "nothing starts the plugin in %s", idle.At, "Set activation.onStartup to true in openclaw.plugin.json.")
	}
}

// undeclaredTool finds a tool that the manifest lacks, whether or not the release that it was loaded for refused it.
func undeclaredTool(loaded *registry.Loaded) (at diag.Position, found bool) {
	declared := loaded.Contracts["tools"]
	isUnlisted := len(declared) == 0 || slices.ContainsFunc(loaded.Names("registerTool"), func(name string) bool { return !slices.Contains(declared, name) })
	for _, attempt := range loaded.Attempts {
		if attempt.Method == "registerTool" && (isUnlisted || attempt.Undeclared != nil) {
			return attempt.Position(), true
		}
	}
	return at, false
}
