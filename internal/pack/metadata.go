package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// foundByName are the modules that the host looks for in a plugin's root or in dist.
var foundByName = []string{"cli-metadata", "setup-api", "contract-api", "doctor-contract-api", "secret-contract-api", "provider-policy-api"}

// addEntry has a file bundled, and returns its name in dist: the wanted one, unless another file has that.
func (p *packer) addEntry(wanted, file string) string {
	file = pluginpath.Real(file)
	name := wanted
	for n := 2; p.entries[name] != "" && p.entries[name] != file; n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	p.entries[name] = file
	return name + ".js"
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// entryPath adds an entry, and returns its path in the archive.
func (p *packer) entryPath(wanted, file string) *jsonedit.Value {
	name := p.addEntry(wanted, file)
	if p.isUnbundled {
		return jsonedit.NewString("./" + p.fromRoot(pluginpath.Real(file)))
	}
	return jsonedit.NewString("./dist/" + name)
}

// findModule returns the file that a path from a folder means, whatever its extension has become, or "".
func findModule(dir, path string) string {
	file, _ := resolve.New(func(string) {}).Resolve(pluginpath.Join(dir, path), filepath.Join(dir, "index.ts"), resolve.Import)
	if file == "" && filepath.Ext(path) == ".ts" {
		return findModule(dir, strings.TrimSuffix(path, ".ts")+".js")
	}
	return file
}

// repoint has the module that a path from the root names packed, and returns its path in the archive.
func (p *packer) repoint(path *jsonedit.Value) *jsonedit.Value {
	if file := findModule(p.Root, strings.TrimSpace(path.Text())); file != "" && path.Text() != "" {
		return p.entryPath(stem(file), file)
	}
	return path
}

// addPackage writes a package.json with nothing to install and nothing to run.
func (p *packer) addPackage() {
	packed := jsonedit.NewObject().Set("name", p.Packaged("name")).Set("version", p.Packaged("version")).Set("type", jsonedit.NewString("module"))
	for _, key := range []string{"description", "license"} {
		if value := p.Packaged(key); value.Kind() == jsonedit.String {
			packed.Set(key, value)
		}
	}
	if host := p.Packaged("peerDependencies", "openclaw"); host.Kind() == jsonedit.String {
		packed.Set("peerDependencies", jsonedit.NewObject().Set("openclaw", host))
	}
	p.files[manifest.PackageFileName] = tarball.File{Content: jsonedit.Format(packed.Set("openclaw", p.settings()))}
}

func (p *packer) settings() *jsonedit.Value {
	settings := p.Packaged("openclaw").CopyObject().Set("controlUi", nil).Set("runtimeExtensions", nil).Set("runtimeSetupEntry", nil)
	var extensions []*jsonedit.Value
	for _, plugin := range p.Plugins {
		name := "index"
		// The ids of several entries are made from their names.
		if len(p.Plugins) > 1 {
			name = stem(plugin.Source)
		}
		extensions = append(extensions, p.entryPath(name, plugin.Source))
	}
	settings.Set("extensions", jsonedit.NewArray(extensions...))
	if setup := p.Plugins[0].SetupSource; setup != "" {
		settings.Set("setupEntry", p.entryPath("setup", setup))
	}
	for _, name := range foundByName {
		if file := p.findByName(name); file != "" {
			p.addEntry(name, file)
		}
	}
	for _, key := range []string{"configuredState", "persistedAuthState"} {
		if probe := settings.Get("channel", key); probe.Get("specifier") != nil {
			probe = probe.CopyObject().Set("specifier", p.repoint(probe.Get("specifier")))
			settings.Set("channel", settings.Get("channel").CopyObject().Set(key, probe))
		}
	}
	return settings
}

// findByName also looks beside the entry, whose folder is compiled into dist, and prefers source to what may be stale.
func (p *packer) findByName(name string) string {
	for _, dir := range []string{p.Root, filepath.Dir(p.Plugins[0].Source), filepath.Join(p.Root, "dist")} {
		for _, extension := range []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"} {
			if file := filepath.Join(dir, name+extension); isFile(file) {
				return file
			}
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// addManifest keeps the author's text, but for the paths of modules.
func (p *packer) addManifest() {
	document := p.Manifest.JSON
	packed := document.Root.CopyObject()
	for _, key := range []string{"providerCatalogEntry", "capabilityCatalogEntry"} {
		packed.Set(key, p.repoint(packed.Get(key)))
	}
	text, err := document.Patch(packed)
	if err != nil {
		p.report(diag.From(err, "invalid-manifest"))
	}
	p.files[manifest.FileName] = tarball.File{Content: []byte(text)}
}

// A program is a file in the plugin's folder that the manifest has the host start.
type program struct {
	file string
	word *jsonedit.Value
}

func (p *packer) programs() (programs []program) {
	for _, key := range []string{"mcpServers", "secretProviderIntegrations"} {
		for _, settings := range p.Declared(key).Members() {
			dir := pluginpath.Join(p.Root, settings.Get("cwd").Text())
			for _, word := range append([]*jsonedit.Value{settings.Get("command")}, settings.Get("args").Items()...) {
				if file := pluginpath.Join(dir, word.Text()); isFile(file) && filepath.IsLocal(p.fromRoot(file)) {
					programs = append(programs, program{file, word})
				}
			}
		}
	}
	return programs
}
