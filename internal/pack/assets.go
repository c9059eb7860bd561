package pack

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/controlui"
	"openclaw/internal/diag"
	"openclaw/internal/pluginpath"
	"openclaw/internal/secretfile"
	"openclaw/internal/tarball"
)

// icons are where the host looks for a plugin's artwork.
var icons = []string{"assets/icon.png", "assets/activity.svg", "assets/activity"}

// clutter is never part of a skill.
var clutter = []string{".git", "node_modules", "__pycache__", ".DS_Store", "Thumbs.db"}

// addAssets copies the files that the host reads and does not run.
func (p *packer) addAssets() {
	everything := func(string) bool { return true }
	for _, path := range slices.Concat(icons, p.NamedAssets()) {
		p.copy(pluginpath.Join(p.Root, path), everything, nil)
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

// copy adds a file or a folder. Links are followed as long as they stay in the root; above lists the folders that led here.
func (p *packer) copy(path string, wanted func(file string) bool, above []string) {
	leaveOut := func(reason string) {
		p.report(diag.Warningf("file-left-out", "%s is not packed: %s", p.fromRoot(path), reason).At(diag.Position{File: path}))
	}
	target := pluginpath.Real(path)
	switch info, err := os.Stat(path); {
	case err != nil:
		// Validation has reported what the manifest names and is missing.
		if above != nil {
			leaveOut("it leads nowhere")
		}
	case !pluginpath.Inside(p.Root, path):
		leaveOut("it leads outside the plugin's folder")
	case secretfile.HasName(path) || slices.ContainsFunc(strings.Split(p.fromRoot(target), "/"), secretfile.HasName) || info.Mode().IsRegular() && secretfile.Is(target):
		leaveOut("it may hold secrets")
	case info.IsDir() && !slices.Contains(above, target):
		p.copyFolder(path, wanted, append(above, target))
	case info.Mode().IsRegular() && wanted(path):
		content, err := os.ReadFile(path)
		p.unreadable(err)
		p.files[p.fromRoot(path)] = tarball.File{Content: content, Executable: info.Mode()&0o100 != 0}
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
	if err != nil {
		p.report(diag.From(err, "unreadable-file"))
	}
}
