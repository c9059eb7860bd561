package validate

import (
	"context"
	"os"
	"path/filepath"

	"openclaw/internal/host/registry"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk/exports"
	"openclaw/internal/sdk/imports"
	"openclaw/internal/sdk/uses"
	"openclaw/internal/validate/rules"
)

// readImports reads the files that the package's entries lead to, and the SDK to hold them against.
func readImports(ctx context.Context, pass *rules.Pass, p *project.Project) error {
	pass.Imports = imports.ReadFrom(pass.Root, entries(pass))
	pass.ImportAdvice, pass.SDK, pass.Installed = pass.Imports.Rules(p.Files), pass.Release.SDK(), map[*scan.Import]bool{}
	pass.Uses, pass.UsesComplete = uses.Find(pass.Imports)
	resolver := resolve.New(func(string) {})
	for _, file := range pass.Imports.Files {
		for i, imported := range file.Imports {
			if name := imports.PackageOf(imported); name != "" && !pass.Provides(name) {
				pkg, _ := resolver.Installed(name, filepath.Dir(file.Path))
				pass.Installed[&file.Imports[i]] = pkg != nil
			}
		}
	}
	if p.UnknownSDK == "" {
		return nil
	}
	isUsed := pass.Imports.Uses()
	scan, err := exports.Read(ctx, p.UnknownSDK, exports.Options{Follow: func(subpath string) bool { return isUsed(subpath, "") }})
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
	declared = append(declared, pass.Declared("providerCatalogEntry").Text(), pass.Declared("capabilityCatalogEntry").Text())
	for _, name := range append(declared, "setup-api.js", "setup-api.ts") {
		file := pluginpath.Join(pass.Root, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			files = append(files, pluginpath.Real(file))
		}
	}
	return files
}
