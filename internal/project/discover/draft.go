package discover

import (
	"os"
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/hostconfig"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// FromDraft is FromPath for a plugin whose manifest is still being written, and whose entry files are given.
// It asks nothing of the draft but an id, and passes over the versions that the package requires.
func FromDraft(root string, entries []string, draft *jsonedit.Value, options PathOptions) (*Snapshot, error) {
	at := options.place()
	p := &Plugin{Root: pluginpath.Real(root), Origin: at.origin, Release: at.release, place: at, declared: draft, packageID: text(draft.Get("id"))}
	p.declaredIn = filepath.Join(p.Root, manifest.FileName)
	p.Manifest = &manifest.Manifest{JSON: &jsonedit.Document{File: p.declaredIn, Root: draft}}
	_ = p.readPackage()
	var admitted found
	p.SetupSource = entryResolver{p, func(*diag.Diagnostic) {}}.setup()
	if admitted.addExtensions(p, root, entries, len(entries) > 1); len(admitted.plugins) < len(entries) {
		return nil, whyNoPlugin(root, admitted.findings)
	}
	locations := hostconfig.Locate(os.Getenv)
	config := configFor([]string{root}, admitted.plugins, options.Config)
	return newSnapshot(inputs{getenv: os.Getenv, locations: locations, workspace: locations.Workspace, config: config, admitted: admitted, byPath: true}), nil
}
