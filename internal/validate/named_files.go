package validate

import (
	"os"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/validate/rules"
)

// namedFiles looks up the paths in the manifest.
func namedFiles(p *rules.Pass) (files []rules.NamedFile) {
	add := func(key string, values ...*jsonedit.Value) {
		for _, value := range values {
			path := strings.TrimSpace(value.Text())
			if path == "" {
				continue
			}
			file, isModule := pluginpath.Join(p.Root, path), strings.HasSuffix(key, "CatalogEntry")
			if stem, isSource := strings.CutSuffix(file, ".ts"); isSource && isModule && onDisk(stem+".js") && (p.Publish || !onDisk(file)) {
				file = stem + ".js"
			}
			files = append(files, rules.NamedFile{Key: key, File: file, Value: value, IsModule: isModule, Exists: onDisk(file), Outside: !pluginpath.Inside(p.Root, file)})
		}
	}
	add("skills", p.Declared("skills").Items()...)
	add("providerCatalogEntry", p.Declared("providerCatalogEntry"))
	add("capabilityCatalogEntry", p.Declared("capabilityCatalogEntry"))
	add("controlUi.entry", p.Declared("controlUi", "entry"))
	add("controlUi.styles", p.Declared("controlUi", "styles").Items()...)
	for _, theme := range p.Declared("themes").Items() {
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

func onDisk(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
