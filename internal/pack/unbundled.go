package pack

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/ignorefile"
	"openclaw/internal/jsonedit"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// forInstallers are the keys of package.json that would have something installed or run, or that describe the author's folder.
var forInstallers = strings.Fields(`scripts dependencies devDependencies optionalDependencies peerDependencies peerDependenciesMeta
	bundleDependencies bundledDependencies overrides resolutions pnpm workspaces files`)

// gatherUnbundled packs the plugin's files at their own paths, with the packages that they need in node_modules.
func (p *packer) gatherUnbundled() {
	settings := p.settings()
	p.addManifest()
	for _, program := range p.programs() {
		if pluginpath.IsCode(program.file) && !isInstalled(p.fromRoot(program.file)) {
			p.addEntry(stem(program.file), program.file)
		}
	}
	reached := p.followImports()
	if p.guardCode(reached.inputs, owners{}); diag.HasErrors(p.problems) {
		return
	}
	// It is written last, and the author's must not be copied before then.
	p.files[manifest.PackageFileName] = tarball.File{}
	for _, file := range reached.files[p.Root] {
		p.addModule(p.Root, file, "")
	}
	p.addAssets()
	for _, program := range p.programs() {
		if !isInstalled(p.fromRoot(program.file)) {
			p.copyNamed(program.file)
		}
	}
	published, test := p.publishedFiles(), regexp.MustCompile(testCode)
	for _, name := range published {
		if !pluginpath.IsCode(name) || !test.MatchString(name) {
			p.copy(filepath.Join(p.Root, name), everything, nil)
		}
	}
	p.addUnpublished(published, reached)
	p.addForwarders()
	p.addUnbundledPackage(settings, p.addDependencies(reached))
	p.refuseAddons()
}

// addModule adds a file of the package in root, and each package.json between the two, which may set its module type.
func (p *packer) addModule(root, file, place string) {
	if !pluginpath.Inside(root, file) {
		return
	}
	p.add(placed(place, root, file), file)
	for dir := filepath.Dir(file); len(dir) > len(root); dir = filepath.Dir(dir) {
		if scope := filepath.Join(dir, manifest.PackageFileName); isFile(scope) && pluginpath.Inside(root, scope) && p.hidingImport(root, scope) == nil {
			p.add(placed(place, root, scope), scope)
		}
	}
}

// placed returns the path in the archive of a file from root, whose files go to place.
func placed(place, root, file string) string {
	within, _ := filepath.Rel(root, file)
	return path.Join(place, filepath.ToSlash(within))
}

// addUnpublished adds the rest of an entry's folder if npm would leave the entry out, since the code may look for its
// neighbours. Of a folder that is ignored whole, it adds only the code that a computed import may name.
func (p *packer) addUnpublished(published []string, reached *reach) {
	unused := regexp.MustCompile(testCode + `|\.d\.[cm]?ts$|` + byProducts)
	wanted := func(file string) bool {
		if _, isPacked := p.files[p.fromRoot(file)]; isPacked || unused.MatchString(p.fromRoot(file)) {
			return false
		}
		rule := p.hiding(p.Root, file, nil, func(*ignorefile.Rule) bool { return false })
		if reached.computes && pluginpath.IsCode(file) {
			rule = p.hidingImport(p.Root, file)
		}
		if rule != nil {
			p.leaveOut(file, p.fromRoot(rule.File)+" hides it")
		}
		return rule == nil
	}
	for _, plugin := range p.Plugins {
		if !slices.Contains(published, p.fromRoot(plugin.Source)) {
			p.copy(p.topFolder(plugin.Source), wanted, nil)
		}
	}
}

// addForwarders puts a module in the root for each that the host finds by name, and would find only once it is compiled into dist.
func (p *packer) addForwarders() {
	for _, name := range foundByName {
		if file := p.findByName(name); file != "" && !slices.Contains([]string{".", "dist"}, path.Dir(p.fromRoot(file))) {
			p.files[name+".cts"] = tarball.File{Content: fmt.Appendf(nil, "module.exports = require(%s);\n", jsonedit.NewString("./"+p.fromRoot(file)))}
		}
	}
}

// addUnbundledPackage keeps the author's package.json, which the code may read. The packed dependencies become peers:
// the host runs npm for any other kind, and loads a plugin from a copy that has only the packages that it declares.
func (p *packer) addUnbundledPackage(settings *jsonedit.Value, versions map[string]string) {
	packed, peers := p.Packaged().CopyObject(), jsonedit.NewObject().Set("openclaw", p.Packaged("peerDependencies", "openclaw"))
	for _, key := range forInstallers {
		packed.Set(key, nil)
	}
	names := slices.Sorted(maps.Keys(versions))
	for _, name := range names {
		peers.Set(name, jsonedit.NewString(versions[name]))
	}
	if peers.Len() > 0 {
		packed.Set("peerDependencies", peers)
	}
	if len(names) > 0 {
		packed.Set("bundleDependencies", jsonedit.NewStrings(names))
	}
	// The installer takes TypeScript only if it is named as the file to run.
	settings.Set("runtimeExtensions", settings.Get("extensions"))
	if p.Plugins[0].SetupSource != "" {
		settings.Set("runtimeSetupEntry", settings.Get("setupEntry"))
	}
	p.files[manifest.PackageFileName] = tarball.File{Content: jsonedit.Format(packed.Set("openclaw", settings))}
}

// refuseAddons names the first native addon of each package.
func (p *packer) refuseAddons() {
	owners, named := owners{}, map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(p.addons)) {
		if subject := p.subject(p.addons[name], owners); !named[subject] {
			named[subject] = true
			p.report(diag.Errorf("cannot-bundle", "%s cannot be packed: %s is a native addon, built for one platform", subject, path.Base(name)).
				At(diag.Position{File: p.addons[name]}).WithFix(wayOut))
		}
	}
}
