package pack

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/files/secretfile"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project/pluginpath"
)

// icons are where the host looks for a plugin's artwork.
var icons = []string{"assets/icon.png", "assets/activity.svg", "assets/activity"}

// clutter is never part of a skill.
var clutter = []string{".git", "node_modules", "__pycache__", ".DS_Store", "Thumbs.db", ".gitignore", ".npmignore"}

// addAssets copies the files that the host reads and does not run.
func (p *packer) addAssets() {
	for _, path := range icons {
		p.copy(pluginpath.Join(p.Root, path), everything, nil)
	}
	for _, named := range p.Named {
		if !named.IsModule {
			p.copyNamed(named.File)
		}
	}
	if entry := p.Manifest.JSON.Root.Get("controlUi", "entry").Text(); entry != "" {
		// The entry may import its neighbours. The host serves only these kinds.
		isServed := func(file string) bool { return slices.Contains([]string{".js", ".mjs", ".css"}, filepath.Ext(file)) }
		p.copy(filepath.Dir(pluginpath.Join(p.Root, entry)), isServed, nil)
		return
	}
	if at := slices.IndexFunc(p.problems, func(d *diag.Diagnostic) bool { return d.Code == controlui.NeedsSDK }); at >= 0 {
		p.problems[at].Severity = diag.Error
	}
}

func everything(string) bool { return true }

// copyNamed adds what the manifest names. The archive would be broken without it, so an ignore file may not hide all of it.
func (p *packer) copyNamed(path string) {
	before := len(p.ignored)
	p.copy(path, everything, nil)
	name := p.fromRoot(path)
	for packed := range p.files {
		if name == "." || strings.HasPrefix(packed+"/", name+"/") {
			return
		}
	}
	if len(p.ignored) > before {
		p.report(diag.Errorf("file-ignored", "the manifest names %s, which %s hides", name, p.fromRoot(p.ignored[before].File)).
			At(p.ignored[before].Position).WithFix("Take it out of the ignore file, or out of the manifest."))
	}
}

// copy adds a file or a folder. Links are followed as long as they stay in the root; above lists the folders that led here.
func (p *packer) copy(path string, wanted func(file string) bool, above []string) {
	leaveOut := func(reason string) { p.leaveOut(path, reason) }
	target := pluginpath.Real(path)
	switch info, err := os.Stat(path); {
	case err != nil:
		// Validation has reported what the manifest names and is missing.
		if above != nil {
			leaveOut("it leads nowhere")
		}
	case !pluginpath.Inside(p.Root, path):
		leaveOut("it leads outside the plugin's folder")
	case secretfile.HasName(path) || slices.ContainsFunc(strings.Split(p.fromRoot(target), "/"), secretfile.HasName):
		leaveOut("it may hold secrets")
	case info.IsDir() && !slices.Contains(above, target):
		p.copyFolder(path, wanted, append(above, target))
	case info.Mode().IsRegular() && wanted(path):
		p.copyFile(path, target)
	}
}

// copyFile adds the file at path, whose real path is target.
func (p *packer) copyFile(path, target string) {
	name := p.fromRoot(path)
	if _, isPacked := p.files[name]; isPacked {
		return
	}
	if rule := cmp.Or(p.hidingCopy(path), p.hidingCopy(target)); rule != nil {
		p.ignored = append(p.ignored, rule)
		p.leaveOut(path, p.fromRoot(rule.File)+" hides it")
		return
	}
	if p.add(name, path); secretfile.HoldsKey(p.files[name].Content) {
		delete(p.files, name)
		p.leaveOut(path, "it may hold secrets")
	}
}

// add reads a file that may ship into the archive, unless one of that name is there.
func (p *packer) add(name, path string) {
	if _, isPacked := p.files[name]; isPacked {
		return
	}
	info, err := os.Stat(path)
	if p.unreadable(err); err != nil || !p.admit(name, path, info.Size()) {
		return
	}
	content, err := os.ReadFile(path)
	p.unreadable(err)
	p.files[name] = tarball.File{Content: content, Executable: info.Mode()&0o100 != 0}
	if filepath.Ext(name) == ".node" {
		p.addons[name] = path
	}
}

// leaveOut warns once of each file.
func (p *packer) leaveOut(path, reason string) {
	if !p.leftOut[path] {
		p.leftOut[path] = true
		p.report(diag.Warningf("file-left-out", "%s is not packed: %s", p.fromRoot(path), reason).At(diag.Position{File: path}))
	}
}

func (p *packer) copyFolder(path string, wanted func(file string) bool, above []string) {
	children, err := os.ReadDir(path)
	p.unreadable(err)
	for _, child := range children {
		isEarlierArchive := path == p.Root && filepath.Ext(child.Name()) == ".tgz"
		if !slices.Contains(clutter, child.Name()) && !isEarlierArchive {
			p.copy(filepath.Join(path, child.Name()), wanted, above)
		}
	}
}

func (p *packer) unreadable(err error) {
	if err != nil && !p.unread[err.Error()] {
		p.unread[err.Error()] = true
		p.report(diag.From(err, "unreadable-file"))
	}
}
