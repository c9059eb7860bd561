package surface

import (
	"context"
	"maps"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
)

func compare(ctx context.Context, options Options, result *Result) error {
	var surfaces []*sdk.Surface
	for _, source := range []string{options.Root, options.Diff} {
		scan, err := result.read(ctx, source, exports.Options{Follow: func(string) bool { return false }})
		if err != nil {
			return err
		}
		result.add(scan.Unresolved()...)
		surfaces = append(surfaces, &scan.Surface)
	}
	result.Diff = (*Diff)(sdk.Compare(surfaces[1], surfaces[0], func(string, string) bool { return true }))
	if options.Check {
		result.add(result.removals()...)
	}
	return nil
}

func (d *Diff) removals() (failures []*diag.Diagnostic) {
	for _, subpath := range slices.Concat(d.RemovedSubpaths, d.RemovedRuntimeSubpaths) {
		failures = append(failures, diag.Errorf("subpath-removed", "the subpath %s was removed", subpath))
	}
	for _, removed := range []map[string][]string{d.RemovedExports, d.RemovedRuntimeExports} {
		for _, subpath := range slices.Sorted(maps.Keys(removed)) {
			failures = append(failures, diag.Errorf("exports-removed", "%s no longer exports %s", subpath, firstFew(removed[subpath])))
		}
	}
	return failures
}

// firstFew keeps a failure to one line. The diff itself has every name.
func firstFew(names []string) string {
	const shown = 8
	if len(names) > shown {
		names = append(names[:shown:shown], "…")
	}
	return strings.Join(names, ", ")
}
