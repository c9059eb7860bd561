package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
)

// A catalog reads the lists of official packages that come with an openclaw package.
// The host adds the contracts and channel configs that they give to those of the package's own manifest.
type catalog struct {
	texts   map[string]string
	entries map[string][]*jsonedit.Value
}

// applyCatalog uses the installation, or else the openclaw package that each plugin would import.
func (f *found) applyCatalog(installation string) {
	c := catalog{map[string]string{}, map[string][]*jsonedit.Value{}}
	for _, p := range f.plugins {
		name := text(p.packaged("name"))
		if name == "" || p.bundle != nil || p.place.shipped && p.packaged("openclaw", "install", "npmSpec") == nil {
			continue
		}
		from := installation
		if from == "" {
			from = p.findDependency("openclaw")
		}
		if from != "" {
			p.addCatalogEntry(name, c.find(from, name))
		}
	}
}

func (c catalog) find(installation, name string) *jsonedit.Value {
	for _, list := range []string{"channel", "provider", "plugin"} {
		file := filepath.Join(installation, "scripts", "lib", "official-external-"+list+"-catalog.json")
		if _, read := c.texts[file]; !read {
			c.texts[file], _ = textfile.Read(file)
		}
		if !strings.Contains(c.texts[file], strconv.Quote(name)) {
			continue
		}
		if c.entries[file] == nil {
			if document, err := jsonedit.Parse(file, c.texts[file], jsonedit.JSON); err == nil {
				c.entries[file] = document.Root.Get("entries").Items()
			}
		}
		for _, entry := range c.entries[file] {
			if text(entry.Get("name")) == name {
				return entry.Get("openclaw")
			}
		}
	}
	return nil
}

func (p *Plugin) addCatalogEntry(name string, entry *jsonedit.Value) {
	id := cmp.Or(append([]string{text(entry.Get("plugin", "id")), text(entry.Get("channel", "id"))}, column(entry.Get("providers"), "id")...)...)
	if p.official = id == p.ID; entry == nil || p.place.shipped {
		return
	}
	contracts := declaredContracts(entry.Get("contracts"))
	for _, key := range contractKeys {
		if ids := unique(slices.Concat(p.Contracts[key], contracts[key])); len(ids) > 0 {
			contracts[key] = ids
		}
	}
	p.Contracts, p.catalogChannels = contracts, entry.Get("channelConfigs")
	spec := text(entry.Get("install", "npmSpec"))
	if p.place.managed != "" && p.official && strings.HasPrefix(spec+"@", name+"@") {
		p.Trusted = true
	}
}
