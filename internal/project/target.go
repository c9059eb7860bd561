package project

import (
	"cmp"
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/project/discover"
	"openclaw/internal/release"
)

// chooseRelease follows Target, or else the SDK that was given, or else the package that is installed in a folder.
func (p *Project) chooseRelease(installed string) error {
	var found string
	if dir := cmp.Or(p.Engine.SDK, installed); dir != "" {
		found = discover.VersionOf(dir)
	}
	name := cmp.Or(p.Target, found)
	var ok bool
	p.Release, ok = release.Named(name)
	p.Engine.OnlyRelease = p.Target != ""
	all := release.All()
	known := all[0].Version() + " to " + release.Latest().Version()
	var note *diag.Diagnostic
	switch {
	case p.Target != "" && !ok:
		return diag.Errorf("usage", "--target %s is no release that is known here", p.Target).WithFix("Give a version such as %s. The known ones are %s.", release.Latest(), known)
	case p.Engine.SDK != "" && found != "" && found != name:
		return diag.Errorf("usage", "--target is %s, but --sdk is openclaw %s", p.Target, found).WithFix("Give one of the two.")
	case name == "" || ok && p.Release == p.Release.Known():
	case found == name:
		p.UnknownSDK = cmp.Or(p.Engine.SDK, installed)
		note = diag.Infof("release-unknown", "openclaw %s is not among the known releases (%s), so its own exports are used with the rules of %s", name, known, p.Release.Known())
	default:
		note = diag.Infof("release-unknown", "openclaw %s is not among the known releases (%s), so the exports and rules of %s are used", name, known, p.Release.Known()).
			WithFix("Install that release beside the plugin, or give --sdk, to use its own exports.")
	}
	if note != nil && p.Engine.Announce != nil {
		p.Engine.Announce(note)
	}
	return nil
}

// installedBeside returns the folder of the openclaw package that a plugin would import, or "".
func installedBeside(root string) string {
	for dir := root; ; dir = filepath.Dir(dir) {
		if folder := filepath.Join(dir, "node_modules", "openclaw"); discover.VersionOf(folder) != "" {
			return folder
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}
