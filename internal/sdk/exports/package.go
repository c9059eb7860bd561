package exports

import (
	"context"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/graph"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/jsonedit"
	"openclaw/internal/sdk"
)

// An export is a subpath in package.json, with the files that it names.
type export struct {
	types, code string
	value       *jsonedit.Value
}

func (r *reader) readExports() {
	r.exports = map[string]export{}
	all := r.manifest.Root.Get("exports")
	for key, value := range all.Members() {
		name, isSubpath := strings.CutPrefix(key, "./plugin-sdk/")
		if key == "./plugin-sdk" {
			name, isSubpath = sdk.Index, true
		}
		if !isSubpath || value.Kind() == jsonedit.Null {
			continue
		}
		if strings.Contains(name, "*") {
			r.Gaps = append(r.Gaps, diag.Errorf("exports-pattern", "cannot list the subpaths behind the pattern %s", key).At(r.manifest.Position(value)))
			continue
		}
		found := export{value: value}
		if targets := resolve.ExportTargets(value, ".", "node", "import", "default"); len(targets) > 0 {
			found.code = targets[0]
		}
		for _, target := range resolve.ExportTargets(value, ".", "types", "import", "default") {
			if found.types == "" && scan.IsTypeScript(target) {
				found.types = target
			}
		}
		if _, taken := r.exports[name]; !taken {
			r.exports[name] = found
			r.ExportedSubpaths = append(r.ExportedSubpaths, name)
		}
	}
}

func (r *reader) readPackage(ctx context.Context, project graph.Project) {
	r.graph = graph.New(project)
	for _, name := range r.ExportedSubpaths {
		entry := &sdk.Entry{Name: name, Visibility: sdk.Public}
		if r.exports[name].types == "" {
			entry.Visibility = sdk.RuntimeOnly
		}
		r.Entries = append(r.Entries, entry)
	}
	r.eachEntry(ctx, r.readPackageEntry)
}

func (r *reader) readPackageEntry(entry *sdk.Entry, n *notes) {
	targets := r.exports[entry.Name]
	code := r.packageFile(entry, targets.code, "JavaScript", n)
	listed := code
	if entry.Visibility == sdk.Public {
		listed = r.packageFile(entry, targets.types, "types", n)
	}
	if listed != "" {
		r.list(entry, listed, n)
	}
	if code == "" {
		return
	}
	running := r.graph.Names(code)
	n.gaps = append(n.gaps, running.Gaps...)
	for _, found := range running.Exports {
		entry.Runtime = append(entry.Runtime, found.Name)
	}
	if len(running.Gaps) > 0 || r.Follow != nil && !r.Follow(entry.Name) {
		return
	}
	for _, promised := range entry.Exports {
		if !promised.TypeOnly && promised.Problem == nil && !entry.Runs(promised.Name) {
			n.findings = append(n.findings, diag.Errorf("export-missing-at-runtime",
				"the types of %s promise %s, which its JavaScript does not export", entry.Name, promised.Name).At(diag.Position{File: listed}))
		}
	}
}

func (r *reader) packageFile(entry *sdk.Entry, target, role string, n *notes) string {
	if file := filepath.Join(r.root, target); filepath.IsLocal(target) && exists(file) {
		return file
	}
	problem := diag.Errorf("entrypoint-file-missing", "the %s file of %s, %s, is not in the package", role, entry.Name, target)
	if target == "" {
		problem.Message = "the export " + entry.Name + " names no " + role + " file"
	}
	n.gaps = append(n.gaps, problem.At(r.manifest.Position(r.exports[entry.Name].value)))
	return ""
}
