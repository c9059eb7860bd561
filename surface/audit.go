package surface

import (
	"cmp"
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
)

// An Audit is what an SDK exports.
type Audit struct {
	Version string `json:"version"`
	// SourceTree is false for a package, which does not say which subpaths are deprecated or local-only.
	SourceTree  bool         `json:"sourceTree"`
	Entrypoints []Entrypoint `json:"entrypoints"`
	Totals      Totals       `json:"totals"`
}

// An Entrypoint is one subpath.
type Entrypoint struct {
	Name string `json:"name"`
	// Visibility is "public", "runtime-only" or "local-only".
	Visibility string   `json:"visibility"`
	Deprecated bool     `json:"deprecated"`
	Exports    []Export `json:"exports"`
	// Incomplete is set when names may be missing. A diagnostic says why.
	Incomplete bool `json:"incomplete,omitempty"`
}

// An Export is one name of an entry point.
type Export struct {
	Name     string `json:"name"`
	TypeOnly bool   `json:"typeOnly"`
	// Callable is nil where only a type checker could tell.
	Callable *bool `json:"callable"`
	// Deprecated is set by a JSDoc tag, and for every name of a deprecated entry point.
	Deprecated bool `json:"deprecated"`
}

// Totals are the figures of the report.
type Totals struct {
	All    Counts `json:"all"`
	Public Counts `json:"public"`
	// LocalOnly covers every entry point that is not public.
	LocalOnly                Counts `json:"localOnly"`
	DeprecatedPublicSubpaths int    `json:"deprecatedPublicSubpaths"`
	DeprecatedBarrelSubpaths int    `json:"deprecatedBarrelSubpaths"`
	PublicWildcardReexports  int    `json:"publicWildcardReexports"`
	ForbiddenSubpaths        int    `json:"forbiddenSubpaths"`
}

// Counts are sums over entry points, so a name in two of them counts twice.
type Counts struct {
	Entrypoints               int `json:"entrypoints"`
	Exports                   int `json:"exports"`
	CallableExports           int `json:"callableExports"`
	DeprecatedExports         int `json:"deprecatedExports"`
	DeprecatedCallableExports int `json:"deprecatedCallableExports"`
	// UndecidedExports and DeprecatedUndecidedExports are by how much the two counts of callables may fall short.
	UndecidedExports           int `json:"undecidedExports"`
	DeprecatedUndecidedExports int `json:"deprecatedUndecidedExports"`
	IncompleteEntrypoints      int `json:"incompleteEntrypoints"`
}

// forbiddenSubpath must never be in a package's exports.
const forbiddenSubpath = "test-utils"

func audit(ctx context.Context, options Options, result *Result) error {
	settings, err := readSettings(options)
	if err != nil {
		return err
	}
	scan, err := result.read(ctx, options.Root, exports.Options{TestOnly: settings.testOnly})
	if err != nil {
		return err
	}
	result.Audit = summarise(scan)
	result.add(scan.Unresolved()...)
	result.add(scan.Findings...)
	if options.Check {
		result.add(settings.budgets.check(result.Audit)...)
	}
	if result.Totals.ForbiddenSubpaths > 0 {
		result.add(diag.Errorf("forbidden-subpath", "the forbidden subpath %s is exported", forbiddenSubpath))
	}
	slices.SortStableFunc(result.Diagnostics, func(a, b *diag.Diagnostic) int { return cmp.Compare(rank(a), rank(b)) })
	switch baseline := cmp.Or(options.Baseline, settings.baseline); {
	case options.WriteBaseline != "" && len(scan.Gaps) > 0:
		return diag.Errorf("baseline-unwritten", "wrote no baseline, as it would be incomplete: %s", scan.Gaps[0].Message).At(scan.Gaps[0].Position)
	case options.WriteBaseline != "":
		return writeBaseline(options.WriteBaseline, result.Audit)
	// A gap fails the check already, and would show as drift that a new baseline cannot mend.
	case options.Check && baseline != "" && len(scan.Gaps) == 0:
		result.add(checkBaseline(baseline, result.Audit)...)
	}
	return nil
}

// rank puts the failures that OpenClaw's script knows in its order, after everything else.
func rank(d *diag.Diagnostic) int {
	return slices.Index([]string{"exports-mismatch", "budget-exceeded", "forbidden-subpath", "list-unknown-entry", "list-conflict", "barrel-without-reexport"}, d.Code)
}

func summarise(scan *exports.Scan) *Audit {
	a := &Audit{Version: scan.Version, SourceTree: scan.IsTree, Entrypoints: []Entrypoint{}}
	a.Totals.DeprecatedBarrelSubpaths, a.Totals.PublicWildcardReexports = scan.Barrels, scan.Wildcards
	if slices.Contains(scan.ExportedSubpaths, forbiddenSubpath) {
		a.Totals.ForbiddenSubpaths++
	}
	for _, entry := range scan.Entries {
		point := Entrypoint{entry.Name, string(entry.Visibility), entry.Deprecated, make([]Export, len(entry.Exports)), entry.Incomplete}
		for i, export := range entry.Exports {
			point.Exports[i] = Export{export.Name, export.TypeOnly, export.Callable, export.Deprecated || entry.Deprecated}
		}
		a.Entrypoints = append(a.Entrypoints, point)
		a.Totals.All.add(point)
		if entry.Visibility == sdk.Public {
			a.Totals.Public.add(point)
		} else {
			a.Totals.LocalOnly.add(point)
		}
		a.Totals.DeprecatedPublicSubpaths += count(entry.Deprecated)
	}
	return a
}

func (c *Counts) add(point Entrypoint) {
	c.Entrypoints++
	c.IncompleteEntrypoints += count(point.Incomplete)
	for _, export := range point.Exports {
		c.Exports++
		c.CallableExports += count(export.isCallable())
		c.UndecidedExports += count(export.Callable == nil)
		c.DeprecatedExports += count(export.Deprecated)
		c.DeprecatedCallableExports += count(export.Deprecated && export.isCallable())
		c.DeprecatedUndecidedExports += count(export.Deprecated && export.Callable == nil)
	}
}

func (e Export) isCallable() bool {
	return e.Callable != nil && *e.Callable
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
