package discover

import (
	"slices"

	"openclaw/internal/diag"
)

// Faults returns all that is wrong with the manifest, ranges and entries of the package in a real root, where the host
// and FromPath stop at the first. It returns nothing for a package that lists no entries.
func Faults(root string, options PathOptions) []*diag.Diagnostic {
	at := options.place()
	p := &Plugin{Root: root, Origin: at.origin, Release: at.release, place: at}
	if p.readPackage() != nil || p.packaged("openclaw", "extensions") == nil {
		return nil
	}
	p.readManifest()
	if p.refusal != nil && p.refusal.File == "" {
		p.refusal.File = p.declaredIn
	}
	faults := []*diag.Diagnostic{p.refusal, p.checkPluginAPI(), p.checkMinHost()}
	entries := entryResolver{p, func(problem *diag.Diagnostic) { faults = append(faults, problem) }}
	entries.setup()
	if _, err := p.Package.Extensions(); err != nil {
		faults = append(faults, diag.From(err, "invalid-extensions"))
	} else if at.entry == "" {
		entries.extensions()
	}
	return slices.DeleteFunc(faults, func(fault *diag.Diagnostic) bool { return fault == nil })
}
