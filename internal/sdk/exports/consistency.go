package exports

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/sdk"
)

// checkLists holds the lists against each other.
func (r *reader) checkLists(l lists) {
	for _, list := range []*List{l.entrypoints, l.private, l.deprecated, l.barrels, r.TestOnly} {
		if list == nil {
			continue
		}
		seen := map[string]bool{}
		for _, item := range list.items {
			name := item.Text()
			switch {
			case seen[name]:
				r.find(list.errorAt(item, "list-duplicate", "%s is listed twice", name))
			case list == l.private && strings.Contains(name, "/"):
				// OpenClaw keeps paths of private files in this list too.
			case !l.entrypoints.has(name):
				r.find(list.errorAt(item, "list-unknown-entry", "%s is not an entry point", name).WithFix("Remove it here, or add it to %s.", entrypointsFile))
			case list == l.deprecated && l.private.has(name):
				r.find(list.errorAt(item, "list-conflict", "%s is listed as deprecated and public, but is private", name))
			case list == r.TestOnly && l.private.document != nil && !l.private.has(name):
				r.find(list.errorAt(item, "list-conflict", "%s is listed as test-only, but is not in the private list", name))
			}
			seen[name] = true
		}
	}
}

// checkExports holds package.json against the lists.
func (r *reader) checkExports(l lists) {
	report := func(name, code, format string) {
		r.find(diag.Errorf(code, format, name).At(r.manifest.Position(r.exports[name].value)))
	}
	var assumed []string
	for _, entry := range r.Entries {
		found, exported := r.exports[entry.Name]
		switch name := entry.Name; {
		case entry.Visibility == sdk.LocalOnly && exported:
			report(name, "test-only-exported", "the test-only entry point %s is exported")
		case entry.Visibility == sdk.LocalOnly:
			assumed = append(assumed, name)
		case entry.Visibility == sdk.Public && !exported:
			report(name, "exports-mismatch", "the public entry point %s is not exported")
		case !exported:
			report(name, "exports-mismatch", "the private entry point %s is neither exported nor listed as test-only")
		case entry.Visibility == sdk.Public && found.types == "":
			report(name, "exports-mismatch", "the public entry point %s is exported without types")
		case entry.Visibility != sdk.Public && found.types != "":
			report(name, "exports-mismatch", "the private entry point %s is exported with types")
		case found.code == "":
			report(name, "exports-mismatch", "the entry point %s is exported without JavaScript")
		}
	}
	for _, name := range r.ExportedSubpaths {
		if !l.entrypoints.has(name) {
			report(name, "exports-mismatch", "%s is exported, but is not an entry point")
		}
	}
	if r.TestOnly == nil && len(assumed) > 0 {
		note := diag.Errorf("test-only-assumed", "took the private entry points that are not exported to be test-only: %s", strings.Join(assumed, ", "))
		note.Severity = diag.Info
		r.find(note.WithFix("List them under \"testOnly\" in the settings file to have this checked."))
	}
}

func (r *reader) find(finding *diag.Diagnostic) {
	r.Findings = append(r.Findings, finding)
}
