// Package surface audits what OpenClaw's plugin SDK exports, compares two releases, and checks a plugin's imports.
// It runs none of their code.
package surface

import (
	"cmp"
	"context"

	"openclaw/internal/diag"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
)

// Options select the job: an audit, unless Diff or Plugin is set.
type Options struct {
	// Root is the SDK: a source tree, an installed package, a .tgz file or openclaw@VERSION. It defaults to the
	// working directory or, with Plugin, to the package that the plugin resolves and then to the built-in catalog.
	Root string
	// Diff is an older SDK to compare with, in any form that Root takes.
	Diff string
	// Plugin is the folder of a plugin whose imports are checked.
	Plugin string
	// Check also holds an audit to its budgets and its baseline, and makes a removal in a diff an error.
	Check bool

	// The rest is for an audit.

	// Settings is the settings file. It defaults to plugin-sdk-surface.json in Root, if there is one.
	Settings string
	// Baseline is the listing to check against, in place of the one in the settings. WriteBaseline is where to write one.
	Baseline, WriteBaseline string
	// Budgets are keyed as in the settings file and written as in the environment. They override both.
	Budgets map[string]string
	// LookupEnv reads the budget variables. With nil there are none.
	LookupEnv func(string) (string, bool)
}

// A Result has the parts that the job produces. An error among its diagnostics is what fails a check.
type Result struct {
	*Audit
	*Diff
	Plugin      *PluginSummary     `json:"plugin,omitempty"`
	Diagnostics []*diag.Diagnostic `json:"diagnostics"`
	// InputUnreadable is set when a list could not be read, which is a failure even with no check.
	InputUnreadable bool `json:"-"`
}

// A Diff is what changed from the older SDK to the newer.
type Diff sdk.Diff

// Run does the job. An error means that it could not be done at all.
func Run(ctx context.Context, options Options) (*Result, error) {
	job := audit
	switch {
	case options.Plugin != "":
		job = checkPlugin
	case options.Diff != "":
		job = compare
	}
	result := &Result{Diagnostics: []*diag.Diagnostic{}}
	if err := job(ctx, options, result); err != nil {
		return nil, err
	}
	// Entry points share files, and so their problems.
	result.Diagnostics = diag.Unique(result.Diagnostics)
	return result, nil
}

func (r *Result) add(diagnostics ...*diag.Diagnostic) {
	r.Diagnostics = append(r.Diagnostics, diagnostics...)
}

// read scans an SDK, and reports whatever keeps its names from being complete.
func (r *Result) read(ctx context.Context, source string, options exports.Options) (*exports.Scan, error) {
	scan, err := exports.Read(ctx, cmp.Or(source, "."), options)
	if err != nil {
		return nil, err
	}
	r.add(scan.Gaps...)
	r.InputUnreadable = r.InputUnreadable || scan.ListUnreadable
	return scan, nil
}
