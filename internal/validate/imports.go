package validate

import (
	"context"
	"os"
	"path/filepath"

	"openclaw/internal/host/registry"
	"openclaw/internal/js/resolve"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
	"openclaw/internal/sdk/imports"
	"openclaw/internal/validate/rules"
)

// readImports reads the files that the package's entries lead to, and the SDK to hold them against.
func readImports(ctx context.Context, pass *rules.Pass, sdkDir string) error {
	pass.Imports = imports.ReadFrom(pass.Root, entries(pass))
	if pass.SDK = sdk.Catalog(); sdkDir == "" {
		return nil
	}
	dir, err := filepath.Abs(sdkDir)
	if err != nil {
		return err
	}
	if pkg, err := resolve.New(func(string) {}).PackageAt(dir); err != nil || pkg != nil && pkg.Version == sdk.Release {
		return err
	}
	uses := pass.Imports.Uses()
	scan, err := exports.Read(ctx, dir, exports.Options{Follow: func(subpath string) bool { return uses(subpath, "") }})
	if err == nil {
		pass.SDK = &scan.Surface
	}
	return err
}

// entries lists every file that the host imports by itself. If it admits no plugin, the declared ones are still read.
func entries(pass *rules.Pass) (files []string) {
	declared := []string{}
	for _, plugin := range pass.Plugins {
		for _, mode := range registry.Modes {
			files = append(files, mode.Entry(plugin.Plugin))
		}
	}
	if len(pass.Plugins) == 0 {
		declared = append(pass.Packaged("openclaw", "extensions").Strings(), pass.Packaged("openclaw", "setupEntry").Text())
	}
	if pass.Manifest != nil {
		declared = append(declared, pass.Manifest.JSON.Root.Get("providerCatalogEntry").Text(), pass.Manifest.JSON.Root.Get("capabilityCatalogEntry").Text())
	}
	for _, name := range append(declared, "setup-api.js", "setup-api.ts") {
		file := pluginpath.Join(pass.Root, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			files = append(files, pluginpath.Real(file))
		}
	}
	return files
}
