package exports

import (
	"context"
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/js/graph"
	"openclaw/internal/js/scan"
	"openclaw/internal/sdk"
)

const entrypointsFile = "scripts/lib/plugin-sdk-entrypoints.json"

// lists are those of a source tree. One that cannot be read is empty.
type lists struct{ entrypoints, private, deprecated, barrels *List }

var otherListFiles = [...]string{
	"scripts/lib/plugin-sdk-private-local-only-subpaths.json",
	"scripts/lib/plugin-sdk-deprecated-public-subpaths.json",
	"scripts/lib/plugin-sdk-deprecated-barrel-subpaths.json",
}

// isTree accepts any trace of the sources, so that a tree that has lost a list is not taken for a package.
func (r *reader) isTree() bool {
	return slices.ContainsFunc(append(otherListFiles[:], entrypointsFile, "src/plugin-sdk"), func(name string) bool {
		return exists(filepath.Join(r.root, name))
	})
}

func (r *reader) readTree(ctx context.Context) error {
	var l lists
	var problem *diag.Diagnostic
	if l.entrypoints, problem = readList(filepath.Join(r.root, entrypointsFile)); problem != nil {
		return problem
	}
	for i, list := range []**List{&l.private, &l.deprecated, &l.barrels} {
		if *list, problem = readList(filepath.Join(r.root, otherListFiles[i])); problem != nil {
			r.Gaps, r.ListUnreadable = append(r.Gaps, problem), true
		}
	}
	project, err := graph.ReadProject(r.root, r.manifest.Root)
	if err != nil {
		problem := diag.From(err, "")
		problem.Code = "project-unreadable"
		r.Gaps = append(r.Gaps, problem)
	}
	r.graph, r.Follow = graph.New(project), nil
	r.partition(l)
	r.checkLists(l)
	// With no private list, every private entry would be reported as a public one that lacks its export.
	if l.private.document != nil {
		r.checkExports(l)
	}
	r.eachEntry(ctx, func(entry *sdk.Entry, n *notes) { r.readTreeEntry(entry, l.barrels.has(entry.Name), n) })
	return nil
}

func (r *reader) partition(l lists) {
	seen := map[string]bool{}
	for _, item := range l.entrypoints.items {
		name := item.Text()
		if seen[name] {
			continue
		}
		seen[name] = true
		entry := &sdk.Entry{Name: name, Visibility: sdk.RuntimeOnly}
		switch _, exported := r.exports[name]; {
		case !l.private.has(name):
			entry.Visibility, entry.Deprecated = sdk.Public, l.deprecated.has(name)
		case r.TestOnly == nil && !exported, r.TestOnly != nil && r.TestOnly.has(name):
			entry.Visibility = sdk.LocalOnly
		}
		if l.barrels.has(name) {
			r.Barrels++
		}
		r.Entries = append(r.Entries, entry)
	}
}

func (r *reader) readTreeEntry(entry *sdk.Entry, isBarrel bool, n *notes) {
	file := filepath.Join(r.root, "src", "plugin-sdk", entry.Name+".ts")
	if !exists(file) {
		n.gaps = append(n.gaps, diag.Errorf("entrypoint-file-missing", "the entry point %s has no source file", entry.Name).At(diag.Position{File: file}))
		return
	}
	r.list(entry, file, n)
	for _, found := range entry.Exports {
		if !found.TypeOnly {
			entry.Runtime = append(entry.Runtime, found.Name)
		}
	}
	if !isBarrel {
		return
	}
	imports, err := new(scan.Scanner).Imports(file, r.graph.Source(file))
	if err == nil && !slices.ContainsFunc(imports, func(i scan.Import) bool { return i.Kind == scan.ReExport && (i.Whole || len(i.Names) > 0) }) {
		n.findings = append(n.findings, diag.Errorf("barrel-without-reexport", "the deprecated barrel %s re-exports nothing", entry.Name).At(diag.Position{File: file}))
	}
}
