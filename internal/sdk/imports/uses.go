package imports

import (
	"strings"

	"openclaw/internal/js/scan"
	"openclaw/internal/sdk"
)

// Subpath returns the SDK subpath that an import names. The host also answers to the scoped spelling.
func Subpath(imported scan.Import) (subpath string, isSDK bool) {
	rest, isSDK := strings.CutPrefix(strings.TrimPrefix(imported.Specifier, "@"), "openclaw/plugin-sdk")
	switch {
	case !isSDK || imported.Computed:
		return "", false
	case rest == "":
		return sdk.Index, true
	}
	return strings.CutPrefix(rest, "/")
}

// Uses reports whether the plugin imports a name from a subpath or, for an empty name, the subpath at all.
// A module that is re-exported whole uses all its names.
func (p *Plugin) Uses() func(subpath, name string) bool {
	used := map[[2]string]bool{}
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			subpath, isSDK := Subpath(imported)
			if !isSDK {
				continue
			}
			used[[2]string{subpath, ""}] = true
			for _, name := range imported.Names {
				used[[2]string{subpath, name.Name}] = true
			}
			if imported.Whole && imported.Kind == scan.ReExport {
				used[[2]string{subpath, scan.Everything}] = true
			}
		}
	}
	return func(subpath, name string) bool {
		return used[[2]string{subpath, name}] || used[[2]string{subpath, scan.Everything}]
	}
}

// Count returns how many imports name the SDK.
func (p *Plugin) Count() (count int) {
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			if _, isSDK := Subpath(imported); isSDK {
				count++
			}
		}
	}
	return count
}
