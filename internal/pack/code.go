package pack

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/secretfile"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

const wayOut = "Ship the plugin with `npm pack`, whose archive has its dependencies installed with it. `openclaw plugins validate --publish` checks that one."

// addCode returns the imports that it followed.
func (p *packer) addCode(sources map[string]string) []bundle.Input {
	owners := owners{}
	bundled := bundle.ForServer(bundle.ServerOptions{Root: p.Root, Entries: p.entries, Sources: sources, Label: owners.label})
	if p.obstacles = append(p.obstacles, bundled.Obstacles...); len(p.obstacles) > 0 {
		return nil
	}
	for _, absent := range bundled.Absent {
		p.report(leftOutImport(absent.Specifier, diag.Position{File: absent.Importer}))
	}
	for _, output := range bundled.Outputs {
		p.files["dist/"+output.Name] = tarball.File{Content: output.Content}
	}
	return p.guardCode(bundled.Inputs, owners)
}

// guardCode adds the entries and the Control UI's imports to the inputs, and refuses those that may not ship.
func (p *packer) guardCode(inputs []bundle.Input, owners owners) []bundle.Input {
	for _, name := range slices.Sorted(maps.Keys(p.entries)) {
		inputs = append(inputs, bundle.Input{File: p.entries[name], Importer: p.Package.JSON.File, Specifier: "./" + name})
	}
	if p.ControlUI != nil {
		inputs = append(inputs, p.ControlUI.Inputs...)
	}
	p.guardInputs(inputs, owners)
	return inputs
}

// subject names a file of the author's, or the dependency that a file belongs to.
func (p *packer) subject(file string, owners owners) string {
	switch {
	case file == "":
		return "the plugin"
	case p.isOwn(file):
		return p.fromRoot(file)
	}
	return "the dependency " + owners.of(file).name
}

// guardInputs refuses a file that may not ship. Only a package's name leads out of the root, and then only into that package.
func (p *packer) guardInputs(inputs []bundle.Input, owners owners) {
	judged := map[string]bool{}
	for _, input := range inputs {
		at := diag.Position{File: input.Importer}
		byName := !resolve.IsPath(input.Specifier) && !strings.HasPrefix(input.Specifier, "#") && !strings.Contains(input.Specifier, "/../")
		switch {
		case isInstalled(p.fromRoot(input.File)) && !secretfile.HasName(input.File):
		case !byName && !pluginpath.Inside(p.Root, input.File) && (p.isOwn(input.Importer) || !pluginpath.Inside(owners.of(input.Importer).dir, input.File)):
			p.report(diag.Errorf("file-outside-root", "%s lies outside the plugin's folder, and is not packed", input.File).At(at).
				WithFix("Move it in, or make it part of a package that the plugin depends on."))
		case !judged[input.File]:
			judged[input.File] = true
			p.guardSecrets(input.File, at, owners)
		}
	}
}

func (p *packer) guardSecrets(file string, importedAt diag.Position, owners owners) {
	name, root := p.fromRoot(file), p.Root
	if !p.isOwn(file) {
		root = cmp.Or(owners.of(file).dir, filepath.Dir(file))
	}
	if secretfile.Is(file) {
		p.report(diag.Errorf("secret-imported", "%s holds secrets, and is not packed", name).At(importedAt).
			WithFix("Take secrets from the plugin's config, and do not import this file."))
	} else if rule := p.hidingImport(root, file); rule != nil {
		p.report(diag.Errorf("file-ignored", "%s is imported, and is not packed because line %d of %s hides it", name, rule.Line, p.fromRoot(rule.File)).At(importedAt).
			WithFix("Take local values from the plugin's config. If the file is meant to ship, take it out of the ignore file."))
	}
}

func (p *packer) fromRoot(file string) string {
	if relative, err := filepath.Rel(p.Root, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

func (p *packer) isOwn(file string) bool {
	return file != "" && filepath.IsLocal(p.fromRoot(file)) && !isInstalled(p.fromRoot(file))
}

func isInstalled(path string) bool { return strings.Contains("/"+path, "/node_modules/") }

// isPackageFolder reports whether a folder may be a package's own, and not one inside an installed package.
func isPackageFolder(dir string) bool {
	dir = filepath.ToSlash(dir)
	if !isInstalled(dir) {
		return true
	}
	_, subpath := resolve.SplitSpecifier(dir[strings.LastIndex(dir, "/node_modules/")+len("/node_modules/"):])
	return subpath == "."
}

// owners remembers which package each folder belongs to.
type owners map[string]owner

type owner struct{ name, dir string }

// of passes over a package.json that only sets the type of a folder's modules: one without a name, or one inside an installed package.
func (o owners) of(path string) owner {
	dir := filepath.Dir(path)
	found, known := o[dir]
	if known {
		return found
	}
	if pkg, _ := manifest.ReadPackage(dir); pkg != nil && pkg.JSON.Root.Get("name").Text() != "" && isPackageFolder(dir) {
		found = owner{pkg.JSON.Root.Get("name").Text(), dir}
	} else if dir != path {
		found = o.of(dir)
	}
	o[dir] = found
	return found
}

// label is where a file would lie if its package were installed in the plugin's folder.
func (o owners) label(file string) string {
	owner := o.of(file)
	within, err := filepath.Rel(owner.dir, file)
	if err != nil {
		return filepath.Base(file)
	}
	return "node_modules/" + owner.name + "/" + filepath.ToSlash(within)
}
