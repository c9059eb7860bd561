package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// A Folder is one package of a project, whether or not the host would admit it.
type Folder struct {
	// Root is a real path.
	Root string
	// Manifest and Package are nil if the file is absent or cannot be parsed. The host may still refuse either.
	Manifest *manifest.Manifest
	Package  *manifest.Package
	// ManifestErr and PackageErr say why a file cannot be parsed.
	ManifestErr, PackageErr error
	// Faults are all that is wrong with the folder before any code runs.
	Faults []*diag.Diagnostic
}

// FolderAt returns the two files of a folder.
func (p *Project) FolderAt(root string) *Folder {
	folder := &Folder{Root: root}
	folder.Manifest, folder.ManifestErr = p.Files.Manifest(root)
	folder.Package, folder.PackageErr = p.Files.Package(root)
	return folder
}

// Folders returns each package under the root, with its faults.
func (p *Project) Folders() (folders []*Folder) {
	if p.Refusal != nil {
		return p.refused(p.Root, p.Refusal)
	}
	folderAt := func(root string) *Folder {
		at := slices.IndexFunc(folders, func(f *Folder) bool { return f.Root == root })
		if at < 0 {
			at, folders = len(folders), append(folders, p.FolderAt(root))
		}
		return folders[at]
	}
	for _, plugin := range p.Plugins {
		folderAt(plugin.Root)
	}
	for _, finding := range p.Snapshot.Findings() {
		folder := folderAt(p.rootOf(finding.Source, folders))
		folder.Faults = append(folder.Faults, finding)
	}
	return folders
}

// rootOf returns the package that a path lies in: a known one, or else the folder in the root that leads to it.
func (p *Project) rootOf(path string, known []*Folder) string {
	for _, folder := range known {
		if pluginpath.Inside(folder.Root, path) {
			return folder.Root
		}
	}
	if relative, err := filepath.Rel(p.Root, path); err == nil && filepath.IsLocal(relative) {
		first, _, _ := strings.Cut(relative, string(filepath.Separator))
		return pluginpath.Real(filepath.Join(p.Root, first))
	}
	return known[0].Root
}

// refused describes a root in which the host admits nothing. In a folder of plugins, each is asked for its own reason.
func (p *Project) refused(root string, reason *diag.Diagnostic) (folders []*Folder) {
	folder := p.FolderAt(root)
	children, _ := os.ReadDir(root)
	for _, child := range children {
		dir := filepath.Join(root, child.Name())
		if _, err := os.Stat(filepath.Join(dir, manifest.FileName)); err != nil || folder.Manifest != nil || folder.Package != nil && folder.Package.JSON.Root.Get("openclaw") != nil {
			continue
		}
		if _, err := discover.FromPath(dir, p.pathOptions()); err != nil {
			folders = append(folders, p.refused(pluginpath.Real(dir), diag.From(err, "no-plugin-found"))...)
		}
	}
	if len(folders) > 0 {
		return folders
	}
	folder.Faults = append([]*diag.Diagnostic{reason}, discover.Faults(root, p.pathOptions())...)
	return []*Folder{folder}
}
