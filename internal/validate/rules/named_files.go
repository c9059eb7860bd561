package rules

import (
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

var _ = register(Rule{
	Title: "Files that the manifest names",
	Codes: []Code{{
		Name: "named-file-missing", Severity: diag.Error, Varies: true,
		Cause:       "A folder of skills, a catalog entry, a theme or a file of the web interface is not where the manifest says, or lies outside the plugin.",
		Consequence: "OpenClaw loads the plugin without it. For skills, which the code does not depend on, this is a warning.",
		Remedy:      "Correct the path, which starts at the plugin's root, or build the file first.",
	}},
	Run: func(p *Pass) {
		for _, named := range p.namedFiles() {
			fault := "does not exist"
			if !pluginpath.Inside(p.Root, named.file) {
				if named.isModule() {
					// Discovery reports this.
					continue
				}
				fault = "lies outside the plugin's folder"
			} else if onDisk(named.file) {
				continue
			}
			finding := p.Report(diag.Errorf("named-file-missing", "%s names %s, which %s, so OpenClaw goes without it", named.key, named.value, fault).
				At(p.Manifest.JSON.Position(named.value)).WithFix("Give the path from the plugin's root. If the file is built, build it first."))
			if named.key == "skills" {
				finding.Severity = diag.Warning
			}
		}
	},
})

// A namedFile is a path in the manifest.
type namedFile struct {
	key, file string
	value     *jsonedit.Value
}

func (n namedFile) isModule() bool { return strings.HasSuffix(n.key, "CatalogEntry") }

func (p *Pass) namedFiles() (files []namedFile) {
	if p.Manifest == nil {
		return nil
	}
	add := func(key string, values ...*jsonedit.Value) {
		for _, value := range values {
			path := strings.TrimSpace(value.Text())
			named := namedFile{key, pluginpath.Join(p.Root, path), value}
			if stem, isSource := strings.CutSuffix(named.file, ".ts"); isSource && named.isModule() && onDisk(stem+".js") && (p.Publish || !onDisk(named.file)) {
				named.file = stem + ".js"
			}
			if path != "" {
				files = append(files, named)
			}
		}
	}
	declared := p.Manifest.JSON.Root
	add("skills", declared.Get("skills").Items()...)
	add("providerCatalogEntry", declared.Get("providerCatalogEntry"))
	add("capabilityCatalogEntry", declared.Get("capabilityCatalogEntry"))
	add("controlUi.entry", declared.Get("controlUi", "entry"))
	add("controlUi.styles", declared.Get("controlUi", "styles").Items()...)
	for _, theme := range declared.Get("themes").Items() {
		add("themes", theme.Get("source"))
		for _, hat := range theme.Get("hats").Members() {
			add("themes", hat)
		}
		for _, critter := range theme.Get("critters").Members() {
			add("themes", critter.Get("source"))
		}
	}
	return files
}

// NamedAssets returns the files and folders that the manifest names and that are not code.
func (p *Pass) NamedAssets() (paths []string) {
	for _, named := range p.namedFiles() {
		if !named.isModule() {
			paths = append(paths, named.file)
		}
	}
	return paths
}

func onDisk(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// packagePath names a file from the root, as package.json and npm do.
func (p *Pass) packagePath(file string) string {
	relative, _ := filepath.Rel(p.Root, pluginpath.Join(p.Root, file))
	return filepath.ToSlash(relative)
}
