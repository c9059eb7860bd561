package surface

import (
	"cmp"
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
	"openclaw/internal/sdk/imports"
)

// A PluginSummary says what was checked, and against what.
type PluginSummary struct {
	Root       string `json:"root"`
	Files      int    `json:"files"`
	SDKImports int    `json:"sdkImports"`
	// SDK is the source that was read, or "built-in" for the catalog.
	SDK        string `json:"sdk"`
	SDKVersion string `json:"sdkVersion"`
}

func checkPlugin(ctx context.Context, options Options, result *Result) error {
	plugin, err := imports.Read(options.Plugin)
	if err != nil {
		return err
	}
	source, err := chooseSDK(options.Root, plugin.Root)
	if err != nil {
		return err
	}
	uses := plugin.Uses()
	scanning := exports.Options{Follow: func(subpath string) bool { return uses(subpath, "") }}
	var current *sdk.Surface
	if source == "" {
		current = release.Latest().SDK()
	} else if scan, err := result.read(ctx, source, scanning); err == nil {
		current = &scan.Surface
	} else {
		return err
	}
	result.Plugin = &PluginSummary{plugin.Root, len(plugin.Files), plugin.Count(), cmp.Or(source, "built-in"), current.Version}
	findings := plugin.Check(current)
	if options.Diff == "" {
		// Where the root barrel is gone, its import is reported already.
		findings = append(findings, slices.DeleteFunc(plugin.Rules(nil), func(d *diag.Diagnostic) bool {
			return d.Code == "import-root-barrel" && current.Exported(sdk.Index) == nil
		})...)
	} else {
		before, err := result.read(ctx, options.Diff, scanning)
		if err != nil {
			return err
		}
		result.Diff = (*Diff)(sdk.Compare(&before.Surface, current, uses))
		findings = without(findings, plugin.Check(&before.Surface))
		if options.Check && !diag.HasErrors(findings) {
			// A name that is only passed on, or read from a namespace, has no error of its own.
			result.add(result.removals()...)
		}
	}
	findings = append(findings, plugin.Gaps...)
	slices.SortStableFunc(findings, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	result.add(findings...)
	return nil
}

// chooseSDK returns "" for the catalog.
func chooseSDK(root, pluginDir string) (string, error) {
	if root != "" {
		return root, nil
	}
	installed, err := resolve.New(func(string) {}).Installed("openclaw", pluginDir)
	if installed == nil {
		return "", err
	}
	return installed.Dir, nil
}

// without leaves out the findings that were there before.
func without(findings, before []*diag.Diagnostic) []*diag.Diagnostic {
	return slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool {
		return slices.ContainsFunc(before, func(old *diag.Diagnostic) bool { return old.Code == d.Code && old.Position == d.Position })
	})
}
